#include "compile/sources.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <set>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/saved_text.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "compile/outline.hpp"
#include "plugin/file_kind.hpp"
#include "plugin/verdict.hpp"

namespace arena::compile {
namespace {

namespace fs = std::filesystem;

constexpr int most_source_files = 1000;
constexpr int most_includes = 10'000;
// An #include among more files of one name must be exact.
constexpr std::size_t most_namesakes = 16;

plugin::Refusal cannot_compile(const std::string& why) {
  return {plugin::Verdict::compile_error, why};
}

plugin::Refusal past_the_limit(const std::string& limit) {
  return cannot_compile("Its sources are past the limit of " + limit +
                        ".\nHand in only what the bot needs.");
}

Language language_of(const fs::path& file) {
  if (extension_of(file) == ".rs") return Language::rust;
  return extension_of(file) == ".c" ? Language::c : Language::cpp;
}

bool is_header(const fs::path& file) {
  const auto extension = extension_of(file);
  return extension == ".h" || extension == ".hpp" || extension == ".hh" || extension == ".hxx";
}

bool is_for_tests(const Include& include) {
  return std::ranges::any_of(
      std::array{"arena/kit/", "gtest/", "gmock/", "catch2/", "doctest"},
      [&](auto name) { return include.name.find(name) != std::string::npos; });
}

// As Windows and macOS compare paths.
std::string loosely(std::string path) {
  std::ranges::replace(path, '\\', '/');
  return folded(fs::path(path).lexically_normal().string());
}

class Gatherer {
 public:
  Gatherer(const fs::path& folder, const std::vector<ListedFile>& files, Wanted wanted)
      : listed_(files), sources_{.folder = folder, .files = {}, .units = {}, .wanted = wanted} {
    for (const auto& file : files) by_name_[loosely(file.path.filename())].insert(file.path);
  }

  // For a file that the user has named, and may have linked to.
  void take_as_named(const fs::path& file) {
    sources_.is_one_file = true;
    std::error_code unreadable;
    const auto target = fs::canonical(sources_.folder / file, unreadable);
    if (!unreadable && !plugin::is_source_name(target)) {
      throw cannot_compile("It is a link to a file that is no source.\nHand in the file itself.");
    }
  }

  Sources gather() {
    for (const auto& [path, is_aside] : listed_) {
      if (!is_aside && (plugin::is_source_name(path) || is_header(path))) read_code(path);
    }
    choose_units();
    for (const auto& unit : sources_.units) show(unit.name);
    // A header's name may come from a macro, or be in <>.
    for (const auto& [path, is_aside] : listed_) {
      if (!is_aside && is_header(path)) show(path);
    }
    show_what_is_named();
    return std::move(sources_);
  }

 private:
  struct Code {
    std::string text;
    Outline outline;
    std::set<std::string> included{};  // of the entry's own files
  };

  std::string read(const fs::path& name) {
    const auto path = sources_.folder / name;
    std::error_code unreadable;
    if (!sources_.is_one_file && fs::is_symlink(path, unreadable)) {
      const auto inside = fs::relative(path, sources_.folder / ".", unreadable);
      if (unreadable || inside.empty() || *inside.begin() == "..") {
        throw cannot_compile(in_quotes(name.string()) +
                             " is a link that leads out of its folder.\nHand in the file itself.");
      }
    }
    try {
      auto bytes = read_file(path, largest_sources);
      size_ += bytes.size();
      if (++count_ <= most_source_files && size_ <= largest_sources) return bytes;
    } catch (const InputError& error) {
      throw cannot_compile(in_quotes(name.string()) + " is no use: " + error.what());
    }
    throw past_the_limit(counted(most_source_files, "file") + " or " + size_text(largest_sources));
  }

  Code& read_code(const std::string& name) {
    if (const auto known = code_.find(name); known != code_.end()) return known->second;
    auto text = decode_any_text(read(name));
    if (text.ends_with('\x1A')) text.pop_back();  // as DOS ends a file
    Code code{{}, outline_of(text, language_of(name) == Language::rust)};
    includes_ += code.outline.includes.size();
    if (includes_ > most_includes) throw past_the_limit(counted(most_includes, "#include line"));
    std::size_t copied = 0;
    for (const auto& include : code.outline.includes) {
      const auto found = include.in_quotes ? resolve(name, include.name) : std::nullopt;
      if (!found) continue;
      code.included.insert(*found);
      code.text.append(text, copied, include.offset - copied);
      code.text += ("." / *found).lexically_relative(("." / fs::path(name)).parent_path());
      copied = include.offset + include.name.size();
    }
    code.text.append(text, copied);
    return code_[name] = std::move(code);
  }

  // The entry's file that its author's own build would have found: beside the including file in
  // any letter case, or else through an -I.
  std::optional<fs::path> resolve(const fs::path& from, const std::string& name) const {
    const auto wanted = loosely(name);
    const auto namesakes = by_name_.find(fs::path(wanted).filename());
    if (namesakes == by_name_.end()) return std::nullopt;
    const auto exact = (from.parent_path() / name).lexically_normal();
    if (namesakes->second.contains(exact)) return exact;
    if (namesakes->second.size() > most_namesakes) return std::nullopt;
    std::vector<fs::path> elsewhere;
    for (const auto& file : namesakes->second) {
      if (loosely(file) == loosely(from.parent_path() / wanted)) return file;
      if (("/" + loosely(file)).ends_with("/" + wanted)) elsewhere.push_back(file);
    }
    if (elsewhere.size() != 1 || wanted.starts_with("arena/")) return std::nullopt;
    return elsewhere.front();
  }

