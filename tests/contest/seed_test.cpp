#include "engine/contest/seed.hpp"

#include "support/desk.hpp"

namespace arena::test {
namespace {

TEST(Seed, GivesEachSeatOfEachGameItsOwnStreamAndTwoGamesOneOpening) {
  const contest::Seed seed("42", {});
  std::set<std::uint64_t> streams;
  for (const auto& game : std::vector<contest::GameIdentity>{
           {{"a", "b"}, 0}, {{"a", "b"}, 1}, {{"a", "c"}, 0}, {{"ab", ""}, 0}}) {
    for (const int seat : {0, 1}) streams.insert(seed.seat_stream(game, seat).words[0]);
  }
  streams.insert(contest::Seed("43", {}).seat_stream({{"a", "b"}, 0}, 0).words[0]);
  const auto chance = [&](int number) { return seed.chance_stream({{"a", "b"}, number}).words[0]; };
  streams.insert({chance(0), chance(2)});
  EXPECT_EQ(streams.size(), 11);
  EXPECT_EQ(chance(0), chance(1));
}

TEST(Seed, CanGiveEachGameOfALadderADealOfItsOwn) {
  contest::Seed seed("42", {}, contest::Deals::shared);
  seed.set_role("a", contest::Role::upload, {});
  const auto deals = [&] {
    std::set<std::uint64_t> found;
    for (int number = 0; number < 6; ++number)
      found.insert(seed.chance_stream({{"a", "b", "c"}, number}).words[0]);
    return found.size();
  };
  EXPECT_EQ(deals(), 2);
  seed.never_repeat_deals();
  EXPECT_EQ(deals(), 6);
}

}  // namespace
}  // namespace arena::test
