#include "engine/plugin/suite/suite.hpp"

#include <malloc.h>

#include <algorithm>
#include <bit>
#include <map>
#include <optional>
#include <utility>

#include "base/words.hpp"
#include "engine/plugin/suite/leak_search.hpp"

namespace arena::suite {
namespace {

using plugin::BySeat;
using plugin::has_seat;
using std::to_string;

constexpr std::uint32_t max_games = 1000;

// Returns how many positions to test. A count gives the same result on every machine, and a time
// limit would not. A large game gets fewer.
std::uint32_t positions_for(const arena_shape& shape) {
  const auto bytes = shape.state_size + shape.view_size + sizeof(arena_move) * shape.move_count +
                     sizeof(std::uint64_t) * shape.chance_count +
                     (shape.seats - 2) * shape.view_size + 64 * std::uint64_t(shape.max_orders);
  return static_cast<std::uint32_t>(std::clamp<std::uint64_t>(64 * mebibyte / bytes, 200, 10'000));
}

// Random moves seldom find the longest game or the worst score. So in every second game, each seat
// and chance follow a strategy, in a different combination each time.
enum class Strategy { any, lowest, highest };

Strategy strategy_of(int actor, std::uint32_t game) {
  if (game % 2 == 1) return Strategy::any;
  // There are 27 combinations. Steps of 13 make the first few differ much from each other.
  std::uint32_t combination = game / 2 * 13 + 7;
  for (int digit = 0; digit < actor % 3; ++digit) combination /= 3;
  return static_cast<Strategy>(combination % 3);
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
  Suite(ExaminedGame& game, SuiteState& suite_state)
      : game_(game),
        log_(suite_state),
        random_(suite_state.dice),
        wanted_positions_(positions_for(game.shape())),
        leaks_(game, suite_state.dice, names_),
        first_legal_(game.seats()),
        worst_ending_(game.seats(), INT64_MAX),
        best_forfeit_(game.seats(), INT64_MIN) {
    if (log_.is_second_run != 0) max_positions_ = log_.fingerprint_count;
  }

  void run() {
    learn_names();
    play_game();
    // By now the game has built any tables that it never frees.
    const auto heap_before = heap_in_use();
    while (log_.games < max_games && log_.positions < max_positions_) {
      play_game();
      require(heap_in_use() < heap_before + mebibyte, Promise::leak, [&] {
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

  // A very long game is left unfinished, so that there is time for others.
  void play_game() {
    ++log_.games;
    log_.turns = 0;
    removed_ = 0;
    deal_ = 0;
    auto state = game_.start();
    while (const auto turn = examine(state)) {
      const auto max_turns = game_.shape().max_turns;
      require(log_.turns < max_turns, Promise::length,
              [&] { return "It went on past max_turns, which is " + grouped(max_turns) + "."; });
      if (log_.turns == wanted_positions_ / 2 ||
          (log_.is_second_run != 0 && log_.positions >= max_positions_))
        return;
      log_.moves[log_.turns++ % log_.moves.size()].set(
          text_of(*turn, names_, game_.has(ARENA_ORDERS)));
      if (log_.is_second_run == 0) leaks_.search(state, *turn, log_.positions);
      game_.play(state, *turn);
      require_same_names(state, *turn);
      if (turn->outcome < 0) perhaps_remove_seat(state);
    }
    ++log_.endings;
  }

  // In every third game, seats forfeit now and then.
  void perhaps_remove_seat(Buffer& state) {
    if (game_.table().remove_seat == nullptr || log_.games % 3 != 2 ||
        game_.seats() - std::popcount(removed_) <= 2 || game_.to_act(state) == ARENA_GAME_OVER) {
      return;
    }
    const int seat = arena_random_next_below(&random_, 3 * game_.seats());
    if (seat >= game_.seats() || has_seat(removed_, seat)) return;
    auto& latest = log_.moves[(log_.turns - 1) % log_.moves.size()];
    latest.set(latest.text() + " (then seat " + to_string(seat) + " is removed)");
    removed_ |= ARENA_SEAT(seat);
    game_.remove_seat(state, seat);
  }

  // Checks a position. Returns the turn to play next, or nothing if the game is over.
  std::optional<Turn> examine(Buffer& state) {
    const auto actors = game_.to_act(state);
    require((actors & removed_) == 0, Promise::removal, [&] {
      return "Seat " + to_string(std::countr_zero(actors & removed_)) + " is to act.";
    });
    const auto scores = game_.scores(state);
    facts_ = state.bytes();
    facts_ += bytes_in(scores);
    const auto turn = choose_turn(state, actors);
    if (actors == ARENA_GAME_OVER) {
      for (int seat = 0; seat < game_.seats(); ++seat) {
        if (has_seat(removed_, seat)) continue;
        worst_ending_[seat] = std::min(worst_ending_[seat], scores[seat]);
      }
    }
    examine_forfeits(state);
    // A grid takes a call for each square, and a picture takes about as long as a large grid.
    const auto squares = game_.shape().grid_rows * game_.shape().grid_columns +
                         (game_.table().draw != nullptr ? 24 : 0);
    if (log_.positions % (1 + squares / 4) == 0 || actors == ARENA_GAME_OVER) {
      game_.examine_pictures(state);
    }
    compare_fingerprint();
    ++log_.positions;
    return actors == ARENA_GAME_OVER ? std::nullopt : std::optional(turn);
  }

  Turn choose_turn(Buffer& state, arena_seats actors) {
    Turn turn;
    if (actors == ARENA_CHANCE) {
      const auto deal = game_.deal_number(state);
      require(deal >= std::exchange(deal_, deal), Promise::deals,
              [&] { return "It fell to " + to_string(deal) + "."; });
      turn.outcome = pick(2, game_.outcomes(state));
    }
    for (int seat = 0; seat < game_.seats(); ++seat) {
      if (has_seat(actors, seat) || game_.has(ARENA_SECRETS)) facts_ += game_.view(state, seat);
      if (!has_seat(actors, seat)) continue;
      if (game_.has(ARENA_ORDERS)) {
        turn.moves[seat] = 0;
        turn.orders[seat] = choose_orders(state, seat);
        continue;
      }
      const auto legal = game_.legal_moves(state, seat);
      if (first_legal_[seat].empty()) first_legal_[seat] = legal;
      require((game_.table().flags & ARENA_FIXED_MOVES) == 0 || legal == first_legal_[seat],
              Promise::fixed_moves, [&] {
                return "legal_moves gave seat " + to_string(seat) + " others than at first.";
              });
      turn.moves[seat] = pick(seat, legal);
    }
    return turn;
  }

  // A bot may send any list, so check_orders also gets damaged ones. Those that it accepts are
  // played.
  plugin::Orders choose_orders(Buffer& state, int seat) {
    const auto below = [&](std::int32_t bound) { return arena_random_next_below(&random_, bound); };
    const auto& shape = game_.shape();
    const auto legal = game_.random_orders(state, seat, random_);
    auto damaged = legal;
    if (below(2) == 0) damaged.resize(below(shape.max_orders + 1), below(shape.move_count));
    if (!damaged.empty() && below(2) == 0)
      damaged[below(static_cast<std::int32_t>(damaged.size()))] = below(shape.move_count);
    const bool is_accepted = game_.objection_to(state, seat, damaged).empty();
    return is_accepted && below(2) == 0 ? damaged : legal;
  }

  // The weights of chance are ignored, so that rare outcomes are tried too.
  std::int32_t pick(int actor, const std::vector<std::int32_t>& choices) {
    facts_ += bytes_in(choices);
    const auto strategy = strategy_of(actor, log_.games);
    if (strategy != Strategy::any)
      return strategy == Strategy::lowest ? choices.front() : choices.back();
    return choices[arena_random_next_below(&random_, static_cast<std::int32_t>(choices.size()))];
  }

  void examine_forfeits(Buffer& state) {
    const auto together = game_.forfeit(state, plugin::first_seats(game_.seats()));
    for (int seat = 0; seat < game_.seats(); ++seat) {
      const auto alone = game_.forfeit(state, ARENA_SEAT(seat));
      const auto gave = [&](arena_score score) {
        return "forfeit gave " + to_string(score) + " to seat " + to_string(seat) +
               " as an offender";
      };
      for (const auto opponents : alone) {
        require(alone[seat] <= opponents, Promise::forfeit, [&] {
          return gave(alone[seat]) + ", and " + to_string(opponents) + " to its opponent.";
        });
      }
      auto& best = best_forfeit_[seat];
      best = std::max({best, alone[seat], together[seat]});
      require(best <= worst_ending_[seat], Promise::forfeit, [&] {
        return gave(best) + ", and a game ended with " + to_string(worst_ending_[seat]) +
               " for it.";
      });
    }
  }

  // Compares the position with the first run's. Only a second process can reveal that a state holds
  // a pointer to a constant, or the time of day.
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

  void require_same_names(Buffer& state, const Turn& turn) {
    for (const auto move : turn.moves) {
      if (move == ARENA_NO_MOVE) continue;
      const auto name = game_.move_name(state, move);
      require(name == names_[move], Promise::names, [&] {
        return "Move " + to_string(move) + " was named \"" + names_[move] + "\", and now \"" +
               name + "\".";
      });
    }
  }

  ExaminedGame& game_;
  SuiteState& log_;
  arena_random random_;
  std::uint32_t wanted_positions_;                   // in a first run
  std::uint32_t max_positions_ = wanted_positions_;  // in this run
  std::vector<std::string> names_;
  LeakSearch leaks_;
  arena_seats removed_ = 0;  // these two are of the current game
  std::int64_t deal_ = 0;
  std::string facts_;  // about the current position, for its fingerprint
  BySeat<std::vector<arena_move>> first_legal_;
  Scores worst_ending_;
  Scores best_forfeit_;
};

}  // namespace

void run_suite(const arena_game& table, const arena_settings* settings, WatchedCalls& calls,
               SuiteState& suite_state) try {
  ExaminedGame game(table, settings, calls);
  Suite(game, suite_state).run();
} catch (const BrokenPromise& breach) {
  suite_state.promise = static_cast<std::uint32_t>(breach.promise);
  suite_state.breach.set(breach.message);
}

}  // namespace arena::suite
