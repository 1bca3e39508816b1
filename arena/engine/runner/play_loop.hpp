// This is the only loop that plays and stores games. Matches, contests and features all use it.
#pragma once

#include "engine/runner/pace.hpp"
#include "engine/runner/plan.hpp"
#include "engine/runner/repeated_games.hpp"
#include "engine/store/results.hpp"

namespace arena::runner {

// Thrown when a bot has played differently in a shared worker than alone, or has not repeated a
// game that was copied. Its games have been deleted by then, and that shortcut is closed to it.
// Anything that was derived from them is wrong.
struct CaughtSharing {
  contest::EntrantId entrant = 0;
};

struct PlayOptions {
  bool trusted = false;     // play without a jail and without limits
  bool saves_early = true;  // store each game soon after it ends, and not only when its heat ends
};

struct BatchOptions {
  // Gets the games once they are stored, in no fixed order. One thread calls it at a time.
  std::function<void(std::vector<store::StoredGame>)> on_games{};
  // Once this returns true, no further heat begins.
  std::function<bool()> should_stop{};
  // The progress report has this name, and counts these games besides the batch's own.
  std::string step = "Playing";
  std::int64_t games_before = 0;
  std::int64_t games_after = 0;
  // The progress report then counts down to this, and not to the end of the batch.
  std::optional<Pace::Clock::time_point> deadline{};
};

// Plays the games that a results file lacks, and stores them. The caller chooses which come next.
class PlayLoop {
 public:
  // If `results` is null, every game counts as missing, and none is stored.
  PlayLoop(const referee::Terms& terms, store::Results* results, const Machine& machine,
           Progress progress, PlayOptions options = {});
  // Plays under the seed and limits of the file's setup. `contestants` are those of its field.
  PlayLoop(store::Results& results, const plugin::Rules& rules,
           std::span<const referee::Contestant> contestants, bool record_moves,
           const Machine& machine, Progress progress, PlayOptions options = {});
  PlayLoop(const PlayLoop&) = delete;
  PlayLoop& operator=(const PlayLoop&) = delete;

  // Calls `schedule`, which calls `play` as often as it needs, and returns its result. Whenever a
  // bot is caught sharing, `schedule` is started again from its beginning.
  template <class Schedule>
  auto run(const Schedule& schedule) {
    for (;;) {
      try {
        return schedule();
      } catch (const CaughtSharing&) {
        // Each bot can be caught only once, so the loop ends.
      }
    }
  }

  std::vector<contest::Slot> missing_games(const contest::Round& round) const;
  // Throws CaughtSharing, or referee::UndecidedGames once all the other games are stored.
  void play(std::span<const contest::Slot> wanted, const BatchOptions& batch = {});

  const referee::Terms& terms() const { return terms_; }
  int jobs() const { return machine_.parallelism.jobs; }
  const Pace& pace() const { return pace_; }
  // Says which of these games `play` would copy. The result points into `slots`.
  RepeatedGames repeats_among(std::span<const contest::Slot> slots) const;
  // Counts the games that this loop has played, without those that were deleted again.
  std::int64_t games_played() const;

 private:
  // Games of the same entrants that ended one after another.
  struct PlayedRun {
    contest::Entrants entrants;
    std::uint32_t games = 0;
  };

  std::vector<store::StoredGame> for_storing(std::vector<referee::PlayedGame> games) const;
  void hand_over(std::vector<store::StoredGame> games, const BatchOptions& batch);
  void play_as(const referee::Terms& terms, std::span<const contest::Slot> slots,
               const referee::PlayCallbacks& callbacks);
  [[noreturn]] void stop_sharing(contest::EntrantId entrant);
  [[noreturn]] void stop_copying(const contest::Entrants& entrants);
  void forget_games_of(contest::EntrantId entrant);

  std::vector<referee::Contestant> contestants_;
  referee::Terms terms_;
  store::Results* results_;
  const Machine& machine_;
  Progress progress_;
  bool is_trusted_;
  std::optional<referee::EarlySaving> early_saving_;
  std::vector<PlayedRun> played_;
  Pace pace_;
};

}  // namespace arena::runner
