// Contests for more than two seats, with made-up results in place of games.
// The figures in docs/reference/rankings.md are those that the simulations here print.
#include "engine/contest/tables.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <numeric>
#include <random>

#include "engine/contest/certainty.hpp"
#include "engine/contest/tournament.hpp"
#include "support/desk.hpp"
#include "support/made_up_game.hpp"

namespace arena::test {
namespace {

using contest::EntrantId;
using contest::Format;

using ScoreOf = std::function<sim::Score(EntrantId, const contest::Slot&, int seat)>;

sim::Score the_lowest_is_best(EntrantId entrant, const contest::Slot& /*slot*/, int /*seat*/) {
  return -sim::Score{entrant};
}

struct TableContest {
  TableContest(const contest::Stage& stage, int entrants, int seats,
               const ScoreOf& score_of = the_lowest_is_best, int house = 0)
      : field{std::vector<EntrantId>(entrants - house), std::vector<EntrantId>(house)},
        games_in_seat(entrants, std::vector<int>(seats)) {
    std::iota(field.seeds.begin(), field.seeds.end(), house);
    std::iota(field.house.begin(), field.house.end(), 0);
    field.seats = seats;
    field.roles.resize(entrants);
    evidence.emplace(entrants, contest::LuckModel(field, true));
    const auto play = [&](const contest::Round& round, const contest::GameCounter& count) {
      for (const auto& slot : slots_of_round(round)) {
        std::vector<sim::Score> scores;
        scores.reserve(seats);
        for (int member = 0; member < seats; ++member)
          scores.push_back(score_of(slot.entrants[member], slot, slot.seat_of(member)));
        auto game = made_up_game(slot, scores);
        const auto number = slots.size();
        std::memcpy(game.moves_hash.data(), &number, sizeof number);
        count(slot, game);
        note(slot, game);
      }
    };
    results = run_tournament({&stage, 1}, field, contest::Ranking::by_wins, play);
    places = final_places(results, std::vector<bool>(entrants, true));
  }

  void note(const contest::Slot& slot, const sim::GameRecord& game) {
    has_game_twice = !slots.insert(slot).second || has_game_twice;
    evidence->add(slot, game);
    for (int seat = 0; seat < slot.seats(); ++seat) ++games_in_seat[slot.entrant_at(seat)][seat];
  }

  void check() const {
    RC_ASSERT(!has_game_twice);
    for (const auto& counts : games_in_seat)
      RC_ASSERT(std::ranges::min(counts) == std::ranges::max(counts));
  }

