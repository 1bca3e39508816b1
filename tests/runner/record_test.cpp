#include "engine/contest/seed.hpp"
#include "engine/store/results.hpp"
#include "support/lost_game.hpp"
#include "support/zoo.hpp"

namespace arena::test {
namespace {

using testing::ContainsRegex;

// Chance deals each seat a card that it alone sees. Then both bid unseen, twice.
constexpr const char* sealed_bids_game = R"(
#include <arena/game.h>
#include <string.h>
typedef struct { int turns; int cards[2]; } state;
static const char *measure(const arena_settings *s, arena_shape *shape) {
  shape->seats = 2; shape->state_size = sizeof(state); shape->view_size = 1; shape->max_turns = 3;
  shape->move_count = 1000; shape->chance_count = 2;
  return 0;
}
static void start(void *at, const arena_settings *s) {}
static arena_seats to_act(const void *at) {
  int turns = ((const state *)at)->turns;
  return turns == 0 ? ARENA_CHANCE : turns < 3 ? 3 : ARENA_GAME_OVER;
}
static int32_t legal(const void *at, int32_t seat, arena_move *moves) {
  for (int move = 0; move < 1000; ++move) moves[move] = move;
  return 1000;
}
static arena_seats apply(void *at, arena_move *moves) {
  moves[0] = moves[1] = ARENA_NO_MOVE;
  ((state *)at)->turns++;
  return to_act(at);
}
static void scores(const void *at, arena_score *score) { score[0] = 0; score[1] = 1; }
static void forfeit(const void *at, arena_seats offenders, arena_score *score) { scores(at, score); }
static void weights(const void *at, uint64_t *weight) { weight[0] = weight[1] = 1; }
static arena_seats deal(void *at, int32_t outcome, arena_move *moves) {
  ((state *)at)->cards[0] = 0xAA; ((state *)at)->cards[1] = 0xB0 + outcome;
  return apply(at, moves);
}
static void view(const void *at, int32_t seat, void *card) { memcpy(card, &((const state *)at)->cards[seat], 1); }
ARENA_GAME(.name = NAME, .rules_version = VERSION, .measure = measure, .start = start,
           .to_act = to_act, .legal_moves = legal, .apply = apply, .scores = scores,
           .forfeit = forfeit, .chance_weights = weights, .apply_chance = deal, .view = view)
)";

class Record : public LostGame {
 protected:
  void compile_bids(const std::string& library, const std::string& name, int version) const {
    compile(library, sealed_bids_game,
            {"-DNAME=\"" + name + '"', "-DVERSION=" + std::to_string(version)});
  }
};

TEST_F(Record, HoldsWhatTheSeatSawAndChose) {
  EXPECT_THAT(
      record_match("fixed:move=paper pattern:moves=rock-scissors --game rps --set rounds=3",
                   "fixed:move=paper 2"),
      testing::MatchesRegex("arena-record 1\ngame rps shipped rules 1\nsetting rounds 3\n"
                            "setting gestures 3\nparameter move paper\n"
                            "move-time 100ms game-time 10s memory 256MiB work-budget 10000\n"
                            "seat 1\nrandom( [0-9a-f]{16}){4}\nlegal 0-2\n"
                            "move 1 chose 1 saw 0 1\nmove 2 chose 1 saw 2 1\n"
                            "move 3 chose 1 saw 0 1\nend win -1 1\nchecksum [0-9a-f]{16}\n"));
}

TEST_F(Record, HoldsNoSeedNameOrPathAndNothingOfTheOpponent) {
  copy_house_bot("random", "drawer/annika.so");
  copy_house_bot("weighted", "drawer/rival.so");
  const auto text = record_match(
      "drawer/annika.so drawer/rival.so:weights=917-3-2 --game rps --set rounds=9 --seed hush",
      "annika 1");
  for (const auto& secret : words_of("hush annika rival weights drawer .so / m.db")) {
    EXPECT_THAT(text, Not(HasSubstr(secret)));
  }
  const store::Results results(at("m.db"), store::Results::Access::read);
  const auto& setup = results.setup();
  const auto streams =
      contest::Seed("hush", setup.game.identity).fixture(setup.identity({{0, 1}, 0}), {});
  const auto holds = [&](const arena_random& stream) {
    return std::ranges::count_if(stream.words, [&](std::uint64_t word) {
      return text.find((std::ostringstream() << std::hex << word).str()) != text.npos;
    });
  };
  EXPECT_EQ(holds(streams.streams[0]), 4);
  EXPECT_EQ(holds(streams.streams[1]) + holds(streams.chance), 0);
}

TEST_F(Record, LeavesOutTheOpponentsHiddenCardAndMoves) {
  compile_bids("bids.so", "bids", 1);
  bot("ann.so", "return *(unsigned char *)turn->view;");
  bot("bob.so", "return 777;");
  const auto text = record_match("ann.so bob.so --game bids.so", "ann --trust-game");
  EXPECT_THAT(text, ContainsRegex("\nrandom [0-9a-f ]+\nlegal 0-999\nview aa\nmove 1 chose 170\n"
                                  "view aa\nmove 2 chose 170\nend loss 0 1\nchecksum"));
  EXPECT_THAT(text, Not(HasSubstr("layout")));
  EXPECT_EQ(json("debug ann.so lost.txt --game bids.so")["same_moves"], 2);
}

TEST_F(Record, UnderNoiseHoldsItsOwnChoiceButNotTheOpponents) {
  EXPECT_THAT(record_match("fixed:move=cooperate fixed:move=defect --game ipd --set noise=1 --set "
                           "rounds=1",
                           "fixed:move=cooperate 1"),
              HasSubstr("\nlegal 0-1\nmove 1 chose 0 saw 1 0\nend win 5 0\n"));
}

TEST_F(Record, IsOfTheFirstForfeitOrElseTheFirstLossUnlessAGameIsNamed) {
  // The sly bot plays paper, and crashes in the second seat against the pattern.
  const std::string sly = "null_pointer:sly=true";
  bot("entries/1.so", "return 2;");
  write("arena.toml",
        "[game]\nname='rps'\nrounds=30\n[bots]\nfolder='entries'\nhouse=['pattern:moves=rock-paper'"
        ",'" +
            bad_bot("null_pointer") + ":sly=true']\n[tournament]\ngames=2\n");
  json("run --out cup.db");
  const auto chosen = [&](const std::string& choice) {
    return arena(words_of("export cup.db record " + choice)).err;
  };
  // Two games each: 1 against the sly bot, 1 against the pattern, and those two.
  EXPECT_EQ(chosen(sly), "This is game 6.\n");
  EXPECT_EQ(chosen(sly + " 1"), "This is game 1.\n");
  EXPECT_EQ(chosen("pattern:moves=rock-paper"), "This is game 5.\n");
  EXPECT_THAT(exported("cup.db record " + sly + " 2"), HasSubstr("\nseat 0\n"));
  EXPECT_EQ(exported("cup.db record " + sly + " 2"), exported("cup.db record " + sly + " 1 2"));
  EXPECT_THAT(exported("cup.db record pattern:moves=rock-paper 6"),
              HasSubstr("\nmove 21\nend win"));

  for (const auto& [choice, complaint] :
       std::map<std::string, std::string>{{"", "name a bot"},
                                          {"1", "lost no game"},
                                          {"1 5", "did not play in game 5"},
                                          {"1 7", "no game 7"},
                                          {"1 " + sly + " 3", "no game 3"},
                                          {"1 null_pointer:sly=ture", "Did you mean"},
                                          {"1 2 --json", "format of its own"}}) {
    EXPECT_THAT(refusal("export cup.db record " + choice), HasSubstr(complaint));
  }
}

TEST_F(Record, OfABotThatFailsWhenToldOfItsOpponentsForfeitHasThatNews) {
  bot("ann.so", "return 99;");
  bot("bob.so", "return FIRST;",
      "static void gloat(void *self, arena_turn *turn, const arena_outcome *outcome) {"
      "  if (outcome->result == ARENA_WIN) arena_give_up(turn, ARENA_FAILED, 0); }",
      ".finish = gloat");
  EXPECT_THAT(record_match("ann.so bob.so --game nim", "bob"),
              HasSubstr("\nend win -1 1\nforfeit crash\n"));
  EXPECT_THAT(json("debug bob.so lost.txt", 1)["detail"], HasSubstr("after the last move"));
}

TEST_F(Record, OfAGameWithoutMovesIsTheSame) {
  const std::string contest =
      "seed=5\n[game]\nname='rps'\nrounds=30\n[bots]\nhouse=['random',"
      "'pattern:moves=rock-paper','" +
      bad_bot("null_pointer") + ":sly=true']\n[tournament]\ngames=2\n";
  write("all.toml", contest);
  write("none.toml", contest + "record='none'");
  json("run all.toml --out all.db");
  json("run none.toml --out none.db");
  EXPECT_THAT(refusal("replay none.db"), HasSubstr("not recorded"));
  for (const std::string choice : {"null_pointer:sly=true", "random pattern:moves=rock-paper 2"}) {
    EXPECT_EQ(exported("none.db record " + choice), exported("all.db record " + choice));
  }
  EXPECT_THAT(exported("none.db record null_pointer:sly=true"),
              HasSubstr("\nmove 21\nforfeit crash\n"));
}

TEST_F(Record, AFailedCheckSavesItsGame) {
  const auto check = [&](const std::string& bot, const std::string& file) {
    return arena({"check", bot, "--game", "rps", "--set", "rounds=30", "--save-record", file});
  };
  EXPECT_THAT(check("random", "lost.txt").err, HasSubstr("failed no test game"));
  EXPECT_FALSE(fs::exists(at("lost.txt")));
  for (const std::string name : {"uninitialised_heap", "one_past_the_last"}) {
    const auto checked = check(bad_bot(name), "lost.txt");
    EXPECT_EQ(checked.status, 1);
    EXPECT_THAT(checked.err, HasSubstr("arena debug " + bad_bot(name) + " lost.txt"));
  }
  const auto retraced = json({"debug", bad_bot("one_past_the_last"), "lost.txt"}, 1);
  EXPECT_EQ(retraced["verdict"], "illegal-move");
  EXPECT_EQ(retraced["same_moves"], 20);

  write("mine.c", "precious");
  EXPECT_THAT(check(bad_bot("abort"), "mine.c").err, HasSubstr("left alone"));
  EXPECT_EQ(contents_of(at("mine.c")), "precious");
  EXPECT_THAT(refusal("check rps --save-record r"), HasSubstr("Add --game"));
  EXPECT_THAT(refusal("check random markov --game rps --save-record r"), HasSubstr("one bot"));
}

TEST_F(Record, OfAnOrganisersGameNeedsThatGameInThatVersion) {
  compile_bids("rps.so", "rps", 1);
  compile_bids("newer.so", "rps", 2);
  compile_bids("other.so", "other", 1);
  record_match("random fixed --game ./rps.so", "fixed");
  forget_games();
  EXPECT_THAT(refusal("export m.db record fixed"), HasSubstr("--trust-game"));
  EXPECT_EQ(json("debug fixed lost.txt --game rps.so")["same_moves"], 2);
  EXPECT_THAT(refusal("debug fixed lost.txt"), HasSubstr("Get that game from the organiser"));
  EXPECT_THAT(refusal("debug fixed lost.txt --game newer.so"),
              HasSubstr("version 1, and these have 2"));
  EXPECT_THAT(refusal("debug fixed lost.txt --game other.so"), HasSubstr("this game is another"));
  EXPECT_THAT(refusal("debug fixed lost.txt --game arena:rps"), HasSubstr("positions or moves"));
}

}  // namespace
}  // namespace arena::test
