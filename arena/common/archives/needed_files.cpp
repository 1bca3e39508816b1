#include "common/archives/needed_files.hpp"

#include "base/file.hpp"
#include "common/archives/ignored_folders.hpp"
#include "common/archives/submission.hpp"
#include "engine/admission/data_files.hpp"
#include "engine/jail/compile/entry_files.hpp"
#include "engine/plugin/file_kind.hpp"

namespace arena::archives {
namespace {

namespace fs = std::filesystem;

// Only the sources' text could tell whether some files are needed, such as a header that the build
// has made. They seldom are, so they are taken within these limits, the smallest first.
constexpr std::uint64_t max_unlikely_bytes = 4 * mebibyte;
constexpr std::size_t max_unlikely_files = 100;
// As in target/release/bot.so. What lies deeper belongs to other projects.
constexpr int max_depth_in_build = 2;

enum class Need { none, unlikely, likely };

Need need_outside_builds(const fs::path& file) {
  return is_code_name(file) || plugin::is_library_name(file) || admission::may_be_data(file, "")
             ? Need::likely
             : Need::unlikely;
}

Need need_in(const IgnoredFolders::Folder& folder, const fs::path& file, bool has_own_source) {
  if (file == folder.mark) return Need::likely;
  if (std::ranges::distance(file.lexically_relative(folder.path)) > max_depth_in_build)
    return Need::none;
  if (extension_of(file) == ".so") return has_own_source ? Need::unlikely : Need::likely;
  return compile::is_header(file) && !folder.mark.empty() ? Need::unlikely : Need::none;
}

}  // namespace

Listing needed_files(const Listing& listing) {
  std::set<fs::path> paths;
  std::vector<fs::path> sources;
  for (const auto& [path, size] : listing) {
    paths.insert(path);
    if (plugin::is_source_name(path) && !is_clutter_path(path)) sources.push_back(path);
  }
  // A folder with the bot's source is not a build folder, even if CMake was run in it.
  for (const auto& source : sources) paths.erase(source.parent_path() / "CMakeCache.txt");
  const IgnoredFolders ignored(std::move(paths), sources);
  const bool has_own_source =
      !std::ranges::all_of(sources, [&](const fs::path& source) { return ignored.holds(source); });

  Listing needed;
  std::multimap<std::uint64_t, fs::path> unlikely;
  for (const auto& [path, size] : listing) {
    const auto folder = ignored.around(path);
    const bool is_mark = folder && path == folder->mark;
    if (is_clutter_path(is_mark ? folder->path : path)) continue;
    const auto need = folder ? need_in(*folder, path, has_own_source) : need_outside_builds(path);
    if (need == Need::likely) needed[path] = size;
    if (need == Need::unlikely) unlikely.emplace(size, path);
  }
  auto bytes_left = max_unlikely_bytes;
  const auto max_files = needed.size() + max_unlikely_files;
  for (const auto& [size, path] : unlikely) {
    if (size > bytes_left || needed.size() == max_files) break;
    bytes_left -= size;
    needed[path] = size;
  }
  return needed;
}

}  // namespace arena::archives
