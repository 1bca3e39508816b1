#include "features/server/context.hpp"

#include "base/error.hpp"
#include "common/starters/game_copy.hpp"
#include "engine/plugin/game_table.hpp"
#include "engine/runner/entries.hpp"
#include "engine/runner/field.hpp"

namespace arena::server {

ServerContext::ServerContext(runner::Plan contest, Settings serve_settings, runner::Machine host,
                             std::filesystem::path data)
    : plan(std::move(contest)),
      settings(std::move(serve_settings)),
      machine(std::move(host)),
      folder(std::move(data)) {
  runner::refuse_game_among_entries(plan, machine);
  rules = machine.catalogue.load_rules(plan.game.value(), plan.game_settings);
  if (const auto game = machine.catalogue.locate(admission::Kind::game, plan.game.value());
      !game.shipped)
    game_in_kit = starters::copy_of_game(machine.catalogue, game, *rules).path;
  ladder = finals = runner::setup_of(plan, *rules, machine);
  if (const auto objection = runner::objection_to_stages(*rules, finals))
    throw InputError(*objection);
  ladder.stages = {{.games = settings.ladder_games.value_or(finals.stages.front().games)}};
}

Hash ServerContext::terms() const {
  Hasher hasher("served terms");
  hasher.hash(ladder.terms()).hash(ladder.game.edition());
  hasher.number(static_cast<int>(plan.limits.determinism));
  const auto& compiling = plan.compiling;
  hasher.number(compiling.time.count()).number(static_cast<std::int64_t>(compiling.memory));
  for (const auto* flags : {&compiling.c_flags, &compiling.cpp_flags, &compiling.rust_flags})
    hasher.text(compile::flags_text(*flags));
  return hasher.finish();
}

admission::Mention ServerContext::game_with_settings() const {
  const auto game = machine.catalogue.locate(admission::Kind::game, plan.game.value());
  auto given = rules->settings();
  std::erase_if(given, [&](const auto& value) {
    const auto sets_it = [&](const plugin::Assignment& one) { return one.key == value.name; };
    return std::ranges::none_of(game.assignments, sets_it) &&
           std::ranges::none_of(plan.game_settings, sets_it);
  });
  const auto word = game.shipped ? game.path.stem() : std::filesystem::absolute(game.path);
  return {plugin::rules_text(word, given), plan.game->origin};
}

}  // namespace arena::server
