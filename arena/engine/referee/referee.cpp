#include "engine/referee/referee.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "base/jobs.hpp"
#include "base/room_shares.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/jail/source_lines.hpp"
#include "engine/jail/worker_faults.hpp"
#include "engine/referee/backlog.hpp"
#include "engine/sim/move_log.hpp"

namespace arena::referee {
namespace {

// Returns an upper bound on the host's memory for one game of a heat.
std::uint64_t host_memory_per_game(const Terms& terms) {
  const auto& shape = terms.rules.shape();
  const int seat_bits = std::max(1, shape.max_orders) * sim::bits_for(shape.move_count) +
                        sim::bits_for(shape.max_orders + 1);
  const int turn_bits = std::max(shape.seats * seat_bits, sim::bits_for(shape.chance_count));
  // A growing string holds up to twice its bytes.
  const std::uint64_t record = terms.recording.moves ? 2 * shape.max_turns * turn_bits / 8 : 0;
  return 2 * kibibyte + record +
         shape.seats * (2 * (shape.state_size + shape.view_size) +
                        16 * static_cast<std::uint64_t>(shape.move_count + shape.max_orders));
}

HeatRoom room_for_a_heat(const Terms& terms, std::size_t games, const Parallelism& parallelism) {
  const auto memory = memory_for_jobs() / parallelism.jobs;
  const auto host_memory = std::min(64 * mebibyte, memory / 4);
  const std::size_t fair_share = (games + parallelism.jobs - 1) / parallelism.jobs;
  // One worker's answers for a step must fit into one message.
  const auto& shape = terms.rules.shape();
  const std::size_t answers_that_fit =
      jail::max_worker_frame_size / sizeof(arena_move) /
      (shape.seats * static_cast<std::size_t>(1 + shape.max_orders));
  const auto most =
      std::min({fair_share, host_memory / host_memory_per_game(terms), answers_that_fit});
  return {std::clamp<std::size_t>(most, 1, parallelism.lanes), workers_per_share(),
          memory - host_memory, terms.rules.has_secrets(), !terms.watches_streams};
}

// Trusted bots have no limit on memory, so their caller chooses how many jobs fit.
std::uint64_t memory_of(const HeatPlan& heat, const Terms& terms, const jail::Jail& jail) {
  if (jail.trusts_bots()) return 0;
  return heat.memory.value_or(terms.max_game_memory()) +
         heat.slots.size() * host_memory_per_game(terms);
}

void add_source_lines(jail::SourceLines& lines, const Terms& terms, PlayedGame& game) {
  for (int seat = 0; seat < game.record.seats(); ++seat) {
    auto& fault = game.record.faults[seat];
    if (fault) lines.add_to(*fault, *terms.contestants[game.slot.entrant_at(seat)].program.library);
  }
}

// A run's first heats are short, so that an interruption cannot lose much more than has been
// stored.
Duration time_for_a_heat(const EarlySaving* early) {
  if (early == nullptr) return max_heat_time;
  return std::clamp<Duration>((std::chrono::steady_clock::now() - early->run_began) / 2,
                              std::chrono::milliseconds(100), max_heat_time);
}

std::vector<std::string> describe_games(const Terms& terms, std::span<const contest::Slot> slots) {
  std::map<contest::Entrants, std::int64_t> counts;
  for (const auto& slot : slots) ++counts[slot.entrants];
  std::vector<std::string> phrases;
  phrases.reserve(counts.size());
  for (const auto& [entrants, count] : counts) {
    std::vector<std::string> names;
    for (const auto entrant : entrants) names.push_back(in_quotes(terms.contestants[entrant].name));
    phrases.push_back(fmt::format("{} of {}", counted(count, "game"), joined(names, " against ")));
  }
  return phrases;
}

// The state that the jobs of one `play_games` call share.
class Referee {
 public:
  Referee(const Terms& terms, Backlog backlog, const PlayCallbacks& callbacks)
      : terms_(terms), callbacks_(callbacks), backlog_(std::move(backlog)) {
    if (callbacks.early_saving != nullptr) saver_.emplace(*callbacks.early_saving, storing_);
  }

  void play_backlog(const jail::Jail& jail, const std::stop_token& stop) {
    jail::Launcher launcher(jail);
    jail::SourceLines lines(launcher);
    for (auto heat = next_heat(); !heat.slots.empty(); heat = next_heat()) {
      try {
        if (!play(launcher, lines, heat, stop)) return;
      } catch (const jail::Undecided&) {
        const std::scoped_lock lock(mutex_);
        undecided_.push_back(heat.slots.front());
      }
    }
  }

