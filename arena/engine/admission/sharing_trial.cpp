#include "engine/admission/sharing_trial.hpp"

#include <algorithm>

#include "engine/admission/test_opponent.hpp"
#include "engine/jail/second_try.hpp"
#include "engine/jail/worker_faults.hpp"
#include "engine/sim/replay.hpp"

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
    // It keeps to half of the limit on memory, because a small machine may not have all of that.
    if (profile.cpu_time * lanes <= std::chrono::seconds(1) &&
        profile.slowest_move * lanes <= limits.move_time &&
        profile.memory * lanes * 2 <= limits.memory) {
      return lanes;
    }
  }
  return 0;
}

// Returns how many bytes can be swapped at each move in the time that loading a copy takes.
std::uint64_t size_worth_swapping(const plugin::Rules& rules, Duration load_time) {
  constexpr double bytes_per_second = 2e9;
  const double moves = static_cast<double>(
      rules.has(ARENA_ROUNDS) ? rules.shape().max_turns
                              : std::min<std::int64_t>(rules.shape().max_turns, 200) / 2);
  // The time that a solo worker reports also covers its start.
  const double seconds = std::max(std::chrono::duration<double>(load_time).count() - 2e-3, 2e-4);
  return static_cast<std::uint64_t>(
      std::clamp(seconds * bytes_per_second / moves, 1024.0,
                 static_cast<double>(jail::Setup().max_swapped_size)));
}

struct Attempt {
  int lanes = 0;
  std::optional<std::uint64_t> max_swapped_size;  // without it, each lane loads a copy
};

struct SharedPlay {
  contest::Usage usage;   // for all lanes, without the memory for loading
  Duration longest_game;  // measured in a retrace, where messages cost almost nothing
};

// Plays some games at once in one worker, and then retraces each in a new worker. Returns nothing
// if the shared worker failed or played differently.
std::optional<SharedPlay> play_shared(jail::Launcher& launcher, const jail::BotProgram& bot,
                                      const TrialTerms& conditions, const Attempt& attempt,
                                      std::string& why_solo) {
  const auto& [lanes, max_swapped_size] = attempt;
  const auto& rules = conditions.rules;
  SharedPlay played{};
  std::vector<sim::GameRecord> records;
  {
    JailedPlayer shared(launcher, bot, rules, conditions.limits, Role::shared);
    max_swapped_size ? shared.limit_swapping(*max_swapped_size) : shared.load_for_each_lane();
    SimpleOpponent opponent(rules, 0);
    std::vector<sim::Fixture> fixtures(lanes);
    for (int game = 0; game < lanes; ++game)
      fixtures[game] = conditions.fixture(game, shared, opponent);
    records = sim::play_heat(rules, fixtures, {.moves = true});
    if (const auto& fault = records.front().faults[bot_seat_in(0, rules.seats())];
        fault && fault->detail.starts_with(jail::cannot_share_text)) {
      why_solo = fault->detail.substr(jail::cannot_share_text.size());
    }
    if (std::ranges::any_of(records, &sim::GameRecord::is_forfeit)) return std::nullopt;
    played.usage = shared.usage();
    played.usage.memory -= std::min(played.usage.memory, shared.loaded_memory());
  }
  for (int game = 0; game < lanes; ++game) {
    JailedPlayer fresh(launcher, bot, rules, conditions.limits, Role::retrace);
    const int seat = bot_seat_in(game, rules.seats());
    auto fixture = conditions.fixture(game, sim::BySeat<sim::Player*>(rules.seats()));
    fixture.players[seat] = &fresh;
    if (sim::replay(rules, fixture, records[game], {.recording = {}}).differences[seat])
      return std::nullopt;
    played.longest_game = std::max(played.longest_game, fresh.cpu_time());
  }
  return played;
}

// Estimates the cost of one lane. Much of what a worker uses does not grow with the number of
// lanes, but swapping the bot's variables does. `solo_game` includes the time for messages.
void estimate_lane_cost(referee::Profile& profile, Duration solo_game, const SharedPlay& shared,
                        int lanes, const jail::BotProgram& bot, const contest::Limits& limits) {
  // The memory that a worker keeps for a short game. The measurement may miss it if the heap had
  // free space.
  constexpr std::uint64_t min_memory = 4 * kibibyte;
  profile.lane_memory = std::max(shared.usage.memory / lanes, min_memory);
  profile.slowest_move =
      std::min(profile.slowest_move, shared.usage.slowest_of_all_moves() / lanes);
  if (bot.python) {
    // Each lane runs the bot's modules in its first move, which alone it does while loading.
    const auto times_as_long =
        std::max<std::int64_t>(limits.first_move_time() / limits.move_time, 1);
    profile.slowest_move =
        std::max(shared.usage.move_time, shared.usage.first_move_time / times_as_long) / lanes;
  }
  profile.cpu_time = std::max(shared.longest_game, (shared.usage.game_time - solo_game) / lanes);
}

}  // namespace

void try_sharing(Launchers& launchers, const jail::BotProgram& bot, const TrialTerms& conditions,
                 TrialReport& report) {
  auto& profile = report.profile;
  const int lanes = lanes_to_try(profile, report.usage.load_time, conditions.limits);
  if (lanes == 0) return;
  Attempt attempt{lanes, size_worth_swapping(conditions.rules, report.usage.load_time)};
  const auto play = [&] {
    return play_shared(launchers.usual(), bot, conditions, attempt, report.why_solo);
  };
  auto shared =
      bot.library->imports().stateful_import ? std::nullopt : jail::retry_lost_workers(play);
  profile.sharing = referee::Sharing::harmless;
  if (!shared && report.why_solo == jail::too_much_to_swap) {
    attempt.max_swapped_size.reset();
    shared = jail::retry_lost_workers(play);
    profile.sharing = referee::Sharing::by_copies;
  }
  if (!shared) profile.sharing = referee::Sharing::unsafe;
  if (shared)
    estimate_lane_cost(profile, report.longest_solo_game, *shared, lanes, bot, conditions.limits);
}

}  // namespace arena::admission
