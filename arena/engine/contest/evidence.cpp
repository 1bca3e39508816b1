#include "engine/contest/evidence.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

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

double wins_of_first(const sim::GameRecord& game, SeatPair seats) {
  const auto own = game.result_against(seats[0], seats[1]);
  const auto opponents = game.result_against(seats[1], seats[0]);
  if (own == opponents) return 0.5;
  return own > opponents ? 1 : 0;
}

void for_each_meeting(const Slot& slot, const std::function<void(Pair, SeatPair)>& visit) {
  std::array<EntrantId, plugin::max_seats> seated{};
  for (int seat = 0; seat < slot.seats(); ++seat) seated[seat] = slot.entrant_at(seat);
  for (int one = 0; one < slot.seats(); ++one) {
    for (int other = 0; other < slot.seats(); ++other) {
      if (seated[one] < seated[other]) visit({seated[one], seated[other]}, {one, other});
    }
  }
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
  Sums sums;
  sums.add(played_in(seat), distinct_share(seat));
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

void Evidence::add_twins(const Slot& slot, const sim::GameRecord& game) {
  const Pair pair{slot.entrants[0], slot.entrants[0]};
  auto& twins = twins_.try_emplace(pair[0], pair, luck_model_.luck_of(pair)).first->second;
  twins.add(slot, game);
  if (twins.luck() == Luck::of_the_stage)
    by_deal_.add(pair[0], slot, {1, 0.5, static_cast<double>(game.scores[slot.seat_of(0)])});
}

void Evidence::add(const Slot& slot, const sim::GameRecord& game) {
  if (slot.is_of_twins()) return add_twins(slot, game);
  std::optional<Repetition> repetition;
  if (slot.seats() > 2) {
    repetition = repeats_.repetition_of(slot, game);
    ++games_at_tables_;
    if (std::exchange(last_table_, slot.entrants) != slot.entrants) ++tables_;
  }
  for_each_meeting(slot, [&](Pair entrants, SeatPair seats) {
    auto& number = numbers_[entrants];
    if (number == 0) {
      pairs_.emplace_back(entrants, luck_model_.luck_of(entrants));
      number = static_cast<std::uint32_t>(pairs_.size());
    }
    auto& pair = pairs_[number - 1];
    repetition ? pair.add(game, seats, *repetition) : pair.add(slot, game);
    if (pair.luck() != Luck::of_the_stage) return;
    const double firsts_wins = wins_of_first(game, seats);
    for (const int side : {0, 1}) {
      const DealTotals::Total own{1, side == 0 ? firsts_wins : 1 - firsts_wins,
                                  static_cast<double>(game.scores[seats[side]])};
      by_deal_.add(entrants[side], slot, own);
      if (seats[side] < seats[1 - side]) by_deal_.add(entrants_, slot, own);
    }
  });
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
