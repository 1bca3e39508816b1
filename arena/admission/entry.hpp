// Finding entrants. Nothing here opens a library.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "admission/catalogue.hpp"

namespace arena::admission {

struct Entry {
  std::string name;
  std::filesystem::path path;  // a library, a source file, or a folder
  std::string origin{};
  bool house = false;
  std::vector<plugin::Assignment> assignments{};
  std::shared_ptr<const plugin::Snapshot> stored{};  // from a results file, instead of `path`
  bool is_stale = false;                             // a library that plays instead of a source
};

// A file's stem, or a folder's name.
std::string name_of(const std::filesystem::path& path);

// These throw InputError.
Entry entry_for(const Catalogue& catalogue, const Mention& bot);
// One entry for each library, source file and folder in it, in the order of their names. Hidden
// files and other kinds are passed over, and so is a source beside its .so, and another
// system's library beside either.
std::vector<Entry> entries_in(const std::filesystem::path& folder, const std::string& origin);
// The names of files there that are passed over, and may yet be meant as entries.
std::vector<std::string> strays_in(const std::filesystem::path& folder);
void refuse_equal_names(const std::vector<Entry>& entries);

// Gives later entries with an earlier one's name "#2", "#3" and so on.
void number_equal_names(std::vector<Entry>& entries);

}  // namespace arena::admission
