// The kit, inside this process. tests/starter builds it into programs.
#include <arena/games/poker.h>
#include <dlfcn.h>

#include <arena/bot.hpp>
#include <arena/kit/play.hpp>
#include <arena/kit/practice.hpp>

#include "base/words.hpp"
#include "engine/contest/seed.hpp"
#include "support/scripted.hpp"

namespace arena::test {
namespace {

using testing::ThrowsMessage;

template <class Table>
const Table* table_in(const fs::path& library, const char* entry) {
  void* loaded = dlopen(library.c_str(), RTLD_NOW);
  if (loaded == nullptr) throw std::runtime_error(dlerror());
  return reinterpret_cast<const Table* (*)()>(dlsym(loaded, entry))();
}

// `game` is "name" or "name:key=value,...".
kit::Setup kit_setup(const arena_bot* bot, const std::string& game) {
  const auto parts = split(game + ":", ':');
  const auto library = shipped_dir / "games" / (parts[0] + ".so");
  return {bot, table_in<arena_game>(library, "arena_game_entry"), parts[1]};
}

kit::Setup kit_setup(const std::string& house_bot, const std::string& game) {
  const auto library = shipped_dir / "bots" / (house_bot + ".so");
  return kit_setup(table_in<arena_bot>(library, "arena_bot_entry"), game);
}

template <class Bot>
kit::Setup kit_setup(const std::string& game) {
  static constexpr arena_bot table = detail::Seated<Bot>::table("*");
  return kit_setup(&table, game);
}

auto is_refused_with(const std::string& words) {
  return ThrowsMessage<std::invalid_argument>(HasSubstr(words));
}

// Each of its moves depends on all that it has been told, and when.
constexpr const char* witness_bot = R"(
  #include <arena/bot.h>
  #include <stdlib.h>
  static void mix(void *self, int64_t fact) { *(uint64_t *)self = (*(uint64_t *)self ^ fact) * 0x100000001B3 + 1; }
  static void mix_text(void *self, const char *text) { while (*text) mix(self, *text++); }
  static void mix_settings(void *self, const arena_settings *settings) {
    for (const arena_value *value = settings->values; value != settings->values + settings->count; ++value) {
      mix_text(self, value->name); mix_text(self, value->text);
      for (int n = 0; n < value->count; ++n) mix(self, value->numbers[n] * 1000);
    }
  }
  static void mix_turn(void *self, arena_turn *turn) {
    mix(self, (uintptr_t)self % 64); mix(self, turn->legal_count); mix(self, !turn->view);
    for (int seat = 0; seat < 2; ++seat) mix(self, turn->history[seat].count);
    for (int back = 0; back < 4; ++back) mix(self, 9 * arena_my_move(turn, back) + arena_their_move(turn, back));
  }
  static void create(void *self, arena_turn *turn) {
    mix(self, turn->size + turn->seat + 2 * turn->seats); mix(self, turn->work_budget); mix_text(self, turn->game);
    mix(self, !turn->rules); mix(self, turn->view_size); mix(self, turn->shape->max_turns); mix(self, arena_is_logged(turn));
    mix_settings(self, turn->game_settings); mix_settings(self, turn->settings); mix_turn(self, turn);
  }
  static void observe(void *self, arena_turn *turn, const arena_move *moves) {
    mix(self, moves[0]); mix(self, moves[1]); mix_turn(self, turn);
  }
  static arena_move choose(void *self, arena_turn *turn) {
    mix_turn(self, turn); mix(self, arena_random_below(turn, 1000)); mix(self, rand());
    for (uint64_t n = 0; n < turn->view_size; ++n) mix(self, ((char *)turn->view)[n]++);
    return arena_legal_move(turn, (*(uint64_t *)self >> 40) % arena_legal_count(turn));
  }
  static const arena_parameter parameters[] = {
    {"odds", ARENA_REAL | ARENA_LIST, "-0.5--3-1e-2"}, {"bold", ARENA_BOOLEAN, "Yes"},
    {"motto", ARENA_TEXT, "a-b"}, {"moves", ARENA_MOVE | ARENA_LIST, "1-0"}, {"none", ARENA_INTEGER | ARENA_LIST, ""}};
  ARENA_BOT(.games = "*", .state_size = 8, .choose = choose, .observe = observe, .create = create,
            .parameters = parameters, .parameter_count = 5))";

using Kit = Desk;

TEST_F(Kit, PlaysTheArenasGamesMoveForMove) {
  compile("a.so", witness_bot);
  const auto* bot = table_in<arena_bot>(at("a.so"), "arena_bot_entry");
  const std::map<std::string, kit::Opponent> opponents = {{"random", kit::random_opponent()},
                                                          {"fixed", kit::fixed_opponent()},
                                                          {"pattern", kit::pattern_opponent()}};
  for (const auto& [game, opponent] : {std::pair{"rps:rounds=40,gestures=5", "pattern"},
                                       {"ipd:rounds=40,noise=0.2,stop_chance=0.03", "random"},
                                       {"tictactoe:rows=17,columns=17,opening=3", "pattern"},
                                       {"connect4:opening=4", "random"},
                                       {"nim:coins=60,misere=no", "fixed"}}) {
    fs::remove(at("games.db"));
    json(words_of("match a.so --games 2 --seed 5 --out games.db --game") + Words{game, opponent});
    const auto rows = json("export games.db moves");
    const auto rules = rules_of(game);
    contest::Seed seed("5", rules->identity(), contest::Deals::shared);
    seed.set_role(opponent, contest::Role::house_bot, {});
    for (const int number : {0, 1}) {
      auto setup = kit_setup(bot, game);
      setup.seat = number;
      // The seed of a contest is hashed in a way that the kit does not know.
      const contest::GameIdentity identity{{"a", opponent}, number};
      const kit::detail::Streams streams{seed.seat_stream(identity, setup.seat),
                                         seed.seat_stream(identity, 1 - setup.seat),
                                         seed.chance_stream(identity), 0};
      const auto played =
          kit::detail::Sitting(setup, streams).play(kit::Opponent(opponents.at(opponent)));
      for (const std::string seat : {"first", "second"}) {
        const bool is_bot = (seat == "first") == (setup.seat == 0);
        Words in_arena, in_kit;
        Json score;
        for (const auto& row : rows) {
          if (row["game"] != number + 1) continue;
          if (!row[seat + "_move"].is_null()) in_arena.push_back(row[seat + "_move"]);
          score = row[seat + "_score"];
        }
        for (const auto move : is_bot ? played.my_moves : played.their_moves) {
          in_kit.push_back(rules->name_of(move));
        }
        EXPECT_THAT(in_kit, AllOf(Not(IsEmpty()), in_arena)) << game << " " << seat;
        EXPECT_EQ(is_bot ? played.my_score : played.their_score, score) << game;
      }
    }
  }
}

TEST_F(Kit, PlaysAScriptAndScoresByTheRules) {
  auto setup = kit_setup("fixed", "rps:rounds=5");
  setup.bot_settings = "move=Paper";
  const auto played = kit::play(setup, kit::scripted_opponent({0, 0, 2}));
  EXPECT_THAT(played.my_moves, ElementsAre(1, 1, 1, 1, 1));
  EXPECT_THAT(played.their_moves, ElementsAre(0, 0, 2, 0, 0));
  EXPECT_EQ(std::tuple(played.result, played.my_score, played.their_score, played.forfeit),
            std::tuple(ARENA_WIN, 3, -3, ""));
}

TEST_F(Kit, GivesEachGameAFreshOpponentAndOtherChanceForAnotherSeed) {
  auto setup = kit_setup("random", "rps:rounds=50");
  const auto opponent = kit::pattern_opponent();
  const auto first = kit::play(setup, opponent);
  EXPECT_EQ(kit::play(setup, opponent).my_moves, first.my_moves);
  ++setup.seed;
  const auto second = kit::play(setup, opponent);
  EXPECT_NE(second.my_moves, first.my_moves);
  EXPECT_EQ(second.their_moves, first.their_moves);
}

TEST_F(Kit, AsksForAMoveInAGivenPositionFromTheSeatThatIsToAct) {
  auto board = kit_setup("heuristic", "tictactoe");
  board.position = {0, 4, 1};
  EXPECT_EQ(kit::next_move(board), 2);
  board.position = {0, 4, 1, 3};
  EXPECT_EQ(kit::next_move(board), 2);
  EXPECT_THAT(kit::play(board, kit::fixed_opponent()).my_moves, ElementsAre(0, 1, 2));

  auto rounds = kit_setup("beat-last", "rps");
  rounds.position = {0, 1};
  EXPECT_EQ(kit::next_move(rounds), 2);
  rounds.seat = 1;
  EXPECT_EQ(kit::next_move(rounds), 1);
}

TEST_F(Kit, RefusesAPositionThatCannotArise) {
  const auto ask = [](const std::string& game, const std::vector<Move>& position) {
    auto setup = kit_setup("fixed", game);
    setup.position = position;
    return [setup] { kit::next_move(setup); };
  };
  EXPECT_THAT(ask("nim:coins=5", {3, 3}),
              is_refused_with("move 2 of the position is illegal: it played 3, and the legal moves "
                              "were 1, 2."));
  EXPECT_THAT(ask("nim:coins=3", {3}), is_refused_with("the game is over"));
  EXPECT_THAT(ask("nim:coins=3", {3, 1}), is_refused_with("move 1 of the position ends the game"));
  EXPECT_THAT(ask("rps", {0, 1, 2}), is_refused_with("lacks the other seat's"));
}

TEST_F(Kit, RefusesWhatCannotBePlayed) {
  const auto playing = [](const kit::Setup& setup, Move reply = 1) {
    return [=] { kit::play(setup, kit::scripted_opponent({reply})); };
  };
  for (const auto& [game, words] : {std::pair{"rps:round=3", "one of: rounds, gestures"},
                                    {"rps:rounds", "Write key=value"},
                                    {"rps:rounds=0", "a whole number from 1 to 100000000000"},
                                    {"rps:rounds=2.5", "a whole number"},
                                    {"rps:rounds=", "rounds cannot be \"\""},
                                    {"rps:gestures=4", "gestures must be odd"},
                                    {"ipd:noise=nan", "a number from 0 to 1"},
                                    {"nim:misere=perhaps", "true or false"}}) {
    EXPECT_THAT(playing(kit_setup("fixed", game)), is_refused_with(words));
  }
  EXPECT_THAT(playing(kit_setup("beat-last", "nim")), is_refused_with("the bot plays \"rps\""));
  auto setup = kit_setup("fixed", "rps");
  EXPECT_THAT(playing(setup, 3), is_refused_with("the opponent played 3"));
  setup.seat = 2;
  EXPECT_THAT(playing(setup), is_refused_with("a seat is from 0 to 1"));
}

// Plays 0, 1, 2, 3, and writes down each call.
struct Diarist {
  static inline std::string diary;

