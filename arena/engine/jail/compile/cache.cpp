#include "engine/jail/compile/cache.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "base/file.hpp"

namespace arena::compile {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t max_cache_size = gibibyte;

// Returns an empty path unless the folder is private to this user. It must be, because it holds
// other people's bots, and games that run outside the jail.
fs::path cache_folder() {
  fs::path folder;
  const char* chosen = std::getenv("XDG_CACHE_HOME");
  const char* home = std::getenv("HOME");
  if (chosen != nullptr && *chosen == '/') {
    folder = fs::path(chosen) / "arena";
  } else if (home != nullptr && *home == '/') {
    folder = fs::path(home) / ".cache/arena";
  }
  std::error_code ignored;
  fs::create_directories(folder.parent_path(), ignored);
  mkdir(folder.c_str(), 0700);
  struct stat status {};
  const bool is_ours = stat(folder.c_str(), &status) == 0 && status.st_uid == geteuid() &&
                       ((status.st_mode & 077) == 0 || chmod(folder.c_str(), 0700) == 0);
  return is_ours ? folder : fs::path();
}

Hash checksum_of(const Hash& key, std::string_view bytes) {
  return Hasher("cached", key).text(bytes).finish();
}

// Removes the least recently used files until the cache is within its size limit.
void trim_cache(const fs::path& folder) {
  std::vector<std::tuple<fs::file_time_type, std::uint64_t, fs::path>> files;
  std::error_code gone;
  for (const auto& file : fs::directory_iterator(folder, gone)) {
    const auto size = file.file_size(gone);
    if (!gone) files.emplace_back(file.last_write_time(gone), size, file.path());
  }
  std::ranges::sort(files, std::greater());
  std::uint64_t total = 0;
  for (const auto& [used, size, path] : files) {
    total += size;
    // An empty file is a note, and removing it would free nothing.
    if (total > max_cache_size && size > 0) fs::remove(path, gone);
  }
}

}  // namespace

std::optional<std::string> load_cached(const Hash& key) try {
  const auto folder = cache_folder();
  if (folder.empty()) return std::nullopt;
  const auto file = folder / hex(key);
  const auto stored = read_file(file, 2 * max_output_size);
  const auto bytes = std::string_view(stored).substr(std::min(stored.size(), sizeof(Hash)));
  if (!stored.starts_with(bytes_of(checksum_of(key, bytes)))) return std::nullopt;
  utimensat(AT_FDCWD, file.c_str(), nullptr, 0);
  return std::string(bytes);
} catch (const std::runtime_error&) {
  return std::nullopt;
}

void save_cached(const Hash& key, const std::string& bytes) {
  keep_file(hex(key), std::string(bytes_of(checksum_of(key, bytes))) + bytes);
}

std::optional<Outcome> load_outcome(const Hash& key) try {
  const auto bytes = load_cached(key);
  return bytes ? std::optional(deserialise_outcome(*bytes)) : std::nullopt;
} catch (const std::runtime_error&) {
  return std::nullopt;
}

// If saving fails, the sources are compiled again next time.
void save_outcome(const Hash& key, const Outcome& outcome) { save_cached(key, serialise(outcome)); }

std::optional<fs::path> keep_file(const std::string& name, std::string_view bytes) try {
  const auto folder = cache_folder();
  if (folder.empty()) return std::nullopt;
  replace_file(folder / name, bytes);
  trim_cache(folder);
  return folder / name;
} catch (const std::runtime_error&) {
  return std::nullopt;
}

bool has_kept(const std::string& name) {
  const auto folder = cache_folder();
  std::error_code unreadable;
  return !folder.empty() && fs::is_regular_file(folder / name, unreadable);
}

}  // namespace arena::compile
