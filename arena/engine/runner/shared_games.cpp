#include "engine/runner/shared_games.hpp"

#include <algorithm>
#include <bit>
#include <set>

#include "base/words.hpp"
#include "engine/jail/source_lines.hpp"
#include "engine/runner/replay.hpp"

namespace arena::runner {

SharedGames::SharedGames(const referee::Terms& terms, const store::Results* results,
                         std::span<const contest::Slot> slots)
    : terms_(terms), has_twin_(terms.contestants.size()), to_play_(slots) {
  std::map<Hash, contest::EntrantId> firsts;
  for (contest::EntrantId id = 0; id < terms.contestants.size(); ++id) {
    const auto& likeness = terms.contestants[id].likeness;
    const auto first = likeness ? firsts.try_emplace(*likeness, id).first->second : id;
    first_twins_.push_back(first);
    if (first != id) has_twin_[first] = has_twin_[id] = true;
  }
  if (std::ranges::count(has_twin_, true) == 0) return;
  for (const auto& slot : slots) {
    if (has_twin(slot.entrants)) wanted_[key_of(slot)].push_back(slot);
  }
  if (results != nullptr) copy_stored_games(*results);
  std::ranges::copy_if(slots, std::back_inserter(originals_), [&](const contest::Slot& slot) {
    if (!has_twin(slot.entrants)) return true;
    const auto alike = wanted_.find(key_of(slot));
    return alike != wanted_.end() && alike->second.front() == slot;
  });
  to_play_ = originals_;
}

bool SharedGames::has_twin(const contest::Entrants& entrants) const {
  return std::ranges::any_of(entrants, [&](auto id) { return has_twin_[id]; });
}

Hash SharedGames::key_of(const contest::Slot& slot) const {
  const auto fixture = terms_.fixture(slot, {});
  Hasher hasher("shared game");
  for (int seat = 0; seat < sim::seat_count; ++seat)
    hasher.number(first_twins_[slot.entrant_at(seat)])
        .hash(std::bit_cast<Hash>(fixture.streams[seat]));
  return hasher.hash(std::bit_cast<Hash>(fixture.chance)).finish();
}

// The twins' files may have other names and comments, so a source line holds only for one of them.
store::StoredGame SharedGames::copy_of(const store::StoredGame& game,
                                       const contest::Slot& slot) const {
  auto copy = game;
  copy.slot = slot;
  for (int seat = 0; seat < sim::seat_count; ++seat) {
    const auto library_in = [&](const contest::Slot& one) {
      return terms_.contestants[one.entrant_at(seat)].program.library->hash();
    };
    auto& fault = copy.record.faults[seat];
    if (!fault || library_in(slot) == library_in(game.slot)) continue;
    auto lines = split(fault->account(), '\n');
    std::erase_if(lines, [](auto& line) { return line.starts_with(jail::source_line_note); });
    fault = {fault->verdict, joined(lines, "\n")};
  }
  return copy;
}

void SharedGames::copy_stored_games(const store::Results& results) {
  const auto kinds_in = [&](const contest::Entrants& entrants) {
    return contest::pair_of(first_twins_[entrants[0]], first_twins_[entrants[1]]);
  };
  std::set<contest::Pair> kinds;
  std::uint32_t begin = UINT32_MAX;
  std::uint32_t end = 0;
  for (const auto& [key, slots] : wanted_) {
    kinds.insert(kinds_in(slots.front().entrants));
    // The same game has the other number of its deal if the names are in the other order.
    begin = std::min(begin, slots.front().number / 2 * 2);
    end = std::max(end, slots.front().number / 2 * 2 + 2);
  }
  std::vector<store::StoredGame> originals;
  for (contest::EntrantId second = 0; second < first_twins_.size(); ++second) {
    for (contest::EntrantId first = 0; first < second; ++first) {
      if (!has_twin({first, second}) || !kinds.contains(kinds_in({first, second}))) continue;
      results.for_each_game({{first, second}, begin, end}, false, [&](store::StoredGame& game) {
        if (wanted_.contains(key_of(game.slot))) originals.push_back(std::move(game));
      });
    }
  }
  for (auto& game : originals) {
    const auto alike = wanted_.extract(key_of(game.slot));
    if (!alike) continue;
    read_moves(results, game);
    for (const auto& slot : alike.mapped()) copies_of_stored_.push_back(copy_of(game, slot));
  }
}

void SharedGames::add_copies(std::vector<store::StoredGame>& games) const {
  if (wanted_.empty()) return;
  for (std::size_t index = 0, played = games.size(); index < played; ++index) {
    if (!has_twin(games[index].slot.entrants)) continue;
    for (const auto& slot : std::span(wanted_.at(key_of(games[index].slot))).subspan(1))
      games.push_back(copy_of(games[index], slot));
  }
}

}  // namespace arena::runner
