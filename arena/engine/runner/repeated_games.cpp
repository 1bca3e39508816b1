#include "engine/runner/repeated_games.hpp"

#include <algorithm>
#include <random>

#include "engine/referee/work.hpp"

namespace arena::runner {
namespace {

constexpr double share_of_samples = 1.0 / 16;

// All copies of one game are in memory at once.
std::size_t max_group_size(const referee::Terms& terms) {
  const auto& shape = terms.rules.shape();
  const std::uint64_t bytes = shape.max_turns * shape.seats * (1 + shape.max_orders);
  return std::min<std::uint64_t>(4096, terms.recording.moves ? 256 * mebibyte / bytes : SIZE_MAX);
}

contest::Entrants seating_of(const contest::Slot& slot) {
  contest::Entrants seating;
  for (int seat = 0; seat < slot.seats(); ++seat) seating.push_back(slot.entrant_at(seat));
  return seating;
}

}  // namespace

bool repeats_itself(const referee::Terms& terms, contest::EntrantId entrant) {
  const auto& profile = terms.contestants[entrant].profile;
  return terms.rules.shape().chance_count == 0 && profile && !profile->uses_chance;
}

RepeatedGames::RepeatedGames(const referee::Terms& terms, std::span<const contest::Slot> slots,
                             bool may_copy)
    : terms_(terms), watched_(terms), all_(slots) {
  watched_.watches_streams = true;
  const auto may_repeat = [&](const contest::Slot& slot) {
    return may_copy &&
           std::ranges::all_of(slot.entrants, [&](auto id) { return repeats_itself(terms, id); });
  };
  if (std::ranges::any_of(slots, may_repeat)) {
    std::map<contest::Entrants, std::vector<contest::Slot>> by_seating;
    for (const auto& slot : slots) {
      if (!may_repeat(slot)) {
        add_to_others({&slot, 1});
        continue;
      }
      auto& group = by_seating[seating_of(slot)];
      group.push_back(slot);
      if (group.size() >= max_group_size(terms)) add_group(std::exchange(group, {}));
    }
    for (auto& [seating, group] : by_seating) add_group(std::move(group));
    std::ranges::sort(to_prove_);
  }
  if (!to_prove_.empty()) return;
  others_ = {};
  work_ = work_of(terms, slots);
}

void RepeatedGames::add_group(std::vector<contest::Slot> group) {
  if (group.empty()) return;
  const auto first = group.front();
  const double proof = work_of(watched_, first.entrants);
  if (work_of(terms_, group) < 1.5 * proof) return add_to_others(group);
  to_prove_.push_back(first);
  copies_ += std::ssize(group) - 1;
  work_ += proof + share_of_samples * work_of(terms_, first.entrants);
  groups_.emplace(first, std::move(group));
}

void RepeatedGames::add_to_others(std::span<const contest::Slot> slots) {
  others_.insert(others_.end(), slots.begin(), slots.end());
  work_ += work_of(terms_, slots);
}

std::vector<referee::PlayedGame> RepeatedGames::with_copies(referee::PlayedGame game) {
  auto group = std::move(groups_.extract(game.slot).mapped());
  copies_ -= std::ssize(group) - 1;
  work_ -= work_of(watched_, game.slot.entrants) +
           share_of_samples * work_of(terms_, game.slot.entrants);
  if (game.record.is_forfeit()) {
    add_to_others(group);
    return {};
  }
  if (!game.is_without_chance) {
    add_to_others(std::span(group).subspan(1));
    return {std::move(game)};
  }
  // This does not come from the seed, because a bot must not know which game is a sample.
  thread_local std::mt19937 generator(std::random_device{}());
  if (std::bernoulli_distribution(share_of_samples)(generator)) {
    samples_.emplace(group.back(), game.record.hash());
    add_to_others(std::span(group).last(1));
    group.pop_back();
  }
  std::vector games(group.size(), game);
  for (std::size_t index = 0; index < group.size(); ++index) games[index].slot = group[index];
  return games;
}

std::span<const contest::Slot> RepeatedGames::others() {
  if (to_prove_.empty()) return all_;
  std::ranges::sort(others_);
  return others_;
}

bool RepeatedGames::exposes_false_proof(const referee::PlayedGame& game) const {
  const auto sample = samples_.find(game.slot);
  return sample != samples_.end() && !game.record.has_timeout() &&
         sample->second != game.record.hash();
}

}  // namespace arena::runner
