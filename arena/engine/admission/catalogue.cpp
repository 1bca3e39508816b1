#include "engine/admission/catalogue.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/admission/library.hpp"
#include "engine/jail/compile/cache.hpp"
#include "engine/plugin/file_kind.hpp"
#include "engine/plugin/verdict.hpp"

namespace arena::admission {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view shipped_prefix = "arena:";

bool path_exists(const fs::path& path) {
  std::error_code unreadable;
  return fs::exists(fs::symlink_status(path, unreadable));
}

bool looks_like_a_path(const std::string& text) {
  return text.find('/') != std::string::npos || text == "." || text == ".." ||
         plugin::is_library_name(text) || plugin::is_source_name(text);
}

// Returns the length of the name before the parameters. A file's name may contain colons and a
// parameter may contain a slash, so the name is the longest prefix that is an existing file.
std::size_t name_length(const PluginName& reference) {
  const auto& text = reference.text;
  constexpr std::size_t max_path_length = 4096;
  for (auto end = text.size(); end != 0 && end != std::string::npos;
       end = text.rfind(':', end - 1)) {
    if (end > max_path_length) continue;
    const auto start = text.substr(0, end);
    if (looks_like_a_path(start) && path_exists(reference.base / start)) return end;
  }
  return std::min(text.find(':'), text.size());
}

std::vector<std::string> file_names_in(const fs::path& folder) {
  std::vector<std::string> names;
  std::error_code unreadable;
  for (const auto& file : fs::directory_iterator(folder, unreadable)) {
    if (names.size() == 10'000) break;
    names.push_back(file.path().filename());
  }
  throw_if_machine_failed("read a folder", unreadable.value());
  std::ranges::sort(names);
  return names;
}

std::string no_such_file(const fs::path& path) {
  const auto near = nearest_spelling(
      path.filename().string(), file_names_in(path.has_parent_path() ? path.parent_path() : "."));
  return fmt::format(
      "there is no file {}. {}", in_quotes(path.string()),
      near ? fmt::format("Did you mean {}?", in_quotes((path.parent_path() / *near).string()))
           : "Check the path.");
}

// Returns the files that a user may mean who left out "./" or the extension.
std::vector<std::string> own_files_named(const std::string& name, const fs::path& base) {
  std::vector<std::string> files;
  for (const char* ending : {"", ".cpp", ".c", ".cc", ".cxx", ".c++", ".rs", ".py", ".so"}) {
    if (!name.empty() && path_exists(base / (name + ending))) files.push_back(name + ending);
  }
  return files;
}

bool is_named_by(const fs::path& file, const PluginName& reference) {
  const auto name = reference.text.substr(0, name_length(reference));
  std::error_code not_there;
  return looks_like_a_path(name) && fs::equivalent(file, reference.base / name, not_there);
}

bool have_equal_bytes(const fs::path& one, const fs::path& other) try {
  return read_file(one, plugin::max_plugin_size) == read_file(other, plugin::max_plugin_size);
} catch (const InputError&) {
  return false;
}

std::string note_on_game(const Hash& library) { return "ran-game-" + hex(library); }

}  // namespace

bool has_run_game(const Hash& library) { return compile::has_kept(note_on_game(library)); }

void require_path(const PluginName& path) {
  const auto whole = path.base / path.text;
  if (!path_exists(whole)) throw InputError(path.origin, no_such_file(whole));
}

Catalogue Catalogue::beside_program() {
  const auto folder = fs::read_symlink("/proc/self/exe").parent_path().parent_path() / "lib/arena";
  if (!fs::is_directory(folder)) {
    throw MachineError(
        fmt::format("the games and house bots are not in {}. Keep bin/ and lib/ together, or link "
                    "to the program instead of copying it.",
                    folder.string()));
  }
  return Catalogue(folder);
}

fs::path Catalogue::folder_of(Kind kind) const {
  return folder_ / (kind == Kind::game ? "games" : "bots");
}

std::vector<std::string> Catalogue::names(Kind kind) const {
  std::vector<std::string> stems;
  for (const fs::path file : file_names_in(folder_of(kind))) {
    if (file.extension() == ".so") stems.push_back(file.stem());
  }
  return stems;
}

Located Catalogue::locate(Kind kind, const PluginName& reference) const {
  auto text = reference.text;
  auto name = text.substr(0, name_length(reference));
  const bool shipped = !looks_like_a_path(name);
  if (shipped && text.starts_with(shipped_prefix)) {
    text.erase(0, shipped_prefix.size());
    name = text.substr(0, text.find(':'));
  }
  Located found{reference.base / name, shipped, {}, text.substr(name.size())};
  if (found.shipped) {
    const auto known = names(kind);
    if (std::ranges::count(known, name) == 0) {
      const std::string noun = kind == Kind::game ? "game" : "bot";
      if (const auto own = own_files_named(name, reference.base); !own.empty()) {
        throw InputError(
            reference.origin,
            fmt::format("no {} named {} ships with the arena. For your own, write {}.", noun,
                        in_quotes(name), printable(shell_word("./" + own.front()))));
      }
      throw InputError(reference.origin, unknown_word(noun, name, known));
    }
    found.path = folder_of(kind) / (name + ".so");
  } else {
    require_path({name, reference.origin, reference.base});
  }
  if (found.parameters.size() > 1) {
    for (const auto& part : split(found.parameters.substr(1), ',')) {
      found.assignments.push_back(plugin::parse_assignment(part, reference.origin));
    }
  }
  return found;
}

void Catalogue::refuse_ambiguous_name(Kind kind, const PluginName& reference,
                                      const std::vector<PluginName>& others) const {
  const auto found = locate(kind, reference);
  if (!found.shipped || reference.text.starts_with(shipped_prefix)) return;
  const std::string name = found.path.stem();
  const bool is_game = kind == Kind::game;
  for (const auto& own : own_files_named(name, reference.base)) {
    const auto file = reference.base / own;
    if (std::ranges::any_of(others, [&](const auto& other) { return is_named_by(file, other); }) ||
        have_equal_bytes(file, found.path) ||
        !could_hold(file, is_game ? compile::Wanted::game : compile::Wanted::bot)) {
      continue;
    }
    throw InputError(
        reference.origin,
        fmt::format("\"{0}\" could be your own \"{1}\", or the {2} that ships with the arena. For "
                    "your own, write ./{1}. For the arena's, write {3}{0}.",
                    name, own, is_game ? "game" : "house bot", shipped_prefix));
  }
}

std::unique_ptr<const plugin::Rules> Catalogue::load_rules(
    const PluginName& game, const std::vector<plugin::Assignment>& more) const {
  auto found = locate(Kind::game, game);
  found.assignments.insert(found.assignments.end(), more.begin(), more.end());
  try {
    auto loaded = std::make_shared<const plugin::Game>(
        library_at(found.path, compile::Wanted::game, trusting_compiler()).snapshot);
    if (const auto& hash = loaded->snapshot().hash(); !found.shipped && !has_run_game(hash))
      compile::keep_file(note_on_game(hash), "");
    auto settings = plugin::assign(loaded->parameters(), found.assignments, {});
    // If the combination of settings is wrong, the error points at the last assignment.
    const auto& origin = found.assignments.empty() ? game.origin : found.assignments.back().origin;
    return at_origin(origin,
                     [&] { return std::make_unique<const plugin::Rules>(loaded, settings); });
  } catch (const plugin::Refusal& refusal) {
    throw InputError(game.origin, fmt::format("the game {} cannot be used. {}",
                                              in_quotes(found.path.string()), refusal.what()));
  }
}

bool Catalogue::is_known(const PluginName& game) const try {
  const auto found = locate(Kind::game, game);
  return found.shipped ||
         has_run_game(
             library_at(found.path, compile::Wanted::game, compiler({}, true)).snapshot.hash());
} catch (const std::runtime_error&) {
  return false;
}

}  // namespace arena::admission
