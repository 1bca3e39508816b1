#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/quantity.hpp"
#include "engine/plugin/moves.hpp"
#include "engine/plugin/verdict.hpp"

namespace arena::sim {

using plugin::all_seats;
using plugin::BySeat;
using plugin::for_each_seat;
using plugin::Moves;
using plugin::opponent_of;
using plugin::seat_count;
using plugin::Verdict;

using Move = arena_move;
using Score = arena_score;
// One of a player's games in a heat. A player's lanes are numbered from 0, as they begin.
using Lane = std::uint32_t;
constexpr int most_lanes = 1'000'000;

enum class Result : std::int8_t { loss = ARENA_LOSS, draw = ARENA_DRAW, win = ARENA_WIN };

// The result of a game that ended by its rules.
constexpr Result result_of(const BySeat<Score>& scores, int seat) {
  const Score other = scores[opponent_of(seat)];
  if (scores[seat] == other) return Result::draw;
  return scores[seat] > other ? Result::win : Result::loss;
}

// In the order of Result. These names are public.
constexpr std::array<std::string_view, 3> result_names = {"loss", "draw", "win"};
constexpr std::string_view name_of(Result result) {
  return result_names.at(static_cast<int>(result) + 1);
}

// Why a bot forfeits a game, or fails its check.
struct Fault {
  Verdict verdict = Verdict::crash;
  std::string detail;                  // sentences for the bot's author
  std::string when{};                  // "at move 7"; the simulator fills it in
  std::vector<std::string> notes{};    // more sentences: where it was, what led to it
  std::vector<std::uint64_t> trace{};  // offsets in the bot's library, until they become a note
  std::optional<Lane> lane{};          // in which it seems to have arisen, if the player says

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

// A move, or a promise of one. It is one word, as Moves is.
class Answer {
 public:
  Answer() = default;
  static Answer at_once(Move move) { return Answer(static_cast<std::uint32_t>(move)); }
  // The move will be at that place in the player's next reply.
  static Answer late(std::uint32_t place) { return Answer(~std::int64_t{place}); }

  bool is_late() const { return word_ < 0; }
  Move in(const std::span<const Move>& reply) const {
    return is_late() ? reply[~word_] : static_cast<Move>(word_);
  }

 private:
  explicit Answer(std::int64_t word) : word_(word) {}

  std::int64_t word_ = 0;
};

// A bot's output, as it came.
struct Printed {
  std::uint64_t size = 0;
  std::string_view end{};  // as much as was kept
};

// Valid until the player is sent its next message.
struct Reply {
  std::span<const Move> moves{};  // the late answers
  std::optional<Fault> fault{};   // ends all of the player's games
  Duration cpu_time{};            // since the last reply, as far as the player knows
  Printed printed{};              // likewise
};

// Whoever makes the moves of one or more lanes. The simulator tells a player what has happened in
// all its lanes and what it needs. If an answer is late, it calls `send` on every such player, then
// `receive`. So a player in another process needs one message a step, and players think at the same
// time. There is also such an exchange after games begin and end, and now and then between.
class Player {
 public:
  virtual ~Player() = default;

  virtual void begin(Lane lane, int seat, const arena_random& stream) = 0;
  // The moves that took effect in a turn.
  virtual void show(Lane lane, Moves moves) = 0;
  // Comes just before `ask`, unless the question is the same as that lane's last.
  virtual void pose(Lane lane, const Question& question) = 0;
  // As `show`, unless `news` has no move, and then for a move.
  virtual Answer ask(Lane lane, Moves news) = 0;
  virtual void end(Lane lane, Result result, const BySeat<Score>& scores) = 0;

  virtual void send() {}
  virtual Reply receive() { return {}; }

  // Who takes that lane's `show`, `pose` and `ask`. A player that would only pass them on saves the
  // detour.
  virtual Player& contact_for(Lane /*lane*/) { return *this; }
};

// Has a new player's bot created, and plays no move.
std::optional<Fault> fault_on_creation(Player& player);

}  // namespace arena::sim
