#include "admission/entry.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "compile/folder.hpp"
#include "plugin/file_kind.hpp"

namespace arena::admission {
namespace {

namespace fs = std::filesystem;
using compile::is_clutter;
using compile::most_files_in_a_folder;

// Of the files that could be one entrant's bot, those with the lowest number count.
enum class Promise { linux_library, source, foreign_library, none };

Promise promise_of(const fs::path& file) {
  if (extension_of(file) == ".so") return Promise::linux_library;
  if (plugin::is_library_name(file)) return Promise::foreign_library;
  return plugin::is_source_name(file) ? Promise::source : Promise::none;
}

void keep_most_promising(std::vector<fs::path>& kept, const fs::path& file) {
  const auto promise = promise_of(file);
  const auto best = kept.empty() ? Promise::foreign_library : promise_of(kept.front());
  if (promise < best) kept.clear();
  if (promise <= best) kept.push_back(file);
}

// Its author may believe that the source is what plays.
bool has_newer_source(const fs::path& library) {
  std::error_code not_there;
  const auto built = fs::last_write_time(library, not_there);
  return std::ranges::any_of(std::array{".c", ".cpp", ".cc", ".cxx", ".rs"}, [&](auto extension) {
    const auto edited =
        fs::last_write_time(fs::path(library).replace_extension(extension), not_there);
    return !not_there && edited > built + std::chrono::seconds(2);
  });
}

}  // namespace

std::string name_of(const fs::path& path) {
  if (!is_folder(path)) return normalised(path.stem().string());
  // "bots/alice/" and "." have no file name of their own.
  return normalised((fs::absolute(path) / "").lexically_normal().parent_path().filename().string());
}

Entry entry_for(const Catalogue& catalogue, const Mention& bot) {
  auto found = catalogue.locate(Kind::bot, bot);
  const auto parameters = found.assignments.empty() ? "" : normalised(found.parameters);
  return {name_of(found.path) + parameters, found.path, bot.origin, found.shipped,
          std::move(found.assignments)};
}

std::vector<Entry> entries_in(const fs::path& folder, const std::string& origin) {
  std::vector<Entry> entries;
  std::map<std::string, std::vector<fs::path>> files_by_name;
  std::error_code error;
  int seen = 0;
  for (const auto& item : fs::directory_iterator(folder, error)) {
    if (++seen > most_files_in_a_folder) {
      throw InputError(origin, in_quotes(folder.string()) + " holds more than the limit of " +
                                   counted(most_files_in_a_folder, "file") + ". Check the path.");
    }
    if (is_clutter(item)) continue;
    if (is_folder(item)) {
      entries.push_back({name_of(item), item});
    } else {
      keep_most_promising(files_by_name[name_of(item)], item);
    }
  }
  if (error) {
    throw_if_machine_failed("read the folder of bots", error.value());
    throw InputError(origin, "the folder of bots " + in_quotes(folder.string()) +
                                 " cannot be read (" + error.message() + "). Check the path.");
  }
  for (const auto& [name, files] : files_by_name) {
    for (const auto& file : files) {
      entries.push_back({name, file});
      entries.back().is_stale =
          promise_of(file) == Promise::linux_library && has_newer_source(file);
    }
  }
  std::ranges::sort(entries, {},
                    [](const Entry& entry) { return std::tie(entry.name, entry.path); });
  return entries;
}

std::vector<std::string> strays_in(const fs::path& folder) {
  const auto extensions = split(".zip .tar .gz .tgz .7z .rar .h .hpp .py .java .exe .o .a", ' ');
  std::vector<std::string> names;
  std::error_code unreadable;
  for (const fs::path& item : fs::directory_iterator(folder, unreadable)) {
    // Notepad saves bot.c as bot.c.txt.
    const bool is_stray = std::ranges::count(extensions, extension_of(item)) > 0 ||
                          (extension_of(item) == ".txt" && plugin::is_source_name(item.stem()));
    if (is_stray && !is_clutter(item) && !is_folder(item))
      names.push_back(in_quotes(item.filename().string()));
  }
  std::ranges::sort(names);
  return names;
}

void refuse_equal_names(const std::vector<Entry>& entries) {
  const auto source_of = [](const Entry& entry) {
    if (entry.house) return "the house bot at " + entry.origin;
    return '"' + printable(entry.path.string()) + '"';
  };
  std::map<std::string_view, const Entry*> seen;
  for (const auto& entry : entries) {
    const auto [earlier, is_new] = seen.emplace(entry.name, &entry);
    if (is_new) continue;
    throw InputError("two entrants are named " + in_quotes(entry.name) + ": " +
                     source_of(*earlier->second) + " and " + source_of(entry) +
                     ". Rename or remove one.");
  }
}

void number_equal_names(std::vector<Entry>& entries) {
  std::set<std::string> taken;
  for (auto& entry : entries) {
    const std::string plain = entry.name;
    for (int number = 2; !taken.insert(entry.name).second; ++number) {
      entry.name = plain + "#" + std::to_string(number);
    }
  }
}

}  // namespace arena::admission
