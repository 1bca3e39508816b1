#include "engine/plugin/suite/suite.hpp"

#include <malloc.h>

#include <algorithm>
#include <map>
#include <optional>

#include "base/words.hpp"
#include "engine/plugin/suite/examined_game.hpp"

namespace arena::suite {
namespace {

using plugin::BySeat;
using plugin::seat_count;
using std::to_string;

constexpr std::uint32_t most_games = 1000;

// Work is counted and not timed, so that every machine finds the same. A large game gets less.
std::uint32_t positions_for(const arena_shape& shape) {
  const auto bytes = shape.state_size + shape.view_size + sizeof(arena_move) * shape.move_count +
                     sizeof(std::uint64_t) * shape.chance_count;
  return static_cast<std::uint32_t>(std::clamp<std::uint64_t>(64 * mebibyte / bytes, 200, 10'000));
}

// Chance alone seldom finds the longest game or the worst score. So in every other game, each seat
// and chance have a habit, in one combination after another.
enum class Habit { any, lowest, highest };

Habit habit_of(int actor, std::uint32_t game) {
  if (game % 2 == 1) return Habit::any;
  // Stepping by 13 of the 27 brings varied ones first, for a game that is played only a few times.
  std::uint32_t combination = game / 2 * 13 + 7;
  for (int digit = 0; digit < actor; ++digit) combination /= 3;
  return static_cast<Habit>(combination % 3);
}

std::size_t heap_in_use() {
  const auto heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

template <class Items>
std::string_view bytes_in(const Items& items) {
  return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof items[0]};
}

class Suite {
 public:
  Suite(ExaminedGame& game, Logbook& logbook)
      : game_(game), log_(logbook), dice_(logbook.dice), wanted_(positions_for(game.shape())) {
    if (log_.is_second_run != 0) enough_ = log_.fingerprint_count;
  }

  void run() {
    learn_names();
    play_game();
    // By now the game has built any tables that it keeps for good.
    const auto settled = heap_in_use();
    while (log_.games < most_games && log_.positions < enough_) {
      play_game();
      require(heap_in_use() < settled + mebibyte, Promise::leak, [&] {
        return "Over 1MiB was still allocated after " + counted(log_.games, "game") + ".";
      });
    }
  }

 private:
  void learn_names() {
    auto state = game_.start();
    std::map<std::string, arena_move> moves_by_name;
    for (arena_move move = 0; move < game_.shape().move_count; ++move) {
      const auto& name = names_.emplace_back(game_.move_name(state, move));
      const auto named = [&] { return "Move " + to_string(move) + " is named \"" + name + "\""; };
      require(name.find_first_of("-,") == std::string::npos, Promise::names,
              [&] { return named() + "."; });
      const auto earlier = moves_by_name.emplace(lower_case(name), move).first->second;
      require(earlier == move, Promise::names,
              [&] { return named() + ", like move " + to_string(earlier) + "."; });
      game_.examine_spellings(state, move);
    }
  }

  // One that is very long is left unfinished, so that there is time for others.
  void play_game() {
    ++log_.games;
    log_.turns = 0;
    auto state = game_.start();
    while (const auto turn = examine(state)) {
      const auto longest = game_.shape().max_turns;
      require(log_.turns < longest, Promise::length,
              [&] { return "It went on past max_turns, which is " + grouped(longest) + "."; });
      if (log_.turns == wanted_ / 2 || (log_.is_second_run != 0 && log_.positions >= enough_))
        return;
      log_.moves[log_.turns++ % log_.moves.size()].set(text_of(*turn));
      game_.play(state, *turn);
      require_same_names(state, *turn);
    }
    ++log_.endings;
  }

  // Gives the turn to play next, unless the game is over.
  std::optional<Turn> examine(Room& state) {
    const auto actors = game_.to_act(state);
    const auto scores = game_.scores(state);
    facts_ = state.bytes();
    facts_ += bytes_in(scores);
    const auto turn = choose_turn(state, actors);
    if (actors == ARENA_GAME_OVER) {
      for (int seat = 0; seat < seat_count; ++seat) {
        worst_ending_[seat] = std::min(worst_ending_[seat], scores[seat]);
      }
    }
    examine_forfeits(state);
    // A grid takes a call for each square.
    const auto squares = game_.shape().grid_rows * game_.shape().grid_columns;
    if (log_.positions % (1 + squares / 4) == 0 || actors == ARENA_GAME_OVER) {
      game_.examine_pictures(state);
    }
    compare_fingerprint();
    ++log_.positions;
    return actors == ARENA_GAME_OVER ? std::nullopt : std::optional(turn);
  }

  Turn choose_turn(Room& state, arena_seats actors) {
    Turn turn;
    if (actors == ARENA_CHANCE) turn.outcome = pick(seat_count, game_.outcomes(state));
    for (int seat = 0; seat < seat_count; ++seat) {
      if ((actors & ARENA_SEAT(seat)) == 0) continue;
      const auto legal = game_.legal_moves(state, seat);
      if (first_legal_[seat].empty()) first_legal_[seat] = legal;
      require((game_.table().flags & ARENA_FIXED_MOVES) == 0 || legal == first_legal_[seat],
              Promise::fixed_moves, [&] {
                return "legal_moves gave seat " + to_string(seat) + " others than at first.";
              });
      facts_ += game_.view(state, seat);
      turn.moves[seat] = pick(seat, legal);
    }
    return turn;
  }

  // Each possible outcome of chance is as likely, so that rare ones are tried too.
  std::int32_t pick(int actor, const std::vector<std::int32_t>& choices) {
    facts_ += bytes_in(choices);
    const auto habit = habit_of(actor, log_.games);
    if (habit != Habit::any) return habit == Habit::lowest ? choices.front() : choices.back();
    return choices[arena_random_next_below(&dice_, static_cast<std::int32_t>(choices.size()))];
  }

  void examine_forfeits(Room& state) {
    const auto both = game_.forfeit(state, ARENA_SEAT(0) | ARENA_SEAT(1));
    for (int seat = 0; seat < seat_count; ++seat) {
      const auto alone = game_.forfeit(state, ARENA_SEAT(seat));
      const auto gave = [&](arena_score score) {
        return "forfeit gave " + to_string(score) + " to seat " + to_string(seat) +
               " as an offender";
      };
      require(alone[seat] <= alone[1 - seat], Promise::forfeit, [&] {
        return gave(alone[seat]) + ", and " + to_string(alone[1 - seat]) + " to its opponent.";
      });
      auto& best = best_forfeit_[seat];
      best = std::max({best, alone[seat], both[seat]});
      require(best <= worst_ending_[seat], Promise::forfeit, [&] {
        return gave(best) + ", and a game ended with " + to_string(worst_ending_[seat]) +
               " for it.";
      });
    }
  }

  // A pointer to a constant, or the time of day, is the same throughout one process.
  void compare_fingerprint() {
    if (log_.positions >= log_.fingerprints.size()) return;
    auto& noted = log_.fingerprints[log_.positions];
    const auto found = std::hash<std::string>()(facts_);
    if (log_.is_second_run == 0) {
      noted = found;
      log_.fingerprint_count = log_.positions + 1;
    }
    require(noted == found, Promise::state, [] {
      return "In another process, with other addresses and clocks, the position was different.";
    });
  }

  void require_same_names(Room& state, const Turn& turn) {
    for (const auto move : turn.moves) {
      if (move == ARENA_NO_MOVE) continue;
      const auto name = game_.move_name(state, move);
      require(name == names_[move], Promise::names, [&] {
        return "Move " + to_string(move) + " was named \"" + names_[move] + "\", and now \"" +
               name + "\".";
      });
    }
  }

  std::string text_of(const Turn& turn) const {
    if (turn.outcome >= 0) return "chance " + to_string(turn.outcome);
    std::string text;
    for (const auto move : turn.moves) {
      if (move != ARENA_NO_MOVE) text += (text.empty() ? "" : "/") + names_[move];
    }
    return text;
  }

  ExaminedGame& game_;
  Logbook& log_;
  arena_random dice_;
  std::uint32_t wanted_;            // positions, in a whole run
  std::uint32_t enough_ = wanted_;  // in this one
  std::vector<std::string> names_;
  std::string facts_;  // of the position at hand, for its fingerprint
  BySeat<std::vector<arena_move>> first_legal_;
  Scores worst_ending_ = {INT64_MAX, INT64_MAX};
  Scores best_forfeit_ = {INT64_MIN, INT64_MIN};
};

}  // namespace

void run_suite(const arena_game& table, const arena_settings* settings, WatchedCalls& calls,
               Logbook& logbook) try {
  ExaminedGame game(table, settings, calls);
  Suite(game, logbook).run();
} catch (const Breach& breach) {
  logbook.promise = static_cast<std::uint32_t>(breach.promise);
  logbook.breach.set(breach.deed);
}

}  // namespace arena::suite
