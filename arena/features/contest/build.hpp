#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "engine/jail/compile/compiler.hpp"
#include "engine/sim/player.hpp"

namespace arena::contests {

struct BuildResult {
  std::string name;
  std::filesystem::path library;  // unless it has a fault
  std::optional<sim::Fault> fault{};
  std::string compiler_warnings{};
};

// Compiles a bot or a game as a contest would. With no `out`, the library is NAME.so, here.
BuildResult build_library(const std::filesystem::path& source, std::filesystem::path out,
                          const compile::Compiler& compiler);

}  // namespace arena::contests
