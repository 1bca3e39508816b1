// The ladder's provisional places, in made-up contests whose true strengths are known.
#include <cmath>
#include <random>

#include "features/server/batch_planner.hpp"
#include "features/server/results_view.hpp"
#include "support/desk.hpp"
#include "support/made_up_game.hpp"

namespace arena::test {
namespace {

class ProvisionalPlaces : public Desk {
 protected:
  // Entrant 0 is the strongest. From the first to the last, the odds are e^6 to 1.
  void open_ladder(int entrants, contest::Ranking ranking) {
    store::Setup setup{"", "1", {.name = "made-up", .settings = {}, .ranking = ranking}, {}, {{}}};
    for (int id = 0; id < entrants; ++id) {
      setup.field.push_back({.name = std::to_string(1000 + id),
                             .settings = {},
                             .profile = referee::Profile{std::chrono::seconds(2)},
                             .role = contest::Role::upload});
    }
    results.emplace(at("ladder.db"), store::Results::Access::write);
    results->set_setup(setup, [](const Hash&) { return ""; });
  }
  store::Results& ladder() { return results.value(); }

  void play(std::span<const contest::Slot> slots) {
    const auto& setup = ladder().setup();
    std::vector<store::StoredGame> games;
    for (const auto& slot : slots) {
      const double lead =
          6.0 * (slot.entrants[1] - slot.entrants[0]) / static_cast<double>(setup.field.size());
      const double luck = std::uniform_real_distribution(1e-9, 1.0)(random);
      const double margin = lead + std::log(luck / (1 - luck));
      const sim::Score score = setup.game.ranking == contest::Ranking::by_score
                                   ? std::llround(100 * margin)
                                   : (margin > 0 ? 1 : -1);
      games.push_back({{slot, made_up_game(slot, {score, -score})}});
      games.back().record.moves_hash = hash_of_bytes(std::to_string(luck));
    }
    ladder().add(games);
  }

  std::vector<contest::Slot> missing() {
    return ladder().missing_games(ladder().setup().first_round());
  }
  server::ResultsView view() { return server::view_of(ladder(), nullptr); }

  // Plays about that many games, as the ladder would choose them on eight cores.
  void play_planned(int games) {
    for (const server::BatchPlanner planner(8); games > 0; games -= 8) {
      const auto known = view().forecasts;
      play(planner.next(ladder().setup().field, missing(), server::batch_time,
                        server::GameWorth(ladder().setup(), known)));
    }
  }

  // Returns how many have their true rank within their range, and the mean error of the ranks.
  std::pair<int, double> quality() {
    const auto standings = view().summary.standings;
    std::pair<int, double> found;
    for (const auto& one : standings) {
      const int truth = static_cast<int>(one.entrant) + 1;
      found.first += one.best_rank <= truth && truth <= one.worst_rank ? 1 : 0;
      found.second += std::abs(one.rank - truth) / static_cast<double>(standings.size());
    }
    return found;
  }

  std::optional<store::Results> results;
  std::mt19937 random{1};
};

TEST_F(ProvisionalPlaces, BeatingWeakOpponentsDoesNotOutrankHoldingStrongOnes) {
  open_ladder(6, contest::Ranking::by_wins);
  const auto add = [&](contest::Pair pair, std::uint32_t games, std::uint32_t wins_of_first) {
    for (const auto& slot : contest::slots_of({pair, 0, games})) {
      store::StoredGame game{{slot, made_up_game(slot, {slot.number < wins_of_first ? 1 : -1, 0})}};
      game.record.moves_hash = hash_of_bytes(std::to_string(slot.number));
      ladder().add({&game, 1});
    }
  };
  add({0, 1}, 20, 18);
  add({1, 2}, 20, 18);
  add({2, 3}, 20, 18);
  add({0, 4}, 10, 5);  // 4 is level with the best
  add({3, 5}, 10, 3);  // 5 wins 70%, but of the worst
  std::vector<contest::EntrantId> order;
  for (const auto& standing : view().summary.standings) order.push_back(standing.entrant);
  EXPECT_THAT(std::vector(order.begin(), order.begin() + 2), testing::UnorderedElementsAre(0, 4));
  EXPECT_THAT(std::vector(order.begin() + 2, order.end()), testing::ElementsAre(1, 2, 5, 3));
}

// With ranks drawn by lot, the mean error among 30 would be 10.
TEST_F(ProvisionalPlaces, ByWinsAFewGamesGiveRoughRanksWithHonestRanges) {
  open_ladder(30, contest::Ranking::by_wins);
  play_planned(240);
  const auto [covered, error] = quality();
  EXPECT_GE(covered, 28);
  EXPECT_LT(error, 5);
}

TEST_F(ProvisionalPlaces, ByScoreAFewGamesGiveRoughRanksWithHonestRanges) {
  open_ladder(30, contest::Ranking::by_score);
  play_planned(240);
  const auto [covered, error] = quality();
  EXPECT_GE(covered, 28);
  EXPECT_LT(error, 5);
}

TEST_F(ProvisionalPlaces, ALittleKnownBotMeetsAnOpponentOfItsOwnStrengthNext) {
  open_ladder(4, contest::Ranking::by_wins);
  std::vector<server::Forecast> known(4);
  for (const auto& [entrant, strength] : {std::pair(0, 3.0), {1, 0.0}, {2, -3.0}}) {
    known[entrant].strength = strength;
    known[entrant].variance = 0.05;
  }
  known[3].strength = -2.5;
  EXPECT_EQ(server::BatchPlanner(2).next(ladder().setup().field, missing(), server::batch_time,
                                         server::GameWorth(ladder().setup(), known)),
            contest::slots_of({{2, 3}, 0, 2}));
}

TEST_F(ProvisionalPlaces, WithOneGameLeftTheForecastIsNearlyTheTotal) {
  open_ladder(5, contest::Ranking::by_wins);
  const auto all = missing();
  play(std::span(all).first(all.size() - 1));
  const auto nearly = view();
  for (const auto& one : nearly.summary.standings) {
    EXPECT_NEAR(80 * nearly.forecasts[one.entrant].average, static_cast<double>(one.tally.wins),
                one.entrant < 3 ? 1e-9 : 1);
  }
}

}  // namespace
}  // namespace arena::test
