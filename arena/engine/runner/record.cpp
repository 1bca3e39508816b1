#include "engine/runner/record.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/outputs.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/referee/verification.hpp"
#include "engine/runner/stored_plugins.hpp"

namespace arena::runner {
namespace {

store::SeatRecord record_from(const store::GameFacts& game, const plugin::Rules& rules,
                              std::vector<plugin::Assignment> bot_settings,
                              const contest::Limits& limits, sim::Transcript transcript) {
  return {game.name,     game.rules_version,      game.shipped, store::layout_of(rules),
          game.settings, std::move(bot_settings), limits,       std::move(transcript)};
}

sim::GameRecord played_again(const store::Results& results, const plugin::Rules& rules,
                             const ChosenGame& chosen, const Machine& machine) {
  const auto& setup = results.setup();
  const auto contestants = stored_contestants(results, setup.field, rules, machine);
  const referee::Terms terms{rules, setup.dice(), setup.limits, {}, contestants};
  sim::GameRecord again;
  jail::do_patiently("game " + grouped(chosen.place.game), machine.pace.patience, [&] {
    jail::Launcher launcher(machine.jail);
    again = referee::recover_moves(launcher, terms, chosen.game);
  });
  if (again.hash() == chosen.game.record.hash()) return again;
  throw InputError(printable(results.path().string()),
                   "the moves of game " + grouped(chosen.place.game) +
                       " were not recorded, and it goes otherwise when it is played again. Choose "
                       "another game, or play the contest without record = \"none\".");
}

}  // namespace

std::optional<ChosenSeat> choose_seat(const store::Results& results, const SeatChoice& choice) {
  const auto bot = id_of(results.setup(), choice.bot);
  const auto is_own = [&](const contest::Slot& slot) {
    return std::ranges::count(slot.entrants, bot) > 0;
  };
  const auto seat_in = [&](const contest::Slot& slot) {
    return slot.seat_of(
        static_cast<int>(std::ranges::find(slot.entrants, bot) - slot.entrants.begin()));
  };
  std::optional<ChosenGame> chosen;
  if (choice.number) {
    GameChoice game{{}, *choice.number};
    if (choice.opponent) game.names = {choice.bot, *choice.opponent};
    chosen = find_game(results, game);
    if (!is_own(chosen->game.slot)) {
      throw InputError(printable(results.path().string()),
                       in_quotes(choice.bot) + " did not play in game " + grouped(*choice.number) +
                           ". `arena export RESULTS games` lists them.");
    }
  } else {
    std::optional<contest::Pair> pair;
    if (choice.opponent) pair = contest::pair_of(bot, id_of(results.setup(), *choice.opponent));
    const auto is_forfeit = [&](const store::StoredGame& game) {
      return game.record.faults[seat_in(game.slot)].has_value();
    };
    store::for_each_game(results, false, [&](const auto& place, const store::StoredGame& game) {
      if (!is_own(game.slot) || (pair && *pair != game.slot.entrants)) return;
      if (game.record.results[seat_in(game.slot)] != sim::Result::loss) return;
      if (!chosen || (is_forfeit(game) && !is_forfeit(chosen->game))) chosen = {place, game};
    });
    if (!chosen) return std::nullopt;
  }
  return ChosenSeat{*chosen, seat_in(chosen->game.slot)};
}

store::SeatRecord record_of(const store::Results& results, const plugin::Rules& rules,
                            const ChosenSeat& seat, const std::function<Machine()>& machine) {
  const auto& setup = results.setup();
  auto chosen = seat.chosen;
  auto& game = chosen.game;
  // Hardly any turn takes fewer bytes, so this spares playing a game that cannot fit.
  if (std::cmp_greater(game.record.turns, store::largest_record / 4)) {
    sim::refuse_long_transcript(store::largest_record);
  }
  if (game.has_moves) {
    read_moves(results, game);
  } else {
    game.record = played_again(results, rules, chosen, machine());
  }
  const auto seed = setup.dice();
  check_moves(results, chosen.place, game, replayed(setup, rules, seed, game));
  return record_from(setup.game, rules, setup.field[game.slot.entrant_at(seat.seat)].settings,
                     setup.limits,
                     sim::transcribe(rules, seed.fixture(setup.identity(game.slot), {}),
                                     game.record, seat.seat, store::largest_record));
}

std::optional<store::SeatRecord> record_of(const admission::Candidate& candidate, const Plan& plan,
                                           const admission::Catalogue& catalogue) {
  if (!candidate.failed_game) return std::nullopt;
  const auto rules = catalogue.load_rules(plan.game.value(), plan.game_settings);
  const bool shipped = catalogue.locate(admission::Kind::game, *plan.game).shipped;
  const admission::TrialTerms terms{*rules, plan.limits,
                                    plan.seed.value_or(admission::usual_trial_seed)};
  return record_of(candidate, store::facts_of(*rules, shipped), terms);
}

store::SeatRecord record_of(const admission::Candidate& candidate, const store::GameFacts& game,
                            const admission::TrialTerms& terms) {
  const auto& [number, played] = candidate.failed_game.value();
  return record_from(game, terms.rules,
                     plugin::assignments_of(candidate.contestant.program.settings), terms.limits,
                     sim::transcribe(terms.rules, terms.fixture(number), played,
                                     terms.bot_seat(number), store::largest_record));
}

void save_record(const store::SeatRecord& record, const std::filesystem::path& path) {
  OutputWriter("check").write({path, "--save-record"}, store::text_of(record));
}

}  // namespace arena::runner
