#include "engine/jail/compile/sources.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/jail/compile/entry_files.hpp"
#include "engine/jail/compile/messages.hpp"
#include "engine/jail/compile/python_sources.hpp"
#include "engine/plugin/file_kind.hpp"
#include "engine/plugin/verdict.hpp"

namespace arena::compile {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_header_folders = 64;

class SourceCollector {
 public:
  SourceCollector(const fs::path& folder, const std::vector<ListedFile>& files, Wanted wanted,
                  bool is_one_file)
      : files_(folder, files, is_one_file),
        sources_{.folder = folder, .wanted = wanted, .is_one_file = is_one_file} {
    for (const auto& [path, is_ignored] : files) {
      if (is_ignored) continue;
      if (is_header(path)) {
        headers_.push_back(path);
      } else if (!plugin::is_source_name(path) || plugin::is_python_name(path)) {
        data_.emplace(path.filename(), path);
      } else {
        (language_of(path) == Language::rust ? rust_ : c_and_cpp_).push_back(path);
      }
    }
  }

  Sources collect() {
    const auto root = find_root();
    if (!root.empty()) sources_.units.push_back(unit_for(root, /*is_root=*/true));
    if (language_of(root) == Language::rust) {
      // rustc finds the other modules itself.
      for (const auto& module : rust_) add_file(module);
    } else {
      choose_helpers(root);
    }
    for (const auto* units : {&sources_.units, &sources_.spares}) {
      for (const auto& unit : *units) add_file(unit.name);
    }
    add_headers();
    add_named_data();
    return std::move(sources_);
  }

 private:
  bool has_line_for(Wanted wanted, const std::string& name) {
    const auto& outline = files_.code_of(name).outline;
    return (outline.exports_bot && wanted != Wanted::game) ||
           (outline.exports_game && wanted != Wanted::bot);
  }

  std::vector<std::string> sources_with_line_for(Wanted wanted) {
    std::vector<std::string> found;
    for (const auto* names : {&c_and_cpp_, &rust_}) {
      std::ranges::copy_if(*names, std::back_inserter(found),
                           [&](const auto& name) { return has_line_for(wanted, name); });
    }
    return found;
  }

  // Returns the source file that has the entry line. Returns an empty string if that is not known,
  // for example because the line is in a header.
  std::string find_root() {
    const auto wanted = sources_.wanted;
    auto roots = sources_with_line_for(wanted);
    sources_.has_entry_line = !roots.empty() || std::ranges::any_of(headers_, [&](auto& name) {
      return has_line_for(wanted, name);
    });
    if (roots.size() > 1) {
      for (auto& root : roots) root = in_quotes(root);
      throw plugin::Refusal(plugin::Verdict::ambiguous,
                            fmt::format("Its folder holds several {}: {}.\n"
                                        "Keep only one, or name the file that you mean.",
                                        wanted == Wanted::game ? "games" : "bots", listed(roots)));
    }
    if (sources_.has_entry_line) return roots.empty() ? "" : roots.front();
    // There is no entry line, so this cannot become a plugin. Choosing a root still gives a better
    // error message.
    if (sources_.is_one_file) return (rust_.empty() ? c_and_cpp_ : rust_).front();
    if (wanted == Wanted::bot) roots = sources_with_line_for(Wanted::game);
    std::ranges::copy_if(rust_, std::back_inserter(roots), [](const fs::path& name) {
      return name.filename() != "arena.rs" && name.filename() != "build.rs";
    });
    return roots.empty() ? "" : roots.front();
  }

  Unit unit_for(const std::string& name, bool is_root) {
    const auto& outline = files_.code_of(name).outline;
    return {name, language_of(name), outline.has_main && (outline.main_is_void || !is_root)};
  }

  // Adds all files of the entry that `name` includes, directly or indirectly.
  void add_included(const std::string& name, std::set<std::string>& reached) {
    for (const auto& included : files_.code_of(name).included) {
      if (reached.insert(included).second) add_included(included, reached);
    }
  }

  bool any_includes(const std::set<std::string>& names,
                    std::initializer_list<std::string_view> parts) {
    const auto fits = [&](const Include& include) { return contains_any(include.name, parts); };
    return std::ranges::any_of(names, [&](const auto& name) {
      return std::ranges::any_of(files_.code_of(name).outline.includes, fits);
    });
  }

  // Chooses the other C and C++ files to compile together with the root.
  void choose_helpers(const std::string& root) {
    std::set<std::string> parts_of_others;
    if (!root.empty()) add_included(root, parts_of_others);
    std::vector<Unit> helpers;
    auto& spares = sources_.spares;
    for (const auto& name : c_and_cpp_) {
      std::set<std::string> reached = {name};
      add_included(name, reached);
      if (reached.contains(root) || has_line_for(Wanted::either, name) ||
          any_includes(reached, {"arena/kit/"})) {
        continue;
      }
      auto unit = unit_for(name, /*is_root=*/false);
      unit.is_test = any_includes(reached, {"gtest/", "gmock/", "catch2/", "doctest"});
      const bool is_a_program = unit.is_test || files_.code_of(name).outline.has_main;
      (is_a_program ? spares : helpers).push_back(unit);
      if (!is_a_program) add_included(name, parts_of_others);
    }
    for (auto* units : {&helpers, &spares}) {
      std::erase_if(*units, [&](const Unit& unit) { return parts_of_others.contains(unit.name); });
    }
    sources_.units.insert(sources_.units.end(), helpers.begin(), helpers.end());
    if (sources_.units.empty()) std::swap(sources_.units, spares);
  }

