#include "referee/referee.hpp"

#include <algorithm>
#include <mutex>

#include "base/jobs.hpp"
#include "referee/backlog.hpp"
#include "sandbox/source_lines.hpp"
#include "sim/move_log.hpp"

namespace arena::referee {
namespace {

// What the host holds for each game of a heat, at most.
std::uint64_t host_memory_a_game(const Terms& terms) {
  const auto& shape = terms.rules.shape();
  const int turn_bits = std::max(sim::seat_count * sim::bits_for(shape.move_count),
                                 sim::bits_for(shape.chance_count));
  // A growing string holds up to twice its bytes.
  const std::uint64_t record = terms.recording.moves ? 2 * shape.max_turns * turn_bits / 8 : 0;
  return 2 * kibibyte + record + 4 * (shape.state_size + shape.view_size) +
         32 * static_cast<std::uint64_t>(shape.move_count);
}

std::size_t longest_heat_for(const Terms& terms, std::size_t games, Pace pace) {
  constexpr std::uint64_t host_memory_a_heat = 64 * mebibyte;
  const std::size_t fair_share = (games + pace.jobs - 1) / pace.jobs;
  return std::clamp<std::size_t>(
      std::min(fair_share, host_memory_a_heat / host_memory_a_game(terms)), 1, pace.lanes);
}

void add_source_lines(sandbox::SourceLines& lines, const Terms& terms, PlayedGame& game) {
  for (int seat = 0; seat < sim::seat_count; ++seat) {
    auto& fault = game.record.faults[seat];
    if (fault) lines.add_to(*fault, *terms.contestants[game.slot.entrant_at(seat)].program.library);
  }
}

}  // namespace

std::optional<std::uint32_t> play_games(const sandbox::Jail& jail, const Terms& terms,
                                        std::span<const contest::Slot> slots, Pace pace,
                                        const std::function<void(std::vector<PlayedGame>)>& keep,
                                        const sim::Progress& progress,
                                        const std::function<bool()>& enough) {
  const auto jobs = static_cast<int>(std::min<std::size_t>(pace.jobs, slots.size()));
  std::mutex mutex;  // guards these three
  Backlog backlog(slots, terms.contestants, terms.limits,
                  longest_heat_for(terms, slots.size(), pace));
  std::optional<std::uint32_t> caught;
  double done = 0;

  const auto next_heat = [&] {
    const std::scoped_lock lock(mutex);
    return caught || (enough && enough()) ? HeatPlan() : backlog.take();
  };

  // False once a contestant is caught.
  const auto learn_from = [&](const HeatPlan& heat, const HeatOutcome& outcome) {
    const std::scoped_lock lock(mutex);
    if (outcome.caught_sharing) caught = outcome.caught_sharing;
    backlog.learn_from(heat, outcome);
    return !caught;
  };

  std::mutex keeping;  // apart, so that the other jobs play on meanwhile
  run_jobs(jobs, [&](const std::stop_token& stop) {
    sandbox::Launcher launcher(jail);
    sandbox::SourceLines lines(launcher);
    for (auto heat = next_heat(); !heat.slots.empty(); heat = next_heat()) {
      double reported = 0;
      const auto report = [&](double games) {
        const std::scoped_lock lock(mutex);
        if (caught || stop.stop_requested()) throw Abandoned();
        done += games - std::exchange(reported, games);
        progress(done);
      };
      try {
        auto outcome = play_jailed_heat(launcher, terms, heat, report);
        for (auto& game : outcome.games) add_source_lines(lines, terms, game);
        report(static_cast<double>(outcome.games.size()));
        if (!learn_from(heat, outcome)) return;
        const std::scoped_lock lock(keeping);
        keep(std::move(outcome.games));
      } catch (const Abandoned&) {
        return;
      }
    }
  });
  return caught;
}

}  // namespace arena::referee
