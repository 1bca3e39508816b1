#include <rapidcheck.h>

#include "base/error.hpp"
#include "contest/schedule.hpp"
#include "contest/seed.hpp"
#include "contest/standings.hpp"
#include "support/desk.hpp"

namespace arena::test {
namespace {

TEST(RoundRobin, GivesEachPairItsGamesAndStartsWithTheNameThatSortsFirst) {
  EXPECT_TRUE(rc::check([] {
    const auto count = *rc::gen::inRange<std::size_t>(0, 12);
    const auto names =
        *rc::gen::unique<Words>(count, rc::gen::resize(50, rc::gen::arbitrary<std::string>()));
    const auto games = *rc::gen::inRange(1, 6);
    std::map<std::pair<std::string, std::string>, int> in_seat_0;
    const auto slots = contest::round_robin(names, games);
    for (const auto& slot : slots)
      ++in_seat_0[{names[slot.entrant_at(0)], names[slot.entrant_at(1)]}];
    RC_ASSERT(slots.size() == count * (count - 1) / 2 * games);
    for (const auto& [pair, times] : in_seat_0) {
      RC_ASSERT(times == (pair.first < pair.second ? (games + 1) / 2 : games / 2));
    }
  }));
}

TEST(RoundRobin, RefusesMoreThanItsLimits) {
  EXPECT_NO_THROW(contest::check_round_robin_size(2000, 5));
  EXPECT_THROW(contest::check_round_robin_size(2000, 6), InputError);
  EXPECT_THROW(contest::check_round_robin_size(2001, 1), InputError);
}

Words ranks(const std::map<std::string, contest::Tally>& tallies, contest::Ranking ranking) {
  Words found;
  for (const auto& standing : rank(tallies, ranking))
    found.push_back(std::to_string(standing.rank) + standing.name);
  return found;
}

TEST(Standings, TiesShareARankAndADrawIsHalfAWin) {
  const std::map<std::string, contest::Tally> tallies = {{"a", {1, 0, 3, 0, 50}},
                                                         {"b", {1, 2, 1, 0, -7}},
                                                         {"c", {2, 0, 2, 0, 9}},
                                                         {"d", {0, 1, 3, 0, 9}}};
  EXPECT_EQ(ranks(tallies, contest::Ranking::by_wins), words_of("1b 1c 3a 4d"));
  EXPECT_EQ(ranks(tallies, contest::Ranking::by_score), words_of("1a 2c 2d 4b"));
}

TEST(Seed, GivesEachSeatOfEachGameItsOwnStreamAndTwoGamesOneOpening) {
  const contest::Seed seed("42", {});
  std::set<std::uint64_t> streams;
  for (const auto& game : std::vector<contest::GameIdentity>{
           {"a", "b", 0}, {"a", "b", 1}, {"a", "c", 0}, {"ab", "", 0}}) {
    for (const int seat : {0, 1}) streams.insert(seed.seat_stream(game, seat).words[0]);
  }
  streams.insert(contest::Seed("43", {}).seat_stream({"a", "b", 0}, 0).words[0]);
  const auto chance = [&](int number) { return seed.chance_stream({"a", "b", number}).words[0]; };
  streams.insert({chance(0), chance(2)});
  EXPECT_EQ(streams.size(), 11);
  EXPECT_EQ(chance(0), chance(1));
}

}  // namespace
}  // namespace arena::test
