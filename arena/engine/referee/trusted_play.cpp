#include "engine/referee/trusted_play.hpp"

#include <algorithm>
#include <chrono>
#include <deque>
#include <mutex>

#include "base/jobs.hpp"
#include "base/room_shares.hpp"
#include "engine/jail/trusted/bot_thread.hpp"
#include "engine/jail/trusted/player.hpp"
#include "engine/jail/trusted/unpacked_data.hpp"
#include "engine/sim/game_loop.hpp"

namespace arena::referee {
namespace {

using Clock = std::chrono::steady_clock;

// Games are handed over in batches, because storing a short game takes longer than playing it.
constexpr auto handover_interval = std::chrono::milliseconds(20);

struct SharedState {
  const Terms& terms;
  std::span<const contest::Slot> slots;
  const PlayCallbacks& callbacks;
  std::atomic<std::size_t> next = 0;
  std::mutex mutex{};  // guards the callbacks and `done`
  double done = 0;
};

class Job {
 public:
  Job(SharedState& shared, std::stop_token stop) : shared_(shared), stop_(std::move(stop)) {}

  void play() {
    std::deque<trusted::LibraryCopy> libraries;
    std::vector<trusted::LibraryCopy*> copies;  // by entrant
    for (const auto& contestant : shared_.terms.contestants)
      copies.push_back(&libraries.emplace_back(*contestant.program.library));
    while (shared_.next < shared_.slots.size()) {
      trusted::run_on_bot_stack(copies, [&] { play_while_unchanged(copies); });
    }
    hand_over_games();
  }

 private:
  void play_while_unchanged(const std::vector<trusted::LibraryCopy*>& copies) {
    const auto& terms = shared_.terms;
    auto index = shared_.next++;
    if (index >= shared_.slots.size()) return;
    const auto& first = shared_.slots[index];
    const auto streams = terms.fixture(first, {}).streams;
    std::vector<plugin::History> histories(terms.rules.is_plain() ? 1 : copies.size());
    std::deque<trusted::Player> players;
    for (contest::EntrantId entrant = 0; entrant < copies.size(); ++entrant) {
      const auto& stream = streams[first.seat_of_entrant(entrant).value()];
      players.emplace_back(copies[entrant]->load(terms.limits.for_clock(), stream),
                           terms.contestants[entrant].program.settings, terms.rules, terms.limits,
                           histories[entrant % histories.size()]);
    }
    const auto player_of = [&](contest::EntrantId id) -> sim::Player* { return &players[id]; };
    const sim::Progress report_part = [&](double part) { report(part); };
    for (; index < shared_.slots.size(); index = shared_.next++) {
      const auto& slot = shared_.slots[index];
      const auto fixture = terms.fixture(slot, slot.by_seat(player_of));
      auto records = sim::GameLoop<trusted::Player>(terms.rules, {&fixture, 1}, terms.recording)
                         .play(report_part);
      played_.push_back({slot, std::move(records.front())});
      if (Clock::now() - last_handover_ > handover_interval) hand_over_games();
      if (!std::ranges::all_of(copies, &trusted::LibraryCopy::is_as_loaded)) return;
    }
  }

  void report(double part_of_a_game) {
    if (stop_.stop_requested()) throw Abandoned();
    const double games = static_cast<double>(played_.size()) + part_of_a_game;
    const std::scoped_lock lock(shared_.mutex);
    shared_.callbacks.progress(shared_.done += games - std::exchange(reported_, games));
  }

  void hand_over_games() {
    report(0);
    reported_ = 0;
    last_handover_ = Clock::now();
    const std::scoped_lock lock(shared_.mutex);
    shared_.callbacks.on_games(std::exchange(played_, {}));
  }

  SharedState& shared_;
  std::stop_token stop_;
  std::vector<PlayedGame> played_;
  double reported_ = 0;  // how much of `played_` and of the current game has been reported
  Clock::time_point last_handover_ = Clock::now();
};

// Each bot then also has a working folder of its own.
void play_in_unjailed_workers(const jail::Jail& jail, Terms terms,
                              std::span<const contest::Slot> slots, int jobs,
                              const PlayCallbacks& callbacks) {
  std::vector contestants(terms.contestants.begin(), terms.contestants.end());
  std::deque<trusted::UnpackedData> folders;
  for (auto& contestant : contestants) {
    auto& program = contestant.program;
    if (program.library->data().has_files())
      program.unpacked_data = folders.emplace_back(*program.library).path();
  }
  terms.contestants = contestants;
  play_games(jail.for_trusted_bots(), terms, slots, {.jobs = jobs, .lanes = 1},
             {callbacks.on_games, callbacks.progress});
}

}  // namespace

void play_trusted_games(const jail::Jail& jail, const Terms& terms,
                        std::span<const contest::Slot> slots, int jobs,
                        const PlayCallbacks& callbacks) {
  jobs = jobs_that_fit(jobs, terms.max_game_memory());
  if (std::ranges::any_of(terms.contestants, &Contestant::needs_own_process))
    return play_in_unjailed_workers(jail, terms, slots, jobs, callbacks);
  // This process has only one std::cout, which the bots can use in turn.
  for (const auto& contestant : terms.contestants) {
    if (contestant.program.library->imports().standard_streams) jobs = 1;
  }
  const trusted::DivertedOutput diverted;
  SharedState shared{terms, slots, callbacks};
  // Only the first exception is thrown again, and that is never an Abandoned.
  run_jobs(static_cast<int>(std::min<std::size_t>(jobs, slots.size())),
           [&](const std::stop_token& stop) { Job(shared, stop).play(); });
}

}  // namespace arena::referee
