#include "engine/contest/evidence.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace arena::contest {
namespace {

// `wins_in` returns none for a pair that does not belong to this row.
WinShare share_in_row(const Evidence& evidence, std::size_t row,
                      const std::function<std::optional<double>(const PairEvidence&)>& wins_in) {
  double wins = 0;
  double games = 0;
  double min_observations = 0;  // if the games of a deal always had one outcome
  double own_variance = 0;      // of the other games' wins, in units of one game's variance
  double max_deals = 0;
  for (const auto& pair : evidence.pairs()) {
    const auto its_wins = wins_in(pair);
    if (!its_wins) continue;
    const double its_games = pair.distinct().games;
    wins += *its_wins;
    games += its_games;
    if (pair.luck() == Luck::of_the_stage) {
      max_deals = std::max(max_deals, pair.observations());
    } else {
      min_observations += pair.observations();
      own_variance += its_games * its_games / pair.observations();
    }
  }
  if (games == 0) return {};
  min_observations += max_deals;
  const double share = wins / games;
  const double of_one_game = share * (1 - share);
  double variance = own_variance * of_one_game;
  const auto& by_deal = evidence.by_deal();
  variance += std::pow(by_deal.on_a_single_deal(row).games, 2) * of_one_game;
  for (const double deviation : by_deal.deviations(row, &DealTotals::Total::wins)) {
    variance += deviation * deviation;
  }
  // This many independent games would have the same variance.
  double effective_games = of_one_game > 0 ? games : min_observations;
  if (variance > 0)
    effective_games = std::clamp(games * games * of_one_game / variance, min_observations, games);
  return share_of(share * effective_games, effective_games);
}

}  // namespace

double wins_of_first(const Slot& slot, const sim::GameRecord& game) {
  const auto own = game.results[slot.seat_of(0)];
  const auto opponents = game.results[slot.seat_of(1)];
  if (own == opponents) return 0.5;
  return own > opponents ? 1 : 0;
}

void PairEvidence::Sums::add(const Sums& more, double weight) {
  games += weight * more.games;
  wins += weight * more.wins;
  for (const int member : {0, 1}) {
    scores[member] += weight * more.scores[member];
    squares[member] += weight * more.squares[member];
  }
}

PairEvidence::Sums PairEvidence::played_in(int seat) const {
  const auto first = tally_in_seat(0, seat);
  const auto second = tally_in_seat(1, 1 - seat);
  // A game that neither has won, such as one that both forfeited, counts as half a win.
  return {static_cast<double>(first.games()),
          static_cast<double>(first.games() + first.wins - second.wins) / 2,
          {static_cast<double>(first.score), static_cast<double>(second.score)},
          {squared_scores(0, seat), squared_scores(1, 1 - seat)}};
}

PairEvidence::Sums PairEvidence::distinct_in(int seat) const {
  const auto all = played_in(seat);
  Sums sums;
  sums.add(all, has_varied() ? 1 : 1 / std::max(all.games, 1.0));
  // A rounding error must not turn winning all games into winning nearly all.
  sums.games = std::round(sums.games);
  sums.wins = std::round(2 * sums.wins) / 2;
  return sums;
}

PairEvidence::Sums PairEvidence::played() const {
  auto sums = played_in(0);
  sums.add(played_in(1));
  return sums;
}

double PairEvidence::observations() const {
  const double games = distinct().games;
  return luck_ == Luck::own || only_repeats() ? games : std::ceil(games / 2);
}

PairEvidence::Sums PairEvidence::distinct() const {
  auto sums = distinct_in(0);
  sums.add(distinct_in(1));
  return sums;
}

double PairEvidence::first_seats_wins() const {
  const auto swapped = distinct_in(1);
  return distinct_in(0).wins + swapped.games - swapped.wins;
}

void Evidence::add(const Slot& slot, const sim::GameRecord& game) {
  auto& number = numbers_[slot.entrants];
  if (number == 0) {
    pairs_.emplace_back(slot.entrants, luck_model_.luck_of(slot.entrants));
    number = static_cast<std::uint32_t>(pairs_.size());
  }
  auto& pair = pairs_[number - 1];
  pair.add(slot, game);
  if (pair.luck() != Luck::of_the_stage) return;
  const double firsts_wins = wins_of_first(slot, game);
  for (const int member : {0, 1}) {
    const int seat = slot.seat_of(member);
    const DealTotals::Total own{1, member == 0 ? firsts_wins : 1 - firsts_wins,
                                static_cast<double>(game.scores[seat])};
    by_deal_.add(slot.entrants[member], slot.number, own);
    if (seat == 0) by_deal_.add(entrants_, slot.number, own);
  }
}

WinShare share_of(double wins, double games) {
  if (games == 0) return {};
  const double square = z95 * z95;
  const double centre = (wins + square / 2) / (games + square);
  const double margin =
      z95 * std::sqrt(wins * (games - wins) / games + square / 4) / (games + square);
  return {wins / games, std::max(0.0, centre - margin), std::min(1.0, centre + margin)};
}

WinShare share_of_entrant(const Evidence& evidence, EntrantId entrant) {
  return share_in_row(evidence, entrant, [&](const PairEvidence& pair) -> std::optional<double> {
    const auto sums = pair.distinct();
    if (pair.pair()[0] == entrant) return sums.wins;
    return pair.pair()[1] == entrant ? std::optional(sums.games - sums.wins) : std::nullopt;
  });
}

WinShare first_seats_share(const Evidence& evidence) {
  return share_in_row(evidence, evidence.entrants(), &PairEvidence::first_seats_wins);
}

}  // namespace arena::contest
