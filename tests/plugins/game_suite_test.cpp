// What every game must do, through the C ABI alone.
#include <algorithm>
#include <numeric>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "support/scripted.hpp"

namespace arena::test {
namespace {

using plugin::State;
using Moves = sim::BySeat<sim::Move>;
using Scores = sim::BySeat<sim::Score>;

// Each shipped game with its defaults, so that a new one joins by itself, and harder settings.
Words games_under_test() {
  return admission::Catalogue(shipped_dir).names(admission::Kind::game) +
         words_of(
             "rps:gestures=5,rounds=7 rps:gestures=101,rounds=1 tictactoe:opening=8 "
             "tictactoe:rows=4,columns=7,line=4,opening=3 "
             "tictactoe:rows=1,columns=2,line=1,opening=1 "
             "nim:coins=1 nim:coins=40,max_take=7,misere=false "
             "connect4:rows=9,columns=11,opening=6 "
             "connect4:rows=1,columns=4 ipd:noise=0.1,stop_chance=0.05 ipd:noise=1,rounds=3 "
             "ipd:rounds=9,payoffs=0--1--2--3");
}

class EveryGame : public testing::TestWithParam<std::string> {
 protected:
  Scores scores(const State& state) const {
    Scores found{};
    game_.scores(state.data(), found.data());
    return found;
  }

  std::vector<sim::Move> legal(const State& state, int seat) const {
    std::vector<sim::Move> moves(shape_.move_count);
    moves.resize(game_.legal_moves(state.data(), seat, moves.data()));
    return moves;
  }

  // Plays one random turn, and gives what the game says of who is next.
  arena_seats step(State& state, arena_random& dice) const {
    const auto pick = [&](const std::vector<sim::Move>& choices) {
      return choices.at(arena_random_next_below(&dice, static_cast<int>(choices.size())));
    };
    const arena_seats actors = game_.to_act(state.data());
    Moves moves = {ARENA_NO_MOVE, ARENA_NO_MOVE};
    if (actors == ARENA_CHANCE) {
      std::vector<std::uint64_t> weights(shape_.chance_count);
      game_.chance_weights(state.data(), weights.data());
      std::vector<int> possible;
      for (int outcome = 0; outcome < shape_.chance_count; ++outcome) {
        if (weights[outcome] > 0) possible.push_back(outcome);
      }
      return game_.apply_chance(state.data(), pick(possible), moves.data());
    }
    for (const int seat : {0, 1}) {
      if ((actors & ARENA_SEAT(seat)) != 0) moves[seat] = pick(legal(state, seat));
    }
    return game_.apply(state.data(), moves.data());
  }

  // All the positions of one random game.
  std::vector<State> playout(std::uint64_t seed) const {
    arena_random dice{{seed, 0x9E3779B97F4A7C15 * (seed + 1), 3, 4}};
    std::vector<State> states = {rules_->first_state()};
    while (game_.to_act(states.back().data()) != ARENA_GAME_OVER &&
           std::ssize(states) <= shape_.max_turns) {
      states.push_back(states.back());
      const arena_seats next = step(states.back(), dice);
      EXPECT_EQ(next, game_.to_act(states.back().data()));
    }
    return states;
  }

  std::vector<State> many_positions() const {
    std::vector<State> states;
    for (std::uint64_t seed = 0; seed < 200 && states.size() < 3000; ++seed) {
      for (auto& state : playout(seed)) states.push_back(std::move(state));
    }
    return states;
  }

  const std::unique_ptr<const plugin::Rules> rules_ = rules_of(GetParam());
  const arena_game& game_ = rules_->table();
  const arena_shape& shape_ = rules_->shape();
};

TEST_P(EveryGame, EndsWithinItsLongestLength) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    EXPECT_EQ(game_.to_act(playout(seed).back().data()), ARENA_GAME_OVER);
  }
}

