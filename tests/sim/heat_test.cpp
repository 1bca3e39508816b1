#include <malloc.h>

#include "engine/sim/move_log.hpp"
#include "engine/sim/move_sequence.hpp"
#include "support/scripted.hpp"

namespace arena::test {
namespace {

using sim::Result;
using MoveList = std::vector<sim::Move>;

TEST(Heat, ScoresSimultaneousMovesAndTellsBothPlayers) {
  Scripted paper(MoveList{1});
  Scripted cycle(MoveList{0, 0, 1, 2});
  const auto game = play("rps:rounds=8", paper, cycle);
  EXPECT_THAT(game.scores, ElementsAre(2, -2));
  EXPECT_THAT(game.results, ElementsAre(Result::win, Result::loss));
  EXPECT_EQ(game.turns, 8);
  EXPECT_EQ(cycle.lanes[0].seat, 1);
  EXPECT_EQ(cycle.lanes[0].shown, 8);
  EXPECT_THAT(cycle.lanes[0].last, ElementsAre(1, 2));
  EXPECT_EQ(cycle.lanes[0].result, Result::loss);
}

TEST(Heat, AsksOnlyTheSeatThatIsToAct) {
  Scripted cross(MoveList{4, 2, 3, 1, 8});
  Scripted nought(MoveList{0, 6, 5, 7});
  EXPECT_THAT(play("tictactoe", cross, nought).results, ElementsAre(Result::draw, Result::draw));
  EXPECT_EQ(cross.lanes[0].asked, 5);
  EXPECT_EQ(nought.lanes[0].asked, 4);
  EXPECT_THAT(nought.lanes[0].last, ElementsAre(8, ARENA_NO_MOVE));
}

TEST(Heat, ShowsTheMovesThatTookEffectAndNotTheIntendedOnes) {
  Scripted kind(MoveList{0});
  Scripted mean(MoveList{1});
  EXPECT_THAT(play("ipd:noise=1,rounds=3", kind, mean).scores, ElementsAre(15, 0));
  EXPECT_EQ(kind.lanes[0].shown, 3);
  EXPECT_THAT(kind.lanes[0].last, ElementsAre(1, 0));
}

TEST(Heat, CountsRoundsStreaksAndMoves) {
  Scripted rock(MoveList{0});
  Scripted other(MoveList{2, 2, 2, 0, 1, 1, 2, 0, 0, 1});
  sim::RoundStatistics total;
  for (const auto& game : play_many("rps:rounds=10", rock, other, 2, {.rounds = true})) {
    total.add(game.rounds->at(1));
  }
  EXPECT_THAT((std::array{total.won.count, total.drawn.count, total.lost.count}),
              ElementsAre(6, 6, 8));
  EXPECT_THAT(
      (std::array{total.won.longest_streak, total.drawn.longest_streak, total.lost.longest_streak}),
      ElementsAre(2, 2, 3));
  EXPECT_THAT(total.moves, ElementsAre(6, 6, 8));
}

TEST(Heat, FollowsStreaksOfAnyLengthFromAnyRound) {
  for (const int before : {0, 1, 62, 63, 64}) {
    for (const int length : {1, 62, 63, 64, 126, 200}) {
      for (const int after : {0, 5}) {
        Scripted rock(MoveList{0});
        Scripted other([&](const Scripted::Seen& seen) {
          return seen.asked < before ? 0 : seen.asked < before + length ? 1 : 2;
        });
        const auto rounds = "rps:rounds=" + std::to_string(before + length + after);
        const auto mine = play(rounds, rock, other, {.rounds = true}).rounds->at(1);
        EXPECT_THAT((std::array{mine.drawn.longest_streak, mine.won.longest_streak,
                                mine.lost.longest_streak, mine.won.count}),
                    ElementsAre(before, length, after, length));
      }
    }
  }
}

TEST(Heat, GivesTheSameRecordForAnswersAtOnceAndLate) {
  for (const auto& game : words_of("connect4:opening=3 ipd:noise=0.1 rps:rounds=3000")) {
    std::set<Hash> hashes;
    for (int early = 0; early <= 2; ++early) {
      Scripted first(any_legal_move);
      Scripted second(any_legal_move);
      first.answers_at_once = early > 0;
      second.answers_at_once = early > 1;
      hashes.insert(play(game, first, second).hash());
    }
    EXPECT_EQ(hashes.size(), 1) << game;
  }
}

TEST(Heat, SendsAPlayerOneMessageAStepHoweverManyLanesItHas) {
  Scripted first(any_legal_move);
  Scripted second(any_legal_move);
  play_many("rps:rounds=10", first, second, 500);
  EXPECT_EQ(first.lanes.size(), 500);
  EXPECT_EQ(first.messages, 1 + 10 + 1);
}

TEST(Heat, GivesEachGameTheRecordThatItHasAlone) {
  for (const auto& game :
       words_of("connect4:opening=3 ipd:noise=0.1,stop_chance=0.1 nim rps:rounds=9")) {
    const auto rules = rules_of(game);
    std::vector<Scripted> players(3, Scripted(any_legal_move));
    std::vector<sim::Fixture> fixtures(30);
    for (int seed = 0; seed < 30; ++seed)
      fixtures[seed] = fixture(players[seed % 3], players[seed / 3 % 3], seed);
    const auto together = sim::play_heat(*rules, fixtures, {.moves = true});
    for (int seed = 0; seed < 30; ++seed) {
      Scripted first(any_legal_move);
      Scripted second(any_legal_move);
      const auto one = fixture(first, second, seed);
      EXPECT_EQ(sim::play_heat(*rules, {&one, 1})[0].hash(), together[seed].hash()) << game << seed;
    }
  }
}

TEST(Heat, AnIllegalMoveForfeitsOnlyItsOwnGameAndNamesTheLegalOnes) {
  for (const sim::Move wrong : {-1, 3, INT32_MAX, INT32_MIN}) {
    int calls = 0;
    Scripted clumsy([&](const Scripted::Seen&) { return ++calls == 6 ? wrong : 1; });
    Scripted rock(MoveList{0});
    const auto games = play_many("rps:rounds=10", clumsy, rock, 2);
    EXPECT_THAT(games[0].scores, ElementsAre(10, -10));
    EXPECT_THAT(games[1].scores, ElementsAre(-10, 1));
    EXPECT_THAT(games[1].results, ElementsAre(Result::loss, Result::win));
    EXPECT_EQ(games[1].faults[0]->verdict, sim::Verdict::illegal_move);
    EXPECT_THAT(games[1].faults[0]->account(),
                AllOf(HasSubstr("played " + std::to_string(wrong)), HasSubstr("at move 3"),
                      HasSubstr("0 (rock), 1 (paper), 2 (scissors)")));
  }
}

TEST(Heat, ATakenCellIsIllegal) {
  Scripted cross(MoveList{4});
  Scripted nought(MoveList{4});
  EXPECT_THAT(play("tictactoe", cross, nought).faults[1]->detail,
              HasSubstr("0, 1, 2, 3, 5, 6, 7, 8"));
}

TEST(Heat, TwoFaultsInOneTurnAreTwoLosses) {
  Scripted illegal(MoveList{0, 7});
  Scripted crashing(MoveList{0});
  crashing.fails_at_message = 3;
  const auto game = play("rps", illegal, crashing);
  EXPECT_THAT(game.results, ElementsAre(Result::loss, Result::loss));
  EXPECT_THAT(game.scores, ElementsAre(-1000, -1000));
}

TEST(Heat, AForfeitLeavesTheOpponentWhatItHadEarnedOrCouldBeSureOf) {
  const auto scores = [](const char* game, sim::Move honest_move) {
    Scripted honest(MoveList{honest_move});
    Scripted friendly(MoveList{0});
    friendly.fails_at_message = 1 + 10 + 1;
    return play(game, honest, friendly).scores;
  };
  EXPECT_THAT(scores("rps", 1), ElementsAre(10, -1000));
  EXPECT_THAT(scores("ipd", 0), ElementsAre(10 * 3 + 190 * 1, 0));
}

TEST(Heat, AFaultBeforeTheFirstOrAfterTheLastMoveIsAForfeitToo) {
  for (const auto& [message, when] :
       {std::pair{1, "before its first move"}, {5, "after the last move"}}) {
    Scripted paper(MoveList{1});
    Scripted rock(MoveList{0});
    paper.fails_at_message = message;
    const auto game = play("rps:rounds=3", paper, rock);
    EXPECT_THAT(game.results, ElementsAre(Result::loss, Result::win));
    EXPECT_EQ(game.faults[0]->when, when);
    EXPECT_EQ(paper.messages, message);
  }
}

TEST(Heat, PacksMovesLowestBitFirst) {
  Scripted first(MoveList{1, 2, 0});
  Scripted second(MoveList{2, 2, 1});
  EXPECT_EQ(play("rps:rounds=3", first, second, {.moves = true}).moves, "\xA9\x04");
}

TEST(MoveLog, HashesEveryMoveWhetherOrNotItIsKept) {
  const auto closed = [](bool keep, int odd_one) {
    sim::MoveLog log(keep);
    for (int index = 0; index < 10'000; ++index) log.add(index == odd_one ? 5 : index % 4, 3);
    return log.close();
  };
  EXPECT_EQ(closed(true, 0).bytes.size(), 3750);
  EXPECT_EQ(closed(true, 0).hash, closed(false, 0).hash);
  for (const int odd_one : {0, 5000, 9999})
    EXPECT_NE(closed(false, odd_one).hash, closed(false, -1).hash);
}

TEST(MoveSequence, ReadsALogInTheOrderOfPlay) {
  // Two bits a move, lowest first: 1 2, 2 2, 0 1, and the rest of the last byte.
  const sim::MoveSequence moves(*rules_of("rps"), "\xA9\x04");
  sim::MoveSequence::Reader reader(moves);
  std::vector<sim::Move> read;
  for (int seat = 0; reader.has_next(seat); seat = 1 - seat)
    read.push_back(reader.take(seat)->move);
  EXPECT_THAT(read, ElementsAre(1, 2, 2, 2, 0, 1, 0, 0));
  EXPECT_FALSE(reader.take(0));
}

TEST(MoveSequence, KeepsTheMovesOfEachSeatApartAndCanGrowWhileItIsRead) {
  sim::MoveSequence moves;
  sim::MoveSequence::Reader reader(moves);
  moves.add(1, {1'000'000});
  moves.add(1, {0});
  EXPECT_FALSE(reader.take(0));
  EXPECT_EQ(reader.take(1)->move, 1'000'000);
  moves.add(0, {7});
  EXPECT_EQ(reader.take(0)->move, 7);
  EXPECT_THAT(reader.take_choices().first_two().array(), ElementsAre(7, 1'000'000));
  EXPECT_EQ(reader.take(1)->move, 0);
  EXPECT_THAT(reader.take_choices().first_two().array(), ElementsAre(ARENA_NO_MOVE, 0));
  EXPECT_EQ(moves.count(1), 2);
}

TEST(Heat, HoldsNoMoreMemoryLateInAGameThanEarly) {
  Scripted first(any_legal_move);
  Scripted second(any_legal_move);
  const auto one = fixture(first, second);
  std::size_t early = 0;
  std::size_t late = 0;
  sim::play_heat(*rules_of("rps:rounds=300000"), {&one, 1}, {.rounds = true}, [&](double done) {
    const auto heap = mallinfo2();
    auto& peak = done < 0.1 ? early : late;
    peak = std::max(peak, heap.uordblks + heap.hblkhd);
  });
  EXPECT_GT(late, 0);
  EXPECT_LE(late, early + 1024);  // a bit a round would be 33,750 bytes
}

}  // namespace
}  // namespace arena::test
