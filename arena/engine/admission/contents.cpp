#include "engine/admission/contents.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/saved_text.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/admission/data_files.hpp"
#include "engine/jail/compile/entry_files.hpp"
#include "engine/jail/compile/python_sources.hpp"
#include "engine/plugin/elf_file.hpp"
#include "engine/plugin/file_kind.hpp"
#include "engine/plugin/snapshot.hpp"
#include "engine/plugin/verdict.hpp"

namespace arena::admission {
namespace {

namespace fs = std::filesystem;
using compile::Wanted;
using plugin::Refusal;
using plugin::Verdict;

bool is_library_for(Wanted wanted, std::string_view bytes) {
  return !plugin::why_not_a_library(bytes) &&
         plugin::exports(bytes, wanted == Wanted::bot ? "arena_bot_entry" : "arena_game_entry");
}

struct FoundLibrary {
  fs::path path;
  fs::path inner{};         // relative to `path`, if that is a folder
  bool is_ignored = false;  // see compile::is_ignored_folder

  fs::path file() const { return inner.empty() ? path : path / inner; }
  void refuse_link_out() const {
    if (!inner.empty()) compile::refuse_link_out_of(path, inner, Verdict::unloadable);
  }
};

// A Python file, or a folder that has some.
struct FoundPython {
  fs::path path;
  std::vector<compile::ListedFile> files{};  // of a folder

  fs::path usual_main_file() const { return files.empty() ? path : path / "bot.py"; }
  bool is_surely_a_bot() const try {
    const auto bytes = read_file(usual_main_file(), compile::max_sources_size);
    return compile::defines_choose(plain_text(decode_text(bytes).text));
  } catch (const InputError&) {
    return false;
  }
  compile::Sources sources() const {
    return files.empty() ? compile::sources_of_file(path, Wanted::bot)
                         : compile::python_sources_of(path, files, /*is_one_file=*/false);
  }
};

class ContentsFinder {
 public:
  ContentsFinder(std::span<const fs::path> paths, Wanted wanted)
      : wanted_(wanted), has_one_path_(paths.size() == 1) {
    for (const auto& path : paths) {
      try {
        add(path);
      } catch (const Refusal& refusal) {
        if (has_one_path_) throw;
        throw Refusal(Verdict::ambiguous,
                      fmt::format("Several files have its name, and {} cannot be used. {}",
                                  in_quotes(path.filename().string()), refusal.what()));
      }
    }
  }

  Contents choose() {
    // The libraries of a virtual environment, or those in a build folder, are no rival bots.
    if (std::ranges::any_of(python_, &FoundPython::is_surely_a_bot) ||
        (!python_.empty() && libraries_.size() > max_libraries))
      std::erase_if(libraries_, [](const auto& library) { return library.is_ignored; });
    if (auto python = python_bot()) return std::move(*python);
    if (auto* chosen = sources_with_entry_line()) {
      // The libraries in a build folder were made from these sources.
      std::erase_if(libraries_, [](const auto& library) { return library.is_ignored; });
      for (const auto& library : usable_libraries())
        chosen->prebuilt_libraries.push_back(library.file());
      return std::move(*chosen);
    }
    auto libraries = libraries_;
    if (libraries.size() + sources_.size() > 1) libraries = usable_libraries();
    if (libraries.size() > 1) throw several_libraries(libraries);
    if (libraries.empty() && !sources_.empty()) return std::move(sources_.front());
    // No library can play, but trying to load one tells the author why.
    if (libraries.empty()) libraries = libraries_.empty() ? foreign_ : libraries_;
    if (libraries.empty()) throw nothing_to_load();
    const auto& library = libraries.front();
    library.refuse_link_out();
    return {library.path, std::nullopt, library.file(), !sources_.empty()};
  }

  bool has_candidate() const {
    // Sources without an entry line count as a bot, because their author meant them as one.
    const auto counts = [&](const Contents& found) {
      return wanted_ == Wanted::bot || found.sources->has_entry_line;
    };
    return !python_.empty() || std::ranges::any_of(sources_, counts) || !usable_libraries().empty();
  }

 private:
  void add(const fs::path& path) {
    if (is_folder(path)) {
      add_folder(path);
    } else if (plugin::is_python_name(path)) {
      if (wanted_ == Wanted::game)
        throw Refusal(Verdict::unloadable, "It is in Python.\nWrite a game in C++ or C.");
      python_.push_back({path});
    } else if (plugin::is_source_name(path)) {
      sources_.push_back({path, compile::sources_of_file(path, wanted_)});
    } else {
      add_library({path});
    }
  }

  void add_folder(const fs::path& folder) {
    const auto files = compile::files_within(folder);
    for (const auto& file : files) {
      // Subfolders are ignored for a game, because it runs without a jail and a subfolder may hold
      // the entries of its contest.
      if (wanted_ == Wanted::game && file.path.has_parent_path()) continue;
      if (plugin::is_library_name(file.path)) add_library({folder, file.path, file.is_ignored});
    }
    auto sources = compile::sources_of_folder(folder, files, wanted_);
    if (!sources.units.empty()) sources_.push_back({folder, std::move(sources)});
    const auto is_python = [](const auto& file) {
      return !file.is_ignored && plugin::is_python_name(file.path);
    };
    if (wanted_ != Wanted::game && std::ranges::any_of(files, is_python))
      python_.push_back({folder, files});
  }

