// Whole tournaments, with made-up results in place of games.
#include <rapidcheck.h>

#include <bit>
#include <numeric>
#include <random>

#include "base/error.hpp"
#include "engine/contest/seed.hpp"
#include "engine/contest/tournament.hpp"
#include "support/desk.hpp"
#include "support/made_up_game.hpp"

namespace arena::test {
namespace {

using contest::EntrantId;
using contest::Format;
using contest::Pair;
using contest::Ranking;
using contest::Stage;

// Returns the result for the first member.
using Outcome = std::function<sim::Result(const contest::Slot&)>;

sim::Result always_a_draw(const contest::Slot& /*slot*/) { return sim::Result::draw; }
sim::Result the_lower_wins(const contest::Slot& /*slot*/) { return sim::Result::win; }

// From decisive to nearly always drawn.
Outcome any_outcome() {
  const auto decided = *rc::gen::element(0U, 1U, 10U, 50U);
  return [decided, dice = std::mt19937(*rc::gen::arbitrary<unsigned>())](const auto&) mutable {
    const auto roll = dice() % 100;
    return roll < decided       ? sim::Result::win
           : roll < 2 * decided ? sim::Result::loss
                                : sim::Result::draw;
  };
}

int any_between(int least, int most) {
  return *rc::gen::resize(100, rc::gen::inRange(least, most + 1));
}

// Half of the fields are small, because most special cases are there.
int any_field_size() { return any_between(2, *rc::gen::element(12, 200)); }

struct Tournament {
  Tournament(const std::vector<Stage>& stages, int entrants, const Outcome& outcome,
             int house = 0) {
    contest::Field field{std::vector<EntrantId>(entrants - house), std::vector<EntrantId>(house)};
    std::iota(field.seeds.begin(), field.seeds.end(), house);
    std::iota(field.house.begin(), field.house.end(), 0);
    results = run_tournament(stages, field, Ranking::by_wins,
                             [&](const contest::Round& round, const contest::GameCounter& count) {
                               rounds.push_back(round);
                               for (const auto& slot : slots_of_round(round))
                                 count(slot, play(slot, outcome));
                             });
    places = final_places(results, std::vector<bool>(entrants, true));
  }

  sim::GameRecord play(const contest::Slot& slot, const Outcome& outcome) {
    const auto result = static_cast<int>(outcome(slot));
    ++games[{slot.entrants[0], slot.entrants[1]}];
    no_game_twice = no_game_twice && slots.insert(slot).second;
    ++starts_lead[slot.entrant_at(0)];
    --starts_lead[slot.entrant_at(1)];
    return made_up_game(slot, {result, -result});
  }

  std::vector<int> ranks() const {
    std::vector<int> found;
    found.reserve(places.size());
    for (const auto& place : places) found.push_back(place.rank);
    return found;
  }

  // Checks the rules that hold in every format.
  void check() const {
    RC_ASSERT(no_game_twice);
    std::int64_t seats = 0;
    for (const auto& [pair, count] : games) {
      RC_ASSERT(pair[0] < pair[1]);
      seats += std::ranges::count_if(pair, [&](auto one) { return is_placed(one); }) * count;
    }
    for (std::size_t index = 0; index < places.size(); ++index) {
      seats -= places[index].tally.games();
      RC_ASSERT(places[index].rank == static_cast<int>(index) + 1 ||
                (index > 0 && places[index].rank == places[index - 1].rank));
    }
    RC_ASSERT(seats == 0);
  }

  bool is_placed(EntrantId entrant) const {
    if (placed.empty()) {
      for (const auto& place : places) placed.insert(place.entrant);
    }
    return placed.contains(entrant);
  }

