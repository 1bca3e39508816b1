// The files in an entrant's folder.
#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "engine/plugin/verdict.hpp"

namespace arena::compile {

constexpr int most_files_in_a_folder = 100'000;
constexpr int deepest_folder = 8;

// Hidden, or left by an archiver.
bool is_clutter(const std::filesystem::path& path);

// Whether it is a folder of built files, or the starter's kit.
bool is_set_aside(const std::filesystem::path& folder,
                  const std::function<bool(const std::filesystem::path&)>& exists);

struct ListedFile {
  std::filesystem::path path;  // from the folder
  bool is_aside = false;       // in a folder that is set aside
};

// All but clutter, in the order of their paths. Throws Refusal.
std::vector<ListedFile> files_within(const std::filesystem::path& folder);

// Throws Refusal if that file of the folder is a link to one outside it.
void refuse_link_out_of(const std::filesystem::path& folder, const std::filesystem::path& file,
                        plugin::Verdict verdict);

}  // namespace arena::compile
