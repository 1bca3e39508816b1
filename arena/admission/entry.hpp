// Finding entrants. Nothing here opens a library.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "admission/catalogue.hpp"

namespace arena::admission {

struct Entry {
  std::string name;
  std::filesystem::path path;  // a library, or a folder that holds one
  std::string origin{};
  bool house = false;
  std::vector<plugin::Assignment> assignments{};
  std::shared_ptr<const plugin::Snapshot> stored{};  // from a results file, instead of `path`
};

// These three throw InputError.
Entry entry_for(const Catalogue& catalogue, const Mention& bot);
// One entry for each library, source file and folder in it, in the order of their names. Hidden
// files and other kinds are passed over, and so is a source or foreign library beside its .so.
std::vector<Entry> entries_in(const std::filesystem::path& folder, const std::string& origin);
void refuse_equal_names(const std::vector<Entry>& entries);

// Gives later entries with an earlier one's name "#2", "#3" and so on.
void number_equal_names(std::vector<Entry>& entries);

// The file to load. Throws Refusal for a source file, or a folder with no library or several.
std::filesystem::path library_of(const Entry& entry);

}  // namespace arena::admission