  // Beside a compiled bot, Python files are usually its author's tools.
  std::optional<Contents> python_bot() const {
    if (python_.empty()) return std::nullopt;
    const auto rival = std::ranges::find_if(python_, &FoundPython::is_surely_a_bot);
    const auto has_line = [](const Contents& found) { return found.sources->has_entry_line; };
    if (std::ranges::any_of(sources_, has_line) || !usable_libraries().empty()) {
      if (rival == python_.end() || wanted_ != Wanted::bot) return std::nullopt;
      throw Refusal(
          Verdict::ambiguous,
          fmt::format("It has the Python bot {} and a compiled one, and either could be meant.\n"
                      "Remove the one that should not play.",
                      in_quotes(rival->usual_main_file().filename().string())));
    }
    if (rival == python_.end() && !sources_.empty()) return std::nullopt;
    Contents chosen{python_.front().path, python_.front().sources()};
    for (const auto& other : std::span(python_).subspan(1))
      require_same_sources({other.path, other.sources()}, chosen);
    return chosen;
  }

  void add_library(const FoundLibrary& library) {
    const auto file = library.file();
    const bool is_foreign = plugin::is_library_name(file) && extension_of(file) != ".so";
    (is_foreign ? foreign_ : libraries_).push_back(library);
  }

  // Returns null if no sources have an entry line. Identical copies count as one.
  Contents* sources_with_entry_line() {
    Contents* chosen = nullptr;
    for (auto& found : sources_) {
      if (!found.sources->has_entry_line) continue;
      if (chosen == nullptr) chosen = &found;
      require_same_sources(found, *chosen);
    }
    return chosen;
  }

  static void require_same_sources(const Contents& found, const Contents& chosen) {
    if (texts_of(found) == texts_of(chosen)) return;
    throw Refusal(Verdict::ambiguous,
                  fmt::format("{} and {} have the same name, and their sources differ.\n"
                              "Remove or rename the one that should not play.",
                              in_quotes(chosen.path.filename().string()),
                              in_quotes(found.path.filename().string())));
  }

  static std::set<std::string_view> texts_of(const Contents& found) {
    std::set<std::string_view> texts;
    for (const auto& file : found.sources->files) texts.insert(file.second);
    return texts;
  }

  // Identical copies count as one.
  std::vector<FoundLibrary> usable_libraries() const {
    if (libraries_.size() > max_libraries) throw several_libraries(libraries_);
    std::vector<FoundLibrary> usable;
    std::set<Hash> seen;
    for (const auto& library : libraries_) {
      try {
        library.refuse_link_out();
        const auto bytes = read_file(library.file(), plugin::max_plugin_size);
        if (is_library_for(wanted_, bytes) && seen.insert(hash_of_bytes(bytes)).second)
          usable.push_back(library);
      } catch (const InputError&) {
      } catch (const Refusal&) {
        // A library that cannot be read cannot play.
      }
    }
    return usable;
  }

  Refusal several_libraries(const std::vector<FoundLibrary>& libraries) const {
    std::vector<std::string> names;
    names.reserve(libraries.size());
    for (const auto& library : libraries) {
      const auto name =
          has_one_path_ ? library.inner : library.file().lexically_relative(library.path / "..");
      names.push_back(in_quotes(name.string()));
    }
    return {Verdict::ambiguous,
            fmt::format("It has several libraries: {}.\nKeep only the one that should play.",
                        listed(names))};
  }

  Refusal nothing_to_load() const {
    return {Verdict::unloadable,
            wanted_ == Wanted::game
                ? "Its folder holds no library or source, and subfolders do not count.\nName the "
                  "game's file."
                : "Its folder holds no library or source.\nPut the bot's .c, .cpp, .rs, .py or .so "
                  "file in it."};
  }

  Wanted wanted_;
  bool has_one_path_;
  std::vector<Contents> sources_;
  std::vector<FoundPython> python_;
  std::vector<FoundLibrary> libraries_;
  std::vector<FoundLibrary> foreign_;  // libraries for Windows or macOS
};

bool may_read_files(const Contents& contents) {
  if (contents.sources) return contents.sources->may_read_files;
  try {
    return needs_data(read_file(contents.library, plugin::max_plugin_size));
  } catch (const InputError&) {
    return false;  // loading it says what is wrong
  }
}

}  // namespace

Hash Contents::likeness() const {
  Hasher hasher("likeness of sources");
  hasher.hash(compile::code_hash_of(sources.value().files));
  for (const auto& [name, bytes] : sources->files) {
    if (!plugin::is_source_name(name) && !compile::is_header(name)) hasher.text(bytes);
  }
  return with_data(hasher.finish());
}

Hash Contents::with_data(const Hash& hash) const {
  if (data.empty()) return hash;
  Hasher hasher("with data");
  hasher.hash(hash);
  for (const auto& [name, bytes] : data) hasher.text(name).text(bytes);
  return hasher.finish();
}

bool needs_data(std::string_view library) {
  return plugin::may_read_files(library) && !plugin::DataIndex(library).has_files();
}

bool is_bot_library(std::string_view bytes) { return is_library_for(Wanted::bot, bytes); }

Contents contents_of(std::span<const fs::path> paths, Wanted wanted) {
  auto contents = ContentsFinder(paths, wanted).choose();
  if (wanted == Wanted::bot && is_folder(contents.path) && may_read_files(contents))
    contents.data = data_among(contents.path, compile::files_within(contents.path));
  return contents;
}

bool could_hold(const fs::path& path, Wanted wanted) try {
  if (std::error_code unreadable; !fs::exists(path, unreadable)) return false;
  return ContentsFinder({&path, 1}, wanted).has_candidate();
} catch (const Refusal& refusal) {
  return wanted == Wanted::bot || refusal.verdict() == Verdict::ambiguous;
}

}  // namespace arena::admission
