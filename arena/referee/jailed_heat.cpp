#include "referee/jailed_heat.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <random>

#include "sim/retrace.hpp"

namespace arena::referee {
namespace {

using contest::Slot;

// The workers of one heat.
class Lineup {
 public:
  Lineup(sandbox::Launcher& launcher, const Terms& terms, std::span<const Slot> slots)
      : launcher_(launcher), terms_(terms) {
    std::map<std::uint32_t, sim::Lane> lanes;
    for (const auto& slot : slots) {
      for (const auto entrant : slot.pair) ++lanes[entrant];
    }
    for (const auto& [entrant, count] : lanes) {
      const auto& appetite = terms.contestants[entrant].appetite;
      if (count < 2 || !appetite || !appetite->can_share()) continue;
      // Not drawn from the seed: a bot must not be able to tell which game is watched.
      thread_local std::mt19937 dice(std::random_device{}());
      const auto watched = std::uniform_int_distribution<sim::Lane>(0, count - 1)(dice);
      auto& worker = start(entrant, terms.limits);
      shared_.try_emplace(entrant, worker, watched,
                          start(entrant, sandbox::retrace_limits(terms.limits)));
    }
  }

  sim::Fixture seat(const Slot& slot) {
    const auto game = terms_.identity(slot);
    sim::Fixture fixture{.chance = terms_.seed.chance_stream(game)};
    for (int seat = 0; seat < sim::seat_count; ++seat) {
      const auto entrant = slot.entrant_at(seat);
      fixture.streams[seat] = terms_.seed.seat_stream(game, seat);
      fixture.players[seat] =
          shares(entrant) ? &shared_.at(entrant) : &start(entrant, terms_.limits);
    }
    return fixture;
  }

  bool shares(std::uint32_t entrant) const { return shared_.contains(entrant); }

  // A retrace that failed shows nothing either way; one that played another move does.
  std::optional<std::uint32_t> caught() const {
    for (const auto& [entrant, audit] : shared_) {
      if (audit.difference() && !audit.difference()->fault) return entrant;
    }
    return std::nullopt;
  }

  bool audit_failed(std::uint32_t entrant) const {
    return shares(entrant) && shared_.at(entrant).difference();
  }

 private:
  sim::Player& start(std::uint32_t entrant, const contest::Limits& limits) {
    return workers_.emplace_back(launcher_, terms_.contestants[entrant].program, terms_.rules,
                                 limits);
  }

  sandbox::Launcher& launcher_;
  const Terms& terms_;
  std::deque<sandbox::JailedPlayer> workers_;
  std::map<std::uint32_t, sim::Retrace> shared_;
};

struct Attempt {
  HeatOutcome outcome;
  std::vector<std::uint32_t> suspects;  // whose shared worker's games do not count
};

Attempt attempt(sandbox::Launcher& launcher, const Terms& terms, std::span<const Slot> slots,
                const sim::Progress& progress) {
  Lineup lineup(launcher, terms, slots);
  std::vector<sim::Fixture> fixtures;
  for (const auto& slot : slots) fixtures.push_back(lineup.seat(slot));
  auto records = sim::play_heat(terms.rules, fixtures, terms.recording, progress);

  Attempt result{.outcome = {.games = {}, .caught_sharing = lineup.caught()}, .suspects = {}};
  if (result.outcome.caught_sharing) return result;
  for (std::size_t index = 0; index < slots.size(); ++index) {
    for (int seat = 0; seat < sim::seat_count; ++seat) {
      const auto entrant = slots[index].entrant_at(seat);
      const bool failed = lineup.shares(entrant) && records[index].faults[seat];
      if ((failed || lineup.audit_failed(entrant)) &&
          std::ranges::count(result.suspects, entrant) == 0) {
        result.suspects.push_back(entrant);
      }
    }
    result.outcome.games.push_back({slots[index], std::move(records[index])});
  }
  return result;
}

bool timed_out(const sim::GameRecord& record) {
  return std::ranges::any_of(record.faults, [](const auto& fault) {
    return fault && fault->verdict == sim::Verdict::timeout;
  });
}

}  // namespace

HeatOutcome play_jailed_heat(sandbox::Launcher& launcher, const Terms& terms,
                             std::span<const Slot> slots, const sim::Progress& progress) {
  Attempt first = attempt(launcher, terms, slots, progress);
  double settled = 0;
  const auto replay_solo = [&](PlayedGame& game) {
    const auto report = [&](double part) { progress(settled + part); };
    report(0);
    game = std::move(attempt(launcher, terms, {&game.slot, 1}, report).outcome.games.front());
  };
  for (auto& game : first.outcome.games) {
    if (std::ranges::find_first_of(game.slot.pair, first.suspects) != game.slot.pair.end()) {
      replay_solo(game);
    }
    if (timed_out(game.record)) replay_solo(game);
    ++settled;
  }
  return std::move(first.outcome);
}

}  // namespace arena::referee
