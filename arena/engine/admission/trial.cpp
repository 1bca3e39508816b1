#include "engine/admission/trial.hpp"

#include <algorithm>
#include <deque>

#include "engine/admission/determinism.hpp"
#include "engine/admission/sparring_partner.hpp"
#include "engine/jail/fair_tries.hpp"
#include "engine/sim/tape.hpp"

namespace arena::admission {
namespace {

using jail::JailedPlayer;
using jail::Role;

// The lanes for the trial of sharing: the more, the less shared state can pass by luck. 0 for a
// bot that thinks for so long that messages cost nothing beside it, or that is too large.
int lanes_to_try(const referee::Profile& profile, Duration load_time,
                 const contest::Limits& limits) {
  for (const int lanes : {16, 4}) {
    // A bot that is slow to load gains most by sharing, and each lane loads it again.
    if (lanes > 4 && load_time * lanes > std::chrono::seconds(1)) continue;
    // Each game is held twice: in the shared worker and in its retrace.
    if (profile.cpu_time * lanes <= std::chrono::seconds(1) &&
        profile.slowest_move * lanes <= limits.move_time &&
        profile.memory * lanes * 2 <= limits.memory) {
      return lanes;
    }
  }
  return 0;
}

struct SharedPlay {
  contest::Usage usage;   // of all lanes, without the memory for loading
  Duration longest_game;  // in a retrace, where messages cost next to nothing
};

// Plays that many games at once in one worker, and retraces each in a fresh one. Gives nothing if
// that worker failed or played differently.
std::optional<SharedPlay> try_sharing(jail::Launcher& launcher, const jail::BotProgram& bot,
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

// Much of what a worker uses does not grow with its lanes, and swapping the bot's variables adds to
// what does. `solo_game` includes the time for messages.
void measure_a_lane(referee::Profile& profile, Duration solo_game, const SharedPlay& shared,
                    int lanes) {
  // What the worker keeps of a short game. The heap may have had room for it.
  constexpr std::uint64_t least_memory = 4 * kibibyte;
  profile.lane_memory = std::max(shared.usage.memory / lanes, least_memory);
  profile.slowest_move = std::min(profile.slowest_move, shared.usage.move_time / lanes);
  profile.cpu_time = std::max(shared.longest_game, (shared.usage.game_time - solo_game) / lanes);
}

struct SoloGame {
  std::optional<sim::Fault> fault;
  sim::GameRecord record;
  TapedGame tape{};
  contest::Usage usage{};
  Duration sleep{};
};

SoloGame play_solo(jail::Launcher& launcher, const jail::BotProgram& bot, const TrialTerms& terms,
                   int game) {
  JailedPlayer player(launcher, bot, terms.rules, terms.limits, Role::solo, jail::held_still);
  SparringPartner partner(terms.rules, game);
  sim::Recorder bot_moves(player);
  sim::Recorder partner_moves(partner);
  const auto fixture = terms.fixture(game, bot_moves, partner_moves);
  const auto record = sim::play_heat(terms.rules, {&fixture, 1}, {.moves = true}).front();
  if (const auto& fault = record.faults[terms.bot_seat(game)]) return {fault, record};
  return {std::nullopt,
          record,
          {game, bot_moves.take_tape(), partner_moves.take_tape(), player.cpu_time()},
          player.usage(),
          player.blocked_time()};
}

std::optional<sim::Fault> in_test_game(std::optional<sim::Fault> fault, int game) {
  if (fault) fault->when += " of test game " + std::to_string(game + 1);
  return fault;
}

}  // namespace

TrialReport put_on_trial(Launchers& launchers, const jail::BotProgram& bot, const TrialTerms& terms,
                         TrialReport report,
                         const std::function<void(const TrialReport&)>& on_progress) {
  auto& [fault, warning, profile, usage, caution, failed_game, manner, game, solo_game, is_passed] =
      report;
  // The trial of sharing cannot be resumed, so short runs might never get past it. A bot that is
  // slow enough for that gains little by sharing.
  const bool skips_sharing =
      game == terms.game_count() && profile.cpu_time > std::chrono::milliseconds(10);
  DeterminismCheck determinism(launchers, bot, terms);
  while (game < terms.game_count()) {
    const auto solo =
        jail::fairly_tried([&] { return play_solo(launchers.usual(), bot, terms, game); },
                           [](const SoloGame& tried) { return sim::is_timeout(tried.fault); });
    failed_game = {game, solo.record};
    fault = in_test_game(solo.fault, game);
    if (fault) return report;
    manner = Hasher("manner").hash(manner).hash(solo.record.hash()).finish();
    usage.include(solo.usage);
    solo_game = std::max(solo_game, solo.tape.cpu_time);
    const auto found = warning ? DeterminismCheck::Finding{{}, solo.tape.cpu_time}
                               : determinism.examine(solo.tape);
    // A bot that sleeps holds up a heat, or this check, as much as one that thinks.
    profile.cpu_time = std::max(profile.cpu_time, found.cpu_time + solo.sleep);
    if (found.fault) {
      const bool allowed = found.fault->verdict == sim::Verdict::nondeterministic &&
                           terms.limits.determinism == contest::Determinism::warn;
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
  // No retrace could vouch for the shared games of a bot that is not deterministic.
  if (const int lanes = lanes_to_try(profile, usage.load_time, terms.limits);
      lanes > 0 && !warning && !skips_sharing) {
    const auto attempt = [&] { return try_sharing(launchers.usual(), bot, terms, lanes); };
    const auto shared =
        bot.library->imports().with_state ? std::nullopt : jail::despite_lost_workers(attempt);
    profile.sharing = shared ? referee::Sharing::harmless : referee::Sharing::unsafe;
    if (shared) measure_a_lane(profile, solo_game, *shared, lanes);
  }
  is_passed = true;
  return report;
}

}  // namespace arena::admission
