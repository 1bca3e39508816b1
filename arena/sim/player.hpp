#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/quantity.hpp"
#include "plugin/rules.hpp"
#include "plugin/verdict.hpp"

namespace arena::sim {

using plugin::BySeat;
using plugin::seat_count;
using plugin::Verdict;

using Move = arena_move;
using Score = arena_score;
// One of a player's games in a heat. A player's lanes are numbered from 0, as they begin.
using Lane = std::uint32_t;

enum class Result : std::int8_t { loss = ARENA_LOSS, draw = ARENA_DRAW, win = ARENA_WIN };

struct Fault {
  Verdict verdict = Verdict::crash;
  std::string detail;                  // sentences for the bot's author
  std::string when{};                  // "at move 7"; the simulator fills it in
  std::vector<std::string> notes{};    // more sentences: where it was, what led to it
  std::vector<std::uint64_t> trace{};  // offsets in the bot's library, until they become a note

  // All of it, for a person to read.
  std::string account() const;
};

inline bool is_timeout(const std::optional<Fault>& fault) {
  return fault && fault->verdict == Verdict::timeout;
}

struct Question {
  std::span<const Move> legal;
  bool legal_changed = true;  // since this lane's last question
  std::string_view view;
};

// A bot's output, as it came.
struct Printed {
  std::uint64_t size = 0;
  std::string_view end{};  // as much as was kept
};

// Valid until the next call on the player.
struct Reply {
  std::span<const Move> moves{};  // one for each question, in order
  std::optional<Fault> fault{};   // ends all of the player's games
  Duration cpu_time{};            // since the last reply, as far as the player knows
  Printed printed{};              // likewise
};

// Whoever makes the moves of one or more lanes. The simulator tells a player what has happened in
// all its lanes and what it needs, then calls `send` on every player, then `receive`. So a player
// in another process needs one message a step, and players think at the same time.
class Player {
 public:
  virtual ~Player() = default;

  virtual void begin(Lane lane, int seat, const arena_random& stream) = 0;
  // The moves that took effect in a turn, with ARENA_NO_MOVE for a seat that made none.
  virtual void show(Lane lane, const BySeat<Move>& moves) = 0;
  virtual void ask(Lane lane, const Question& question) = 0;
  virtual void end(Lane lane, Result result, const BySeat<Score>& scores) = 0;

  virtual void send() = 0;
  virtual Reply receive() = 0;
};

}  // namespace arena::sim
