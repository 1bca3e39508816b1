#include "referee/referee.hpp"

#include <algorithm>
#include <mutex>

#include "base/jobs.hpp"
#include "referee/heat_size.hpp"

namespace arena::referee {
namespace {

// Unwinds a heat whose games are no longer wanted.
struct Abandoned {};

// What the host holds for each game of a heat, at most.
std::uint64_t host_memory_a_game(const Terms& terms) {
  const auto& shape = terms.rules.shape();
  // A turn is at most two moves of 20 bits.
  const std::uint64_t record = terms.recording.moves ? shape.max_turns * 5 : 0;
  return kibibyte + record + 4 * (shape.state_size + shape.view_size) +
         32 * static_cast<std::uint64_t>(shape.move_count);
}

std::size_t longest_heat_for(const Terms& terms, std::size_t games, Pace pace) {
  constexpr std::uint64_t host_memory_a_heat = 64 * mebibyte;
  const std::size_t fair_share = (games + pace.jobs - 1) / pace.jobs;
  return std::clamp<std::size_t>(
      std::min(fair_share, host_memory_a_heat / host_memory_a_game(terms)), 1, pace.lanes);
}

}  // namespace

std::optional<std::uint32_t> play_games(const sandbox::Jail& jail, const Terms& terms,
                                        std::span<const contest::Slot> slots, Pace pace,
                                        const std::function<void(std::vector<PlayedGame>)>& keep,
                                        const sim::Progress& progress) {
  const auto longest = longest_heat_for(terms, slots.size(), pace);
  const auto jobs = static_cast<int>(std::min<std::size_t>(pace.jobs, slots.size()));
  std::mutex mutex;  // guards `slots` and these two
  std::optional<std::uint32_t> caught;
  double done = 0;

  const auto next_heat = [&] {
    const std::scoped_lock lock(mutex);
    if (slots.empty() || caught) return slots.first(0);
    const auto candidates = slots.first(std::min(longest, slots.size()));
    const auto heat = slots.first(heat_size(candidates, terms.contestants, terms.limits));
    slots = slots.subspan(heat.size());
    return heat;
  };

  run_jobs(jobs, [&](const std::stop_token& stop) {
    sandbox::Launcher launcher(jail);
    for (auto heat = next_heat(); !heat.empty(); heat = next_heat()) {
      double reported = 0;
      const auto report = [&](double games) {
        const std::scoped_lock lock(mutex);
        if (caught || stop.stop_requested()) throw Abandoned();
        done += games - std::exchange(reported, games);
        if (progress) progress(done);
      };
      try {
        auto outcome = play_jailed_heat(launcher, terms, heat, report);
        report(static_cast<double>(heat.size()));
        const std::scoped_lock lock(mutex);
        if (outcome.caught_sharing) caught = outcome.caught_sharing;
        if (!caught) keep(std::move(outcome.games));
      } catch (const Abandoned&) {
        return;
      }
    }
  });
  return caught;
}

}  // namespace arena::referee
