#include "engine/admission/sharing_trial.hpp"

#include <algorithm>
#include <deque>

#include "engine/admission/test_opponent.hpp"
#include "engine/jail/second_try.hpp"
#include "engine/jail/worker_faults.hpp"
#include "engine/sim/retrace.hpp"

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
                                      const TrialTerms& conditions, int lanes, int first, int end,
                                      std::string& why_solo) {
  JailedPlayer shared(launcher, bot, conditions.rules, conditions.limits, Role::shared);
  std::deque<JailedPlayer> fresh;
  std::deque<sim::Retrace> retraces;
  sim::Player* watched = &shared;
  for (int game = first; game < end; ++game) {
    fresh.emplace_back(launcher, bot, conditions.rules, conditions.limits, Role::retrace);
    watched = &retraces.emplace_back(*watched, game, fresh.back());
  }
  SimpleOpponent opponent(conditions.rules, 0);
  std::vector<sim::Fixture> fixtures(lanes);
  for (int game = 0; game < lanes; ++game)
    fixtures[game] = conditions.fixture(game, *watched, opponent);
  const auto records = sim::play_heat(conditions.rules, fixtures);
  if (const auto& fault = records.front().faults[bot_seat_in(0, conditions.rules.seats())];
      fault && fault->detail.starts_with(jail::cannot_share_text)) {
    why_solo = fault->detail.substr(jail::cannot_share_text.size());
  }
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
std::optional<SharedPlay> play_all_lanes(Launchers& launchers, const jail::BotProgram& bot,
                                         const TrialTerms& conditions, int lanes,
                                         std::string& why_solo) {
  const int at_once = launchers.max_workers() - 1;
  SharedPlay most{};
  for (int first = 0; first < lanes; first += at_once) {
    const auto played = play_shared(launchers.usual(), bot, conditions, lanes, first,
                                    std::min(first + at_once, lanes), why_solo);
    if (!played) return std::nullopt;
    most.usage.include(played->usage);
    most.longest_game = std::max(most.longest_game, played->longest_game);
  }
  return most;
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
  const auto attempt = [&] {
    return play_all_lanes(launchers, bot, conditions, lanes, report.why_solo);
  };
  const auto shared =
      bot.library->imports().stateful_import ? std::nullopt : jail::retry_lost_workers(attempt);
  profile.sharing = shared ? referee::Sharing::harmless : referee::Sharing::unsafe;
  if (shared)
    estimate_lane_cost(profile, report.longest_solo_game, *shared, lanes, bot, conditions.limits);
}

}  // namespace arena::admission
