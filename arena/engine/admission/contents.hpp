// Which of an entry's files hold its bot or game. Only their content tells, and none of it is run.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "engine/jail/compile/sources.hpp"

namespace arena::admission {

// For one entry. Each is read, and may have to play test games.
constexpr std::size_t most_libraries = 16;

// Whether a file with these bytes could play as a bot on this machine. Beside a bot's sources, such
// a library must stay in the entry: the check finds out whether the two are the same bot.
bool is_bot_library(std::string_view bytes);

struct Contents {
  std::filesystem::path path;  // the one of the entry's paths that holds the following
  std::optional<compile::Sources> sources{};
  std::filesystem::path library{};   // if there are none
  bool passes_over_sources = false;  // which have no entry line
  // Libraries beside the sources that could be meant instead. See rivals.hpp.
  std::vector<std::filesystem::path> rivals{};
};

// The paths are libraries, source files or folders of one name. Throws Refusal.
Contents contents_of(std::span<const std::filesystem::path> paths, compile::Wanted wanted);

inline Contents contents_at(const std::filesystem::path& path, compile::Wanted wanted) {
  return contents_of({&path, 1}, wanted);
}

// Whether somebody who names `path` could mean a bot or game in it, even a broken one.
bool could_hold(const std::filesystem::path& path, compile::Wanted wanted);

}  // namespace arena::admission
