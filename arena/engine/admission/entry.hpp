// Finds the entrants of a contest. Nothing here opens a library.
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
  // From a results file, used instead of `path`.
  std::shared_ptr<const plugin::Snapshot> stored{};
  std::vector<std::filesystem::path>
      paths_with_same_name{};         // other files and folders with the same name
  std::optional<Hash> fingerprint{};  // set in a contest; see fingerprint.hpp

  std::vector<std::filesystem::path> paths() const;
};

// Returns a file's name without its extension, or a folder's name.
std::string name_of(const std::filesystem::path& path);

// These throw InputError.
Entry entry_for(const Catalogue& catalogue, const PluginName& bot);
// Returns one entry for each name of a library, source file or folder in `folder`, sorted by name.
// It skips hidden files, other kinds of file, and `left_out`.
std::vector<Entry> entries_in(const std::filesystem::path& folder, const std::string& origin,
                              const std::vector<std::filesystem::path>& left_out = {});
// Returns the quoted names of files that `entries_in` skips but that may be meant as entries, such
// as archives.
std::vector<std::string> skipped_files_in(const std::filesystem::path& folder);
void refuse_equal_names(const std::vector<Entry>& entries);

// If entries have the same name, this appends "#2", "#3" and so on to the later ones.
void number_equal_names(std::vector<Entry>& entries);
// Returns "markov" for "markov#2".
std::string without_number(const std::string& name);

}  // namespace arena::admission
