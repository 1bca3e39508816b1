// An odd field gets one more seat, and who meets that has the bye. So no rematch also means no
// second bye.
#include <algorithm>
#include <map>
#include <stdexcept>

#include "engine/contest/stage_play.hpp"

namespace arena::contest {
namespace {

// Here an EntrantId is a seat: an index among the seeds.
using Seats = std::vector<EntrantId>;
using Met = PairTable<char>;

// Two that are left over have met, so they trade partners with the lowest pair that allows it. Up
// to half as many rounds as seats there is one: between them, they have more opponents left than
// there are seats in pairs.
void trade_partners(std::vector<Pair>& pairs, EntrantId one, EntrantId other, const Met& met) {
  for (auto pair = pairs.rbegin(); pair != pairs.rend(); ++pair) {
    for (const int member : {0, 1}) {
      const Pair ones = pair_of(one, (*pair)[member]);
      const Pair others = pair_of(other, (*pair)[1 - member]);
      if (met[ones] != 0 || met[others] != 0) continue;
      *pair = ones;
      pairs.push_back(others);
      return;
    }
  }
  throw std::logic_error("a Swiss round has no pairing");
}

// The bye goes to the lowest that has had none. Then each, from the top, meets the next that it has
// not met.
std::vector<Pair> pair_from_the_top(Seats waiting, const Met& met) {
  std::vector<Pair> pairs;
  if (waiting.size() % 2 == 1) {
    const auto empty_seat = static_cast<EntrantId>(waiting.size());
    const auto lowest = std::find_if(waiting.rbegin(), waiting.rend(), [&](EntrantId seat) {
      return met[{seat, empty_seat}] == 0;
    });
    pairs.push_back({*lowest, empty_seat});
    waiting.erase(std::next(lowest).base());
  }
  Seats left_over;
  while (!waiting.empty()) {
    const auto top = waiting.front();
    waiting.erase(waiting.begin());
    const auto next =
        std::ranges::find_if(waiting, [&](EntrantId seat) { return met[pair_of(top, seat)] == 0; });
    if (next == waiting.end()) {
      left_over.push_back(top);
    } else {
      pairs.push_back(pair_of(top, *next));
      waiting.erase(next);
    }
  }
  for (std::size_t index = 0; index < left_over.size(); index += 2) {
    trade_partners(pairs, left_over[index], left_over[index + 1], met);
  }
  return pairs;
}

// With more rounds, free pairing could leave no way to finish. So each round is one of a fixed
// round robin's (by the circle method): of those not yet played, the one whose opponents stand
// closest.
std::vector<Pair> pair_by_circle(const Seats& order, const Met& met) {
  const auto last = static_cast<EntrantId>(order.size() + order.size() % 2 - 1);
  std::vector<std::int64_t> place(last + 1, last);
  for (std::size_t index = 0; index < order.size(); ++index) {
    place[order[index]] = static_cast<std::int64_t>(index);
  }
  std::vector<Pair> closest;
  std::int64_t least_spread = INT64_MAX;
  for (EntrantId turn = 0; turn < last; ++turn) {
    if (met[{turn, last}] != 0) continue;
    std::vector<Pair> pairs = {{turn, last}};
    for (EntrantId step = 1; step <= last / 2; ++step) {
      pairs.push_back(pair_of((turn + step) % last, (turn + last - step) % last));
    }
    std::int64_t spread = 0;
    for (const auto& pair : pairs) spread += std::abs(place[pair[0]] - place[pair[1]]);
    if (spread >= least_spread) continue;
    least_spread = spread;
    closest = std::move(pairs);
  }
  return closest;
}

class Swiss {
 public:
  Swiss(Rounds& rounds, const Stage& stage, std::span<const EntrantId> seeds)
      : rounds_(rounds), stage_(stage), met_(seeds.size() + 1) {
    for (const auto entrant : seeds) {
      seat_of_[entrant] = static_cast<EntrantId>(by_seat_.size());
      by_seat_.push_back({entrant});
    }
  }

  StageResult play() {
    const int count = swiss_round_count(stage_, std::ssize(by_seat_));
    const bool pairs_freely = count <= (std::ssize(by_seat_) + 1) / 2;
    bool finished = true;
    for (int round = 0; round < count && finished; ++round) {
      Seats order;
      for (const auto& place : standings()) order.push_back(seat_of_.at(place.entrant));
      finished = play_round(
          round, pairs_freely ? pair_from_the_top(order, met_) : pair_by_circle(order, met_));
    }
    return {standings(), {}, finished, std::move(ties_)};
  }

 private:
  bool play_round(int round, const std::vector<Pair>& seats) {
    std::vector<Pair> pairs;
    std::optional<EntrantId> bye;
    auto& ties = ties_.emplace_back();
    std::vector<std::size_t> tie_of(by_seat_.size() + 1);
    for (const auto& pair : seats) {
      met_[pair] = 1;
      tie_of[pair[0]] = tie_of[pair[1]] = ties.size();
      auto& tie = ties.emplace_back(Tie{{side_of(pair[0])}});
      if (pair[1] == by_seat_.size()) {
        bye = pair[0];
        tie.winner = 0;
      } else {
        tie.sides.push_back(side_of(pair[1]));
        meetings_.push_back(pair);
        pairs.push_back(pair_of(by_seat_[pair[0]].entrant, by_seat_[pair[1]].entrant));
      }
    }
    const bool finished =
        rounds_.play(round, pairs, stage_.games,
                     [&](EntrantId entrant, const Tally& own, const Tally& opponents) {
                       const auto seat = seat_of_.at(entrant);
                       auto& tie = ties[tie_of[seat]];
                       const std::size_t side = tie.sides[0].entrant == entrant ? 0 : 1;
                       tie.sides[side].tally = own;
                       auto& place = by_seat_[seat];
                       place.tally.add(own);
                       if (own.games() < stage_.games) return;
                       const auto mine = own.merit(rounds_.ranking());
                       const auto theirs = opponents.merit(rounds_.ranking());
                       place.half_points += (mine >= theirs ? 1 : 0) + (mine > theirs ? 1 : 0);
                       if (mine > theirs) tie.winner = side;
                     });
    // No sooner, or it would lead a round that the others have yet to play.
    if (bye && finished) by_seat_[*bye].half_points += 2;
    return finished;
  }

  Tie::Side side_of(EntrantId seat) const {
    return {by_seat_[seat].entrant, static_cast<int>(seat + 1)};
  }

  std::vector<Place> standings() const {
    auto places = by_seat_;
    for (const auto& pair : meetings_) {
      for (const int member : {0, 1}) {
        places[pair[member]].opponents_half_points += by_seat_[pair[1 - member]].half_points;
      }
    }
    rank(places, rounds_.ranking());
    return places;
  }

  Rounds& rounds_;
  const Stage& stage_;
  std::vector<Place> by_seat_;
  std::map<EntrantId, EntrantId> seat_of_;
  Met met_;
  std::vector<Pair> meetings_;
  std::vector<std::vector<Tie>> ties_;
};

}  // namespace

StageResult play_swiss(Rounds& rounds, const Stage& stage, std::span<const EntrantId> seeds) {
  return Swiss(rounds, stage, seeds).play();
}

}  // namespace arena::contest