  // Call this after all jobs have ended.
  void retry_undecided(const jail::Jail& jail, const jail::RetryPolicy& retry_policy) {
    const auto left =
        jail::retry_undecided(undecided_.size(), retry_policy, [&](std::size_t index) {
          jail::Launcher launcher(jail);
          jail::SourceLines lines(launcher);
          play(launcher, lines, {.slots = {undecided_[index]}, .is_second_try = true}, {});
        });
    if (left.empty()) return;
    std::vector<contest::Slot> slots;
    slots.reserve(left.size());
    for (const auto index : left) slots.push_back(undecided_[index]);
    throw UndecidedGames(terms_, std::move(slots));
  }

  std::optional<contest::EntrantId> caught() const { return caught_; }

 private:
  HeatPlan next_heat() {
    const std::scoped_lock lock(mutex_);
    if (caught_ || (callbacks_.should_stop && callbacks_.should_stop())) return {};
    return backlog_.take(time_for_a_heat(callbacks_.early_saving));
  }

  // Returns false if no more games are wanted.
  bool play(jail::Launcher& launcher, jail::SourceLines& lines, const HeatPlan& heat,
            const std::stop_token& stop) {
    const auto memory = reserve_memory(memory_of(heat, terms_, launcher.jail()));
    double reported = 0;
    const auto report = [&](double games) {
      const std::scoped_lock lock(mutex_);
      done_ += games - std::exchange(reported, games);
      if (caught_ || stop.stop_requested()) throw Abandoned();
      callbacks_.progress(done_);
    };
    std::optional<EarlySaver::Heat> ended;
    std::function<void(PlayedGame)> on_ending;
    if (saver_) {
      ended.emplace(*saver_);
      on_ending = [&](PlayedGame game) {
        add_source_lines(lines, terms_, game);
        ended->add(std::move(game));
      };
    }
    try {
      auto outcome = play_jailed_heat(launcher, terms_, heat, report, on_ending);
      for (auto& game : outcome.games) add_source_lines(lines, terms_, game);
      report(static_cast<double>(outcome.games.size()));
      // This must happen before the backlog hands out the invalid games again.
      if (ended) ended->end_with(outcome.games);
      learn_from(heat, outcome);
      const std::scoped_lock lock(storing_);
      if (!outcome.games.empty()) callbacks_.on_games(std::move(outcome.games));
      return true;
    } catch (const Abandoned&) {
      if (ended) ended->end_with({});
      return false;
    } catch (const jail::Undecided&) {
      const std::scoped_lock lock(mutex_);
      done_ -= reported;
      throw;
    } catch (const jail::WorkerLost&) {
      if (!heat.is_memory_estimated) throw;
      if (ended) ended->end_with({});
      const std::scoped_lock lock(mutex_);
      done_ -= reported;
      backlog_.take_back_lost(heat);
      return true;
    }
  }

  // Throws Abandoned once a contestant is caught.
  void learn_from(const HeatPlan& heat, const HeatOutcome& outcome) {
    const std::scoped_lock lock(mutex_);
    if (outcome.caught_sharing) caught_ = outcome.caught_sharing;
    if (caught_) throw Abandoned();
    backlog_.learn_from(heat, outcome);
  }

  const Terms& terms_;
  const PlayCallbacks& callbacks_;
  std::mutex storing_;  // separate, so that other jobs can play while one stores
  std::optional<EarlySaver> saver_;
  std::mutex mutex_;  // guards the rest
  Backlog backlog_;
  std::optional<contest::EntrantId> caught_;
  std::vector<contest::Slot> undecided_;
  double done_ = 0;
};

}  // namespace

UndecidedGames::UndecidedGames(const Terms& terms, std::vector<contest::Slot> slots)
    : Undecided(describe_games(terms, slots)), slots_(std::move(slots)) {}

std::optional<contest::EntrantId> play_games(const jail::Jail& jail, const Terms& terms,
                                             std::span<const contest::Slot> slots,
                                             const Parallelism& parallelism,
                                             const PlayCallbacks& callbacks) {
  Referee referee(
      terms,
      {slots, terms.contestants, terms.limits, room_for_a_heat(terms, slots.size(), parallelism)},
      callbacks);
  run_jobs(static_cast<int>(std::min<std::size_t>(parallelism.jobs, slots.size())),
           [&](const std::stop_token& stop) { referee.play_backlog(jail, stop); });
  if (!referee.caught()) referee.retry_undecided(jail, parallelism.retry_policy);
  return referee.caught();
}

}  // namespace arena::referee
