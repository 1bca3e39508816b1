// Finding entrants. Nothing here opens a library.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "engine/admission/catalogue.hpp"

namespace arena::admission {

struct Entry {
  std::string name;
  std::filesystem::path path;  // a library, a source file, or a folder
  std::string origin{};
  bool house = false;
  std::vector<plugin::Assignment> assignments{};
  std::shared_ptr<const plugin::Snapshot> stored{};  // from a results file, instead of `path`
  std::vector<std::filesystem::path> namesakes{};    // other files and folders of its name
  std::optional<Hash> fingerprint{};                 // of those, in a contest; see fingerprint.hpp

  std::vector<std::filesystem::path> paths() const;
};

// A file's stem, or a folder's name.
std::string name_of(const std::filesystem::path& path);

// These throw InputError.
Entry entry_for(const Catalogue& catalogue, const Mention& bot);
// One entry for each name of a library, source file or folder in it, in the order of the names.
// Hidden files, other kinds and `left_out` are passed over.
std::vector<Entry> entries_in(const std::filesystem::path& folder, const std::string& origin,
                              const std::vector<std::filesystem::path>& left_out = {});
// The names of files there that are passed over, and may yet be meant as entries.
std::vector<std::string> strays_in(const std::filesystem::path& folder);
void refuse_equal_names(const std::vector<Entry>& entries);

// Gives later entries with an earlier one's name "#2", "#3" and so on.
void number_equal_names(std::vector<Entry>& entries);
// "markov" for "markov#2".
std::string without_number(const std::string& name);

}  // namespace arena::admission
