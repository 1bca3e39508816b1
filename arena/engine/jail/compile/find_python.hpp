// Finds the Python with which bots play.
#pragma once

#include "engine/jail/python_terms.hpp"

namespace arena::compile {

// `named` is an interpreter or a virtual environment. If it is empty, the variable PYTHON names
// one, or else it is python3 on the PATH. The result is cached. Throws NoCompiler, which mentions
// `source`.
std::shared_ptr<const jail::Interpreter> find_python(const std::filesystem::path& named,
                                                     const std::filesystem::path& source);

// Returns what to name for repeating the games of a results file. The file may be a stranger's, so
// its interpreter is taken only if this user has played with that here before.
std::filesystem::path python_to_repeat(const jail::Interpreter& recorded);

}  // namespace arena::compile