  explicit Diarist(Turn& /*turn*/) { diary = "create"; }
  ~Diarist() { diary += " destroy"; }
  static Move choose(Turn& turn) {
    diary += " choose";
    if (turn.game() == "ipd") throw std::runtime_error("no idea");
    return static_cast<Move>(turn.moves_made());
  }
  static void observe(Move mine, Move theirs) {
    diary += " " + std::to_string(mine) + "/" + std::to_string(theirs);
  }
  static void finish(const arena_outcome& outcome) {
    diary += " finish " + std::to_string(outcome.result) + " " + std::to_string(outcome.scores[0]);
  }
};

TEST_F(Kit, CallsTheBotInTheOrderOfTheAbi) {
  auto setup = kit_setup<Diarist>("rps:rounds=3");
  setup.seat = 1;
  setup.position = {0, 1};
  kit::play(setup, kit::scripted_opponent({0, 1}));
  EXPECT_EQ(Diarist::diary, "create 1/0 choose 1/0 choose 2/1 finish 1 -3 destroy");
  kit::next_move(setup);
  EXPECT_EQ(Diarist::diary, "create 1/0 choose destroy");
}

TEST_F(Kit, AFaultIsAForfeitAsTheGameScoresItAndEndsTheCalls) {
  const auto illegal = kit::play(kit_setup<Diarist>("rps:rounds=9"), kit::fixed_opponent());
  EXPECT_EQ(illegal.forfeit, "At its move 4 the bot played 3, and the legal moves were 0, 1, 2.");
  EXPECT_EQ(std::tuple(illegal.result, illegal.my_score, illegal.their_score),
            std::tuple(ARENA_LOSS, -9, 1));
  EXPECT_THAT(Diarist::diary, testing::EndsWith("2/0 choose"));

  EXPECT_THAT([] { kit::next_move(kit_setup<Diarist>("ipd")); },
              ThrowsMessage<std::runtime_error>(HasSubstr("gave up: uncaught exception: no idea")));
  EXPECT_EQ(Diarist::diary, "create choose");
}

TEST_F(Kit, HistoryReachesBack65536Moves) {
  auto setup = kit_setup("pattern", "rps:rounds=65540");
  std::vector<Move> oldest;
  kit::play(setup, [&](Turn& turn) {
    if (turn.moves_made() == 65'539)
      oldest = {turn.their_move(65'534), turn.their_move(65'535), turn.their_move(65'536)};
    return 0;
  });
  EXPECT_THAT(oldest, ElementsAre(4 % 3, 3 % 3, no_move));
}

TEST_F(Kit, InAGameWithSecretsASeatGetsItsViewAndNoRules) {
  auto setup = kit_setup("fixed", "nim:coins=2");
  static const arena_game open = *setup.game;
  auto secret = open;
  secret.flags = 0;
  secret.measure = [](const arena_settings* settings, arena_shape* shape) {
    const char* objection = open.measure(settings, shape);
    shape->view_size = 1;
    return objection;
  };
  secret.view = [](const void* /*state*/, std::int32_t seat, void* view) {
    *static_cast<char*>(view) = static_cast<char>('a' + seat);
  };
  setup.game = &secret;
  std::string seen;
  kit::play(setup, [&](Turn& turn) {
    EXPECT_EQ(turn.raw()->rules, nullptr);
    seen.assign(static_cast<char*>(turn.raw()->view), turn.raw()->view_size);
    return 1;
  });
  EXPECT_EQ(seen, "b");
}

TEST_F(Kit, PlaysTablesAndOrders) {
  auto setup = kit_setup("harvest-novice", "harvest:seats=4,turns=80");
  setup.seat = 3;
  EXPECT_EQ(kit::seats_in(setup), 4);
  EXPECT_EQ(kit::play(setup, kit::random_opponent()).result, ARENA_WIN);
  const auto waiter = [](Turn& turn) {
    EXPECT_EQ(turn.move_of(3), no_move);
    return std::vector<Move>();
  };
  // A player that waits keeps its first 20 ore, and scores each turn.
  EXPECT_EQ(kit::play(setup, waiter).their_score, 100);
  EXPECT_THAT([&] { kit::play(setup, kit::fixed_opponent()); },
              is_refused_with("with a list of orders"));
  EXPECT_THAT([&] { kit::play(setup, [](Turn&) { return std::vector<Move>{1}; }); },
              is_refused_with("piece 0 is a base"));
  EXPECT_THAT([] { kit::play(kit_setup("heuristic", "cycles:seats=3"), kit::random_opponent()); },
              is_refused_with("max_seats"));
}

struct HandCounter {
  int choose(Turn& /*turn*/) { return POKER_FOLD; }
  void observe(Turn& turn, const Move* /*moves*/) { hands.insert(turn.view<poker_view>().hand); }
  void finish(Turn& turn, const arena::Outcome& /*outcome*/) {
    is_over = turn.view<poker_view>().is_hand_over;
  }

  static inline std::set<int> hands;
  static inline int is_over = 0;
};

TEST_F(Kit, ShowsTheViewInObserveAndFinish) {
  EXPECT_EQ(kit::play(kit_setup<HandCounter>("poker:hands=3"), kit::fixed_opponent()).forfeit, "");
  EXPECT_THAT(HandCounter::hands, ElementsAre(1, 2, 3));
  EXPECT_EQ(HandCounter::is_over, 1);
}

Finished practise(const kit::Setup& setup, const std::string& flags) {
  const auto words = words_of("practice " + flags);
  std::vector<const char*> arguments;
  arguments.reserve(words.size());
  for (const auto& word : words) arguments.push_back(word.c_str());
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  const int status =
      kit::run_practice(static_cast<int>(arguments.size()), arguments.data(), setup,
                        {{"rock", kit::fixed_opponent(0)}, {"random", kit::random_opponent()}});
  return {status, testing::internal::GetCapturedStdout(), testing::internal::GetCapturedStderr()};
}

TEST(Practice, CountsGamesAndScores) {
  const auto run = practise(kit_setup("fixed", "rps"),
                            "--against=rock --games 3 --set rounds=7 --set-bot move=paper");
  EXPECT_EQ(run.status, 0);
  EXPECT_EQ(words_of(run.out),
            words_of("Opponent Wins Draws Losses Forfeits Score rock 3 0 0 0 21"));
}

TEST(Practice, SaysHowToSeeALostGameAgain) {
  const auto setup = kit_setup("random", "nim");
  const auto whole = practise(setup, "--against random --set coins=21 --seed 7 --log").out;
  const auto advice = practise(setup, "--against random --set coins=21 --seed 7").out;
  const auto again = practise(setup, advice.substr(advice.find("--against"))).out;
  EXPECT_THAT(words_of(again.substr(again.find("Score"))),
              ElementsAre("Score", "random", "0", "0", "1", "0", "-1"));
  EXPECT_THAT(again, AllOf(HasSubstr("bot: "), HasSubstr(" 21 coins\n"), HasSubstr(" 0 coins\n")));
  EXPECT_THAT(whole, HasSubstr(again.substr(0, again.find("Opponent"))));
}

struct Sloppy {
  static constexpr Parameter parameters[] = {{"sin", ARENA_TEXT, "", ""}};
  static inline int moves_ever = 0;

  static Move choose(Turn& turn) {
    const auto sin = turn.settings().text("sin");
    if (sin == "crash") _exit(3);
    while (sin == "hang" || (sin == "think" && turn.time_left().count() > 0)) asm volatile("");
    for (const auto end = std::clock() + 30'000; sin == "dawdle" && std::clock() < end;) continue;
    return moves_ever++ == 0 ? 1 : 2;
  }
};

TEST(Practice, StartsGlobalsAfreshInEachGame) {
  const auto run = practise(kit_setup<Sloppy>("rps:rounds=1"), "--against rock --games 3");
  EXPECT_THAT(run.out, testing::ContainsRegex("rock +3 +0 +0 +0 +3"));
}

TEST(Practice, AppliesTheTimeLimitsAndSurvivesTheBot) {
  const auto advice_for = [](const std::string& flags) {
    return practise(kit_setup<Sloppy>("rps:rounds=2"),
                    "--against rock --games 1 --set-bot sin=" + flags)
        .out;
  };
  EXPECT_THAT(advice_for("dawdle --move-time 20ms"),
              testing::ContainsRegex(
                  "At its move 2 the bot took [0-9.]+ms, and the limit is 20ms.*--move-time 20ms"));
  EXPECT_THAT(advice_for("dawdle --first-move-time 20ms"), HasSubstr("At its move 1"));
  EXPECT_THAT(advice_for("dawdle --game-time 50ms"), HasSubstr("50ms for a game"));
  EXPECT_THAT(advice_for("think --first-move-time 0.2s --move-time 0.2s"),
              testing::ContainsRegex("rock +0 +1 +0 +0 "));
  EXPECT_THAT(advice_for("hang --first-move-time 20ms --move-time 20ms"),
              HasSubstr("endless loop"));
  EXPECT_THAT(advice_for("crash"), HasSubstr("The bot crashed"));
}

TEST(Practice, EndsWithStatus1AfterAForfeitAnd2AfterBadUsage) {
  const auto setup = kit_setup<Diarist>("rps");
  const auto forfeited = practise(setup, "--games 1");
  EXPECT_EQ(forfeited.status, 1);
  EXPECT_THAT(forfeited.out, AllOf(HasSubstr("played 3"), HasSubstr("--against rock --seed 1")));
  for (const auto& [flags, words] : {std::pair{"--games 0", "from 1 to"},
                                     {"--seed", "--seed cannot be"},
                                     {"--set", "key=value"},
                                     {"--against paper", "Choose from: rock, random"},
                                     {"--move-time 5", "100ms or 2s"},
                                     {"--set no=1", "no"},
                                     {"--fast", "See --help"}}) {
    const auto refused = practise(setup, flags);
    EXPECT_EQ(std::tuple(refused.status, refused.out), std::tuple(2, ""));
    EXPECT_THAT(refused.err, HasSubstr(words));
  }
}

}  // namespace
}  // namespace arena::test
