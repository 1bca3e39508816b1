#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/quantity.hpp"
#include "engine/plugin/clock_readings.hpp"
#include "engine/plugin/language.hpp"
#include "engine/plugin/rules.hpp"
#include "engine/plugin/verdict.hpp"

namespace arena::sim {

using plugin::BySeat;
using plugin::Choice;
using plugin::has_seat;
using plugin::MovePair;
using plugin::Moves;
using plugin::Orders;
using plugin::Verdict;

using Move = arena_move;
using Score = arena_score;
// One of a player's games in a heat. A player's lanes are numbered from 0, as they begin.
using Lane = std::uint32_t;
constexpr int max_lanes = 1'000'000;

enum class Result : std::int8_t { loss = ARENA_LOSS, draw = ARENA_DRAW, win = ARENA_WIN };

// The highest score wins, and several with that score draw. Offenders lose whatever their scores.
constexpr Result result_of(std::span<const Score> scores, int seat, arena_seats offenders = 0) {
  auto result = has_seat(offenders, seat) ? Result::loss : Result::win;
  for (int other = 0; other < std::ssize(scores); ++other) {
    if (other == seat || has_seat(offenders, other) || scores[other] < scores[seat]) continue;
    result = std::min(result, scores[other] == scores[seat] ? Result::draw : Result::loss);
  }
  return result;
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
  // If other seats played on: the number of turns before the first one that they played without it.
  std::optional<std::int64_t> exit_turn{};

  // Returns the detail, the moment and the notes as one text.
  std::string account() const;
};

Fault illegal_move(const plugin::Rules& rules, std::span<const Move> legal, Move chosen,
                   plugin::Language language);
// Returns why a list of orders is too long or has a number out of range, if that is so.
std::optional<std::string> objection_by_shape(const arena_shape& shape, const Choice& chosen);
// For these two, `view` is what the seat's bot is shown. This one returns why orders are illegal.
std::optional<std::string> objection_to(const plugin::Rules& rules, std::string_view view, int seat,
                                        const Choice& chosen);
Choice random_orders(const plugin::Rules& rules, std::string_view view, int seat,
                     arena_random& stream);
// `objection` is a sentence without its full stop.
Fault illegal_orders(const plugin::Rules& rules, const Choice& chosen,
                     const std::string& objection);

inline bool is_timeout(const std::optional<Fault>& fault) {
  return fault && fault->verdict == Verdict::timeout;
}

// What a player needs to know to choose a move.
struct Question {
  std::span<const Move> legal;  // empty in a game of orders
  bool legal_changed = true;    // since this lane's last question
  std::string_view view;        // empty with ARENA_SECRETS, where Player::set_view gives it
};

// Either a move, or the index at which the move will be in the player's next Reply. It is one word,
// so that it stays in a register. In a game of orders, every answer is late.
class Answer {
 public:
  Answer() = default;
  static Answer at_once(Move move) { return Answer(static_cast<std::uint32_t>(move)); }
  static Answer late(std::uint32_t index) { return Answer(~std::int64_t{index}); }

  bool is_late() const { return word_ < 0; }
  std::size_t index() const { return ~word_; }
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
  std::span<const Move> moves{};     // the late answers
  std::optional<Fault> fault{};      // ends all of the player's games
  Duration cpu_time{};               // since the last reply, as far as the player knows
  Printed printed{};                 // since the last reply
  std::string_view readings{};       // of its clock, since the last reply; only with one lane
  std::span<const Orders> orders{};  // of each answer, in a game of orders; see Choice

  Choice choice(Answer answer) const {
    const bool has_orders = answer.is_late() && !orders.empty();
    return {answer.in(moves), has_orders ? orders[answer.index()] : Orders()};
  }
};

// Collects the late answers of a player that has them ready at once.
class AnswerList {
 public:
  Answer add(Choice choice);
  // Returns the answers that were added since the last call.
  Reply take_reply();

 private:
  struct Answers {
    std::vector<Move> moves;
    std::vector<Orders> orders;
  };

  Answers added_;
  Answers taken_;  // one game still reads these while another is asked again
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
  // With ARENA_SECRETS: called after `begin`, and before `show` whenever the view has changed.
  virtual void set_view(Lane /*lane*/, std::string_view /*view*/) {}
  // Reports the moves that took effect in a turn. There may be none, if the view has changed.
  virtual void show(Lane /*lane*/, const Moves& /*moves*/) {}
  // Called just before `ask`, unless the question is the same as that lane's last.
  virtual void set_question(Lane /*lane*/, const Question& /*question*/) {}
  // Asks for a move. In a plain game, `news` has the last turn's moves, in place of a call of
  // `show`.
  virtual Answer ask(Lane lane, MovePair news) = 0;
  virtual void end(Lane /*lane*/, Result /*result*/, const BySeat<Score>& /*scores*/) {}

  virtual void send() {}
  virtual Reply receive() { return {}; }

  // Returns the player that is told about this lane's turns, and is asked. A wrapper that would
  // only forward them can return the wrapped player, which saves a call.
  virtual Player& player_for(Lane /*lane*/) { return *this; }
};

// Creates the bot of a new player without playing a move, and returns its fault if it fails.
std::optional<Fault> fault_on_creation(Player& player);

}  // namespace arena::sim
