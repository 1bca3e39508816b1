// What the organiser asks of the server, beyond the contest itself.
#pragma once

#include <filesystem>
#include <optional>

#include "engine/runner/configuration.hpp"
#include "features/server/moment.hpp"

namespace arena::server {

// Under [serve].
struct Settings {
  std::optional<Moment> deadline;
  std::optional<std::int64_t> ladder_games;  // a pair
  std::vector<admission::Mention> ladder_house;
  std::uint64_t upload_size = 16 * mebibyte;
  std::int64_t uploads_a_minute = 20;
};

constexpr const char* settings_table = "serve";

// Throws InputError.
Settings settings_in(const runner::TomlFile& file);

}  // namespace arena::server
