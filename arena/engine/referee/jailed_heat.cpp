#include "engine/referee/jailed_heat.hpp"

#include <algorithm>
#include <random>

#include "engine/jail/second_try.hpp"
#include "engine/sim/replay.hpp"
#include "engine/sim/retrace.hpp"

namespace arena::referee {
namespace {

using jail::Role;

// The workers of one heat.
class HeatWorkers {
 public:
  HeatWorkers(jail::Launcher& launcher, const Terms& terms, const HeatPlan& plan)
      : launcher_(launcher), terms_(terms) {
    for (const auto& [entrant, lanes] : plan.shared_lanes) {
      // This does not come from the seed, because a bot must not know which game is retraced.
      thread_local std::mt19937 generator(std::random_device{}());
      const auto watched = std::uniform_int_distribution<sim::Lane>(0, lanes - 1)(generator);
      auto& worker = start(entrant, Role::shared);
      retraces_.try_emplace(entrant, worker, watched, start(entrant, Role::retrace));
      shares_[entrant] = {&worker, lanes};
    }
  }

  sim::Fixture seat(const contest::Slot& slot) {
    auto& shares = seated_.emplace_back();
    return terms_.fixture(slot, slot.by_seat([&](contest::EntrantId entrant) {
      return &player_for(entrant, shares.emplace_back());
    }));
  }

  // `game` counts the calls of `seat`, from 0.
  sim::BySeat<Duration> cpu_times(std::size_t game) const {
    sim::BySeat<Duration> times(seated_[game].size());
    std::ranges::transform(seated_[game], times.begin(), &WorkerShare::cpu_time);
    return times;
  }

  bool is_without_chance(std::size_t game) const {
    return terms_.watches_streams && std::ranges::all_of(seated_[game], [](const auto& share) {
             return share.worker->remarks().used_no_chance;
           });
  }

  const std::map<contest::EntrantId, sim::Retrace>& retraces() const { return retraces_; }

 private:
  // One game's part of a worker.
  struct WorkerShare {
    const jail::JailedPlayer* worker = nullptr;
    sim::Lane lanes = 1;

    Duration cpu_time() const { return worker->cpu_time() / lanes; }
  };

  sim::Player& player_for(contest::EntrantId entrant, WorkerShare& share) {
    if (const auto shared = retraces_.find(entrant); shared != retraces_.end()) {
      share = shares_.at(entrant);
      return shared->second;
    }
    auto& worker = start(entrant, terms_.recording.journal ? Role::logged : Role::solo);
    if (terms_.watches_streams) worker.watch_stream();
    share = {&worker};
    return worker;
  }

  jail::JailedPlayer& start(contest::EntrantId entrant, Role role) {
    const auto& [name, program, profile, likeness] = terms_.contestants[entrant];
    auto& worker = workers_.emplace_back(launcher_, program, terms_.rules, terms_.limits, role);
    worker.time_coarsely();
    if (role == Role::shared && profile.value().sharing == Sharing::by_copies)
      worker.load_for_each_lane();
    return worker;
  }

