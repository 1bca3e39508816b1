#include "common/starters/chosen_game.hpp"

#include <algorithm>

#include "base/words.hpp"
#include "common/starters/game_facts.hpp"
#include "engine/plugin/game_table.hpp"

namespace arena::starters {

plugin::Settings ChosenGame::given_settings() const {
  auto given = rules->settings();
  std::erase_if(given, [&](const auto& value) {
    return std::ranges::count(located.assignments, value.name, &plugin::Assignment::key) == 0;
  });
  return given;
}

std::string ChosenGame::text(const std::string& path, const plugin::Settings& settings) const {
  return plugin::rules_text(located.shipped ? located.path.stem().string() : path, settings);
}

std::string ChosenGame::shell_argument(const std::string& path) const {
  return shell_word(text(path, given_settings()));
}

ChosenGame choose_game(const admission::Catalogue& catalogue, const GameChoice& choice,
                       Templates& templates) {
  const auto mention = choice ? *choice : admission::Mention{templates.text_of("usual_game"), ""};
  ChosenGame game{mention, catalogue.locate(admission::Kind::game, mention),
                  catalogue.load_rules(mention)};
  describe_game(*game.rules, game.located.shipped, templates);
  return game;
}

}  // namespace arena::starters