  bool is_root(const Outline& outline) const {
    return (outline.exports_bot && sources_.wanted != Wanted::game) ||
           (outline.exports_game && sources_.wanted != Wanted::bot);
  }

  // The one source with the entry line. Empty if there is none, or a header has it.
  std::string find_root() {
    std::vector<std::string> roots;
    for (const auto& [name, code] : code_) {
      if (!is_root(code.outline)) continue;
      sources_.has_entry_line = true;
      if (plugin::is_source_name(name)) roots.push_back(name);
    }
    if (roots.size() < 2) return roots.empty() ? "" : roots.front();
    for (auto& root : roots) root = in_quotes(root);
    throw cannot_compile("Its folder holds several " +
                         std::string(sources_.wanted == Wanted::bot ? "bots" : "plugins") + ": " +
                         listed(roots) + ".\nKeep only one, or name the file that you mean.");
  }

  // Files that are compiled as a part of another, which is no test.
  std::set<std::string> included_files() const {
    std::set<std::string> names;
    for (const auto& [name, code] : code_) {
      if (std::ranges::any_of(code.outline.includes, is_for_tests)) continue;
      names.insert(code.included.begin(), code.included.end());
    }
    return names;
  }

  static bool can_serve(const Code& code, const std::string& root) {
    return !code.outline.exports_bot && !code.outline.exports_game &&
           !code.included.contains(root) &&
           std::ranges::none_of(code.outline.includes, is_for_tests);
  }

  void choose_units() {
    const auto root = sources_.is_one_file ? listed_.front().path.string() : find_root();
    if (sources_.is_one_file) sources_.has_entry_line = is_root(code_.at(root).outline);
    auto& units = sources_.units;
    if (!root.empty()) units.push_back({root, language_of(root)});
    // rustc finds the other modules itself.
    if (language_of(root) == Language::rust) return;
    const auto included = included_files();
    for (const auto& [name, code] : code_) {
      if (name != root && plugin::is_source_name(name) && language_of(name) != Language::rust &&
          !included.contains(name) && can_serve(code, root)) {
        units.push_back({name, language_of(name)});
      }
    }
    for (auto& unit : units) {
      const auto& outline = code_.at(unit.name).outline;
      unit.hides_main = outline.has_main && (outline.main_is_void || &unit != units.data());
    }
  }

  void show(const std::string& name) {
    if (sources_.files.contains(name)) return;
    const auto& code = read_code(name);
    sources_.files[name] = code.text;
    unsearched_.push_back(name);
    for (const auto& included : code.included) show(included);
  }

  // Such as the data of an .incbin or include_bytes!, and Rust's modules.
  void show_what_is_named() {
    const bool is_rust = !sources_.units.empty() && sources_.units[0].language == Language::rust;
    std::multimap<std::string, fs::path, std::less<>> unnamed;
    for (const auto& [path, is_aside] : listed_) {
      if (is_rust && !is_aside && extension_of(path) == ".rs") show(path);
      const bool is_c_code =
          is_header(path) || (plugin::is_source_name(path) && language_of(path) != Language::rust);
      if (!is_c_code) unnamed.emplace(path.filename(), path);
    }
    while (!unsearched_.empty()) {
      const std::string_view text = sources_.files[unsearched_.back()];
      unsearched_.pop_back();
      for (auto end = text.find('"'); end != text.npos; end = text.find('"', end + 1)) {
        auto before = text.substr(0, end);
        if (before.ends_with('\\')) before.remove_suffix(1);
        const auto [first, last] =
            unnamed.equal_range(before.substr(before.find_last_of("\"/\n") + 1));
        for (auto named = first; named != last; ++named) show_named(named->second);
        unnamed.erase(first, last);
      }
    }
  }

  void show_named(const fs::path& file) {
    if (extension_of(file) == ".rs") show(file);
    if (!sources_.files.contains(file)) sources_.files[file] = read(file);
  }

  const std::vector<ListedFile>& listed_;
  std::map<std::string, std::set<fs::path>> by_name_;  // without the folders, loosely
  std::map<std::string, Code> code_;
  std::vector<std::string> unsearched_;
  int count_ = 0;
  std::size_t includes_ = 0;
  std::uint64_t size_ = 0;
  Sources sources_;
};

}  // namespace

Sources sources_of_file(const fs::path& file, Wanted wanted) {
  const std::vector<ListedFile> alone = {{file.filename()}};
  Gatherer gatherer(file.parent_path(), alone, wanted);
  gatherer.take_as_named(file.filename());
  return gatherer.gather();
}

Sources sources_of_folder(const fs::path& folder, const std::vector<ListedFile>& files,
                          Wanted wanted) {
  return Gatherer(folder, files, wanted).gather();
}

}  // namespace arena::compile
