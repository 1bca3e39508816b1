#include "common/starters/game_copy.hpp"

#include <algorithm>
#include <set>

#include "base/file.hpp"
#include "base/words.hpp"
#include "common/starters/templates.hpp"
#include "engine/admission/library.hpp"
#include "engine/jail/compile/outline.hpp"

namespace arena::starters {
namespace {

namespace fs = std::filesystem;

const std::string game_folder = "arena-kit/game/";

// Returns no sources if the game is a library.
compile::Sources sources_of(const admission::Catalogue& catalogue, const admission::Located& game,
                            const std::string& name) {
  constexpr auto wanted = compile::Wanted::game;
  compile::Sources sources;
  if (game.shipped) {
    sources.files = files_in(catalogue.sdk() / "games");
    const auto root = game.path.stem().string() + ".cpp";
    if (sources.files.contains(root)) sources.units = {{root, compile::Language::cpp}};
  } else if (!admission::library_at(game.path, wanted, catalogue.trusting_compiler()).recipe) {
    return {};
  } else if (is_folder(game.path)) {
    return compile::sources_of_folder(game.path, compile::files_within(game.path), wanted);
  } else if (extension_of(game.path) != ".rs") {
    // No other file refers to a single source, so it can get a name that is valid on any system.
    sources = compile::sources_of_file(game.path, wanted);
    auto& unit = sources.units.front();
    const auto text = sources.files.at(unit.name);
    unit.name = name + (unit.language == compile::Language::c ? ".c" : ".cpp");
    sources.files = {{unit.name, text}};
  }
  return sources;
}

// Adds only the file and what it includes, because the organiser's folder may also hold a solution.
// Returns false if the starter's commands would not compile it.
bool add_source(const std::string& name, const Files& all, Files& taken) {
  if (!taken.emplace(game_folder + name, all.at(name)).second) return true;
  const auto outline = compile::outline_of(all.at(name), false);
  return !outline.has_main && std::ranges::all_of(outline.includes, [&](const auto& include) {
    if (!include.in_quotes) {
      return !all.contains(include.name) && !all.contains("include/" + include.name);
    }
    const auto path = (fs::path(name).parent_path() / include.name).lexically_normal();
    return !all.contains(path) || add_source(path, all, taken);
  });
}

// Returns true if the name has one of these endings, and needs no quotes in a shell or in CMake.
bool is_plain_name(const std::string& name, const std::set<fs::path>& endings) {
  const auto unsafe =
      lower_case(name).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789._-/");
  return unsafe == std::string::npos && endings.contains(fs::path(name).extension());
}

// CMake links only a name that starts with "lib". Such a name is kept, as it may be the soname.
std::string library_name_for(const fs::path& game) {
  const std::string own = game.filename();
  return own.starts_with("lib") && is_plain_name(own, {".so"}) ? own : "libgame.so";
}

}  // namespace

GameCopy copy_of_game(const admission::Catalogue& catalogue, const admission::Located& game,
                      const plugin::Rules& rules) {
  const auto sources = sources_of(catalogue, game, rules.game().name());
  GameCopy copy{.files = {}, .linked = {}, .path = game_folder};
  // Object files are named after their sources, and all go into one folder.
  std::set<std::string> stems = {"bot", "practice", "test"};
  const auto add_unit = [&](const compile::Unit& unit) {
    copy.linked.push_back(game_folder + unit.name);
    return is_plain_name(unit.name, {".c", ".cpp", ".cc", ".cxx"}) &&
           stems.insert(lower_case(fs::path(unit.name).stem().string())).second &&
           add_source(unit.name, sources.files, copy.files);
  };
  if (!sources.units.empty() && sources.spares.empty() &&
      std::ranges::all_of(sources.units, add_unit))
    return copy;
  const auto library = game_folder + library_name_for(game.path);
  return {{{library, rules.game().snapshot().bytes()}}, {library}, true, library};
}

}  // namespace arena::starters
