#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/plugin/snapshot.hpp"

namespace arena::jail {

// One call in the traceback of a Python bot. The texts are printable.
struct PythonCall {
  std::string file;
  std::size_t line = 0;
  std::string function;  // "<module>" at the top of a file
  std::string code;
  bool operator==(const PythonCall&) const = default;
};

// Returns the innermost few calls, innermost first. The trace comes from a worker, and is not
// trusted.
std::vector<PythonCall> calls_in(const plugin::Snapshot& package,
                                 std::span<const std::uint64_t> trace);

}  // namespace arena::jail
