#include "common/verification/games_to_play.hpp"

#include <algorithm>
#include <numeric>
#include <random>

#include "engine/runner/repeated_games.hpp"

namespace arena::verification {

GamesToPlay choose_games_to_play(const referee::Terms& terms,
                                 std::span<const store::StoredGame> games, bool may_share) {
  const auto repeats = [&](contest::EntrantId id) { return runner::repeats_itself(terms, id); };
  const auto shares = [&](contest::EntrantId id) {
    const auto& bot = terms.contestants[id];
    return bot.profile && bot.profile->can_share() && !bot.must_play_solo();
  };
  std::vector<bool> has_sample(terms.contestants.size());
  const auto needs_sample = [&](contest::EntrantId id) { return !has_sample[id] && shares(id); };

  // This does not come from the seed, because a bot must not know the choice.
  std::vector<std::size_t> order(games.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::shuffle(order, std::mt19937(std::random_device{}()));

  GamesToPlay chosen;
  std::size_t dealt = 0;
  for (const auto index : order) {
    const auto& record = games[index].record;
    const auto& entrants = games[index].slot.entrants;
    // verify_game plays these solo in any case.
    if (record.is_forfeit()) continue;
    const bool are_copies = !record.has_readings() && std::ranges::all_of(entrants, repeats);
    const bool all_share = !record.has_readings() && std::ranges::all_of(entrants, shares);
    if (!may_share && (are_copies || all_share)) {
      chosen.halves[0].push_back(index);
    } else if (std::ranges::any_of(entrants, needs_sample)) {
      chosen.solo.push_back(index);
      for (const auto id : entrants) has_sample[id] = may_share;
    } else if (are_copies || all_share) {
      // Copies stay together, so that only one of them is played.
      chosen.halves.at(are_copies ? 0 : dealt++ % 2).push_back(index);
    }
  }
  // Of several copies the first is played. In this order, that is not the one that the run played.
  for (auto& half : chosen.halves) std::ranges::sort(half, std::greater());
  return chosen;
}

}  // namespace arena::verification
