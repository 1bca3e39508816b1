#include "serve/grounds.hpp"

#include "base/error.hpp"
#include "plugin/game_table.hpp"
#include "run/entries.hpp"
#include "run/field.hpp"
#include "starter/game_copy.hpp"

namespace arena::serve {

Grounds::Grounds(run::Plan contest, Settings asked, run::Venue machine, std::filesystem::path data)
    : plan(std::move(contest)),
      settings(std::move(asked)),
      venue(std::move(machine)),
      folder(std::move(data)) {
  run::refuse_game_among_entries(plan, venue);
  rules = venue.catalogue.load_rules(plan.game.value(), plan.game_settings);
  if (const auto game = venue.catalogue.locate(admission::Kind::game, plan.game.value());
      !game.shipped)
    game_in_kit = starter::copy_of_game(venue.catalogue, game, *rules).path;
  ladder = finals = run::setup_of(plan, *rules, venue);
  if (const auto objection = run::objection_to_stages(*rules, finals)) throw InputError(*objection);
  ladder.stages = {{.games = settings.ladder_games.value_or(finals.stages.front().games)}};
}

Hash Grounds::terms() const {
  Hasher hasher("served terms");
  hasher.hash(ladder.terms()).hash(ladder.game.edition());
  hasher.number(static_cast<int>(plan.limits.determinism));
  const auto& compiling = plan.compiling;
  hasher.number(compiling.time.count()).number(static_cast<std::int64_t>(compiling.memory));
  for (const auto* flags : {&compiling.c_flags, &compiling.cpp_flags, &compiling.rust_flags})
    hasher.text(compile::flags_text(*flags));
  return hasher.finish();
}

admission::Mention Grounds::game_with_settings() const {
  const auto game = venue.catalogue.locate(admission::Kind::game, plan.game.value());
  auto given = rules->settings();
  std::erase_if(given, [&](const auto& value) {
    const auto sets_it = [&](const plugin::Assignment& one) { return one.key == value.name; };
    return std::ranges::none_of(game.assignments, sets_it) &&
           std::ranges::none_of(plan.game_settings, sets_it);
  });
  const auto word = game.shipped ? game.path.stem() : std::filesystem::absolute(game.path);
  return {plugin::rules_text(word, given), plan.game->origin};
}

}  // namespace arena::serve
