#include "views/payoffs.hpp"

#include <algorithm>

namespace arena::views {
namespace {

struct PayoffSum {
  double score = 0;
  double rounds = 0;
  double whole_games = 0;
  double forfeited_games = 0;

  void add(sim::Score more, std::optional<double> its_rounds) {
    score += static_cast<double>(more);
    rounds += its_rounds.value_or(0);
    ++(its_rounds ? whole_games : forfeited_games);
  }
};

// Turns of chance are no rounds, and only a replay tells them apart.
bool needs_replay(const plugin::Rules& rules) {
  return rules.counts_rounds() && rules.shape().chance_count > 0;
}

// Returns none for a game that a forfeit cut short.
std::optional<double> rounds_in(const store::GamePlace& place, const store::StoredGame& game,
                                const runner::Replayer& replayer) {
  if (!replayer.rules().counts_rounds()) return 1;
  if (game.record.is_forfeit()) return std::nullopt;
  return static_cast<double>(needs_replay(replayer.rules())
                                 ? replayer.replay(place, game, {}).rounds.value()[0].total()
                                 : game.record.turns);
}

std::vector<contest::EntrantId> listed_entrants(const store::Summary& summary) {
  const auto& field = summary.setup.field;
  std::vector<contest::EntrantId> house;
  for (contest::EntrantId id = 0; id < field.size(); ++id) {
    if (field[id].house) house.push_back(id);
  }
  // With pseudonyms, the order of the field would reveal who is who.
  std::ranges::sort(house, {}, [&](contest::EntrantId id) { return field[id].name; });
  std::vector<contest::EntrantId> ids;
  ids.reserve(field.size());
  for (const auto& standing : summary.standings) ids.push_back(standing.entrant);
  ids.insert(ids.end(), house.begin(), house.end());
  return ids;
}

}  // namespace

Payoffs payoffs_of(const store::Results& results, const store::Summary& summary,
                   const runner::Replayer& replayer) {
  const auto& setup = summary.setup;
  if (setup.game.seats > 2)
    throw results.error("payoffs are for games of two seats. Export its `games` instead.");
  contest::PairTable<PayoffSum> sums(setup.field.size());
  PayoffSum all;
  store::for_each_game(results, needs_replay(replayer.rules()), [&](auto& place, auto& game) {
    const auto& slot = game.slot;
    const auto rounds = rounds_in(place, game, replayer);
    all.add(0, rounds);
    for (const int seat : {0, 1}) {
      if (!slot.is_scored(seat)) continue;
      sums[{slot.entrant_at(seat), slot.entrant_at(1 - seat)}].add(game.record.scores[seat],
                                                                   rounds);
    }
  });
  // The scores of a forfeit stand for a whole game, so it counts as one of the usual length.
  const double usual_rounds = all.whole_games > 0
                                  ? all.rounds / all.whole_games
                                  : static_cast<double>(replayer.rules().shape().max_turns);
  Payoffs payoffs;
  const auto ids = listed_entrants(summary);
  for (const auto id : ids) {
    payoffs.names.push_back(setup.field[id].name);
    auto& row = payoffs.rows.emplace_back();
    for (const auto opponent : ids) {
      const auto& sum = sums[{id, opponent}];
      const double rounds = sum.rounds + sum.forfeited_games * usual_rounds;
      row.push_back(rounds > 0 ? std::optional(sum.score / rounds) : std::nullopt);
    }
  }
  return payoffs;
}

}  // namespace arena::views
