#include "referee/jailed_heat.hpp"

#include <deque>
#include <map>
#include <random>

#include "sandbox/fair_tries.hpp"
#include "sim/retrace.hpp"

namespace arena::referee {
namespace {

using sandbox::Role;

// The workers of one heat.
class Lineup {
 public:
  Lineup(sandbox::Launcher& launcher, const Terms& terms, const HeatPlan& plan)
      : launcher_(launcher), terms_(terms) {
    for (const auto& [entrant, lanes] : plan.shared_lanes) {
      // Not drawn from the seed: a bot must not be able to tell which game is watched.
      thread_local std::mt19937 dice(std::random_device{}());
      const auto watched = std::uniform_int_distribution<sim::Lane>(0, lanes - 1)(dice);
      auto& worker = start(entrant, Role::shared);
      audits_.try_emplace(entrant, worker, watched, start(entrant, Role::retrace));
    }
  }

  sim::Fixture seat(const contest::Slot& slot) {
    return terms_.fixture(slot, {&player_for(slot.entrant_at(0)), &player_for(slot.entrant_at(1))});
  }

  const std::map<std::uint32_t, sim::Retrace>& audits() const { return audits_; }

 private:
  sim::Player& player_for(std::uint32_t entrant) {
    const auto shared = audits_.find(entrant);
    if (shared != audits_.end()) return shared->second;
    return start(entrant, terms_.recording.journal ? Role::logged : Role::solo);
  }

  sim::Player& start(std::uint32_t entrant, Role role) {
    return workers_.emplace_back(launcher_, terms_.contestants[entrant].program, terms_.rules,
                                 terms_.limits, role);
  }

  sandbox::Launcher& launcher_;
  const Terms& terms_;
  std::deque<sandbox::JailedPlayer> workers_;
  std::map<std::uint32_t, sim::Retrace> audits_;
};

// Plays the games once, and notes which shared workers failed or were caught.
HeatOutcome attempt(sandbox::Launcher& launcher, const Terms& terms, const HeatPlan& plan,
                    const sim::Progress& progress) {
  Lineup lineup(launcher, terms, plan);
  std::vector<sim::Fixture> fixtures;
  fixtures.reserve(plan.slots.size());
  for (const auto& slot : plan.slots) fixtures.push_back(lineup.seat(slot));
  auto records = sim::play_heat(terms.rules, fixtures, terms.recording, progress);

  HeatOutcome outcome;
  for (const auto& [entrant, audit] : lineup.audits()) {
    if (!audit.difference()) continue;
    outcome.failed_sharing.insert(entrant);
    // A retrace that failed shows nothing either way; one that played another move does.
    if (!audit.difference()->fault) outcome.caught_sharing = entrant;
  }
  for (std::size_t index = 0; index < records.size(); ++index) {
    for (int seat = 0; seat < sim::seat_count; ++seat) {
      const auto entrant = plan.slots[index].entrant_at(seat);
      if (records[index].faults[seat] && plan.shared_lanes.contains(entrant)) {
        outcome.failed_sharing.insert(entrant);
      }
    }
    outcome.games.push_back({plan.slots[index], std::move(records[index])});
  }
  return outcome;
}

}  // namespace

HeatOutcome play_jailed_heat(sandbox::Launcher& launcher, const Terms& terms, const HeatPlan& plan,
                             const sim::Progress& progress) {
  auto outcome =
      sandbox::despite_lost_workers([&] { return attempt(launcher, terms, plan, progress); });
  for (auto& game : std::exchange(outcome.games, {})) {
    const auto& failed = outcome.failed_sharing;
    if (failed.contains(game.slot.pair[0]) || failed.contains(game.slot.pair[1])) {
      outcome.undecided.push_back(game.slot);
      continue;
    }
    if (game.record.has_timeout()) {
      const auto report = [&](double part) {
        progress(static_cast<double>(outcome.games.size()) + part);
      };
      sandbox::try_again_alone(
          [&] { return attempt(launcher, terms, {{game.slot}}, report).games.front(); }, game);
    }
    outcome.games.push_back(std::move(game));
  }
  return outcome;
}

}  // namespace arena::referee
