#pragma once

#include "engine/runner/plan.hpp"
#include "engine/runner/toml_file.hpp"

namespace arena::runner {

// The contents of an arena.toml.
struct Configuration {
  // `other_tables` are those that features read from `file` themselves. Throws InputError with the
  // file and line.
  Configuration(const std::filesystem::path& path, std::span<const std::string> other_tables);

  TomlFile file;
  Plan plan;
};

}  // namespace arena::runner
