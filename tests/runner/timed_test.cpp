// The games of bots whose moves depend on their clocks can be proved and repeated.
#include "engine/plugin/clock_readings.hpp"
#include "engine/store/results.hpp"
#include "support/lost_game.hpp"
#include "support/person.hpp"
#include "support/thinker.hpp"

namespace arena::test {
namespace {

constexpr const char* two_milliseconds = "steady_clock::now() - start < 2ms";

class Timed : public LostGame {
 protected:
  Timed() { compile_cpp("mine.so", thinker(two_milliseconds), {"-O1"}); }

  // A careful forger, who leaves no broken seal, changes the first game of "mine" in m.db.
  std::string objection_to(const std::function<void(store::StoredGame&)>& change) const {
    fs::copy(at("m.db"), at("forged.db"), fs::copy_options::overwrite_existing);
    {
      store::Results results(at("forged.db"), store::Results::Access::write);
      std::vector<store::StoredGame> games;
      results.for_each_game({{0, 1}, 0, 1}, true, [&](const auto& game) { games.push_back(game); });
      change(games.at(0));
      results.remove({{games.at(0).slot}});
      results.add(games);
    }
    const auto found = Json::parse(arena("verify forged.db --json").out);
    return found["verified"] ? "" : found["failed"].at(0)["detail"];
  }
};

// Returns the readings with each correction changed.
std::string changed(std::string_view readings,
                    const std::function<void(plugin::Correction&)>& change) {
  std::string result;
  while (auto correction = plugin::take_correction(readings)) {
    change(*correction);
    plugin::append_correction(result, *correction);
  }
  return result;
}

TEST_F(Timed, TwoRunsDifferAndEachVerifies) {
  std::set<std::string> digests;
  for (const std::string flags : {"--out a.db", "--out b.db", "--out c.db --trusted"}) {
    const auto match =
        json("match mine.so random --game rps:rounds=20 --games 2 --seed 1 " + flags);
    digests.insert(match["digest"]);
    const auto verified = json("verify " + words_of(flags)[1]);
    EXPECT_EQ(verified["digest"], match["digest"]);
    EXPECT_THAT(verified["unconfirmed"], IsEmpty());
  }
  EXPECT_EQ(digests.size(), 3U);
}

TEST_F(Timed, AContestWithoutMovesVerifiesAndGivesRecords) {
  write("arena.toml",
        "game = {name = 'rps', rounds = 10}\ntournament = {games = 2, record = 'none'}\nbots.house "
        "= ['./mine.so', 'random']");
  json("run --out m.db");
  EXPECT_THAT(json("verify m.db")["unconfirmed"], IsEmpty());
  write("lost.txt", exported("m.db record mine 1"));
  EXPECT_EQ(json("debug mine.so lost.txt")["same_moves"], 10);
}

// The debugger's build is not optimised, which stands for a much slower machine.
TEST_F(Timed, DebugRepeatsEveryMoveAndTheCrashThatDependedOnTheClock) {
  write("mine.cpp", thinker("turn.time_left() > limit * 9 / 10 && turn.moves_made()",
                            "if (turn.moves_made() > 9 && count >> 63) return 7;"));
  const auto record = record_match("./mine.cpp random --game rps:rounds=99", "mine");
  const auto retraced = json("debug mine.cpp lost.txt", 1);
  EXPECT_EQ(retraced["verdict"], "illegal-move");
  EXPECT_EQ(retraced["same_moves"], std::ranges::count(words_of(record), "chose"));
  EXPECT_GE(retraced["same_moves"], 10);
  EXPECT_THAT(json("verify m.db")["unconfirmed"], IsEmpty());
}

TEST_F(Timed, DebugEndsForABotThatHasSinceLearntToWaitForItsClock) {
  bot("old.so", "return 0;");
  record_match("old.so random --game rps:rounds=3", "old 1");
  bot("new.so",
      "for (clock_t end = clock() + 90000; clock() < end;) for (volatile int n = 0; n < 9000000; "
      "++n) {} return 0;");
  EXPECT_EQ(json("debug new.so lost.txt")["same_moves"], 3);
}

TEST_F(Timed, VerifyRefusesReadingsThatNoHonestRunCouldGive) {
  json("match mine.so random --game rps:rounds=20 --games 2 --seed 1 --out m.db");
  const auto with_readings = [&](const std::function<void(plugin::Correction&)>& change) {
    return objection_to(
        [&](auto& game) { game.record.readings[0] = changed(game.record.readings[0], change); });
  };
  EXPECT_EQ(with_readings([](auto& /*correction*/) {}), "");
  EXPECT_THAT(objection_to([](auto& game) { game.record.readings[0] += "\x80"; }),
              HasSubstr("no clock can show"));
  EXPECT_THAT(with_readings([](auto& one) { one.gap *= one.starts_move ? 2 : 1; }),
              HasSubstr("after the game"));
  EXPECT_THAT(with_readings([](auto& one) { one.units *= 200; }), HasSubstr("The limit is 100ms"));
  EXPECT_THAT(with_readings([](auto& one) { one.units *= 30; }), HasSubstr("can have used only"));
  // With these, the bot plays other moves.
  EXPECT_THAT(with_readings([](auto& one) { one.gap += one.starts_move ? 0 : 9; }),
              HasSubstr("\"mine\" plays"));
  EXPECT_THAT(objection_to([](auto& game) { game.record.readings[0].clear(); }),
              HasSubstr("\"mine\" plays"));
}

using SlowTimed = Timed;

// This bot's moves ignore its clock, so only the time that they really take can expose the forger.
TEST_F(SlowTimed, VerifyRefusesAClockThatRanFarTooFastOrTooSlowly) {
  bot("mine.so", "clock(); return 0;");
  json("match mine.so random --game rps:rounds=20 --games 1 --out m.db");
  EXPECT_THAT(objection_to([](auto& game) {
                game.cpu_times[0] = std::chrono::seconds(2);
                game.record.readings[0].clear();
                for (int move = 1; move <= 20; ++move) {
                  plugin::append_correction(game.record.readings[0], {true, move == 1 ? 2 : 1, 0});
                  plugin::append_correction(game.record.readings[0], {false, 1, 1800});
                }
              }),
              HasSubstr("shows 1.80s for work that takes"));
  fs::remove(at("m.db"));
  bot("mine.so",
      "for (clock_t end = clock() + 1000; clock() < end;) for (volatile int n = 0; n < 9999; ++n) "
      "{} return 0;");
  json("match mine.so random --game rps:rounds=20 --games 1 --out m.db");
  // Each step of this clock is a nanosecond, so the bot thinks a thousand times as long.
  EXPECT_THAT(objection_to([](auto& game) {
                game.record.readings[0].clear();
                plugin::append_correction(game.record.readings[0], {true, 2, 0});
                plugin::append_correction(game.record.readings[0], {false, 2, 0});
              }),
              HasSubstr("for work that takes"));
}

TEST_F(Timed, UnsetMemoryIsStillCaught) {
  compile_cpp(
      "mine.so",
      thinker(two_milliseconds,
              "if (turn.moves_made() == 4) count += 1ULL * *(volatile char*)malloc(90) << 33;"));
  EXPECT_THAT(verdict("mine.so --set rounds=5"),
              is_verdict("nondeterministic", "uninitialised memory"));
}

TEST_F(Timed, ASourceAndItsOwnLibraryAreOneBot) {
  write("ann/bot.cpp", thinker(two_milliseconds));
  fs::copy(at("mine.so"), at("ann/bot.so"));
  EXPECT_THAT(verdict("ann/ --set rounds=5"), is_verdict("ok", "It is timed"));
}

TEST_F(Timed, StandingsSayWhoIsTimed) {
  write("arena.toml",
        "game = {name = 'rps', rounds = 10}\ntournament.games = 2\nbots.house = ['./mine.so', "
        "'random']");
  const auto contest = json("run --out m.db");
  EXPECT_EQ(contest["timed"], Json({"mine"}));
  EXPECT_EQ(named(contest["standings"], "random")["timed"], false);
  EXPECT_EQ(contest["reproducible"], false);
  EXPECT_THAT(arena("standings m.db").out,
              AllOf(HasSubstr("mine (timed)"), Not(HasSubstr("random (timed)"))));
  EXPECT_EQ(column(json("run --out m.db --determinism require")["rejected"], "name"),
            Json({"mine"}));
}

using TimedPlay = PersonAtDesk;

TEST_F(TimedPlay, ASavedGameGoesOnWithTheSameMoves) {
  compile_cpp("mine.so", thinker(two_milliseconds), {"-O1"});
  played("rps:rounds=30 --against mine.so --save game.txt", repeated("r|", 10));
  const auto second = played("--save game.txt", repeated("p|", 10));
  const auto third = piped("--save game.txt --json", "");
  EXPECT_EQ(Json::parse(third.out), second);
  EXPECT_THAT(third.err, Not(HasSubstr("does not repeat")));
  EXPECT_THAT(refusal("play --save game.txt --move-time 1s"),
              HasSubstr("with the move time \"100ms\""));
}

// Ann, Cem and Zoe hand in the same timed bot, under other names and with other comments.
class Twins : public Desk {
 protected:
  Twins() {
    for (const auto& name : words_of("ann cem")) hand_in(name);
    copy_house_bot("markov", "entries/bob.so");
    write("arena.toml",
          "seed = 1\ngame = {name = 'rps', rounds = 9}\ntournament.games = 4\n"
          "bots = {folder = 'entries', house = ['beat-last', 'random']}");
  }

