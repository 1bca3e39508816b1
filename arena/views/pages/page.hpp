// Makes the results page. web/types.js describes its data, which never holds a seed, a source, a
// library or the detail of a fault.
#pragma once

#include "engine/runner/replay.hpp"
#include "views/pages/board.hpp"

namespace arena::views {

constexpr std::size_t default_page_bytes = 10'000'000;

struct PageContents {
  std::int64_t games = 0;
  std::int64_t replays = 0;
  std::int64_t matches_left_out = 0;  // they are only in the standings and the heat map
};

struct Page {
  std::string html;
  std::string policy;  // its Content-Security-Policy, which it also has in a meta tag
  PageContents contents;
};

// Every page starts with this.
constexpr std::string_view page_prefix = "<!doctype html>\n<!-- Written by `arena report`. -->\n";

// `summary` is of these results, and may be under pseudonyms. Without a replayer there are no
// replays and no statistics of moves; with one, every game is replayed. Replays, and then matches,
// are left out to stay within `max_bytes`. `viewers` is ARENA_EVERYONE, or ARENA_SPECTATORS for a
// page without the game's secrets. Throws InputError.
Page page_of(const store::Results& results, const store::Summary& summary,
             const runner::Replayer* replayer, arena_seats viewers,
             std::size_t max_bytes = default_page_bytes, const runner::Progress& progress = {},
             const Averages& averages = {});

}  // namespace arena::views
