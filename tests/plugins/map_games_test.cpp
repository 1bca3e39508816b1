// The rules of cycles and harvest, as their starters tell them.
#include <arena/games/cycles.h>
#include <arena/games/harvest.h>

#include "support/by_hand.hpp"

namespace arena::test {
namespace {

// Returns the grid as a seat sees it if its own corner is at the top left.
template <class Value>
std::vector<int> turned(int size, int quarters, Value value_at) {
  std::vector<int> squares;
  for (int square = 0; square < size * size; ++square) {
    std::pair place(square / size, square % size);
    for (int turn = 0; turn < quarters; ++turn) place = {place.second, size - 1 - place.first};
    squares.push_back(value_at(place.first, place.second));
  }
  return squares;
}

TEST(Cycles, MapsVaryAndLookTheSameFromEveryStart) {
  std::set<std::vector<int>> maps;
  for (int seed = 0; seed < 50; ++seed) {
    ByHand game("cycles:seats=4");
    game.deal_at_random(seed);
    const auto now = game.view<cycles_position>(0);
    const auto kind_at = [&](int row, int column) {
      return std::min<int>(now.squares[row][column], CYCLES_TRAIL);
    };
    for (const int quarters : {1, 2, 3})
      ASSERT_EQ(turned(now.size, quarters, kind_at), turned(now.size, 0, kind_at));
    maps.insert(turned(now.size, 0, kind_at));
  }
  EXPECT_EQ(maps.size(), 50);
}

TEST(Cycles, ARiderScoresThoseThatCrashedBeforeIt) {
  ByHand game("cycles:seats=3");
  game.deal_at_random(1);
  game.play({CYCLES_UP, CYCLES_UP, CYCLES_UP});
  game.play({CYCLES_LEFT, CYCLES_DOWN, CYCLES_LEFT});
  EXPECT_EQ(game.position.to_act(), ARENA_SEAT(0) | ARENA_SEAT(2));
  game.play({CYCLES_RIGHT, CYCLES_RIGHT});
  EXPECT_EQ(game.position.to_act(), ARENA_GAME_OVER);
  EXPECT_THAT(game.position.scores(), ElementsAre(1, 0, 1));
}

class HarvestByHand : public ByHand {
 public:
  explicit HarvestByHand(std::uint64_t seed = 1, const std::string& game = "harvest")
      : ByHand(game) {
    deal_at_random(seed);
  }

  harvest_view mine() { return view<harvest_view>(0); }

  // The other seat waits.
  void order(const sim::Orders& orders) {
    ASSERT_EQ(position.take_orders(0, sim::Choice::of_orders(orders)), std::nullopt);
    ASSERT_EQ(position.take_orders(1, sim::Choice::of_orders({})), std::nullopt);
    position.apply(sim::Moves(sim::MovePair(0, 0)));
  }

  void walk(int piece, harvest_square goal) {
    sim::Orders orders(piece + 1, HARVEST_WAIT);
    while ((orders[piece] = harvest_step(mine().mine[piece].at, goal)) != HARVEST_WAIT)
      order(orders);
  }
};

TEST(Harvest, MapsVaryAndLookTheSameFromEveryHome) {
  std::set<std::vector<int>> maps;
  for (int seed = 0; seed < 50; ++seed) {
    const auto view = HarvestByHand(seed, "harvest:seats=4").mine();
    const auto ore_at = [&](int row, int column) { return view.ore[row][column]; };
    for (const int quarters : {1, 2, 3})
      ASSERT_EQ(turned(HARVEST_SIZE, quarters, ore_at), turned(HARVEST_SIZE, 0, ore_at));
    maps.insert(turned(HARVEST_SIZE, 0, ore_at));
  }
  EXPECT_EQ(maps.size(), 50);
}

TEST(Harvest, AWorkerDigsSixAndBringsThemToTheBank) {
  HarvestByHand game(2);
  const auto start = game.mine();
  // Beside the base, it would bring each ore in at once.
  game.walk(1, harvest_nearest_ore(&start, {HARVEST_SIZE / 2, HARVEST_SIZE / 2 - 3}));
  const int bank = game.mine().bank;
  for (int turn = 0; turn < 9; ++turn) game.order({});
  EXPECT_EQ(game.mine().mine[1].load, 6);
  game.walk(1, start.homes[0]);
  EXPECT_EQ(game.mine().bank, bank + 6);
  EXPECT_EQ(game.position.scores()[0], game.mine().turn + bank + 6);
}

TEST(Harvest, AnOrderThatCannotBePaidDoesNothingAndOneForTheWrongPieceIsIllegal) {
  HarvestByHand game;
  for (int turn = 0; turn < 3; ++turn) game.order({HARVEST_TRAIN_WORKER});
  EXPECT_EQ(game.mine().my_count, 6);
  EXPECT_EQ(game.mine().bank, 0);
  EXPECT_THAT(game.position.take_orders(0, sim::Choice::of_orders({HARVEST_UP})),
              testing::Optional(HasSubstr("piece 0 is a base")));
}

TEST(Harvest, AnEnemyIsSeenFromFourStepsAndItsBaseFiresFromTwo) {
  HarvestByHand game;
  const auto goal = game.mine().homes[1];
  std::map<int, std::pair<int, int>> by_distance;  // the enemies seen, and the scout's health
  while (game.mine().my_count == 4) {
    const auto view = game.mine();
    by_distance[harvest_distance(view.mine[1].at, goal)] = {view.enemy_count, view.mine[1].health};
    game.order({HARVEST_WAIT, harvest_step(view.mine[1].at, goal)});
  }
  EXPECT_EQ(by_distance[5], std::pair(0, 4));
  EXPECT_EQ(by_distance[4], std::pair(4, 4));
  EXPECT_EQ(by_distance[3], std::pair(4, 4));
  EXPECT_EQ(by_distance[2], std::pair(4, 3));
}

class HarvestPlans : public Desk {};

// The table in docs/reference/games.md shows these results.
TEST_F(HarvestPlans, EachSimplePlanLosesClearlyToAnother) {
  const std::string grow = "harvest-plan:workers=24,bases=4";
  const std::string rush = "harvest-plan:workers=4,bases=1,raid=4";
  const std::string fort = "harvest-plan:workers=24,bases=4,towers=2";
  const std::string army = "harvest-plan:workers=16,bases=2,raid=14";
  const auto page = contents_of(source_dir / "docs/reference/games.md");
  for (const auto& [loser, winner] :
       {std::pair{grow, rush}, {rush, fort}, {fort, grow}, {army, rush}}) {
    const int wins = json({"match", winner, loser, "--game", "harvest", "--games", "100", "--seed",
                           "1"})["bots"][0]["wins"];
    EXPECT_GE(wins, 65) << winner << " against " << loser;
    EXPECT_THAT(page,
                testing::ContainsRegex(loser + "` \\| [a-z]+, " + std::to_string(wins) + " "));
  }
}

}  // namespace
}  // namespace arena::test