  void hand_in(const std::string& name) const {
    write("entries/" + name + ".cpp",
          "// By " + name + "\n" + thinker("steady_clock::now() - start < 500us"));
  }

  static void expect_equal_results(const Json& contest, const Words& names) {
    for (const auto& name : names) {
      for (const char* field : {"wins", "draws", "losses", "score", "rank"})
        EXPECT_EQ(named(contest["standings"], name)[field],
                  named(contest["standings"], "ann")[field])
            << name;
    }
  }
};

TEST_F(Twins, ShareTheirGamesAndTheirMarkEvenIfOneIsLate) {
  expect_equal_results(json("run --out m.db"), {"cem"});
  const auto against_house = [&] { return arena("replay m.db ann random 1").out.substr(10); };
  const auto before = against_house();
  hand_in("zoe");
  expect_equal_results(json("run --out m.db"), {"cem", "zoe"});
  EXPECT_THAT(against_house(), testing::EndsWith(before.substr(before.find('\n'))));
  EXPECT_THAT(json("verify m.db")["unconfirmed"], IsEmpty());

  write("roster.csv", "id,mark\nann,\nbob,\ncem,\nzoe,\n");
  const auto marks =
      column(json("grade m.db --roster roster.csv --out marks.csv")["marks"], "mark");
  EXPECT_EQ(Json({marks[2], marks[3]}), Json({marks[0], marks[0]}));
  std::map<bool, int> files;
  for (const auto& file : fs::directory_iterator(at("marks-feedback"))) {
    if (file.path().extension() == ".txt")
      ++files[contents_of(file).find("It is timed") != std::string::npos];
  }
  EXPECT_EQ(files, (std::map<bool, int>{{false, 1}, {true, 3}}));
}

TEST_F(Twins, ShareThemAcrossShards) {
  for (const std::string shard : {"1", "2", "3"})
    json("run --shard " + shard + "/3 --out " + shard + ".db");
  const auto merged = json("merge 1.db 2.db 3.db --out m.db");
  EXPECT_EQ(merged["finished"], true);
  expect_equal_results(merged, {"cem"});
}

}  // namespace
}  // namespace arena::test
