// Reads the [serve] table of arena.toml.
#pragma once

#include <filesystem>
#include <optional>

#include "engine/runner/configuration.hpp"
#include "features/server/timestamp.hpp"

namespace arena::server {

struct Settings {
  std::optional<Timestamp> deadline;
  std::optional<std::int64_t> ladder_games;  // per pair of bots
  std::vector<admission::Mention> ladder_house;
  std::uint64_t upload_size = 16 * mebibyte;
  std::int64_t uploads_a_minute = 20;
};

constexpr const char* settings_table = "serve";

// Throws InputError.
Settings settings_in(const runner::TomlFile& file);

}  // namespace arena::server
