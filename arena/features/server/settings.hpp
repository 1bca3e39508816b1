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

// An address as people type or paste it.
struct Url {
  std::string scheme;
  std::string authority;  // the host, with any port
  std::string path;       // it begins and ends with a slash

  std::string origin() const { return scheme + "://" + authority; }
  std::string text() const { return origin() + path; }
};

// Throws InputError.
Url parse_url(std::string_view text);
std::string host_of(std::string_view authority);
bool is_loopback(std::string_view host);

}  // namespace arena::server
