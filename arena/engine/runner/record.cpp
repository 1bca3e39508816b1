#include "engine/runner/record.hpp"

#include <fmt/core.h>

#include "base/words.hpp"
#include "engine/plugin/python_package.hpp"
#include "engine/runner/stored_plugins.hpp"

namespace arena::runner {
namespace {

store::SeatRecord record_from(const store::GameFacts& game, const plugin::Rules& rules,
                              std::vector<plugin::Assignment> bot_settings,
                              const contest::Limits& limits, sim::Transcript transcript) {
  return {game.name,       game.rules_version,      game.shipped, store::layout_of(rules),
          game.settings,   std::move(bot_settings), limits,       std::move(transcript),
          rules.is_plain()};
}

sim::GameRecord played_again(const store::Results& results, const plugin::Rules& rules,
                             const ChosenGame& chosen, const Machine& machine) {
  const auto& setup = results.setup();
  const auto contestants = stored_contestants(results, setup.field, rules, machine);
  const referee::Terms terms{rules, setup.make_seed(), setup.limits, {}, contestants};
  sim::GameRecord again;
  jail::run_until_decided(
      fmt::format("game {}", grouped(chosen.place.game)), machine.parallelism.retry_policy, [&] {
        jail::Launcher launcher(machine.jail);
        again = referee::play_again_up_to_forfeit(launcher, terms, chosen.game, {.moves = true});
      });
  if (again.hash() == chosen.game.record.hash()) return again;
  throw results.error(
      fmt::format("the moves of game {} were not recorded, and it goes otherwise when it is played "
                  "again. Choose another game, or play the contest without record = \"none\".",
                  grouped(chosen.place.game)));
}

}  // namespace

std::optional<int> telling_seat_of(contest::EntrantId entrant, const store::StoredGame& game) {
  for (int seat = 0; seat < game.slot.seats(); ++seat) {
    if (game.slot.entrant_at(seat) == entrant && game.record.faults[seat]) return seat;
  }
  return game.slot.seat_of_entrant(entrant);
}

store::SeatRecord record_of(const store::Results& results, const plugin::Rules& rules,
                            const ChosenSeat& seat, const std::function<Machine()>& machine) {
  const auto& setup = results.setup();
  auto chosen = seat.chosen;
  auto& game = chosen.game;
  // A turn nearly always takes 4 bytes or more. This avoids playing a game whose record cannot fit.
  if (std::cmp_greater(game.record.turns, store::max_record_size / 4)) {
    sim::refuse_long_transcript(store::max_record_size);
  }
  read_moves(results, game);  // a game without moves still has its clock readings
  if (!game.has_moves) game.record = played_again(results, rules, chosen, machine());
  const auto seed = setup.make_seed();
  check_moves(results, chosen.place, game, replayed(setup, rules, seed, game));
  const auto& entrant = setup.field[game.slot.entrant_at(seat.seat)];
  const bool is_python =
      setup.python && plugin::is_python_package(results.plugin_bytes(entrant.plugin));
  return record_from(setup.game, rules, entrant.settings,
                     is_python ? setup.limits.for_language(plugin::Language::python) : setup.limits,
                     sim::transcribe(rules, seed.fixture(setup.identity(game.slot), {}),
                                     game.record, seat.seat, store::max_record_size));
}

store::SeatRecord record_of(const jail::BotProgram& bot, const store::GameFacts& game,
                            const admission::TrialTerms& terms, sim::Transcript transcript) {
  return record_from(game, terms.rules, plugin::assignments_of(bot.settings),
                     terms.limits.for_language(bot.language()), std::move(transcript));
}

store::SeatRecord record_of(const admission::Candidate& candidate, const store::GameFacts& game,
                            const admission::TrialTerms& terms) {
  const auto& [number, played] = candidate.failed_game.value();
  return record_of(candidate.contestant.program, game, terms,
                   sim::transcribe(terms.rules, terms.fixture(number), played,
                                   candidate.failed_game->seat(), store::max_record_size));
}

}  // namespace arena::runner
