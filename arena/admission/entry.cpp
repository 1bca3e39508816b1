#include "admission/entry.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "plugin/file_kind.hpp"
#include "plugin/verdict.hpp"

namespace arena::admission {
namespace {

namespace fs = std::filesystem;
using plugin::Refusal;
using plugin::Verdict;

constexpr int most_files_in_a_folder = 100'000;
constexpr int deepest_folder = 8;

bool is_clutter(const fs::path& path) {
  const std::string name = path.filename();
  return name.starts_with('.') || name == "__MACOSX";
}

// Of the files that could be one entrant's bot, those with the lowest number count.
enum class Promise { linux_library, foreign_library, source, none };

Promise promise_of(const fs::path& file) {
  if (extension_of(file) == ".so") return Promise::linux_library;
  if (plugin::is_library_name(file)) return Promise::foreign_library;
  return plugin::is_source_name(file) ? Promise::source : Promise::none;
}

void keep_most_promising(std::vector<fs::path>& kept, const fs::path& file) {
  const auto promise = promise_of(file);
  const auto best = kept.empty() ? Promise::source : promise_of(kept.front());
  if (promise < best) kept.clear();
  if (promise <= best) kept.push_back(file);
}

std::string name_of(const fs::path& path) {
  if (!is_folder(path)) return normalised(path.stem().string());
  // "bots/alice/" and "." have no file name of their own.
  return normalised((fs::absolute(path) / "").lexically_normal().parent_path().filename().string());
}

std::vector<fs::path> candidates_within(const fs::path& folder) {
  std::vector<fs::path> kept;
  int seen = 0;
  try {
    for (fs::recursive_directory_iterator file(folder), end; file != end; ++file) {
      if (++seen > most_files_in_a_folder) {
        throw Refusal(Verdict::unloadable, "Its folder holds more than the limit of " +
                                               counted(most_files_in_a_folder, "file") +
                                               ".\nHand in the library alone.");
      }
      if (is_clutter(*file) || file.depth() + 1 >= deepest_folder) file.disable_recursion_pending();
      if (!is_clutter(*file) && !is_folder(*file)) keep_most_promising(kept, *file);
    }
  } catch (const fs::filesystem_error& error) {
    throw_if_machine_failed("read an entrant's folder", error.code().value());
    throw Refusal(Verdict::unloadable, "Its folder cannot be read (" + error.code().message() +
                                           ").\nCheck who may read it.");
  }
  std::ranges::sort(kept);
  return kept;
}

Refusal not_compiled(const fs::path& source) {
  const std::string compiler = extension_of(source) == ".c" ? "cc" : "c++ -std=c++20";
  const auto word = [](const fs::path& path) { return printable(shell_word(path.string())); };
  return {Verdict::unloadable,
          "It is source code, and the arena plays compiled libraries.\nBuild it: " + compiler +
              " -O2 -shared -fPIC -I sdk/include " + word(source) + " -o " +
              word(fs::path(source).replace_extension(".so"))};
}

}  // namespace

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
    for (const auto& file : files) entries.push_back({name, file});
  }
  std::ranges::sort(entries, {},
                    [](const Entry& entry) { return std::tie(entry.name, entry.path); });
  return entries;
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

fs::path library_of(const Entry& entry) {
  const auto files =
      is_folder(entry.path) ? candidates_within(entry.path) : std::vector{entry.path};
  if (files.empty()) {
    throw Refusal(Verdict::unloadable,
                  "Its folder holds no library.\nPut the bot's .so file in it.");
  }
  if (promise_of(files.front()) == Promise::source) throw not_compiled(files.front());
  if (files.size() > 1 && promise_of(files.front()) == Promise::linux_library) {
    std::vector<std::string> names;
    names.reserve(files.size());
    for (const auto& file : files)
      names.push_back(in_quotes(file.lexically_relative(entry.path).string()));
    throw Refusal(Verdict::unloadable, "Its folder holds several libraries: " + listed(names) +
                                           ".\nKeep only the one that should play.");
  }
  return files.front();
}

}  // namespace arena::admission
