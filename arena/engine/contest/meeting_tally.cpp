#include "engine/contest/meeting_tally.hpp"

#include <utility>

namespace arena::contest {

void MeetingTally::add(const Slot& slot, const sim::GameRecord& game) {
  const int seat = slot.seat_of(0);
  const auto move_hash = hash_to_number(game.moves_hash);
  const bool has_earlier = tally_in_seat(0, seat).games() > 0;
  const bool is_alike = std::exchange(move_hashes_[seat], move_hash) == move_hash;
  const auto repetition = is_alike ? Repetition::same : Repetition::different;
  add(game, {seat, 1 - seat}, has_earlier ? repetition : Repetition::first);
}

void MeetingTally::add(const sim::GameRecord& game, SeatPair seats, Repetition repetition) {
  if (repetition == Repetition::different) has_varied_ = true;
  if (repetition == Repetition::same) ++repeats_[seats[0] < seats[1] ? 0 : 1];
  for (const int side : {0, 1}) {
    const int seat = seats[side] < seats[1 - side] ? 0 : 1;
    auto sum = tally_against(game, seats[side], seats[1 - side]);
    const auto score = static_cast<double>(sum.score);
    sum.add(tally_in_seat(side, seat));
    counts_[side][seat] = {static_cast<std::uint32_t>(sum.wins),
                           static_cast<std::uint32_t>(sum.draws),
                           static_cast<std::uint32_t>(sum.losses),
                           static_cast<std::uint32_t>(sum.forfeits),
                           sum.score,
                           squared_scores(side, seat) + score * score};
  }
}

Tally MeetingTally::tally_in_seat(int side, int seat) const {
  const auto& counts = counts_[side][seat];
  return {counts.wins, counts.draws, counts.losses, counts.forfeits, counts.score};
}

Tally MeetingTally::tally(int side) const {
  auto sum = tally_in_seat(side, 0);
  sum.add(tally_in_seat(side, 1));
  return sum;
}

double MeetingTally::distinct_share(int seat) const {
  const auto played = static_cast<double>(tally_in_seat(0, seat).games());
  return has_varied_ || played == 0 ? 1 : (played - repeats_[seat]) / played;
}

Repetition RepeatFinder::repetition_of(const Slot& slot, const sim::GameRecord& game) {
  if (std::exchange(table_, slot.entrants) != slot.entrants) moves_by_seating_.clear();
  const Entrants seating(slot.by_seat([](EntrantId entrant) { return entrant; }));
  const auto [known, is_new] = moves_by_seating_.try_emplace(seating, game.moves_hash);
  if (is_new) return Repetition::first;
  return known->second == game.moves_hash ? Repetition::same : Repetition::different;
}

bool WorstGame::offer(const Slot& slot, const Tally& tally) {
  const std::pair offered(tally.forfeits == 0, slot);
  if (tally.losses == 0 || (worst_ && *worst_ <= offered)) return false;
  worst_ = offered;
  return true;
}

}  // namespace arena::contest
