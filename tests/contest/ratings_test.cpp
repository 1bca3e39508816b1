// The figures in docs/reference/rankings.md are those that the simulations here print.
#include "engine/contest/ratings.hpp"

#include <fmt/core.h>

#include "engine/contest/certainty.hpp"
#include "engine/contest/sequential_test.hpp"
#include "support/desk.hpp"
#include "support/dice.hpp"
#include "support/made_up_game.hpp"

namespace arena::test {
namespace {

using contest::EntrantId;
using testing::DoubleNear;
using testing::Ge;
using testing::Le;

enum class Measure { rating, total_score };

// Two games have the same moves only if they are given the same `moves`.
class MadeUpGames {
 public:
  explicit MadeUpGames(EntrantId entrants, const contest::LuckModel& luck_model = {})
      : evidence(entrants, luck_model) {
    for (EntrantId entrant = 0; entrant < entrants; ++entrant) places_.push_back({entrant});
  }

  void add_game(contest::Pair pair, sim::Score firsts_score, std::int64_t moves = 0) {
    const contest::Slot slot{pair, numbers_[pair]++};
    auto game = made_up_game(slot, {firsts_score, -firsts_score});
    moves = moves != 0 ? moves : ++games_;
    std::memcpy(game.moves_hash.data(), &moves, sizeof moves);
    for (const int seat : {0, 1})
      places_[slot.entrant_at(seat)].tally.add(contest::tally_of_game(game, seat));
    evidence.add(slot, game);
  }

  void add(contest::Pair pair, int wins, int draws, int losses) {
    for (int game = 0; game < wins + draws + losses; ++game) {
      add_game(pair, game < wins ? 1 : game < wins + draws ? 0 : -1);
    }
  }

  // The result is indexed by entrant.
  std::vector<contest::Certainty> assessed(Measure measure = Measure::rating) const {
    auto places = places_;
    rank(places, contest::Ranking::by_score);
    const contest::StageMeasure stage{places,
                                      measure == Measure::total_score ? &evidence : nullptr};
    const auto by_rank = contest::assess(places, evidence, {evidence, {&stage, 1}});
    std::vector<contest::Certainty> found(places.size());
    for (std::size_t index = 0; index < places.size(); ++index) {
      found[places[index].entrant] = by_rank[index];
    }
    return found;
  }

  contest::Evidence evidence;