  contest::Field field;
  std::vector<std::vector<int>> games_in_seat;  // by entrant
  std::set<contest::Slot> slots;
  bool has_game_twice = false;
  std::optional<contest::Evidence> evidence;
  std::vector<contest::StageResult> results;
  std::vector<contest::Place> places;
};

int any_from(int least, int most) {
  return *rc::gen::resize(100, rc::gen::inRange(least, most + 1));
}

// Returns the fewest and the most tables that any two entrants share.
std::pair<int, int> meetings_at(const std::vector<contest::Entrants>& tables, int entrants) {
  contest::PairTable<int> met(entrants);
  for (const auto& table : tables) {
    for (const EntrantId one : table) {
      for (const EntrantId other : table) met[{one, other}] += one < other ? 1 : 0;
    }
  }
  std::pair<int, int> range(INT32_MAX, 0);
  for (EntrantId one = 0; std::cmp_less(one, entrants); ++one) {
    for (auto other = one + 1; std::cmp_less(other, entrants); ++other)
      range = {std::min(range.first, met[{one, other}]), std::max(range.second, met[{one, other}])};
  }
  return range;
}

TEST(Tables, AllPairsMeetAndAboutEquallyOftenInEveryFieldUpTo130) {
  for (int seats = 3; seats <= 8; ++seats) {
    for (int entrants = seats; entrants <= 130; entrants += entrants < 40 ? 1 : 9) {
      const auto tables = contest::balanced_tables(entrants, seats);
      EXPECT_EQ(tables.size(), contest::balanced_table_count(entrants, seats));
      const auto [fewest, most] = meetings_at(tables, entrants);
      EXPECT_GE(fewest, 1) << entrants << " at " << seats;
      EXPECT_LE(most - fewest, 2) << entrants << " at " << seats;
      for (const auto& table : tables)
        ASSERT_EQ(std::set(table.begin(), table.end()).size(), seats);
    }
  }
}

RC_GTEST_PROP(TablesProperty, ARoundRobinGivesEverybodyEachSeatEquallyOften, ()) {
  const int seats = any_from(3, 8);
  const TableContest contest({Format::round_robin, any_from(1, 9)}, any_from(2, 16), seats);
  contest.check();
  RC_ASSERT(std::ranges::count(contest.games_in_seat, contest.games_in_seat[0]) ==
            std::ssize(contest.games_in_seat));
  RC_ASSERT(contest.places.front().entrant == 0U);
}

RC_GTEST_PROP(TablesProperty, ASwissSeatsEverybodyInEveryRoundAndFindsTheBest, ()) {
  const int entrants = any_from(2, 40);
  const TableContest contest({Format::swiss, 1}, entrants, any_from(3, 8));
  contest.check();
  for (const auto& groups : contest.results[0].swiss_rounds) {
    std::multiset<EntrantId> seated;
    for (const auto& group : groups) {
      for (const auto& side : group.sides) seated.insert(side.entrant);
    }
    RC_ASSERT(std::ssize(seated) == entrants);
    RC_ASSERT(std::ranges::adjacent_find(seated) == seated.end());
  }
  RC_ASSERT(std::ranges::find(contest.places, 0U, &contest::Place::entrant)->rank == 1);
}

RC_GTEST_PROP(TablesProperty, AKnockoutEndsInOneFinalWithTheBestTwoInOrder, ()) {
  const TableContest contest({Format::knockout, 1}, any_from(2, 40), any_from(3, 8));
  contest.check();
  RC_ASSERT(contest.results[0].bracket.back().size() == 1U);
  for (const EntrantId best : {0, 1}) {
    RC_ASSERT(contest.places[best].entrant == best);
    RC_ASSERT(contest.places[best].rank == static_cast<int>(best) + 1);
  }
}

RC_GTEST_PROP(TablesProperty, InAGauntletEachEntrantMeetsOnlyTheHouseAndAllAlike, ()) {
  const int house = any_from(1, 3);
  const TableContest contest({Format::gauntlet, any_from(1, 9)}, house + any_from(1, 12),
                             any_from(3, 8), the_lowest_is_best, house);
  contest.check();
  for (const auto& slot : contest.slots)
    RC_ASSERT(std::ranges::count_if(slot.entrants, [&](int id) { return id >= house; }) == 1);
  RC_ASSERT(contest.games_in_seat.back() == contest.games_in_seat[house]);
}

TEST(Tables, ANewcomerLeavesMostOfALaddersTablesAsTheyAre) {
  std::vector<std::uint64_t> lots(60);
  std::iota(lots.begin(), lots.end(), 1000);
  const auto before = contest::lasting_tables(lots, 4);
  lots.push_back(7);
  const auto after = contest::lasting_tables(lots, 4);
  const auto is_kept = [&](const auto& table) { return std::ranges::count(after, table) > 0; };
  EXPECT_GE(std::ranges::count_if(before, is_kept), 0.9 * static_cast<double>(before.size()));
}

// Strength plus Gumbel noise gives placings by the Plackett-Luce model. A part of the games take
// their noise from the deal and the entrant, as when a deal suits one bot in every seat.
std::pair<double, double> coverage_at_tables(int entrants, int seats, int games, double gap,
                                             bool shares_luck) {
  std::mt19937 engine(1);
  const auto gumbel = [&] {
    return -std::log(-std::log((static_cast<double>(engine()) + 0.5) / 0x1p32));
  };
  const int contests = 1500 / entrants;
  std::pair<double, double> covered;
  for (int repeat = 0; repeat < contests; ++repeat) {
    std::map<std::pair<EntrantId, std::int64_t>, double> luck;
    const auto score_of = [&](EntrantId entrant, const contest::Slot& slot, int /*seat*/) {
      const double fresh = gumbel();
      const double noise =
          shares_luck ? luck.try_emplace({entrant, slot.deal()}, fresh).first->second : fresh;
      return std::llround(1e9 * (noise - gap * entrant * std::log(10) / 400));
    };
    const TableContest contest({Format::round_robin, games}, entrants, seats, score_of);
    const contest::StageMeasure stage{contest.places};
    const auto assessed =
        contest::assess(contest.places, *contest.evidence, {*contest.evidence, {&stage, 1}});
    for (std::size_t index = 0; index < assessed.size(); ++index) {
      const auto& said = assessed[index];
      const auto entrant = static_cast<int>(contest.places[index].entrant);
      const double truth = gap * ((entrants - 1) / 2.0 - entrant);
      covered.first += said.rating.low <= truth && truth <= said.rating.high ? 1 : 0;
      covered.second += said.best_rank <= entrant + 1 && entrant + 1 <= said.worst_rank ? 1 : 0;
    }
  }
  covered = {covered.first / (contests * entrants), covered.second / (contests * entrants)};
  fmt::print("{} entrants {} Elo apart, {} seats, {} games{}: rating {:.1f}%, rank {:.1f}%\n",
             entrants, gap, seats, games, shares_luck ? ", shared luck" : "", 100 * covered.first,
             100 * covered.second);
  return covered;
}

TEST(Coverage, OfRatingsAtTablesIsAbout95Percent) {
  for (const auto& [entrants, seats, games, gap, shares_luck] : {std::tuple{4, 4, 100, 40.0, false},
                                                                 {8, 8, 160, 30, false},
                                                                 {12, 3, 21, 25, false},
                                                                 {12, 4, 20, 25, false},
                                                                 {6, 4, 120, 40, true}}) {
    const auto [rating, rank] = coverage_at_tables(entrants, seats, games, gap, shares_luck);
    EXPECT_GE(rating, 0.93);
    EXPECT_LE(rating, 0.995);
    EXPECT_GE(rank, 0.94);
  }
}

}  // namespace
}  // namespace arena::test
