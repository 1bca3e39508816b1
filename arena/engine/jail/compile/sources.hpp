// Selects the files of an entry that the compiler may see.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/hash.hpp"
#include "engine/jail/compile/folder.hpp"
#include "engine/jail/compile/terms.hpp"

namespace arena::compile {

enum class Wanted { bot, game, either };

// A translation unit: a file that is given to the compiler.
struct Unit {
  std::string name;
  Language language = Language::c;
  bool hides_main = false;  // its main() is renamed, because it would not compile or link
  bool is_test = false;
};

struct Sources {
  std::filesystem::path folder{};              // the names are relative to this
  std::map<std::string, std::string> files{};  // by name; code is UTF-8 with LF
  std::vector<Unit> units{};
  Wanted wanted = Wanted::bot;  // never `either`
  bool has_entry_line = false;
  bool is_one_file = false;
  bool may_read_files = false;
  // Files with their own main(), and tests. They are compiled only if `units` lack a symbol.
  std::vector<Unit> spares{};
  std::set<std::string> header_folders{};
  bool adds_usual_headers = false;  // see portable_flags.hpp

  bool is_python() const { return !units.empty() && units.front().language == Language::python; }
};

// These throw Refusal.
Sources sources_of_file(const std::filesystem::path& file, Wanted wanted);
// The result may have no units.
Sources sources_of_folder(const std::filesystem::path& folder, const std::vector<ListedFile>& files,
                          Wanted wanted);

std::set<Language> languages_of(const Sources& sources);

// Returns a hash that ignores the files' names, comments and spacing.
Hash code_hash_of(const std::map<std::string, std::string>& files);

}  // namespace arena::compile
