#include "contest/evidence.hpp"

#include <algorithm>
#include <cmath>

namespace arena::contest {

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

void PairEvidence::add(const Slot& slot, const sim::GameRecord& game) {
  const int order = slot.seat_of(0);
  const auto mark = number_from(game.moves_hash);
  varied_ = varied_ || (by_order_[order].games > 0 && mark != marks_[order]);
  marks_[order] = mark;
  const auto first = static_cast<double>(game.scores[order]);
  const auto second = static_cast<double>(game.scores[1 - order]);
  by_order_[order].add(
      {1, wins_of_first(slot, game), {first, second}, {first * first, second * second}});
}

PairEvidence::Sums PairEvidence::sums_of(int order) const {
  Sums sums;
  sums.add(by_order_[order], varied_ ? 1 : 1 / std::max(by_order_[order].games, 1.0));
  // Rounding must not turn a clean sweep into a near one.
  sums.games = std::round(sums.games);
  sums.wins = std::round(2 * sums.wins) / 2;
  return sums;
}

PairEvidence::Sums PairEvidence::sums() const {
  auto sums = sums_of(0);
  sums.add(sums_of(1));
  return sums;
}

double PairEvidence::first_seats_wins() const {
  const auto swapped = sums_of(1);
  return sums_of(0).wins + swapped.games - swapped.wins;
}

void Evidence::add(const Slot& slot, const sim::GameRecord& game) {
  auto& number = numbers_[slot.pair];
  if (number == 0) {
    pairs_.emplace_back(slot.pair);
    number = static_cast<std::uint32_t>(pairs_.size());
  }
  pairs_[number - 1].add(slot, game);
}

Share share_of(double wins, double games) {
  if (games == 0) return {};
  const double square = z95 * z95;
  const double centre = (wins + square / 2) / (games + square);
  const double reach =
      z95 * std::sqrt(wins * (games - wins) / games + square / 4) / (games + square);
  return {wins / games, std::max(0.0, centre - reach), std::min(1.0, centre + reach)};
}

Share first_seats_share(const Evidence& evidence) {
  double wins = 0;
  double games = 0;
  for (const auto& pair : evidence.pairs()) {
    wins += pair.first_seats_wins();
    games += pair.sums().games;
  }
  return share_of(wins, games);
}

}  // namespace arena::contest
