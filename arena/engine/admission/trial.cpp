#include "engine/admission/trial.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>

#include "engine/admission/determinism.hpp"
#include "engine/admission/test_opponent.hpp"
#include "engine/jail/second_try.hpp"

namespace arena::admission {
namespace {

using jail::JailedPlayer;
using jail::Role;

// Returns the number of lanes with which to test sharing a worker. With more lanes, shared state is
// less likely to go unnoticed. Returns 0 if the bot uses too much memory, or thinks for so long
// that the cost of messages does not matter.
int lanes_to_try(const referee::Profile& profile, Duration load_time,
                 const contest::Limits& limits) {
  for (const int lanes : {16, 4}) {
    // A bot that loads slowly gains most from sharing. It gets fewer lanes, because each lane's
    // retrace loads it again.
    if (lanes > 4 && load_time * lanes > std::chrono::seconds(1)) continue;
    // Each game is in memory twice: in the shared worker and in its retrace.
    if (profile.cpu_time * lanes <= std::chrono::seconds(1) &&
        profile.slowest_move * lanes <= limits.move_time &&
        profile.memory * lanes * 2 <= limits.memory) {
      return lanes;
    }
  }
  return 0;
}

struct SharedPlay {
  contest::Usage usage;   // for all lanes, without the memory for loading
  Duration longest_game;  // measured in a retrace, where messages cost almost nothing
};

// Plays `lanes` games at once in one worker, and retraces those from `first` to before `end`, each
// in a new worker. Returns nothing if the shared worker failed or played differently.
std::optional<SharedPlay> play_shared(jail::Launcher& launcher, const jail::BotProgram& bot,
                                      const TrialTerms& conditions, int lanes, int first, int end) {
  JailedPlayer shared(launcher, bot, conditions.rules, conditions.limits, Role::shared);
  std::deque<JailedPlayer> fresh;
  std::deque<sim::Retrace> retraces;
  sim::Player* watched = &shared;
  for (int game = first; game < end; ++game) {
    fresh.emplace_back(launcher, bot, conditions.rules, conditions.limits, Role::retrace);
    watched = &retraces.emplace_back(*watched, game, fresh.back());
  }
  TestOpponent opponent(conditions.rules, 0);
  std::vector<sim::Fixture> fixtures(lanes);
  for (int game = 0; game < lanes; ++game)
    fixtures[game] = conditions.fixture(game, *watched, opponent);
  const auto records = sim::play_heat(conditions.rules, fixtures);
  const auto differs = [](const sim::Retrace& lane) { return lane.difference().has_value(); };
  if (std::ranges::any_of(records, &sim::GameRecord::is_forfeit) ||
      std::ranges::any_of(retraces, differs)) {
    return std::nullopt;
  }
  auto usage = shared.usage();
  usage.memory -= std::min(usage.memory, shared.loaded_memory());
  return SharedPlay{usage,
                    std::ranges::max_element(fresh, {}, &JailedPlayer::cpu_time)->cpu_time()};
}

// Retraces every lane. If there is no room for that many workers, the games are played repeatedly.
std::optional<SharedPlay> try_sharing(Launchers& launchers, const jail::BotProgram& bot,
                                      const TrialTerms& conditions, int lanes) {
  const int at_once = launchers.max_workers() - 1;
  SharedPlay most{};
  for (int first = 0; first < lanes; first += at_once) {
    const auto played = play_shared(launchers.usual(), bot, conditions, lanes, first,
                                    std::min(first + at_once, lanes));
    if (!played) return std::nullopt;
    most.usage.include(played->usage);
    most.longest_game = std::max(most.longest_game, played->longest_game);
  }
  return most;
}

// Estimates the cost of one lane. Much of what a worker uses does not grow with the number of
// lanes, but swapping the bot's variables does. `solo_game` includes the time for messages.
void estimate_lane_cost(referee::Profile& profile, Duration solo_game, const SharedPlay& shared,
                        int lanes) {
  // The memory that a worker keeps for a short game. The measurement may miss it if the heap had
  // free space.
  constexpr std::uint64_t min_memory = 4 * kibibyte;
  profile.lane_memory = std::max(shared.usage.memory / lanes, min_memory);
  profile.slowest_move = std::min(profile.slowest_move, shared.usage.move_time / lanes);
  profile.cpu_time = std::max(shared.longest_game, (shared.usage.game_time - solo_game) / lanes);
}

std::optional<sim::Fault> in_test_game(std::optional<sim::Fault> fault, int game) {
  if (fault) fault->when += fmt::format(" of test game {}", game + 1);
  return fault;
}

}  // namespace

SoloGame play_solo(jail::Launcher& launcher, const jail::BotProgram& bot,
                   const TrialTerms& conditions, int game) {
  const auto attempt = [&] {
    JailedPlayer player(launcher, bot, conditions.rules, conditions.limits, Role::solo,
                        jail::fixed_environment);
    TestOpponent opponent(conditions.rules, game);
    const auto fixture = conditions.fixture(game, player, opponent);
    SoloGame solo{{game, sim::play_heat(conditions.rules, {&fixture, 1}, {.moves = true}).front()}};
    if (solo.fault()) return solo;
    return SoloGame{std::move(solo.game), player.usage(), player.cpu_time(), player.blocked_time()};
  };
  return jail::with_second_try(attempt,
                               [](const auto& solo) { return sim::is_timeout(solo.fault()); });
}

TrialReport check_bot(Launchers& launchers, const jail::BotProgram& bot,
                      const TrialTerms& conditions, TrialReport report,
                      const std::function<void(const TrialReport&)>& on_progress) {
  auto& [fault, warning, profile, usage, caution, failed_game, play_hash, game, solo_game,
         is_passed] = report;
  // The test of sharing cannot be resumed, so a series of short runs might never finish it. It is
  // skipped when a slow bot's check is resumed at that point. Such a bot gains little from sharing.
  const bool skips_sharing =
      game == conditions.game_count() && profile.cpu_time > std::chrono::milliseconds(10);
  DeterminismCheck determinism(launchers, bot, conditions);
  while (game < conditions.game_count()) {
    const auto solo = play_solo(launchers.usual(), bot, conditions, game);
    failed_game = solo.game;
    fault = in_test_game(solo.fault(), game);
    if (fault) return report;
    play_hash = Hasher("manner").hash(play_hash).hash(solo.game.record.hash()).finish();
    usage.include(solo.usage);
    solo_game = std::max(solo_game, solo.cpu_time);
    const auto found = warning ? DeterminismCheck::Finding{{}, solo.cpu_time}
                               : determinism.examine(solo.game, solo.cpu_time);
    // A bot that sleeps delays a heat, or this check, as much as one that thinks.
    profile.cpu_time = std::max(profile.cpu_time, found.cpu_time + solo.sleep);
    if (found.fault) {
      const bool allowed = found.fault->verdict == sim::Verdict::nondeterministic &&
                           conditions.limits.determinism == contest::Determinism::warn;
      (allowed ? warning : fault) = in_test_game(found.fault, game);
      if (fault) return report;
    }
    failed_game.reset();
    ++game;
    on_progress(report);
  }
  if (!warning) caution = determinism.suspects().caution();
  profile.slowest_move = usage.move_time;
  profile.memory = usage.memory;
  // A nondeterministic bot never shares a worker, because no retrace could confirm its shared
  // games.
  if (const int lanes = lanes_to_try(profile, usage.load_time, conditions.limits);
      lanes > 0 && !warning && !skips_sharing) {
    const auto attempt = [&] { return try_sharing(launchers, bot, conditions, lanes); };
    const auto shared =
        bot.library->imports().stateful_import ? std::nullopt : jail::retry_lost_workers(attempt);
    profile.sharing = shared ? referee::Sharing::harmless : referee::Sharing::unsafe;
    if (shared) estimate_lane_cost(profile, solo_game, *shared, lanes);
  }
  is_passed = true;
  return report;
}

}  // namespace arena::admission
