// Makes the page that one entrant gets of its own games. Other entrants are under pseudonyms, and
// a game with secrets shows only what the entrant's seat was shown.
#pragma once

#include <set>

#include "engine/runner/replay.hpp"

namespace arena::views {

// What verifying those games has found.
struct OwnGamesProof {
  bool has_passed = false;
  std::int64_t missing = 0;  // games of the contest
  // These hold the games' numbers in the contest.
  std::set<std::int64_t> failed{};
  std::set<std::int64_t> unconfirmed{};
};

struct OwnGamesPage {
  std::string html;
  std::int64_t replays = 0;
};

// Replays are left out to stay within the usual size of a page. Throws InputError.
OwnGamesPage own_games_page(const store::Results& results, const runner::Replayer& replayer,
                            contest::EntrantId entrant, const OwnGamesProof& proof);

}  // namespace arena::views
