#include "engine/runner/shared_games.hpp"

#include <algorithm>
#include <bit>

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
  for (int seat = 0; seat < slot.seats(); ++seat)
    hasher.number(first_twins_[slot.entrant_at(seat)])
        .hash(std::bit_cast<Hash>(fixture.streams[seat]));
  return hasher.hash(std::bit_cast<Hash>(fixture.chance)).finish();
}

// The twins' files may have other names and comments, so a source line holds only for one of them.
store::StoredGame SharedGames::copy_of(const store::StoredGame& game,
                                       const contest::Slot& slot) const {
  auto copy = game;
  copy.slot = slot;
  for (int seat = 0; seat < slot.seats(); ++seat) {
    const auto library_in = [&](const contest::Slot& one) {
      return terms_.contestants[one.entrant_at(seat)].program.library->hash();
    };
    auto& fault = copy.record.faults[seat];
    if (!fault || library_in(slot) == library_in(game.slot)) continue;
    fault = {.verdict = fault->verdict,
             .detail = jail::without_source_lines(fault->account()),
             .exit_turn = fault->exit_turn};
  }
  return copy;
}

// For two seats, this finds every pair of the same kinds. At a table, it replaces one member at a
// time, which finds the games of a gauntlet.
std::set<contest::Entrants> SharedGames::matches_like(const contest::Entrants& entrants) const {
  std::set<contest::Entrants> found = {entrants};
  for (int member = 0; member < entrants.size(); ++member) {
    for (const auto& known : entrants.size() == 2 ? found : std::set{entrants}) {
      std::vector<contest::EntrantId> members(known.begin(), known.end());
      for (contest::EntrantId twin = 0; twin < first_twins_.size(); ++twin) {
        if (first_twins_[twin] != first_twins_[entrants[member]]) continue;
        members[member] = twin;
        found.emplace(members);
      }
    }
  }
  if (entrants.size() > 2) return found;
  std::set<contest::Entrants> pairs;
  for (const auto& pair : found) pairs.emplace(contest::pair_of(pair[0], pair[1]));
  return pairs;
}

void SharedGames::copy_stored_games(const store::Results& results) {
  std::set<contest::Entrants> matches;
  std::uint32_t begin = UINT32_MAX;
  std::uint32_t end = 0;
  for (const auto& [key, slots] : wanted_) {
    const auto& slot = slots.front();
    if (!matches.contains(slot.entrants)) matches.merge(matches_like(slot.entrants));
    // The same game has another number of its deal if the names are in another order.
    begin = std::min(begin, slot.number - slot.index_in_deal());
    end = std::max(end, slot.number - slot.index_in_deal() + slot.seats());
  }
  std::vector<store::StoredGame> originals;
  for (const auto& entrants : matches) {
    results.for_each_game({entrants, begin, end}, false, [&](store::StoredGame& game) {
      if (wanted_.contains(key_of(game.slot))) originals.push_back(std::move(game));
    });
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
