// Finds the files of an entry that hold its bot or game. It decides by their content, and runs none
// of them.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/file_tree.hpp"
#include "engine/jail/compile/sources.hpp"

namespace arena::admission {

// The limit for one entry. Each library is read, and may have to play test games.
constexpr std::size_t max_libraries = 16;

// Returns true if a file with these bytes could play as a bot on this machine. Such a library must
// stay in the entry even if there are sources beside it: the check finds out whether they are the
// same bot.
bool is_bot_library(std::string_view bytes);

// Returns true if the library can read files, and `arena build` has packed none into it.
bool needs_data(std::string_view library);

struct Contents {
  std::filesystem::path path;  // the path of the entry that holds the sources or the library
  std::optional<compile::Sources> sources{};
  std::filesystem::path library{};  // set if `sources` is not
  bool ignores_sources = false;     // there are sources, but they have no entry line
  // Libraries beside the sources, which the author may mean instead. See library.hpp.
  std::vector<std::filesystem::path> prebuilt_libraries{};
  // The other files of a bot's folder, if its code has the means to read files.
  Files data{};

  // For sources: a hash that ignores comments, spacing and the names of the files with code.
  Hash likeness() const;
  // Mixes the data into `hash`. Without data, that stays as it is.
  Hash with_data(const Hash& hash) const;
};

// The paths are libraries, source files or folders that have the same name. Throws Refusal.
Contents contents_of(std::span<const std::filesystem::path> paths, compile::Wanted wanted);

inline Contents contents_at(const std::filesystem::path& path, compile::Wanted wanted) {
  return contents_of({&path, 1}, wanted);
}

// Returns true if a user who names `path` could mean a bot or game in it, even a broken one.
bool could_hold(const std::filesystem::path& path, compile::Wanted wanted);

}  // namespace arena::admission
