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
  std::span<const Move> moves{};  // these two are of its last reply
  std::span<const Orders> orders{};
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

  Move move() const { return answer.in(channel->moves); }
};

// A ring buffer of the latest moves that took effect, to show what led to a fault.
struct RecentMoves {
  static constexpr std::size_t max_per_seat = 4;

  std::uint64_t count = 0;
  std::array<MovePair, 2 * max_per_seat> ring{};

  void add(MovePair effects) { ring[count++ % ring.size()] = effects; }
};

// A heat visits all of its games in each step. To use few cache lines, the fields that a routine
// turn needs are next to each other, and rarely used data is in the record.
struct alignas(64) LiveGame {
  LiveGame(const plugin::Rules& rules, const Fixture& fixture, Recording recording,
           GameRecord& game_record);

  int seat_count() const { return position.rules().seats(); }
  bool is_asked(int seat) const { return has_seat(asked, seat); }
  std::int64_t moves_asked(int seat) const { return routine_turns + other_moves_asked[seat]; }

  // These two fetch what a routine turn needs into the cache. The second reads what the first has
  // fetched. If they were not inlined, GCC would remove the calls as having no effect.
  [[gnu::always_inline]] void prefetch_fields() const {
    const auto fetch = [](const void* start, std::size_t size) __attribute__((always_inline)) {
      for (std::size_t offset = 0; offset < size; offset += 64)
        __builtin_prefetch(static_cast<const char*>(start) + offset, 1);
    };
    fetch(this, 192);
    fetch(&log, 64);
    fetch(&position, 128);
  }
  [[gnu::always_inline]] void prefetch_state() const {
    __builtin_prefetch(position.state().data(), 1);
    __builtin_prefetch(rounds, 1);
  }

  // These two play a turn, and return the moves that took effect.
  Moves play_answers();
  Moves play_chance();
  void count_pair(MovePair effects) {
    if (!effects.any()) [[unlikely]]
      return;
    recent_moves.add(effects);
    if (rounds != nullptr) rounds->count(effects, position.lead());
  }
  // Tells a player what its seat may know of the turn in which these moves took effect.
  void show(int seat, const Moves& effects);
  // With ARENA_SECRETS, gives a player its seat's view if that has changed, and then returns true.
  bool update_view(int seat);

  void blame(int seat, Fault fault);
  void check_move(int seat, Move move) {
    if (!position.is_legal(seat, move)) blame_illegal_move(seat, move);
  }
  // Returns true if forfeits have left fewer than two seats. First it takes over the observer's
  // faults, if that has any for this turn.
  bool is_forfeited();
  // Writes the scores and results into the record.
  void score() const;
  void complete_record();

  // In a routine turn, both seats of a plain game got the same question as before, nobody has
  // failed, and there is no observer. Most turns of a long game are routine, and the loop has a
  // fast path for them.
  bool is_routine = false;
  bool ending = false;
  bool has_turn = false;  // the seats are to act, even if all of those have forfeited
  arena_seats asked = 0;
  std::int64_t routine_turns = 0;
  RoundCounter* rounds = nullptr;
  RecentMoves recent_moves;
  std::array<LiveSeat, plugin::max_seats> seats{};
  MoveLog log;
  Position position;

  arena_seats offenders = 0;
  arena_seats departed = 0;  // the offenders whose players are told nothing more
  std::array<std::int64_t, plugin::max_seats> other_moves_asked{};
  GameObserver* observer;
  GameRecord* record;
  Chance chance;

 private:
  // What is kept for each seat of a game that is not plain.
  struct Shown {
    std::string view;
    RecentMoves own_moves;  // as the first of each pair
  };

  bool has_two_seats_left() const;
  void check_answer(int seat);
  void log_answer(int seat);
  void count_effects(const Moves& effects);
  void remove_offenders(std::int64_t turn);
  void blame_illegal_move(int seat, Move chosen);
  void blame_lane(int seat, Fault fault);
  void note_last_moves(int seat) const;

  BySeat<Shown> shown_;
};

}  // namespace arena::sim
