#include "engine/referee/trusted_play.hpp"

#include <algorithm>
#include <chrono>
#include <deque>
#include <mutex>

#include "base/jobs.hpp"
#include "engine/jail/trusted/bot_thread.hpp"
#include "engine/jail/trusted/player.hpp"
#include "engine/sim/game_loop.hpp"

namespace arena::referee {
namespace {

using Clock = std::chrono::steady_clock;

// A short game takes less time than keeping it would by itself.
constexpr auto time_between_keeping = std::chrono::milliseconds(20);

// What the jobs have in common.
struct Match {
  const Terms& terms;
  std::span<const contest::Slot> slots;
  const std::function<void(std::vector<PlayedGame>)>& keep;
  const sim::Progress& progress;
  std::atomic<std::size_t> next = 0;
  std::mutex mutex{};  // guards the two functions, and:
  double done = 0;
};

class Job {
 public:
  Job(Match& match, std::stop_token stop) : match_(match), stop_(std::move(stop)) {}

  void play() {
    // An OwnCopy cannot be moved, so the array is built in one expression.
    const auto copy_each = [&](auto... entrants) {
      return std::array{trusted::OwnCopy(*match_.terms.contestants[entrants].program.library)...};
    };
    auto copies = std::apply(copy_each, match_.slots.front().entrants);
    while (match_.next < match_.slots.size()) {
      trusted::run_on_bot_stack(copies, [&] { play_while_unchanged(copies); });
    }
    keep_played();
  }

 private:
  void play_while_unchanged(std::span<trusted::OwnCopy> copies) {
    const auto& terms = match_.terms;
    plugin::History history;
    std::deque<trusted::Player> players;
    for (std::size_t entrant = 0; entrant < copies.size(); ++entrant) {
      players.emplace_back(copies[entrant].load(), terms.contestants[entrant].program.settings,
                           terms.rules, terms.limits.work_budget, history);
    }
    const auto player_of = [&](contest::EntrantId id) -> sim::Player* { return &players[id]; };
    const sim::Progress report_part = [&](double part) { report(part); };
    for (auto index = match_.next++; index < match_.slots.size(); index = match_.next++) {
      const auto& slot = match_.slots[index];
      const auto fixture = terms.fixture(slot, slot.by_seat(player_of));
      auto records = sim::GameLoop<trusted::Player>(terms.rules, {&fixture, 1}, terms.recording)
                         .play(report_part);
      played_.push_back({slot, std::move(records.front())});
      if (Clock::now() - kept_at_ > time_between_keeping) keep_played();
      if (!std::ranges::all_of(copies, &trusted::OwnCopy::is_as_loaded)) return;
    }
  }

  void report(double part_of_a_game) {
    if (stop_.stop_requested()) throw Abandoned();
    const double games = static_cast<double>(played_.size()) + part_of_a_game;
    const std::scoped_lock lock(match_.mutex);
    match_.progress(match_.done += games - std::exchange(reported_, games));
  }

  void keep_played() {
    report(0);
    reported_ = 0;
    kept_at_ = Clock::now();
    const std::scoped_lock lock(match_.mutex);
    match_.keep(std::exchange(played_, {}));
  }

  Match& match_;
  std::stop_token stop_;
  std::vector<PlayedGame> played_;
  double reported_ = 0;  // of those, and of the game in play
  Clock::time_point kept_at_ = Clock::now();
};

}  // namespace

void play_trusted_games(const jail::Jail& jail, const Terms& terms,
                        std::span<const contest::Slot> slots, int jobs,
                        const std::function<void(std::vector<PlayedGame>)>& keep,
                        const sim::Progress& progress) {
  if (std::ranges::any_of(terms.contestants, &Contestant::must_play_solo)) {
    auto unlimited = terms;
    auto& limits = unlimited.limits;
    limits.move_time = limits.game_time = limits.load_time = std::chrono::years(10);
    limits.memory = contest::most_memory;
    play_games(jail.for_trusted_bots(), unlimited, slots, {.jobs = jobs, .lanes = 1}, keep,
               progress);
    return;
  }
  // This process has only one std::cout, which the bots can use in turn.
  for (const auto& contestant : terms.contestants) {
    if (contestant.program.library->imports().standard_streams) jobs = 1;
  }
  const trusted::DivertedOutput diverted;
  Match match{terms, slots, keep, progress};
  // Only the first exception is thrown again, and that is never an Abandoned.
  run_jobs(static_cast<int>(std::min<std::size_t>(jobs, slots.size())),
           [&](const std::stop_token& stop) { Job(match, stop).play(); });
}

}  // namespace arena::referee
