// Keeps a compiler away from files by namespaces, for kernels that are too old for the other ways.
// The program bubblewrap shows it a file system that has nothing but the grants.
#pragma once

#include <span>

#include "engine/jail/compile/terms.hpp"
#include "engine/jail/landlock.hpp"

namespace arena::compile {

// Returns the words that go before the command. It runs in the current folder, without
// capabilities, and under the seccomp filter that is in the open file `filter`.
Arguments bubblewrap_command(const std::string& program, std::span<const jail::Grant> grants,
                             int filter);

}  // namespace arena::compile
