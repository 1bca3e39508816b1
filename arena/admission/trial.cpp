#include "admission/trial.hpp"

#include <algorithm>
#include <deque>

#include "admission/determinism.hpp"
#include "admission/sparring_partner.hpp"
#include "sandbox/fair_tries.hpp"
#include "sim/tape.hpp"

namespace arena::admission {
namespace {

using sandbox::JailedPlayer;
using sandbox::Role;

// The lanes for the trial of sharing: the more, the less shared state can pass by luck. 0 for a
// bot that thinks for so long that messages cost nothing beside it, or that is too large.
int lanes_to_try(const referee::Appetite& appetite, Duration load_time,
                 const contest::Limits& limits) {
  for (const int lanes : {16, 4}) {
    // A bot that is slow to load gains most by sharing, and each lane loads it again.
    if (lanes > 4 && load_time * lanes > std::chrono::seconds(1)) continue;
    // Each game is held twice: in the shared worker and in its retrace.
    if (appetite.cpu_time * lanes <= std::chrono::seconds(1) &&
        appetite.slowest_move * lanes <= limits.move_time &&
        appetite.memory * lanes * 2 <= limits.memory) {
      return lanes;
    }
  }
  return 0;
}

// Plays that many games at once in one worker, and retraces each in a fresh one.
bool plays_the_same_when_sharing(sandbox::Launcher& launcher, const sandbox::BotProgram& bot,
                                 const TrialTerms& terms, int lanes) {
  JailedPlayer shared(launcher, bot, terms.rules, terms.limits, Role::shared);
  std::deque<JailedPlayer> fresh;
  std::deque<sim::Retrace> retraces;
  sim::Player* watched = &shared;
  for (int game = 0; game < lanes; ++game) {
    fresh.emplace_back(launcher, bot, terms.rules, terms.limits, Role::retrace);
    watched = &retraces.emplace_back(*watched, game, fresh.back());
  }
  SparringPartner partner(terms.rules, 0);
  std::vector<sim::Fixture> fixtures(lanes);
  for (int game = 0; game < lanes; ++game) fixtures[game] = terms.fixture(game, *watched, partner);
  const auto records = sim::play_heat(terms.rules, fixtures);
  return std::ranges::none_of(records, &sim::GameRecord::is_forfeit) &&
         std::ranges::none_of(retraces,
                              [](const auto& lane) { return lane.difference().has_value(); });
}

struct SoloGame {
  std::optional<sim::Fault> fault;
  TapedGame tape{};
  contest::Usage usage{};
};

SoloGame play_solo(sandbox::Launcher& launcher, const sandbox::BotProgram& bot,
                   const TrialTerms& terms, int game) {
  JailedPlayer player(launcher, bot, terms.rules, terms.limits, Role::solo, sandbox::held_still);
  SparringPartner partner(terms.rules, game);
  sim::Recorder bot_moves(player);
  sim::Recorder partner_moves(partner);
  const auto fixture = terms.fixture(game, bot_moves, partner_moves);
  auto fault = sim::play_heat(terms.rules, {&fixture, 1}).front().faults[terms.bot_seat(game)];
  if (fault) return {fault};
  return {std::nullopt,
          {game, bot_moves.take_tape(), partner_moves.take_tape(), player.cpu_time()},
          player.usage()};
}

std::optional<sim::Fault> in_test_game(std::optional<sim::Fault> fault, int game) {
  if (fault) fault->when += " of test game " + std::to_string(game + 1);
  return fault;
}

}  // namespace

TrialReport put_on_trial(Launchers& launchers, const sandbox::BotProgram& bot,
                         const TrialTerms& terms) {
  TrialReport report;
  auto& [fault, warning, appetite, usage, caution] = report;
  DeterminismCheck determinism(launchers, bot, terms);
  for (int game = 0; game < terms.game_count(); ++game) {
    const auto solo =
        sandbox::fairly_tried([&] { return play_solo(launchers.usual(), bot, terms, game); },
                              [](const SoloGame& tried) { return sim::is_timeout(tried.fault); });
    fault = in_test_game(solo.fault, game);
    if (fault) return report;
    usage.include(solo.usage);
    const auto found = warning ? DeterminismCheck::Finding{{}, solo.tape.cpu_time}
                               : determinism.examine(solo.tape);
    appetite.cpu_time = std::max(appetite.cpu_time, found.cpu_time);
    if (!found.fault) continue;
    const bool allowed = found.fault->verdict == sim::Verdict::nondeterministic &&
                         terms.limits.determinism == contest::Determinism::warn;
    (allowed ? warning : fault) = in_test_game(found.fault, game);
    if (fault) return report;
  }
  if (!warning) caution = determinism.suspects().caution();
  appetite.slowest_move = usage.move_time;
  appetite.memory = usage.memory;
  // No retrace could vouch for the shared games of a bot that is not deterministic.
  if (const int lanes = lanes_to_try(appetite, usage.load_time, terms.limits);
      lanes > 0 && !warning) {
    const bool harmless = sandbox::despite_lost_workers(
        [&] { return plays_the_same_when_sharing(launchers.usual(), bot, terms, lanes); });
    appetite.sharing = harmless ? referee::Sharing::harmless : referee::Sharing::unsafe;
  }
  return report;
}

}  // namespace arena::admission
