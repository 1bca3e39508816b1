#pragma once

#include "base/file_tree.hpp"

namespace arena::classroom {

// Returns a copy of this arena that can be installed on another x86-64 Linux: bin/ and lib/arena/,
// and in libraries/ all that its programs need, down to the C library and its loader. It cannot
// submit to a server. Throws MachineError.
Files copy_of_own_program();

}  // namespace arena::classroom
