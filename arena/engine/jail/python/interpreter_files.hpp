// The worker's side of broker.hpp.
#pragma once

#include <optional>
#include <string_view>

#include "engine/jail/worker/registers.hpp"

namespace arena::jail::python {

// Answers a trapped call that reads one of the interpreter's files. Returns nothing for any other.
std::optional<long> answer_for_interpreter(int call, const Registers& registers,
                                           std::string_view path);

}  // namespace arena::jail::python
