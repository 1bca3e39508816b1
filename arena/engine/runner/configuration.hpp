#pragma once

#include <filesystem>

#include "engine/runner/plan.hpp"

namespace arena::runner {

// Reads an arena.toml. Throws InputError with the file and line.
Plan read_configuration(const std::filesystem::path& path);

}  // namespace arena::runner