 private:
  std::vector<contest::Place> places_;
  std::map<contest::Pair, std::uint32_t> numbers_;
  std::int64_t games_ = 0;
};

// The expected values are from R's BradleyTerry2 1.1.2, with a draw as half a win each.
TEST(Ratings, MatchTheReference) {
  MadeUpGames made_up(6);
  for (const auto& [first, second, wins, draws, losses] :
       std::vector<std::tuple<EntrantId, EntrantId, int, int, int>>{{0, 1, 12, 4, 8},
                                                                    {0, 2, 7, 1, 2},
                                                                    {0, 5, 5, 0, 1},
                                                                    {1, 2, 15, 10, 15},
                                                                    {1, 3, 9, 3, 4},
                                                                    {2, 3, 6, 2, 4},
                                                                    {2, 4, 20, 5, 5},
                                                                    {3, 4, 3, 3, 2},
                                                                    {3, 5, 14, 2, 4},
                                                                    {4, 5, 26, 8, 16}}) {
    made_up.add({first, second}, wins, draws, losses);
  }
  const std::array elo = {165.9324, 83.6321, 65.2902, -16.1157, -112.9197, -185.8192};
  const std::array errors = {55.1690, 38.3037, 34.1277, 42.5827, 40.6718, 45.1343};
  const contest::Ratings ratings(made_up.evidence);
  for (EntrantId entrant = 0; entrant < 6; ++entrant) {
    EXPECT_NEAR(ratings.elo(entrant), elo.at(entrant), 1e-4);
    EXPECT_NEAR(ratings.error(entrant), errors.at(entrant), 1e-4);
  }
}

TEST(Ratings, WilsonsIntervalMatchesTheReference) {
  for (const auto& [wins, games, low, high] : {std::array{0.0, 10.0, 0.0, 0.2775328},
                                               {7, 10, 0.3967781, 0.8922087},
                                               {550, 1000, 0.5190327, 0.5805846}}) {
    EXPECT_NEAR(contest::share_of(wins, games).low, low, 1e-7);
    EXPECT_NEAR(contest::share_of(wins, games).high, high, 1e-7);
  }
}

TEST(Ratings, AllowForTheSchedule) {
  // 0 wins 40% against the strong 2, and 1 wins 60% against the weak 3, which wins 10% against 2.
  MadeUpGames made_up(4);
  made_up.add({0, 2}, 40, 0, 60);
  made_up.add({1, 3}, 6, 0, 4);
  made_up.add({2, 3}, 45, 0, 5);
  const contest::Ratings ratings(made_up.evidence);
  EXPECT_NEAR(ratings.elo(0) - ratings.elo(1), 400 * std::log10(40.0 / 60 * 45 / 5 * 4 / 6), 1e-4);
}

TEST(Ratings, AreFiniteAndInOrderWhenEveryGameGoesOneWay) {
  for (const auto& [entrants, games] : {std::pair{2U, 1}, {2, 100'000}, {60, 1}, {60, 20}}) {
    MadeUpGames made_up(entrants);
    for (EntrantId one = 0; one < entrants; ++one) {
      for (auto other = one + 1; other < entrants; ++other) made_up.add({one, other}, games, 0, 0);
    }
    const auto found = made_up.assessed();
    for (EntrantId one = 0; one < entrants; ++one) {
      EXPECT_TRUE(std::isfinite(found[one].rating.low) &&
                  found[one].rating.low < found[one].rating.high);
      if (one + 1 == entrants) continue;
      EXPECT_GT(found[one].rating.value, found[one + 1].rating.value);
      EXPECT_EQ(found[one].ahead_of_next, games > 1) << one << " of " << entrants;
    }
  }
}

TEST(Ratings, SayNothingOfAnEntrantWithoutAGame) {
  MadeUpGames made_up(3);
  made_up.add({0, 1}, 60, 0, 40);
  const auto idle = made_up.assessed()[2];
  EXPECT_NEAR(idle.rating.value, 0, 1e-6);
  EXPECT_EQ(std::pair(idle.best_rank, idle.worst_rank), std::pair(1, 3));
}

TEST(Ratings, LeaveOutRepeatsOfOneGame) {
  MadeUpGames repeated(2);
  MadeUpGames twice(2);
  for (int game = 0; game < 1000; ++game) repeated.add_game({0, 1}, 1, 1 + game % 2);
  twice.add({0, 1}, 2, 0, 0);
  EXPECT_TRUE(repeated.evidence.pairs()[0].only_repeats());
  EXPECT_NEAR(repeated.assessed()[0].rating.high, twice.assessed()[0].rating.high, 1e-3);
  EXPECT_FALSE(repeated.assessed()[0].ahead_of_next);
  EXPECT_EQ(repeated.assessed()[0].more_games, std::nullopt);
}

TEST(Ratings, AreEqualForEqualRecordsWhoeverRepeatsItsGames) {
  MadeUpGames made_up(4);
  for (int game = 0; game < 20; ++game) made_up.add_game({0, 2}, 1, 1 + game % 2);
  made_up.add({0, 3}, 5, 0, 15);
  made_up.add({1, 2}, 10, 0, 10);
  made_up.add({1, 3}, 15, 0, 5);
  const contest::Ratings ratings(made_up.evidence);
  EXPECT_NEAR(ratings.elo(0), ratings.elo(1), 1e-4);
}

TEST(Ratings, CountTwoGamesThatAlwaysGoTheSameWayAsOne) {
  MadeUpGames once(2);
  once.add({0, 1}, 300, 0, 200);
  const auto expected = contest::share_of(300, 500);
  for (const auto deals : {contest::Deals::by_pair, contest::Deals::shared}) {
    MadeUpGames twice(2, {{{0, 1}, {}, {}, deals}, /*has_chance=*/true});
    // In an order in which the groups of deals vary about as much as chance would have it.
    std::vector<int> scores(500, 1);
    std::fill_n(scores.begin(), 200, -1);
    Dice dice;
    for (std::size_t left = scores.size(); left > 1; --left) {
      std::swap(scores[left - 1],
                scores[static_cast<std::size_t>(dice.uniform() * static_cast<double>(left))]);
    }
    for (const int score : scores) {
      for (int game = 0; game < 2; ++game) twice.add_game({0, 1}, score);
    }
    const auto share = share_of_entrant(twice.evidence, 0);
    EXPECT_NEAR((share.high - share.low) / (expected.high - expected.low), 1, 0.15);
    for (const auto measure : {Measure::rating, Measure::total_score}) {
      const auto width = [&](const MadeUpGames& made_up) {
        const auto rating = made_up.assessed(measure)[0].rating;
        return rating.high - rating.low;
      };
      EXPECT_NEAR(width(twice) / width(once), 1, 0.15);
    }
  }
}

TEST(Ratings, TheGamesThatTheyAskForSettleALeadThatHolds) {
  const auto after = [](int games, Measure measure) {
    MadeUpGames made_up(2);
    made_up.add({0, 1}, games * 55 / 100, 0, games * 45 / 100);
    return made_up.assessed(measure)[0];
  };
  for (const auto measure : {Measure::rating, Measure::total_score}) {
    // By the textbook, 55% takes 1.96^2 x 0.55 x 0.45 / 0.05^2 = 380 games in all.
    EXPECT_NEAR(static_cast<double>(after(100, measure).more_games.value()), 280, 25);
    EXPECT_FALSE(after(360, measure).ahead_of_next);
    EXPECT_TRUE(after(400, measure).ahead_of_next);
  }
}

struct Coverage {
  double rating = 0;
  double rank = 0;
  double false_leads = 0;  // of entrant 0 or 1 over the other
};

// Entrant 0 is the best, and each is `gap` better than the next.
Coverage simulate(EntrantId entrants, int games, double gap, Measure measure, int contests) {
  Dice dice;
  Coverage found;
  for (int contest = 0; contest < contests; ++contest) {
    MadeUpGames made_up(entrants);
    for (EntrantId one = 0; one < entrants; ++one) {
      for (auto other = one + 1; other < entrants; ++other) {
        const double lead = gap * (other - one);
        for (int game = 0; game < games; ++game) {
          made_up.add_game({one, other}, measure == Measure::rating
                                             ? dice.game(lead)
                                             : std::llround(lead + 300 * dice.normal()));
        }
      }
    }
    const auto assessed = made_up.assessed(measure);
    for (int one = 0; one < std::ssize(assessed); ++one) {
      const auto& said = assessed[one];
      const double truth = gap * ((entrants - 1) / 2.0 - one);
      found.rating += said.rating.low <= truth && truth <= said.rating.high ? 1 : 0;
      found.rank += said.best_rank <= one + 1 && one + 1 <= said.worst_rank ? 1 : 0;
      found.false_leads += said.ahead_of_next ? 1 : 0;
    }
  }
  const double cases = static_cast<double>(contests) * entrants;
  return {found.rating / cases, found.rank / cases, found.false_leads / contests};
}

TEST(Coverage, OfRatingsIsAbout95PercentAndOfRanksNoLess) {
  for (const auto& [entrants, games, gap] :
       {std::tuple{2U, 100, 40.0}, {8, 20, 50}, {30, 2, 15}, {30, 2, 0.01}}) {
    const auto found = simulate(entrants, games, gap, Measure::rating, 4000 / entrants);
    fmt::print("{} entrants {} Elo apart, {} games: rating {:.1f}%, rank {:.1f}%\n", entrants, gap,
               games, 100 * found.rating, 100 * found.rank);
    EXPECT_THAT(found.rating, DoubleNear(0.95, 0.015));
    EXPECT_GE(found.rank, 0.94);
  }
}

TEST(Coverage, OfRanksByScoreIsNoLessThan95Percent) {
  for (const auto& [entrants, games, gap] :
       {std::tuple{8U, 20, 50.0}, {30, 2, 15}, {30, 1, 0.01}}) {
    const auto found = simulate(entrants, games, gap, Measure::total_score, 4000 / entrants);
    fmt::print("{} entrants {} points apart, {} games: rank {:.1f}%\n", entrants, gap, games,
               100 * found.rank);
    EXPECT_GE(found.rank, 0.94);
  }
}

TEST(Coverage, TwoEqualBotsAreToldApartAbout5PercentOfTheTime) {
  for (const auto& [measure, games] :
       {std::pair{Measure::rating, 100}, {Measure::total_score, 4}, {Measure::total_score, 40}}) {
    const auto share = simulate(2, games, 0, measure, 2000).false_leads;
    fmt::print("{} games: {:.1f}%\n", games, 100 * share);
    EXPECT_THAT(share, DoubleNear(0.05, 0.02));
  }
}

TEST(UntilSure, KeepsToItsErrorRates) {
  using Decision = contest::SequentialTest::Decision;
  const auto share_of = [](Decision wanted, double lead, double draws) {
    constexpr int matches = 1000;
    Dice dice;
    double count = 0;
    double games = 0;
    for (int match = 0; match < matches; ++match) {
      contest::SequentialTest test(30);
      for (; test.decision() == Decision::open; games += 2) {
        test.add((2 + dice.game(lead, draws) + dice.game(lead, draws)) / 4.0);
      }
      count += test.decision() == wanted ? 1 : 0;
    }
    fmt::print("A lead of {} Elo, {}% draws: right {:.1f}%, after {:.0f} games\n", lead,
               100 * draws, 100 * count / matches, games / matches);
    return count / matches;
  };
  for (const double draws : {0.0, 0.8}) {
    EXPECT_THAT(share_of(Decision::level, 0, draws), AllOf(Ge(0.93), Le(0.99)));
    EXPECT_THAT(share_of(Decision::first, 30, draws), AllOf(Ge(0.93), Le(0.99)));
    EXPECT_GE(share_of(Decision::second, -60, draws), 0.995);
  }
  EXPECT_EQ(share_of(Decision::level, 0, 1), 1);
  EXPECT_EQ(share_of(Decision::first, 200, 0), 1);
}

}  // namespace
}  // namespace arena::test
