// The part of an entry that the compiler is shown.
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

// A file that a compiler is run on.
struct Unit {
  std::string name;
  Language language = Language::c;
  bool hides_main = false;  // as it is, its main() would not compile or link
  bool is_test = false;
};

struct Sources {
  std::filesystem::path folder;              // where the names start from
  std::map<std::string, std::string> files;  // by name; code is UTF-8 with LF
  std::vector<Unit> units;
  Wanted wanted = Wanted::bot;
  bool has_entry_line = false;
  bool is_one_file = false;
  // Programs and tests, which are compiled only if the units lack a symbol.
  std::vector<Unit> spares{};
  std::set<std::string> header_folders{};
};

// These throw Refusal.
Sources sources_of_file(const std::filesystem::path& file, Wanted wanted);
// There may be no units.
Sources sources_of_folder(const std::filesystem::path& folder, const std::vector<ListedFile>& files,
                          Wanted wanted);

// Equal for files that differ only in their names, comments and spacing.
Hash likeness_of(const std::map<std::string, std::string>& files);

}  // namespace arena::compile
