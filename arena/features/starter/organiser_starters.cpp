#include "features/starter/organiser_starters.hpp"

#include <algorithm>
#include <cctype>

#include "base/words.hpp"
#include "common/starters/game_facts.hpp"
#include "engine/contest/limits.hpp"

namespace arena::starter {
namespace {

using admission::Catalogue;
using starters::literal_of;
using starters::Starter;
using starters::Templates;

// It need not exist yet.
std::filesystem::path real_path(const std::filesystem::path& path) {
  std::error_code unreadable;
  const auto whole = std::filesystem::absolute(path);
  const auto real = std::filesystem::weakly_canonical(whole, unreadable);
  return ((unreadable ? whole : real) / "").lexically_normal().parent_path();
}

std::string game_name_for(const Catalogue& catalogue, const std::filesystem::path& folder) {
  std::string name;
  for (const unsigned char letter : lower_case(real_path(folder).filename().string())) {
    if (letter == '_' || std::isalnum(letter) != 0) {
      name += static_cast<char>(letter);
    } else if (!name.empty() && !name.ends_with('-')) {
      name += '-';
    }
  }
  if (name.ends_with('-')) name.pop_back();
  if (name.empty()) return "my-game";
  // Bots for the shipped game would claim to play this one.
  return std::ranges::count(catalogue.names(admission::Kind::game), name) == 0 ? name
                                                                               : "my-" + name;
}

}  // namespace

Starter contest_starter(const Catalogue& catalogue, const starters::GameChoice& game,
                        const std::filesystem::path& folder) {
  Templates templates(catalogue.sdk());
  auto chosen = starters::choose_game(catalogue, game, templates);
  if (const auto setting = templates.text_of("contest_setting"); !setting.empty()) {
    // It comes first, so that the user's own value counts.
    auto& assignments = chosen.located.assignments;
    assignments.insert(assignments.begin(), plugin::parse_assignment(setting, ""));
    chosen.rules = catalogue.load_rules(chosen.named, assignments);
    starters::describe_game(*chosen.rules, chosen.located.shipped, templates);
  }
  auto house = split(templates.text_of("house_bots"), ' ');
  for (auto& bot : house) bot = literal_of(bot);
  templates.set("house", joined(house, ", "));
  // Only a slash tells a folder from a shipped game's name.
  auto path = real_path(chosen.located.path).lexically_relative(real_path(folder)).string();
  if (path.find('/') == std::string::npos) path += "/";
  auto keyless = chosen.given_settings();
  std::erase_if(keyless, [](const auto& value) { return value.name != starters::name_key; });
  const contest::Limits limits;
  templates.set("title_literal", literal_of(real_path(folder).filename().string()));
  templates.set("game_literal", literal_of(chosen.text(path, keyless)));
  templates.set("game_word", chosen.shell_argument(path));
  templates.set("move_time", duration_text(limits.move_time));
  templates.set("game_time", duration_text(limits.game_time));
  templates.set("memory", size_text(limits.memory));
  templates.set("work_budget", std::to_string(limits.work_budget));
  return {"a contest of " + chosen.rules->game().name(),
          templates.filled("contest"),
          "arena.toml",
          {"arena run"}};
}

Starter game_starter(const Catalogue& catalogue, const std::filesystem::path& folder) {
  const auto name = game_name_for(catalogue, folder);
  Templates templates(catalogue.sdk());
  templates.set("game", name);
  auto files = templates.filled("rules");
  files.merge(starters::sdk_headers(catalogue));
  std::erase_if(files,
                [](const auto& file) { return file.first.starts_with("arena-kit/arena/kit/"); });
  return {"the game " + name,
          files,
          "game.cpp",
          {"arena check ./", "arena match search random --game ./"}};
}

}  // namespace arena::starter
