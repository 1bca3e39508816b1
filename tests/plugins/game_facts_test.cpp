// Counts and results that are known from outside the arena.
#include <unordered_set>

#include "engine/sim/position.hpp"
#include "support/scripted.hpp"

namespace arena::test {
namespace {

using plugin::State;

// Walks the tree of a game without chance in which one seat acts at a time.
class Tree {
 public:
  explicit Tree(const std::string& game) : rules_(rules_of(game)), game_(rules_->table()) {}

  const State& root() const { return rules_->first_state(); }
  int mover(const State& state) const {
    return game_.to_act(state.data()) == ARENA_SEAT(1) ? 1 : 0;
  }

  sim::Score first_players_score(const State& state) const {
    sim::BySeat<sim::Score> scores(2);
    game_.scores(state.data(), scores.data());
    return scores[0];
  }

  // Gives how many there are: none for a finished game.
  template <class Visit>
  int for_each_child(const State& state, Visit visit) const {
    if (game_.to_act(state.data()) == ARENA_GAME_OVER) return 0;
    const int seat = mover(state);
    sim::Move legal[65];
    const int count = game_.legal_moves(state.data(), seat, legal);
    State child = state;
    char* bytes = child.data();
    for (int index = 0; index < count; ++index) {
      sim::Move moves[2] = {ARENA_NO_MOVE, ARENA_NO_MOVE};
      moves[seat] = legal[index];
      std::memcpy(bytes, state.data(), state.size());
      game_.apply(bytes, moves);
      visit(child);
    }
    return count;
  }

  // By length, from 1.
  std::vector<std::int64_t> sequences(int longest) const {
    std::vector<std::int64_t> counts(longest);
    count_sequences(root(), counts);
    return counts;
  }

  // By the number of moves, from 0. Equal positions must be equal as bytes for this to come out.
  std::vector<std::size_t> positions(int deepest) const {
    std::unordered_set<std::string> level = {{root().begin(), root().end()}};
    std::vector<std::size_t> counts = {1};
    for (int depth = 1; depth <= deepest; ++depth) {
      for (const auto& bytes : std::exchange(level, {})) {
        for_each_child({bytes.begin(), bytes.end()},
                       [&](const State& child) { level.emplace(child.data(), child.size()); });
      }
      counts.push_back(level.size());
    }
    return counts;
  }

 private:
  void count_sequences(const State& state, std::span<std::int64_t> counts) const {
    const bool deeper = counts.size() > 1;
    counts[0] += for_each_child(state, [&](const State& child) {
      if (deeper) count_sequences(child, counts.subspan(1));
    });
  }

