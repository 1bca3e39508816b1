// The data that `arena play` shows on the screen.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "engine/sim/heat.hpp"
#include "engine/sim/position.hpp"

namespace arena::play {

// A side is a participant, who has another seat in each game. Side 0 is the person, or player 1 if
// people play each other.
constexpr int person_side = 0;

// One side's totals over all games so far. Its results are those of rounds if the game has rounds,
// and otherwise those of games.
struct SideTotals {
  std::string name;
  bool is_person = false;
  sim::Score earlier_score = 0;  // without the current game
  std::vector<std::int64_t> move_counts{};
  std::int64_t results = 0;
  sim::RoundStatistics::Kind won{};
  sim::Result latest = sim::Result::draw;
  std::int64_t streak = 0;  // of results that equal the latest

  void add_result(sim::Result result);
};

// A turn in which moves took effect.
struct ShownTurn {
  std::int64_t number = 0;  // in its game, from 1
  sim::Moves moves{};
  sim::Moves choices{};              // differ from `moves` where chance changed or made a move
  sim::BySeat<sim::Score> scores{};  // after the turn
  std::string printed{};             // by the bot, with --log
  bool is_by_chance = false;
  sim::BySeat<sim::Score> gains{};
};

struct Screen {
  static constexpr std::size_t max_recent_turns = 24;

  sim::Position position;
  std::vector<SideTotals> sides;
  std::int64_t games = 1;

  std::int64_t game = 0;
  sim::BySeat<int> sides_by_seat{};
  std::deque<ShownTurn> recent{};  // oldest first
  std::size_t unseen = 0;          // how many of those came after a person's last move
  std::string notice{};
  // The latest position since the person's last move that revealed a secret, as they may know it.
  std::string revealed{};

  const plugin::Rules& rules() const { return position.rules(); }
  int seat_of(int side) const;
  int side_in(int seat) const { return sides_by_seat[seat]; }
  bool has_several_people() const;
  arena_seats people_to_act() const;
  // Returns zeros if the scores are secret until the end.
  sim::BySeat<sim::Score> visible_scores() const;
  // Returns true if `viewers` are shown the moves of that seat.
  bool shows_moves(arena_seats viewers, int seat) const;

  void begin_game(std::int64_t number, sim::BySeat<int> sides_in_seats);
  // Adds the turn that led to `position`.
  void add_turn(const sim::Moves& effects, const sim::Moves& choices, bool by_chance,
                std::string printed);
};

}  // namespace arena::play
