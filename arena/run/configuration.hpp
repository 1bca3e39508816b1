#pragma once

#include <filesystem>

#include "run/plan.hpp"

namespace arena::run {

// Reads an arena.toml. Throws InputError with the file and line.
Plan read_configuration(const std::filesystem::path& path);

}  // namespace arena::run
