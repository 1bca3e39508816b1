// The state of the games and players of a heat. Only the game loop uses it.
#pragma once

#include <span>
#include <vector>

#include "engine/sim/heat.hpp"
#include "engine/sim/move_log.hpp"
#include "engine/sim/position.hpp"

namespace arena::sim {

struct LiveGame;

// The game loop's connection to one player.
struct Channel {
  struct GameSeat {
    LiveGame* game;  // null once its record is complete
    int seat;
  };

  Player* player = nullptr;
  std::span<const Move> moves{};  // of its last reply
  bool needs_exchange = false;
  bool failed = false;
  std::vector<GameSeat> lanes{};

  void take(const Reply& reply);
};

// One seat of one game.
struct LiveSeat {
  Player* player = nullptr;
  Channel* channel = nullptr;
  Answer answer;
  Lane lane = 0;
};

// A ring buffer of the latest moves that took effect, to show what led to a fault.
struct RecentMoves {
  static constexpr std::size_t max_per_seat = 4;

  std::uint64_t count = 0;
  std::array<Moves, seat_count * max_per_seat> ring{};

  void add(Moves effects) { ring[count++ % ring.size()] = effects; }
};

// A heat visits all of its games in each step. To use few cache lines, the fields that a step needs
// come first, and rarely used data is in the record.
struct LiveGame {
  LiveGame(const plugin::Rules& rules, const Fixture& fixture, Recording recording,
           GameRecord& game_record);

  bool is_asked(int seat) const { return (asked & ARENA_SEAT(seat)) != 0; }
  std::int64_t moves_asked(int seat) const { return routine_turns + other_moves_asked[seat]; }

  void blame(int seat, Fault fault);
  void check_move(int seat, Move move) {
    if (!position.is_legal(seat, move)) blame_illegal_move(seat, move);
  }
  // First takes over the observer's faults, if it has any for this turn.
  bool is_forfeited();
  // Writes the scores and results into the record.
  void score() const;
  void complete_record();

  BySeat<LiveSeat> seats{};
  // In a routine turn, all seats got the same question as before, nobody has failed, and there is
  // no observer. Most turns of a long game are routine, and the loop has a fast path for them.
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