TEST_P(EveryGame, ListsLegalMovesInAscendingOrderWithinItsRange) {
  for (const auto& state : many_positions()) {
    for (const int seat : {0, 1}) {
      if ((game_.to_act(state.data()) & ARENA_SEAT(seat)) == 0) continue;
      const auto moves = legal(state, seat);
      ASSERT_THAT(moves, Not(IsEmpty()));
      ASSERT_TRUE(moves.front() >= 0 && moves.back() < shape_.move_count);
      ASSERT_EQ(std::ranges::adjacent_find(moves, std::greater_equal()), moves.end());
      ASSERT_TRUE(!rules_->has(ARENA_FIXED_MOVES) || moves == legal(rules_->first_state(), seat));
    }
  }
}

TEST_P(EveryGame, HasAFlatStateThatDependsOnlyOnSettingsAndMoves) {
  const auto states = playout(1);
  playout(2);
  ASSERT_EQ(playout(1), states);
  ASSERT_EQ(rules_of(GetParam())->first_state(), states.front());
  // A copy with a fence after it goes the same way, and the fence stands.
  const State fence(64, 'x');
  for (auto state : std::span(states).first(states.size() - 1)) {
    auto fenced = state;
    fenced.insert(fenced.end(), fence.begin(), fence.end());
    for (auto* either : {&state, &fenced}) {
      arena_random dice{{5, 6, 7, 8}};
      step(*either, dice);
    }
    state.insert(state.end(), fence.begin(), fence.end());
    ASSERT_EQ(fenced, state);
  }
}

TEST_P(EveryGame, IsZeroSumUnlessRankedByPayoff) {
  const auto states = many_positions();
  const bool zero_sum = std::ranges::all_of(
      states, [&](const State& state) { return scores(state)[0] + scores(state)[1] == 0; });
  EXPECT_EQ(zero_sum, game_.ranking != ARENA_RANK_BY_PAYOFF);
}

TEST_P(EveryGame, MakesAForfeitAsBadAsAnyEnding) {
  const auto states = many_positions();
  sim::Score worst_ending = INT64_MAX;
  for (const auto& state : states) {
    if (game_.to_act(state.data()) != ARENA_GAME_OVER) continue;
    worst_ending = std::min({worst_ending, scores(state)[0], scores(state)[1]});
  }
  for (const auto& state : states) {
    Scores one{};
    Scores both{};
    game_.forfeit(state.data(), ARENA_SEAT(1), one.data());
    game_.forfeit(state.data(), ARENA_SEAT(0) | ARENA_SEAT(1), both.data());
    ASSERT_LE(std::max({one[1], both[0], both[1]}), worst_ending);
    ASSERT_GE(one[0], one[1]);
  }
}

TEST_P(EveryGame, NamesItsMovesSoThatTheyCanBeTyped) {
  std::set<std::string> names;
  for (const auto& name : rules_->move_names()) {
    EXPECT_EQ(name.find_first_of("-,= "), std::string::npos) << name;
    EXPECT_TRUE(names.insert(lower_case(name)).second) << name;
  }
}

TEST_P(EveryGame, ShowsEachPositionAsTextAndAsAGrid) {
  ASSERT_GT(shape_.grid_rows * shape_.grid_columns, 0);
  std::set<std::string> grids;
  for (const auto& state : playout(3)) {
    std::string text(5, 'x');
    game_.describe(state.data(), text.data(), 4);
    ASSERT_TRUE(text[0] != 0 && text.find('\0') < 4 && text[4] == 'x') << text;
    std::string grid;
    for (int index = 0; index < shape_.grid_rows * shape_.grid_columns; ++index) {
      arena_cell cell{sizeof cell, ARENA_NO_SEAT, 0, {}};
      game_.cell(state.data(), index / shape_.grid_columns, index % shape_.grid_columns, &cell);
      ASSERT_TRUE(cell.seat >= ARENA_NO_SEAT && cell.seat < 2 && cell.text[31] == 0);
      grid += cell.text + std::string("|");
    }
    ASSERT_EQ(printable(grid), grid);
    grids.insert(grid);
  }
  EXPECT_GT(grids.size(), 1);
}

INSTANTIATE_TEST_SUITE_P(Shipped, EveryGame, testing::ValuesIn(games_under_test()));

}  // namespace
}  // namespace arena::test