  // Makes the file, and everything that it includes, visible to the compiler.
  void add_file(const std::string& name) {
    if (sources_.files.contains(name)) return;
    const auto& code = files_.code_of(name);
    sources_.files[name] = code.text;
    sources_.may_read_files |= code.outline.may_read_files;
    for (const auto& included : code.included) add_file(included);
  }

  // Adds every header, because an #include may use a macro or <>.
  void add_headers() {
    auto& folders = sources_.header_folders;
    for (const fs::path header : headers_) {
      add_file(header);
      for (auto folder = header.parent_path(); !folder.empty(); folder = folder.parent_path()) {
        if (folders.size() < max_header_folders) folders.insert(folder);
      }
    }
  }

  // Adds the data files whose names appear in a string, as in an .incbin or include_bytes!.
  void add_named_data() {
    std::vector<std::string> named;
    for (const auto& file : sources_.files) {
      const std::string_view text = file.second;
      for (auto end = text.find('"'); end != text.npos && !data_.empty();
           end = text.find('"', end + 1)) {
        auto before = text.substr(0, end);
        if (before.ends_with('\\')) before.remove_suffix(1);
        const auto [first, last] =
            data_.equal_range(before.substr(before.find_last_of("\"/\n") + 1));
        for (auto data = first; data != last; ++data) named.push_back(data->second);
        data_.erase(first, last);
      }
    }
    const bool may_embed = std::ranges::any_of(sources_.files, [](const auto& file) {
      return contains_any(file.second, {"incbin", "INCBIN", "#embed", "include_", "include!"});
    });
    for (const auto& name : named) {
      // A large file that the bot reads when it plays must not count against the limit on sources.
      if (sources_.may_read_files && !may_embed && is_large(name)) continue;
      if (!sources_.files.contains(name)) sources_.files[name] = files_.bytes_of(name);
    }
  }

  bool is_large(const std::string& name) const {
    std::error_code unreadable;
    return fs::file_size(sources_.folder / name, unreadable) > 64 * kibibyte && !unreadable;
  }

  EntryFiles files_;
  std::vector<std::string> c_and_cpp_;
  std::vector<std::string> rust_;
  std::vector<std::string> headers_;
  std::multimap<std::string, std::string, std::less<>> data_;  // by file name
  Sources sources_;
};

}  // namespace

Sources sources_of_file(const fs::path& file, Wanted wanted) {
  std::error_code unreadable;
  const auto target = fs::canonical(file, unreadable);
  if (!unreadable && !plugin::is_source_name(target)) {
    throw plugin::Refusal(plugin::Verdict::compile_error,
                          "It is a link to a file that is no source.\nHand in the file itself.");
  }
  if (plugin::is_python_name(file))
    return python_sources_of(file.parent_path(), {{file.filename()}}, /*is_one_file=*/true);
  const auto collect = [&](Wanted kind) {
    return SourceCollector(file.parent_path(), {{file.filename()}}, kind, /*is_one_file=*/true)
        .collect();
  };
  if (wanted != Wanted::either) return collect(wanted);
  auto game = collect(Wanted::game);
  return game.has_entry_line ? std::move(game) : collect(Wanted::bot);
}

Sources sources_of_folder(const fs::path& folder, const std::vector<ListedFile>& files,
                          Wanted wanted) {
  if (wanted != Wanted::bot) {
    // Subfolders are ignored for a game, because it runs without a jail and a subfolder may hold
    // the entries of its contest.
    auto own = files;
    for (auto& file : own) file.is_ignored |= file.path.has_parent_path();
    auto game = SourceCollector(folder, own, Wanted::game, /*is_one_file=*/false).collect();
    if (wanted == Wanted::game || game.has_entry_line) return game;
  }
  return SourceCollector(folder, files, Wanted::bot, /*is_one_file=*/false).collect();
}

Hash code_hash_of(const std::map<std::string, std::string>& files) {
  std::set<Hash> parts;
  for (const auto& [name, text] : files) {
    if (fs::path(name).filename() == "arena.rs") continue;  // a copy of the SDK's file
    parts.insert(hash_of_bytes(plugin::is_python_name(name)
                                   ? normalised_python(text)
                                   : normalised_code(text, language_of(name) == Language::rust)));
  }
  Hasher hasher("likeness");
  for (const auto& part : parts) hasher.hash(part);
  return hasher.finish();
}

std::set<Language> languages_of(const Sources& sources) {
  std::set<Language> languages;
  for (const auto& unit : sources.units) languages.insert(unit.language);
  return languages;
}

}  // namespace arena::compile
