// Says beforehand how long a contest's games will take.
#pragma once

#include "engine/runner/play_loop.hpp"

namespace arena::runner {

struct Outlook {
  std::int64_t games = 0;   // that are left, in all rounds and stages
  std::int64_t copies = 0;  // among those; see RepeatedGames
  std::int64_t bots_that_repeat = 0;
  int jobs = 1;
  std::optional<Duration> time{};  // none if no game was tried
  // The shares of that time for timed bots, and for the games against house bots.
  double timed_share = 0;
  double house_share = 0;
};
using OutlookListener = std::function<void(const store::Setup& setup, const Outlook& outlook)>;

// `slots` are the missing games of the next round, and `games_after` more will follow them. The
// outlook has a time once the loop has played some games.
Outlook outlook_of(const PlayLoop& loop, const store::Setup& setup,
                   std::span<const contest::Slot> slots, std::int64_t games_after);

// Returns true if those games may take so long that it is worth saying how long.
bool may_take_long(const PlayLoop& loop, std::span<const contest::Slot> slots,
                   std::int64_t games_after);
// Plays a sample of the games, from which the loop learns its pace. That takes a thirtieth of the
// time for all, from 1 to 20 seconds, but at least two games for each job.
void play_sample(PlayLoop& loop, std::span<const contest::Slot> slots);

}  // namespace arena::runner