  jail::Launcher& launcher_;
  const Terms& terms_;
  std::deque<jail::JailedPlayer> workers_;
  std::map<contest::EntrantId, sim::Retrace> retraces_;
  std::map<contest::EntrantId, WorkerShare> shares_;
  std::vector<sim::BySeat<WorkerShare>> seated_;
};

// Sorts the games into valid ones, those of a shared worker that failed, and those that timed out.
void classify_games(const Terms& terms, const HeatPlan& plan, const HeatWorkers& workers,
                    std::vector<sim::GameRecord> records, HeatOutcome& outcome) {
  std::map<contest::EntrantId, sim::Lane> next_lanes;
  std::vector<bool> is_suspect(records.size());
  for (std::size_t index = 0; index < records.size(); ++index) {
    for (int seat = 0; seat < records[index].seats(); ++seat) {
      const auto entrant = plan.slots[index].entrant_at(seat);
      const auto lane = next_lanes[entrant]++;
      const auto& fault = records[index].faults[seat];
      if (!fault || !plan.shared_lanes.contains(entrant)) continue;
      outcome.failed_sharing.insert(entrant);
      if (fault->lane == lane) is_suspect[index] = true;
    }
  }
  outcome.games.reserve(records.size());
  for (std::size_t index = 0; index < records.size(); ++index) {
    const auto& slot = plan.slots[index];
    const auto has_failed = [&](auto entrant) { return outcome.failed_sharing.contains(entrant); };
    if (std::ranges::any_of(slot.entrants, has_failed)) {
      (is_suspect[index] ? outcome.suspects : outcome.undecided).push_back(slot);
    } else if (records[index].has_timeout() && !plan.is_second_try && !terms.watches_streams) {
      outcome.timed_out.push_back(slot);
    } else {
      outcome.games.push_back({slot, std::move(records[index]), workers.cpu_times(index),
                               workers.is_without_chance(index)});
    }
  }
}

bool is_valid_so_far(const HeatPlan& plan, const contest::Slot& slot,
                     const sim::GameRecord& record) {
  for (int seat = 0; seat < record.seats(); ++seat) {
    if (record.faults[seat] && plan.shared_lanes.contains(slot.entrant_at(seat))) return false;
  }
  return !record.has_timeout();
}

// Plays the games once, and notes which shared workers failed or were caught.
HeatOutcome attempt(jail::Launcher& launcher, const Terms& terms, const HeatPlan& plan,
                    const sim::Progress& progress,
                    const std::function<void(PlayedGame)>& on_ending) {
  HeatWorkers workers(launcher, terms, plan);
  std::vector<sim::Fixture> fixtures;
  fixtures.reserve(plan.slots.size());
  for (const auto& slot : plan.slots) fixtures.push_back(workers.seat(slot));
  const auto pass_on = [&](std::size_t index, const sim::GameRecord& record) {
    if (on_ending && is_valid_so_far(plan, plan.slots[index], record)) {
      on_ending({plan.slots[index], record, workers.cpu_times(index)});
    }
  };
  auto records = sim::play_heat(terms.rules, fixtures, terms.recording, progress, pass_on);

  HeatOutcome outcome;
  for (const auto& [entrant, retrace] : workers.retraces()) {
    if (!retrace.difference()) continue;
    outcome.failed_sharing.insert(entrant);
    // A retrace that has failed proves nothing. One that played a different move does.
    if (!retrace.difference()->fault) outcome.caught_sharing = entrant;
  }
  classify_games(terms, plan, workers, std::move(records), outcome);
  return outcome;
}

}  // namespace

HeatOutcome play_jailed_heat(jail::Launcher& launcher, const Terms& terms, const HeatPlan& plan,
                             const sim::Progress& progress,
                             const std::function<void(PlayedGame)>& on_ending) {
  if (!plan.is_second_try) {
    return jail::retry_lost_workers(
        [&] { return attempt(launcher, terms, plan, progress, on_ending); });
  }
  HeatOutcome outcome;
  jail::as_second_try([&] { outcome = attempt(launcher, terms, plan, progress, {}); });
  return outcome;
}

FreshWorkers::FreshWorkers(jail::Launcher& launcher, const Terms& terms, const contest::Slot& slot,
                           Role role) {
  const auto start_worker = [&](contest::EntrantId entrant) -> sim::Player* {
    return &workers_.emplace_back(launcher, terms.contestants[entrant].program, terms.rules,
                                  terms.limits, role);
  };
  fixture_ = terms.fixture(slot, slot.by_seat(start_worker));
}

sim::GameRecord play_again_up_to_forfeit(jail::Launcher& launcher, const Terms& terms,
                                         const PlayedGame& game, sim::Recording recording) {
  const auto play = [&] {
    const FreshWorkers workers(launcher, terms, game.slot);
    return sim::play_up_to_forfeit(terms.rules, workers.fixture(), game.record, recording);
  };
  return jail::with_second_try(play, [&](const sim::GameRecord& again) {
    return again.has_timeout() && again.hash() != game.record.hash();
  });
}

}  // namespace arena::referee
