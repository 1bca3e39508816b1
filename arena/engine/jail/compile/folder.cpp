#include "engine/jail/compile/folder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"

namespace arena::compile {
namespace {

namespace fs = std::filesystem;

bool exists_on_disk(const fs::path& file) {
  std::error_code unreadable;
  return fs::exists(file, unreadable);
}

}  // namespace

bool is_clutter(const fs::path& path) {
  const std::string name = path.filename();
  return name.starts_with('.') || name == "__MACOSX";
}

bool is_ignored_folder(const fs::path& folder, const std::function<bool(const fs::path&)>& exists) {
  const auto name = folder.filename();
  // The last three files mark a virtual environment, and the build folders of CMake and Cargo.
  return name == "arena-kit" || name == "CMakeFiles" || name == "__pycache__" ||
         (name == "arena" && exists(folder / "recorded.py")) || exists(folder / ".arena-ignore") ||
         exists(folder / "pyvenv.cfg") || exists(folder / "CMakeCache.txt") ||
         exists(folder / "CACHEDIR.TAG");
}

std::vector<ListedFile> files_within(const fs::path& folder) {
  using plugin::Refusal;
  using plugin::Verdict;
  std::vector<ListedFile> files;
  std::vector<ListedFile> above = {{}};  // the folders on the way to the current file
  int seen = 0;
  try {
    for (fs::recursive_directory_iterator file(folder), end; file != end; ++file) {
      if (++seen > max_files_in_a_folder) {
        throw Refusal(Verdict::unloadable,
                      fmt::format("Its folder holds more than the limit of {}.\n"
                                  "Hand in the bot's own files alone.",
                                  counted(max_files_in_a_folder, "file")));
      }
      if (is_clutter(*file) || file.depth() + 1 >= max_folder_depth)
        file.disable_recursion_pending();
      if (is_clutter(*file)) continue;
      above.resize(file.depth() + 1);
      ListedFile listed{above.back().path / file->path().filename(), above.back().is_ignored};
      if (is_folder(*file)) {
        above.push_back(
            {listed.path, listed.is_ignored || is_ignored_folder(*file, exists_on_disk)});
      } else {
        files.push_back(std::move(listed));
      }
    }
  } catch (const fs::filesystem_error& error) {
    throw_if_machine_failed("read an entrant's folder", error.code().value());
    throw Refusal(Verdict::unloadable,
                  fmt::format("Its folder cannot be read ({}).\nCheck who may read it.",
                              error.code().message()));
  }
  std::ranges::sort(files, {}, &ListedFile::path);
  return files;
}

void refuse_link_out_of(const fs::path& folder, const fs::path& file, plugin::Verdict verdict) {
  std::error_code unreadable;
  if (!fs::is_symlink(folder / file, unreadable)) return;
  const auto inside = fs::relative(folder / file, folder / ".", unreadable);
  if (!unreadable && !inside.empty() && *inside.begin() != "..") return;
  throw plugin::Refusal(
      verdict, fmt::format("{} is a link that leads out of its folder.\nHand in the file itself.",
                           in_quotes(file.string())));
}

}  // namespace arena::compile