  std::unique_ptr<const plugin::Rules> rules_;
  const arena_game& game_;
};

TEST(TicTacToe, HasTheKnownSequencesAndPositions) {
  const Tree tree("tictactoe");
  EXPECT_THAT(tree.sequences(9),
              ElementsAre(9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872));
  std::size_t total = 0;
  for (const auto count : tree.positions(9)) total += count;
  EXPECT_EQ(total, 5478);
}

TEST(TicTacToe, HasTheKnownEndingsAndOddsUnderRandomPlay) {
  const Tree tree("tictactoe");
  std::map<sim::Score, int> games;
  std::map<sim::Score, int> odds;  // in 9!
  const std::function<void(const State&, int, int)> walk = [&](const State& state, int share,
                                                               int empty) {
    if (tree.for_each_child(state,
                            [&](const State& child) { walk(child, share / empty, empty - 1); }) > 0)
      return;
    ++games[tree.first_players_score(state)];
    odds[tree.first_players_score(state)] += share;
  };
  constexpr int whole = 362880;
  walk(tree.root(), whole, 9);
  EXPECT_EQ(games, (std::map<sim::Score, int>{{1, 131184}, {-1, 77904}, {0, 46080}}));
  EXPECT_EQ(odds, (std::map<sim::Score, int>{
                      {1, whole / 1260 * 737}, {-1, whole / 420 * 121}, {0, whole / 63 * 8}}));
}

// A pass counts as a move.
TEST(Othello, HasTheKnownSequences) {
  EXPECT_THAT(Tree("othello").sequences(9),
              ElementsAre(4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288));
}

// The positions are OEIS A212693, by John Tromp.
TEST(Connect4, HasTheKnownSequencesAndPositions) {
  const Tree tree("connect4");
  EXPECT_THAT(tree.sequences(8), ElementsAre(7, 49, 343, 2401, 16807, 117649, 823536, 5673234));
  EXPECT_THAT(tree.positions(8), ElementsAre(1, 7, 49, 238, 1120, 4263, 16422, 54859, 184275));
}

TEST(SlowConnect4, HasTheKnownSequencesAndPositionsFurtherOn) {
  const Tree tree("connect4");
  EXPECT_EQ(tree.sequences(9).back(), 39394572);
  const auto positions = tree.positions(10);
  EXPECT_EQ(positions[9], 558186);
  EXPECT_EQ(positions[10], 1662623);
}

// Small boards are played in one word, and large ones cell by cell. This referee does neither.
TEST(Connect4, EndsWithTheFirstLineOfFourOnBoardsOfAnySize) {
  for (const auto& size : {std::pair{6, 7},
                           {8, 8},
                           {4, 16},
                           {16, 4},
                           {1, 16},
                           {2, 17},
                           {64, 1},
                           {21, 3},
                           {5, 13},
                           {9, 10}}) {
    const int rows = size.first;
    const int columns = size.second;
    const auto rules =
        rules_of("connect4:rows=" + std::to_string(rows) + ",columns=" + std::to_string(columns));
    arena_random stream{{1, 2, 3, 4}};
    for (int game = 0; game < 60; ++game) {
      std::vector<std::vector<int>> stacks(columns);
      const auto has_four = [&](int seat, int column, int right, int up) {
        const int row = static_cast<int>(stacks[column].size()) - 1;
        int run = 0;
        for (int step = -3; step <= 3 && run < 4; ++step) {
          const std::size_t x = column + step * right;
          const std::size_t y = row + step * up;
          run = x < stacks.size() && y < stacks[x].size() && stacks[x][y] == seat ? run + 1 : 0;
        }
        return run == 4;
      };
      sim::Position position(*rules);
      for (int seat = 0; position.to_act() != ARENA_GAME_OVER; seat = 1 - seat) {
        std::vector<sim::Move> open;
        for (int column = 0; column < columns; ++column) {
          if (std::ssize(stacks[column]) < rows) open.push_back(column);
        }
        ASSERT_THAT(open, testing::ElementsAreArray(position.question_for(seat).legal));
        const auto move = open[arena_random_next_below(&stream, static_cast<int>(open.size()))];
        position.apply(sim::Moves::of_seat(seat, move));
        stacks[move].push_back(seat);
        const bool wins = has_four(seat, move, 1, 0) || has_four(seat, move, 0, 1) ||
                          has_four(seat, move, 1, 1) || has_four(seat, move, 1, -1);
        ASSERT_EQ(position.scores()[seat], wins ? 1 : 0) << position.description(ARENA_EVERYONE);
      }
    }
  }
}

TEST(Openings, AreSeenAsMovesAndLeaveTheGameUndecided) {
  for (const auto& [game, length] :
       {std::pair{"tictactoe:opening=6", 6}, {"connect4:opening=20", 20}}) {
    Scripted first([opening = length](Scripted::Seen& seen) {
      EXPECT_EQ(seen.shown, opening + 2 * seen.asked);
      return any_legal_move(seen);
    });
    Scripted second(any_legal_move);
    for (const auto& record : play_many(game, first, second, 100)) EXPECT_GT(record.turns, length);
  }
}

TEST(Nim, IsLostForTheMoverExactlyWhenTheoryHasItSo) {
  for (const int take : {1, 2, 3, 5}) {
    for (int coins = 1; coins <= 12; ++coins) {
      for (const int misere : {0, 1}) {
        const Tree tree("nim:coins=" + std::to_string(coins) + ",max_take=" + std::to_string(take) +
                        ",misere=" + std::to_string(misere));
        const std::function<sim::Score(const State&)> value = [&](const State& state) {
          std::set<sim::Score> values;
          tree.for_each_child(state, [&](const State& child) { values.insert(value(child)); });
          if (values.empty()) return tree.first_players_score(state);
          return tree.mover(state) == 0 ? *values.rbegin() : *values.begin();
        };
        EXPECT_EQ(value(tree.root()), coins % (take + 1) == misere ? -1 : 1)
            << coins << " " << take;
      }
    }
  }
}

sim::Score one_round(int gestures, sim::Move mine, sim::Move theirs) {
  Scripted first(std::vector{mine});
  Scripted second(std::vector{theirs});
  return play("rps:rounds=1,gestures=" + std::to_string(gestures), first, second).scores[0];
}

TEST(Rps, WithFiveGesturesIsLizardSpock) {
  const auto names = rules_of("rps:gestures=5")->move_names();
  Words wins;
  for (int pair = 0; pair < 25; ++pair) {
    if (one_round(5, pair / 5, pair % 5) == 1)
      wins.push_back(names[pair / 5] + ">" + names[pair % 5]);
  }
  EXPECT_THAT(wins, testing::UnorderedElementsAreArray(words_of(
                        "scissors>paper paper>rock rock>lizard lizard>spock spock>scissors "
                        "scissors>lizard lizard>paper paper>spock spock>rock rock>scissors")));
}

TEST(Rps, GivesEachGestureAsManyWinsAsLosses) {
  for (const int gestures : {3, 7, 9}) {
    for (int mine = 0; mine < gestures; ++mine) {
      std::map<sim::Score, int> results;
      for (int theirs = 0; theirs < gestures; ++theirs)
        ++results[one_round(gestures, mine, theirs)];
      EXPECT_EQ(results,
                (std::map<sim::Score, int>{{-1, gestures / 2}, {0, 1}, {1, gestures / 2}}));
      EXPECT_EQ(one_round(gestures, (mine + 1) % gestures, mine), 1);
    }
  }
}

TEST(Ipd, GivesTheClassicStrategiesTheirKnownScores) {
  using Seen = const Scripted::Seen&;
  const auto defected = [](Seen seen, int seat) { return seen.last[seat] == 1; };
  const auto mine = [&](Seen seen) { return defected(seen, seen.seat); };
  const auto theirs = [&](Seen seen) { return defected(seen, 1 - seen.seat); };
  const std::vector<Scripted::Script> strategies = {
      [](Seen) { return 0; },                   // always cooperate
      [](Seen) { return 1; },                   // always defect
      theirs,                                   // tit-for-tat
      [&, before = false](Seen seen) mutable {  // tit-for-two-tats
        return std::exchange(before, theirs(seen)) && theirs(seen);
      },
      [&](Seen seen) { return mine(seen) || theirs(seen); },        // grudger
      [&](Seen seen) { return mine(seen) != theirs(seen); },        // pavlov
      [](Seen seen) { return seen.asked % 2 == 1; },                // alternate
      [&](Seen seen) { return seen.asked == 0 || theirs(seen); }};  // suspicious tit-for-tat
  constexpr int expected[8][8] = {
      {600, 0, 600, 600, 600, 600, 300, 597},   {1000, 200, 204, 208, 204, 600, 600, 200},
      {600, 199, 600, 600, 600, 600, 498, 500}, {600, 198, 600, 600, 600, 600, 300, 597},
      {600, 199, 600, 600, 600, 600, 597, 203}, {600, 100, 600, 600, 600, 600, 450, 401},
      {800, 100, 503, 800, 107, 450, 400, 500}, {602, 200, 500, 602, 203, 401, 500, 200}};
  for (int row = 0; row < 8; ++row) {
    for (int other = 0; other < 8; ++other) {
      Scripted first(strategies[row]);
      Scripted second(strategies[other]);
      EXPECT_THAT(play("ipd", first, second).scores,
                  ElementsAre(expected[row][other], expected[other][row]));
    }
  }
}

TEST(Ipd, FlipsAndStopsAsOftenAsItsSettingsSay) {
  Scripted first(std::vector{0});
  Scripted second(std::vector{0});
  sim::RoundStatistics all;
  for (const auto& game :
       play_many("ipd:noise=0.2,stop_chance=0.1", first, second, 2000, {.rounds = true})) {
    all.add(game.rounds->at(0));
  }
  // Each margin is about four standard errors.
  const auto rounds = static_cast<double>(all.total());
  EXPECT_NEAR(rounds / 2000, 10, 0.85);
  EXPECT_NEAR(static_cast<double>(all.moves[1]) / rounds, 0.2, 0.012);
  EXPECT_NEAR(static_cast<double>(all.won.count) / rounds, 0.2 * 0.8, 0.011);
}

}  // namespace
}  // namespace arena::test
