#include "engine/contest/meeting_tally.hpp"

namespace arena::contest {

Tally tally_of_game(const sim::GameRecord& game, int seat) {
  Tally tally;
  tally.add(game.results[seat], game.scores[seat], game.faults[seat].has_value());
  return tally;
}

void MeetingTally::add(const Slot& slot, const sim::GameRecord& game) {
  const int seating = slot.seat_of(0);
  const auto move_hash = hash_to_number(game.moves_hash);
  if (tally_in_seat(0, seating).games() > 0 && move_hash != move_hashes_[seating]) {
    has_varied_ = true;
  }
  move_hashes_[seating] = move_hash;

  for (int member = 0; member < std::ssize(slot.entrants); ++member) {
    const int seat = slot.seat_of(member);
    auto sum = tally_of_game(game, seat);
    if (sum.losses > 0) {
      const auto before = tally(member);
      const auto rank = std::pair(sum.forfeits == 0, slot.number);
      if (before.losses == 0 || rank < std::pair(before.forfeits == 0, worst_games_[member])) {
        worst_games_[member] = slot.number;
      }
    }
    const auto score = static_cast<double>(sum.score);
    sum.add(tally_in_seat(member, seat));
    counts_[member][seat] = {static_cast<std::uint32_t>(sum.wins),
                             static_cast<std::uint32_t>(sum.draws),
                             static_cast<std::uint32_t>(sum.losses),
                             static_cast<std::uint32_t>(sum.forfeits),
                             sum.score,
                             squared_scores(member, seat) + score * score};
  }
}

Tally MeetingTally::tally_in_seat(int member, int seat) const {
  const auto& counts = counts_[member][seat];
  return {counts.wins, counts.draws, counts.losses, counts.forfeits, counts.score};
}

Tally MeetingTally::tally(int member) const {
  Tally sum;
  for (int seat = 0; seat < sim::seat_count; ++seat) sum.add(tally_in_seat(member, seat));
  return sum;
}

Tallies MeetingTally::tallies() const {
  Tallies all;
  for (int member = 0; member < std::ssize(all); ++member) all[member] = tally(member);
  return all;
}

std::optional<std::uint32_t> MeetingTally::worst_game(int member) const {
  return tally(member).losses > 0 ? std::optional(worst_games_[member]) : std::nullopt;
}

}  // namespace arena::contest