  std::vector<contest::Round> rounds;
  std::vector<contest::StageResult> results;
  std::vector<contest::Place> places;
  std::map<Pair, std::uint32_t> games;
  std::set<contest::Slot> slots;
  std::map<EntrantId, int> starts_lead;  // games that it started, less those that it did not
  mutable std::set<EntrantId> placed;
  bool no_game_twice = true;
};

std::set<EntrantId> entrants_in(const contest::Round& round) {
  std::set<EntrantId> found;
  for (const auto& match : round.matches)
    found.insert(match.entrants.begin(), match.entrants.end());
  return found;
}

TEST(RoundRobin, GivesEachPairItsGames) {
  EXPECT_TRUE(rc::check([] {
    const int entrants = any_field_size();
    const auto games = static_cast<std::uint32_t>(any_between(1, 3));
    const Tournament tournament({{Format::round_robin, games}}, entrants, any_outcome());
    tournament.check();
    RC_ASSERT(std::ssize(tournament.games) == entrants * (entrants - 1) / 2);
    RC_ASSERT(std::ssize(tournament.places) == entrants);
    for (const auto& place : tournament.places)
      RC_ASSERT(place.tally.games() == (entrants - 1) * games);
  }));
}

TEST(RoundRobin, SharesOutTheStartsOfOddGamesAsEvenlyAsTheyCanBe) {
  for (int entrants = 2; entrants <= 30; ++entrants) {
    for (const int games : {1, 2, 3}) {
      const Tournament tournament({{Format::round_robin, games}}, entrants, always_a_draw);
      for (const auto& [entrant, lead] : tournament.starts_lead) {
        EXPECT_EQ(std::abs(lead), (entrants - 1) * games % 2) << entrants << " " << games;
      }
    }
  }
}

TEST(Swiss, GivesTheOddStartToWhoeverHasHadFewer) {
  const Tournament tournament({{Format::swiss, 1}}, 64, always_a_draw);
  for (const auto& [entrant, lead] : tournament.starts_lead)
    EXPECT_LE(std::abs(lead), 2) << entrant;
}

TEST(Stages, EveryPairOfAStageMeetsTheSameDealsAndNoneOfAnEarlierStage) {
  const Tournament tournament({{Format::swiss, 3}, {Format::round_robin, 3, 0, 6}}, 12,
                              the_lower_wins);
  std::array<std::set<std::vector<std::int64_t>>, 2> deals;
  for (const auto& round : tournament.rounds) {
    for (const auto& match : round.matches) {
      std::vector<std::int64_t> its;
      for (const auto& slot : slots_of(match)) its.push_back(slot.deal());
      deals.at(round.stage).insert(its);
    }
  }
  ASSERT_THAT(deals, testing::Each(testing::SizeIs(1)));
  EXPECT_LT(deals[0].begin()->back(), deals[1].begin()->front());
}

TEST(Gauntlet, PlaysEachEntrantAgainstEachHouseBotAndRanksOnlyEntrants) {
  EXPECT_TRUE(rc::check([] {
    const int entrants = any_field_size();
    const auto house = static_cast<EntrantId>(any_between(1, 5));
    const Tournament tournament({{Format::gauntlet, 2}}, entrants + static_cast<int>(house),
                                any_outcome(), static_cast<int>(house));
    tournament.check();
    RC_ASSERT(std::ssize(tournament.games) == entrants * house);
    for (const auto& [pair, games] : tournament.games)
      RC_ASSERT(pair[0] < house && pair[1] >= house);
    RC_ASSERT(std::ssize(tournament.places) == entrants);
    for (const auto& place : tournament.places) RC_ASSERT(place.entrant >= house);
  }));
}

void check_swiss(int entrants, int rounds, const Outcome& outcome) {
  const Tournament tournament({{Format::swiss, 1, rounds}}, entrants, outcome);
  tournament.check();
  const int most = entrants % 2 == 0 ? entrants - 1 : entrants;
  const int usual = static_cast<int>(std::ceil(std::log2(entrants)));
  RC_ASSERT(std::ssize(tournament.rounds) == (rounds == 0 ? usual : std::min(rounds, most)));
  for (const auto& round : tournament.rounds) {
    RC_ASSERT(std::ssize(round.matches) == entrants / 2);
    RC_ASSERT(entrants_in(round).size() == 2 * round.matches.size());
  }
  for (const auto& [pair, games] : tournament.games) RC_ASSERT(games == 1U);
  for (const auto& place : tournament.places) {
    const auto byes = std::ssize(tournament.rounds) - place.tally.games();
    RC_ASSERT(byes <= entrants % 2);
    RC_ASSERT(place.half_points == 2 * (place.tally.wins + byes) + place.tally.draws);
  }
  RC_ASSERT(
      std::ranges::is_sorted(tournament.places, std::greater(), &contest::Place::half_points));
}

TEST(Swiss, HasNoRematchAndNoSecondByeWithAnyNumberOfRounds) {
  EXPECT_TRUE(rc::check([] {
    const int entrants = any_field_size();
    // Half as many rounds as entrants is the hardest to pair freely.
    const int rounds = entrants > 40 ? *rc::gen::element(0, 0, 0, 12, (entrants + 1) / 2)
                                     : any_between(0, entrants + 2);
    check_swiss(entrants, rounds, any_outcome());
  }));
}

TEST(Swiss, SinglesOutTheBestAndKeepsItsRulesAtEverySize) {
  for (int entrants = 2; entrants <= 200; ++entrants) {
    EXPECT_NO_THROW(check_swiss(entrants, 0, always_a_draw)) << entrants;
    const Tournament tournament({{Format::swiss, 1}}, entrants, the_lower_wins);
    EXPECT_EQ(tournament.places[0].entrant, 0) << entrants;
    EXPECT_EQ(tournament.places[1].rank, 2) << entrants;
  }
}

TEST(Swiss, PairsWinnersWithWinnersAndGivesTheByeToTheLowest) {
  const Tournament tournament({{Format::swiss, 1, 2}}, 9, the_lower_wins);
  const auto pairs_in = [&](int round) {
    std::vector<Pair> pairs;
    for (const auto& match : tournament.rounds[round].matches)
      pairs.push_back({match.entrants[0], match.entrants[1]});
    return pairs;
  };
  EXPECT_THAT(pairs_in(0), ElementsAre(Pair{0, 1}, Pair{2, 3}, Pair{4, 5}, Pair{6, 7}));
  EXPECT_THAT(pairs_in(1), ElementsAre(Pair{0, 2}, Pair{1, 8}, Pair{3, 5}, Pair{4, 6}));
}

TEST(Knockout, LeavesOneWinnerAndGivesByesOnlyToTheBestSeedsInTheFirstRound) {
  EXPECT_TRUE(rc::check([] {
    const int entrants = any_field_size();
    const auto games = static_cast<std::uint32_t>(any_between(1, 4));
    const Tournament tournament({{Format::knockout, games}}, entrants, any_outcome());
    tournament.check();
    RC_ASSERT(std::ssize(tournament.games) == entrants - 1);
    for (const auto& [pair, played] : tournament.games) RC_ASSERT(played <= games + 10);
    const auto size = std::bit_ceil(static_cast<unsigned>(entrants));
    const auto first = entrants_in(tournament.rounds[0]);
    RC_ASSERT(*first.begin() == size - entrants);
    RC_ASSERT(first.size() == 2 * entrants - size);
    // 1, 2, 3, 3, 5, 5, 5, 5, 9...
    for (unsigned index = 0; index < tournament.places.size(); ++index) {
      RC_ASSERT(tournament.places[index].rank == static_cast<int>(std::bit_floor(index)) + 1);
    }
    for (const auto& ties : tournament.results[0].bracket) {
      for (const auto& tie : ties) {
        const auto& winner = tie.sides.at(tie.winner.value()).tally;
        RC_ASSERT(winner.wins > winner.losses ||
                  (winner.wins == winner.losses && tie.winner == 0U &&
                   (tie.sides.size() == 1 || winner.games() == games + 10)));
      }
    }
  }));
}

TEST(Knockout, KeepsTheBestSeedsApartAtEverySize) {
  for (int entrants = 2; entrants <= 200; ++entrants) {
    for (const auto& outcome : {the_lower_wins, always_a_draw}) {
      const Tournament tournament({{Format::knockout, 1}}, entrants, outcome);
      for (EntrantId index = 0; index < tournament.places.size(); ++index) {
        ASSERT_EQ(tournament.places[index].entrant, index) << entrants;
      }
    }
  }
}

TEST(Knockout, ATiebreakEndsAtTheFirstPairOfGamesThatIsNotLevel) {
  const Tournament tournament({{Format::knockout, 2}}, 2, [](const contest::Slot& slot) {
    return slot.number == 5 ? sim::Result::loss : sim::Result::draw;
  });
  EXPECT_EQ(tournament.games.at({0, 1}), 6);
  EXPECT_EQ(tournament.places[0].entrant, 1);
}

TEST(Stages, TheBestGoOnAsTheSeedsAndTheOthersRankBelowThem) {
  EXPECT_TRUE(rc::check([] {
    const int entrants = any_field_size();
    const int best = any_between(1, 16);
    const auto then = *rc::gen::element(Format::knockout, Format::swiss, Format::round_robin);
    const Tournament tournament({{Format::swiss, 1}, {then, 3, 0, best}}, entrants, any_outcome());
    tournament.check();
    const auto going_on = std::min(best, entrants);
    RC_ASSERT(std::ssize(tournament.results[1].places) == going_on);
    const auto leaders_of = [&](const std::vector<contest::Place>& places) {
      std::set<EntrantId> leaders;
      for (int index = 0; index < going_on; ++index) leaders.insert(places[index].entrant);
      return leaders;
    };
    RC_ASSERT(leaders_of(tournament.results[1].places) == leaders_of(tournament.results[0].places));
    RC_ASSERT(leaders_of(tournament.places) == leaders_of(tournament.results[0].places));
    if (then == Format::knockout && going_on > 1) {
      RC_ASSERT(tournament.results[1].bracket[0][0].sides[0].entrant ==
                tournament.results[0].places[0].entrant);
    }
  }));
}

TEST(Stages, AreRefusedPastTheLimits) {
  const auto check = [](const std::vector<Stage>& stages, int entrants) {
    contest::check_size(stages, entrants);
  };
  EXPECT_NO_THROW(check({{Format::round_robin, 5}}, 2000));
  EXPECT_THROW(check({{Format::round_robin, 6}}, 2000), InputError);
  EXPECT_THROW(check({{Format::round_robin, 1}}, 2001), InputError);
  EXPECT_THROW(check({{Format::round_robin, 3}, {Format::round_robin, 3}}, 2000), InputError);
  EXPECT_NO_THROW(check({{Format::swiss, 100}, {Format::round_robin, 1000, 0, 8}}, 2000));
}

TEST(Standings, TiesShareARankAndADrawIsHalfAWin) {
  const auto ranked = [](Ranking ranking) {
    std::vector<contest::Place> places = {{0, 0, {1, 0, 3, 0, 50}},
                                          {1, 0, {1, 2, 1, 0, -7}},
                                          {2, 0, {2, 0, 2, 0, 9}},
                                          {3, 0, {0, 1, 3, 0, 9}}};
    rank(places, ranking);
    Words found;
    for (const auto& place : places)
      found.push_back(std::to_string(place.rank) + "abcd"[place.entrant]);
    return found;
  };
  EXPECT_EQ(ranked(Ranking::by_wins), words_of("1b 1c 3a 4d"));
  EXPECT_EQ(ranked(Ranking::by_score), words_of("1a 2c 2d 4b"));
}

}  // namespace
}  // namespace arena::test
