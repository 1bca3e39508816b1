#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/quantity.hpp"
#include "engine/plugin/clock_readings.hpp"
#include "engine/plugin/language.hpp"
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
constexpr int max_lanes = 1'000'000;

enum class Result : std::int8_t { loss = ARENA_LOSS, draw = ARENA_DRAW, win = ARENA_WIN };

// Returns the seat's result in a game that ended without a forfeit.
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
  std::string when{};                  // such as "at move 7"; the game loop fills it in
  std::vector<std::string> notes{};    // more sentences: where it was, what led to it
  std::vector<std::uint64_t> trace{};  // offsets in the bot's library, until they become a note
  std::optional<Lane> lane{};          // where it probably happened, if the player knows

  // Returns the detail, the moment and the notes as one text.
  std::string account() const;
};

Fault illegal_move(const plugin::Rules& rules, std::span<const Move> legal, Move chosen,
                   plugin::Language language);

inline bool is_timeout(const std::optional<Fault>& fault) {
  return fault && fault->verdict == Verdict::timeout;
}

// What a player needs to know to choose a move.
struct Question {
  std::span<const Move> legal;
  bool legal_changed = true;  // since this lane's last question
  std::string_view view;
};

// Either a move, or the index at which the move will be in the player's next Reply. It is one word,
// so that it stays in a register.
class Answer {
 public:
  Answer() = default;
  static Answer at_once(Move move) { return Answer(static_cast<std::uint32_t>(move)); }
  static Answer late(std::uint32_t index) { return Answer(~std::int64_t{index}); }

  bool is_late() const { return word_ < 0; }
  Move in(const std::span<const Move>& reply) const {
    return is_late() ? reply[~word_] : static_cast<Move>(word_);
  }

 private:
  explicit Answer(std::int64_t word) : word_(word) {}

  std::int64_t word_ = 0;
};

// What a bot printed, as raw bytes.
struct Printed {
  std::uint64_t size = 0;
  std::string_view end{};  // the last bytes, as many as were kept
};

// A reply is valid until the player is sent its next message.
struct Reply {
  std::span<const Move> moves{};  // the late answers
  std::optional<Fault> fault{};   // ends all of the player's games
  Duration cpu_time{};            // since the last reply, as far as the player knows
  Printed printed{};              // since the last reply
  std::string_view readings{};    // of its clock, since the last reply; only with one lane
};

// Makes the moves of one or more lanes. In each step, the game loop asks the players for the moves
// of all their lanes. Then it calls `send` on each player that gave a late answer, and then
// `receive`. So a player in another process needs one message per step, and players think at the
// same time. This exchange also happens after games begin and end, and now and then in between.
class Player {
 public:
  virtual ~Player() = default;

  // Makes the bot's clock show what it showed in an earlier game. Call it before `begin`.
  virtual void give_readings(const plugin::GivenReadings& /*readings*/) {}
  virtual plugin::Language language() const { return plugin::Language::c; }

  virtual void begin(Lane lane, int seat, const arena_random& stream) = 0;
  // Reports the moves that took effect in a turn.
  virtual void show(Lane /*lane*/, Moves /*moves*/) {}
  // Called just before `ask`, unless the question is the same as that lane's last.
  virtual void set_question(Lane /*lane*/, const Question& /*question*/) {}
  // Asks for a move. If `news` has moves, they are the last turn's, and replace a call of `show`.
  virtual Answer ask(Lane lane, Moves news) = 0;
  virtual void end(Lane /*lane*/, Result /*result*/, const BySeat<Score>& /*scores*/) {}

  virtual void send() {}
  virtual Reply receive() { return {}; }

  // Returns the player that gets this lane's `show`, `set_question` and `ask`. A wrapper that would
  // only forward them can return the wrapped player, which saves a call.
  virtual Player& player_for(Lane /*lane*/) { return *this; }
};

// Creates the bot of a new player without playing a move, and returns its fault if it fails.
std::optional<Fault> fault_on_creation(Player& player);

}  // namespace arena::sim
