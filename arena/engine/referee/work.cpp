#include "engine/referee/work.hpp"

#include <algorithm>

namespace arena::referee {
namespace {

// The arena's own time for one seat, in seconds.
struct Overhead {
  double per_game;
  double per_turn;
};
constexpr Overhead in_shared_worker{5e-6, 3e-8};
constexpr Overhead in_solo_worker{1.5e-3, 4e-6};
constexpr Overhead in_watched_worker{1.5e-3, 5e-5};

// Only a game of rounds is known to last as long as it may.
double usual_turns(const plugin::Rules& rules) {
  const auto most = static_cast<double>(rules.shape().max_turns);
  return rules.has(ARENA_ROUNDS) ? most : std::min(most, 200.0) / rules.seats();
}

}  // namespace

double work_of(const Terms& terms, const contest::Entrants& entrants) {
  const double turns = usual_turns(terms.rules);
  double work = 0;
  for (const auto entrant : entrants) {
    const auto profile = terms.contestants[entrant].profile.value_or(Profile());
    const auto& overhead = terms.watches_streams ? in_watched_worker
                           : profile.can_share() ? in_shared_worker
                                                 : in_solo_worker;
    work += std::chrono::duration<double>(profile.cpu_time).count() + overhead.per_game +
            turns * overhead.per_turn;
  }
  return work;
}

double work_of(const Terms& terms, std::span<const contest::Slot> slots) {
  double work = 0;
  for (const auto& slot : slots) work += work_of(terms, slot.entrants);
  return work;
}

}  // namespace arena::referee
