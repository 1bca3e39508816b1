// The ladder's provisional places, in made-up contests whose true strengths are known.
#include <fmt/core.h>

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
  // Entrant 0 is the strongest. From the first to the last, the odds are e^gap to 1.
  void open_ladder(int entrants, contest::Ranking ranking, double gap = 6) {
    step = gap / entrants;
    results.reset();
    fs::remove(at("ladder.db"));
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
      const double lead = step * (slot.entrants[1] - slot.entrants[0]);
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

  void add(contest::Pair pair, std::uint32_t games, std::uint32_t wins_of_first) {
    for (const auto& slot : contest::slots_of({pair, 0, games})) {
      store::StoredGame game{{slot, made_up_game(slot, {slot.number < wins_of_first ? 1 : -1, 0})}};
      game.record.moves_hash = hash_of_bytes(std::to_string(slot.number));
      ladder().add({&game, 1});
    }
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

  // Returns three means: of the true ranks that are in their ranges, the errors, and the ranges.
  std::array<double, 3> quality() {
    const auto standings = view().summary.standings;
    std::array<double, 3> sums{};
    for (const auto& one : standings) {
      const int truth = static_cast<int>(one.entrant) + 1;
      sums[0] += one.best_rank <= truth && truth <= one.worst_rank ? 1 : 0;
      sums[1] += std::abs(one.rank - truth);
      sums[2] += one.worst_rank - one.best_rank + 1;
    }
    for (auto& sum : sums) sum /= static_cast<double>(standings.size());
    return sums;
  }

  double step = 0;  // in strength, from each entrant to the next
  std::optional<store::Results> results;
  std::mt19937 random{1};
};

TEST_F(ProvisionalPlaces, TwoWinsInTwoGamesDoNotOutrankALongGoodRun) {
  open_ladder(40, contest::Ranking::by_wins);
  for (contest::EntrantId one = 2; one < 40; one += 2) add({one, one + 1}, 2, one % 4 == 0 ? 2 : 1);
  for (contest::EntrantId other = 2; other < 14; ++other)
    add({0, other}, 2, other % 3 == 0 ? 1 : 2);
  EXPECT_EQ(view().summary.standings.front().entrant, 0);
}

TEST_F(ProvisionalPlaces, BeatingWeakOpponentsDoesNotOutrankHoldingStrongOnes) {
  open_ladder(6, contest::Ranking::by_wins);
  add({0, 1}, 20, 18);
  add({1, 2}, 20, 18);
  add({2, 3}, 20, 18);
  add({0, 4}, 10, 5);  // 4 is level with the best
  add({3, 5}, 10, 3);  // 5 wins 70%, but of the worst
  std::vector<contest::EntrantId> order;
  for (const auto& standing : view().summary.standings) order.push_back(standing.entrant);
  EXPECT_THAT(std::vector(order.begin(), order.begin() + 2), testing::UnorderedElementsAre(0, 4));
  EXPECT_EQ(order[2], 1);
}

// With ranks drawn by lot, the mean error among 30 would be 10.
TEST_F(ProvisionalPlaces, AFewGamesGiveRoughRanksWithHonestRanges) {
  for (const auto ranking : {contest::Ranking::by_wins, contest::Ranking::by_score}) {
    open_ladder(30, ranking);
    play_planned(240);
    const auto [covered, error, width] = quality();
    EXPECT_GE(covered, 0.86);
    EXPECT_LT(error, 5);
    EXPECT_LT(width, 20);
  }
}

class SlowProvisionalPlaces : public ProvisionalPlaces {};

TEST_F(SlowProvisionalPlaces, TheRangesOfAHundredBotsHoldTheirTrueRanks) {
  for (const auto ranking : {contest::Ranking::by_wins, contest::Ranking::by_score}) {
    for (const double gap : {2.0, 6.0, 12.0}) {
      open_ladder(100, ranking, gap);
      int played = 0;
      for (const int games_each : {4, 12, 24}) {
        play_planned(50 * (games_each - std::exchange(played, games_each)));
        const auto [covered, error, width] = quality();
        fmt::print("by {}, gap {}, {} games each: {:.0f}% covered, error {:.1f}, width {:.0f}\n",
                   ranking == contest::Ranking::by_wins ? "wins" : "score", gap, games_each,
                   100 * covered, error, width);
        // Of 100, three standard deviations below 95%.
        EXPECT_GE(covered, 0.88);
      }
    }
  }
}

TEST_F(SlowProvisionalPlaces, NewUploadsInALittleKnownFieldGetHonestRanges) {
  open_ladder(100, contest::Ranking::by_wins, 3);
  play_planned(200);
  constexpr int uploads = 25;
  int covered = 0;
  double bias = 0;
  for (int upload = 0; upload < uploads; ++upload) {
    const auto entrant = static_cast<contest::EntrantId>(upload * 44 % 100);
    auto setup = ladder().setup();
    setup.field[entrant].content = hash_of_bytes("new");
    ladder().set_setup(setup, {});
    for (int games = 0; games < 24; games += 2) {
      const auto known = view().forecasts;
      auto own = missing();
      std::erase_if(own, [&](const auto& slot) { return !slot.entrants.contains(entrant); });
      play(server::BatchPlanner(2).next(setup.field, own, server::batch_time,
                                        server::GameWorth(setup, known).only_for(entrant)));
    }
    const auto standings = view().summary.standings;
    const auto& place = *std::ranges::find(standings, entrant, &store::Standing::entrant);
    const int truth = static_cast<int>(entrant) + 1;
    fmt::print("true rank {}: {} ({} to {})\n", truth, place.rank, place.best_rank,
               place.worst_rank);
    covered += place.best_rank <= truth && truth <= place.worst_rank ? 1 : 0;
    bias += static_cast<double>(place.rank - truth) / uploads;
  }
  EXPECT_GE(covered, 21);
  // A rank's error is about 17, so that of their mean is about 3.4.
  EXPECT_NEAR(bias, 0, 10);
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
