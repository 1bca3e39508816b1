// A game in a heat, and its players' traffic. For the game loop alone.
#pragma once

#include <span>
#include <vector>

#include "engine/sim/heat.hpp"
#include "engine/sim/move_log.hpp"
#include "engine/sim/position.hpp"
#include "engine/sim/recent_moves.hpp"

namespace arena::sim {

struct LiveGame;

// The traffic with one player.
struct Channel {
  struct Place {
    LiveGame* game;  // null once it is settled
    int seat;
  };

  Player* player = nullptr;
  std::span<const Move> moves{};  // of its last reply
  bool due = false;
  bool failed = false;
  std::vector<Place> lanes{};

  void take(const Reply& reply);
};

// One seat of one game.
struct Side {
  Player* contact = nullptr;
  Channel* channel = nullptr;
  Answer answer;
  Lane lane = 0;
};

// A heat goes through all of these at each step, so what that needs comes first, and faults and the
// like are in the record.
struct LiveGame {
  LiveGame(const plugin::Rules& rules, const Fixture& fixture, Recording recording,
           GameRecord& its_record);

  bool is_asked(int seat) const { return (asked & ARENA_SEAT(seat)) != 0; }
  std::int64_t moves_asked(int seat) const { return routine_turns + other_moves_asked[seat]; }

  void blame(int seat, Fault fault);
  void check_move(int seat, Move move) {
    if (!position.is_legal(seat, move)) blame_illegal_move(seat, move);
  }
  // With the witness's faults, if they fall here.
  bool is_forfeited();
  // Writes the scores and results into the record.
  void score() const;
  // Completes the record.
  void settle();

  BySeat<Side> sides{};
  // Both seats were asked what they were asked before, and nobody has failed or is watching. Most
  // turns of a long game are such, and the loop has less to check for them.
  bool is_routine = false;
  bool ending = false;
  arena_seats asked = 0;
  std::int64_t routine_turns = 0;
  RoundCounter* rounds = nullptr;
  RecentMoves recent_moves;
  Position position;
  MoveLog log;

  arena_seats offenders = 0;
  BySeat<std::int64_t> other_moves_asked{};
  GameObserver* observer;
  GameRecord* record;
  arena_random chance;

 private:
  void blame_illegal_move(int seat, Move chosen);
};

}  // namespace arena::sim
