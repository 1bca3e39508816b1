// The files in an entrant's folder.
#pragma once

#include <filesystem>
#include <vector>

#include "plugin/verdict.hpp"

namespace arena::compile {

constexpr int most_files_in_a_folder = 100'000;

// Hidden, or left by an archiver.
bool is_clutter(const std::filesystem::path& path);

struct ListedFile {
  std::filesystem::path path;  // from the folder
  bool is_aside = false;       // in a folder of built files, or in the starter's kit
};

// All but clutter, in the order of their paths. Throws Refusal.
std::vector<ListedFile> files_within(const std::filesystem::path& folder);

// Throws Refusal if that file of the folder is a link to one outside it.
void refuse_link_out_of(const std::filesystem::path& folder, const std::filesystem::path& file,
                        plugin::Verdict verdict);

}  // namespace arena::compile
