#include "engine/admission/entry.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/quantity.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/jail/compile/folder.hpp"
#include "engine/plugin/file_kind.hpp"

namespace arena::admission {
namespace {

namespace fs = std::filesystem;
using compile::is_clutter;
using compile::max_files_in_a_folder;

bool is_among(const fs::path& path, const std::vector<fs::path>& others) {
  return std::ranges::any_of(others, [&](const fs::path& other) {
    std::error_code not_there;
    return fs::equivalent(path, other, not_there);
  });
}

}  // namespace

std::vector<fs::path> Entry::paths() const {
  std::vector all = {path};
  all.insert(all.end(), paths_with_same_name.begin(), paths_with_same_name.end());
  return all;
}

std::string name_of(const fs::path& path) {
  if (!is_folder(path)) return normalised(path.stem().string());
  // "bots/alice/" and "." have no file name of their own.
  return normalised((fs::absolute(path) / "").lexically_normal().parent_path().filename().string());
}

Entry entry_for(const Catalogue& catalogue, const PluginName& bot) {
  auto found = catalogue.locate(Kind::bot, bot);
  const auto parameters = found.assignments.empty() ? "" : normalised(found.parameters);
  return {name_of(found.path) + parameters, found.path, bot.origin, found.shipped,
          std::move(found.assignments)};
}

std::vector<Entry> entries_in(const fs::path& folder, const std::string& origin,
                              const std::vector<fs::path>& left_out) {
  std::map<std::string, std::set<fs::path>> paths_by_name;
  std::error_code error;
  int seen = 0;
  for (const auto& item : fs::directory_iterator(folder, error)) {
    if (++seen > max_files_in_a_folder) {
      throw InputError(
          origin, fmt::format("{} holds more than the limit of {}. Check the path.",
                              in_quotes(folder.string()), counted(max_files_in_a_folder, "file")));
    }
    if (is_clutter(item) || is_among(item, left_out)) continue;
    if (is_folder(item) || plugin::is_library_name(item) || plugin::is_source_name(item))
      paths_by_name[name_of(item)].insert(item);
  }
  if (error) {
    throw_if_machine_failed("read the folder of bots", error.value());
    throw InputError(origin,
                     fmt::format("the folder of bots {} cannot be read ({}). Check the path.",
                                 in_quotes(folder.string()), error.message()));
  }
  std::vector<Entry> entries;
  entries.reserve(paths_by_name.size());
  for (const auto& [name, paths] : paths_by_name) {
    entries.push_back({name, *paths.begin()});
    entries.back().paths_with_same_name.assign(std::next(paths.begin()), paths.end());
  }
  return entries;
}

std::vector<std::string> skipped_files_in(const fs::path& folder) {
  const auto extensions = split(".zip .tar .gz .tgz .7z .rar .h .hpp .ipynb .java .exe .o .a", ' ');
  std::vector<std::string> names;
  std::error_code unreadable;
  for (const fs::path& item : fs::directory_iterator(folder, unreadable)) {
    // Notepad saves bot.c as bot.c.txt.
    const bool may_be_entry = std::ranges::count(extensions, extension_of(item)) > 0 ||
                              (extension_of(item) == ".txt" && plugin::is_source_name(item.stem()));
    if (may_be_entry && !is_clutter(item) && !is_folder(item))
      names.push_back(in_quotes(item.filename().string()));
  }
  std::ranges::sort(names);
  return names;
}

void refuse_equal_names(const std::vector<Entry>& entries) {
  const auto source_of = [](const Entry& entry) {
    if (entry.house) return fmt::format("the house bot at {}", entry.origin);
    return fmt::format("\"{}\"", printable(entry.path.string()));
  };
  std::map<std::string_view, const Entry*> seen;
  for (const auto& entry : entries) {
    const auto [earlier, is_new] = seen.emplace(entry.name, &entry);
    if (is_new) continue;
    throw InputError(fmt::format("two entrants are named {}: {} and {}. Rename or remove one.",
                                 in_quotes(entry.name), source_of(*earlier->second),
                                 source_of(entry)));
  }
}

void number_equal_names(std::vector<Entry>& entries) {
  std::set<std::string> taken;
  for (auto& entry : entries) {
    const std::string plain = entry.name;
    for (int number = 2; !taken.insert(entry.name).second; ++number) {
      entry.name = fmt::format("{}#{}", plain, number);
    }
  }
}

std::string without_number(const std::string& name) {
  const auto mark = name.rfind('#');
  return mark != name.npos && parse_number(name.substr(mark + 1)) ? name.substr(0, mark) : name;
}

}  // namespace arena::admission
