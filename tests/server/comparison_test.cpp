#include "features/server/comparison.hpp"

#include <random>

#include "features/server/practice_table.hpp"
#include "support/desk.hpp"
#include "support/made_up_game.hpp"

namespace arena::test {
namespace {

using Verdict = server::Comparison::Verdict;

// `score_in` returns the score of the team's bot in a game, and a number that stands for its moves.
template <class Play>
server::Comparison compared(contest::Ranking ranking, int games, Play score_in) {
  server::Comparison comparison({.name = "", .settings = {}, .ranking = ranking}, 5);
  while (comparison.games() < games) {
    const auto next = comparison.next_game();
    const auto slot = server::slot_at_table(2, next.number);
    const auto [score, moves] = score_in(next);
    auto record = made_up_game(slot, {score, -score});
    record.moves_hash = hash_of_bytes(std::to_string(moves));
    comparison.add({slot, record});
  }
  return comparison;
}

TEST(ComparingUploads, CallsEqualBotsDifferentAboutOnceInTwentyAndFindsARealLead) {
  std::mt19937 random(1);
  const auto verdicts = [&](double chance, int games) {
    std::map<Verdict, int> counts;
    for (int trial = 0; trial < 400; ++trial) {
      ++counts[compared(contest::Ranking::by_wins, games, [&](auto /*game*/) {
                 return std::pair(std::bernoulli_distribution(chance)(random) ? 1 : -1, random());
               }).verdict()];
    }
    return counts;
  };
  // 5% of 400 are 20, with a standard deviation of 4.4.
  for (const int games : {12, 30, 200})
    EXPECT_GE(verdicts(0.5, games)[Verdict::unclear], 367) << games;
  EXPECT_GE(verdicts(0.65, 200)[Verdict::stronger], 380);
  EXPECT_EQ(verdicts(1, 10)[Verdict::unclear], 400);
}

TEST(ComparingUploads, OneGameThatIsRepeatedProvesNothing) {
  // The new upload always beats the old one with the same moves, and loses to all others.
  const auto comparison = compared(contest::Ranking::by_wins, 100, [](auto game) {
    return std::pair(game.opponent && game.version == 0 ? -1 : 1, game.opponent.value_or(9));
  });
  EXPECT_FALSE(comparison.is_head_to_head());
  EXPECT_EQ(comparison.verdict(), Verdict::weaker);
}

TEST(ComparingUploads, ByScoreTheLuckAndTheOpponentsCancel) {
  const auto with_lead = [](int lead) {
    return compared(contest::Ranking::by_score, 40, [=](auto game) {
      const auto luck = static_cast<int>(1000 * game.opponent.value() + 37 * game.number);
      return std::pair(luck + (game.version == 0 ? lead : 0), game.number);
    });
  };
  EXPECT_EQ(with_lead(0).verdict(), Verdict::alike);
  EXPECT_EQ(with_lead(1).verdict(), Verdict::stronger);
  EXPECT_DOUBLE_EQ(with_lead(3).lead().value, 3);
}

}  // namespace
}  // namespace arena::test
