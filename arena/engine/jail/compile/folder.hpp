// Lists the files in an entrant's folder.
#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "engine/plugin/verdict.hpp"

namespace arena::compile {

constexpr int max_files_in_a_folder = 100'000;
constexpr int max_folder_depth = 8;

// Returns true for a hidden file, or for the __MACOSX folder that macOS puts into archives.
bool is_clutter(const std::filesystem::path& path);

// Returns true for a build folder, a virtual environment, a starter's kit, or a folder with an
// .arena-ignore file.
bool is_ignored_folder(const std::filesystem::path& folder,
                       const std::function<bool(const std::filesystem::path&)>& exists);

struct ListedFile {
  std::filesystem::path path;  // relative to the listed folder
  bool is_ignored = false;     // see is_ignored_folder
};

// Lists the files recursively, sorted by path, without hidden files and junk. Throws Refusal.
std::vector<ListedFile> files_within(const std::filesystem::path& folder);

// Throws Refusal if `file` is a symbolic link that leads out of `folder`.
void refuse_link_out_of(const std::filesystem::path& folder, const std::filesystem::path& file,
                        plugin::Verdict verdict);

}  // namespace arena::compile
