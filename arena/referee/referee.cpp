#include "referee/referee.hpp"

#include <algorithm>
#include <deque>
#include <mutex>

#include "base/jobs.hpp"
#include "sandbox/source_lines.hpp"

namespace arena::referee {
namespace {

// Unwinds a heat whose games are no longer wanted.
struct Abandoned {};

// What the host holds for each game of a heat, at most.
std::uint64_t host_memory_a_game(const Terms& terms) {
  const auto& shape = terms.rules.shape();
  // A turn is at most two moves of 20 bits.
  const std::uint64_t record = terms.recording.moves ? shape.max_turns * 5 : 0;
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

// The games that no job has taken yet.
class Backlog {
 public:
  Backlog(const Terms& terms, std::span<const contest::Slot> slots, Pace pace)
      : limits_(terms.limits),
        contestants_(terms.contestants.begin(), terms.contestants.end()),
        longest_(longest_heat_for(terms, slots.size(), pace)),
        ordered_(in_heat_order(slots)),
        slots_(ordered_) {}

  // Without slots if nothing is left.
  HeatPlan take() {
    if (!solo_.empty()) {
      HeatPlan heat{{solo_.front()}};
      solo_.pop_front();
      return heat;
    }
    if (slots_.empty()) return {};
    auto heat = plan_heat(slots_.first(std::min(longest_, slots_.size())), contestants_, limits_);
    slots_ = slots_.subspan(heat.slots.size());
    return heat;
  }

  void take_back(const HeatOutcome& outcome) {
    solo_.insert(solo_.end(), outcome.undecided.begin(), outcome.undecided.end());
    // It would most likely spoil its next heat too.
    for (const auto entrant : outcome.failed_sharing) {
      contestants_[entrant].appetite->sharing = Sharing::unsafe;
    }
  }

 private:
  contest::Limits limits_;
  std::vector<Contestant> contestants_;
  std::size_t longest_;
  std::vector<contest::Slot> ordered_;
  std::span<const contest::Slot> slots_;  // the rest of those
  std::deque<contest::Slot> solo_;
};

}  // namespace

std::optional<std::uint32_t> play_games(const sandbox::Jail& jail, const Terms& terms,
                                        std::span<const contest::Slot> slots, Pace pace,
                                        const std::function<void(std::vector<PlayedGame>)>& keep,
                                        const sim::Progress& progress) {
  const auto jobs = static_cast<int>(std::min<std::size_t>(pace.jobs, slots.size()));
  std::mutex mutex;  // guards these three
  Backlog backlog(terms, slots, pace);
  std::optional<std::uint32_t> caught;
  double done = 0;

  const auto next_heat = [&] {
    const std::scoped_lock lock(mutex);
    return caught ? HeatPlan() : backlog.take();
  };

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
        const std::scoped_lock lock(mutex);
        if (outcome.caught_sharing) caught = outcome.caught_sharing;
        backlog.take_back(outcome);
        if (!caught) keep(std::move(outcome.games));
      } catch (const Abandoned&) {
        return;
      }
    }
  });
  return caught;
}

}  // namespace arena::referee
