// Tells which files of a submission are in a build folder or in the starter's kit.
#pragma once

#include <algorithm>
#include <optional>
#include <set>
#include <span>

#include "engine/jail/compile/folder.hpp"

namespace arena::archives {

// Such a folder is known by its name, or by a file that a build tool leaves in it, its "mark".
class IgnoredFolders {
 public:
  struct Folder {
    std::filesystem::path path;
    std::filesystem::path mark{};  // empty if its name is enough
  };

  // `sources` are those of the paths that are source files.
  IgnoredFolders(std::set<std::filesystem::path> paths,
                 std::span<const std::filesystem::path> sources)
      : paths_(std::move(paths)) {
    // In a project that was built in place, the marks are beside its own sources.
    if (std::ranges::all_of(sources, [&](const auto& source) { return holds(source); }))
      paths_.clear();
  }

  // Returns the outermost such folder that the file is in.
  std::optional<Folder> around(const std::filesystem::path& file) const {
    Folder folder;
    const auto is_there = [&](const std::filesystem::path& mark) {
      if (paths_.contains(mark)) folder.mark = mark;
      return !folder.mark.empty();
    };
    for (const auto& part : file.parent_path()) {
      folder.path /= part;
      if (compile::is_ignored_folder(folder.path, is_there)) return folder;
    }
    return std::nullopt;
  }
  bool holds(const std::filesystem::path& file) const { return around(file).has_value(); }

 private:
  std::set<std::filesystem::path> paths_;
};

}  // namespace arena::archives
