#include "engine/plugin/stopwatch.hpp"
#include "engine/store/results.hpp"
#include "support/class_of_three.hpp"

namespace arena::test {
namespace {

class Verify : public ClassOfThree {
 protected:
  Verify() : played_(json(line("--out cup.db --seed 1"))) {}

  // A careful forger, who leaves no broken seal, changes the second game of bea and dov: game 6.
  void forge(const std::function<void(sim::GameRecord&)>& change) const {
    fs::copy(at("cup.db"), at("forged.db"), fs::copy_options::overwrite_existing);
    std::vector<store::StoredGame> games;
    store::Results(at("forged.db"), store::Results::Access::read)
        .for_each_game({{0, 2}, 1, 2}, true, [&](const auto& game) { games.push_back(game); });
    change(games.at(0).record);
    edit("forged.db", "DELETE FROM games WHERE first = 1 AND second = 3 AND number = 1");
    store::Results(at("forged.db"), store::Results::Access::write).add(games);
  }

  // Gives the reason.
  std::string expect_game_6_to_fail() const {
    const auto found = json("verify forged.db", 1);
    EXPECT_EQ(found["verified"], false);
    EXPECT_EQ(column(found["failed"], "game"), Json({6}));
    return found["failed"].at(0)["detail"];
  }

  Json played_;
};

TEST_F(Verify, NeedsOnlyTheFileAndLeavesItAsItIs) {
  fs::remove_all(at("entries"));
  const auto before = contents_of(at("cup.db"));
  const auto found = json("verify cup.db");
  EXPECT_EQ(found["verified"], true);
  EXPECT_EQ(found["games"], 12);
  EXPECT_EQ(found["digest"], played_["digest"]);
  played_["games_played_now"] = 0;
  EXPECT_EQ(json("standings cup.db"), played_);
  EXPECT_TRUE(contents_of(at("cup.db")) == before);
}

TEST_F(Verify, NamesAGameWhoseScoreOrEndingDoesNotFollow) {
  forge([](auto& /*game*/) {});
  EXPECT_EQ(json("verify forged.db")["verified"], true);
  for (const auto& change : std::vector<std::function<void(sim::GameRecord&)>>{
           [](auto& game) { ++game.scores[0]; },
           [](auto& game) {
             game.results = {sim::Result::win, sim::Result::win};
           },
           [](auto& game) { game.turns = INT64_MAX; }, [](auto& game) { game.moves_hash[0] ^= 1; },
           [](auto& game) { game.moves.pop_back(); }, [](auto& game) { game.moves += "more"; },
           [](auto& game) { game.moves.assign(10, '\xFF'); },
           [](auto& game) {
             game.faults[0] = {sim::Verdict::timeout, "so they say"};
           }}) {
    forge(change);
    EXPECT_THAT(expect_game_6_to_fail(), HasSubstr("By the rules"));
    EXPECT_THAT(arena("replay forged.db 6").err, HasSubstr("does not follow from its moves"));
  }
  EXPECT_THAT(arena("verify forged.db").out, HasSubstr("Game 6, dov against bea: does not follow"));
}

TEST_F(Verify, NamesALegalGameThatTheBotsDidNotPlay) {
  json(line("--out other.db --seed 2"));
  forge([&](sim::GameRecord& game) {
    store::Results(at("other.db"), store::Results::Access::read)
        .for_each_game({{0, 2}, 1, 2}, true, [&](const auto& other) { game = other.record; });
  });
  EXPECT_THAT(expect_game_6_to_fail(),
              testing::ContainsRegex("At its move .* plays .* record has"));
}

TEST_F(Verify, NamesAGameThatWasEditedWithSql) {
  fs::copy(at("cup.db"), at("forged.db"));
  edit("forged.db", "UPDATE games SET score1 = 19 WHERE first = 1 AND second = 3 AND number = 1");
  EXPECT_THAT(expect_game_6_to_fail(), HasSubstr("to 19 after 20 turns"));
  EXPECT_THAT(refusal("standings forged.db"), HasSubstr("a game has been changed"));
}

TEST_F(Verify, FailsWhenAGameIsMissing) {
  const auto tables = words_of("standings games moves");
  for (const auto& table : tables) EXPECT_EQ(arena({"export", "cup.db", table}).err, "");
  edit("cup.db", "DELETE FROM games WHERE first = 1 AND second = 3 AND number = 1");
  EXPECT_EQ(json("verify cup.db", 1)["missing"], 1);
  EXPECT_THAT(arena("standings cup.db").out, HasSubstr("Not finished"));
  for (const auto& table : tables) {
    EXPECT_THAT(arena({"export", "cup.db", table}).err, HasSubstr("not all the games"));
  }
  edit("cup.db", "DELETE FROM entrants WHERE name = 'dov'");
  EXPECT_THAT(refusal("verify cup.db"), HasSubstr("an entrant or a setting is missing"));
}

TEST_F(Verify, PlaysGamesAgainWhoseMovesWereNotRecorded) {
  write("arena.toml", "tournament.record = 'none'");
  fs::remove(at("cup.db"));
  json(line("--out cup.db"));
  EXPECT_EQ(json("verify cup.db")["verified"], true);
  EXPECT_THAT(refusal("replay cup.db 1"), HasSubstr("not recorded"));
  EXPECT_THAT(refusal("export cup.db moves"), HasSubstr("not recorded"));
  forge([](auto& game) { ++game.scores[0]; });
  EXPECT_THAT(expect_game_6_to_fail(), HasSubstr("Played again"));
  EXPECT_NE(json("standings forged.db")["digest"], json("standings cup.db")["digest"]);
  forge([](auto& game) { game.faults[0] = {sim::Verdict::timeout, "so they say"}; });
  EXPECT_THAT(expect_game_6_to_fail(), HasSubstr("up to its timeout"));
}

class VerifyMatch : public Desk {
 protected:
  // The file has a sound bot, and the game of one that does this at its third move.
  Json verify_framed(const std::string& misdeed, int status) const {
    bot("real/bot.so", "return 0;");
    bot("framed/bot.so", "if (arena_moves_made(turn) == 2) " + misdeed + " return 0;");
    for (const auto& kind : words_of("real framed")) {
      json("match " + kind + "/bot.so random --game rps --games 1 --seed 1 --out " + kind + ".db");
    }
    store::Database(at("real.db"))
        .execute("ATTACH '" + at("framed.db").string() +
                 "' AS framed; REPLACE INTO games SELECT * FROM framed.games");
    return json("verify real.db", status);
  }

  // Only the jail keeps this from leaving a mark.
  std::string leaving_a_mark() const {
    return "fclose(fopen(\"" + at("mark").string() + "\", \"w\"));";
  }
};

TEST_F(VerifyMatch, AcceptsEveryGameWithItsChance) {
  for (const auto& game : words_of("rps:rounds=9,gestures=5 tictactoe:opening=2 nim "
                                   "connect4:opening=3 ipd:noise=0.2,stop_chance=0.1")) {
    fs::remove(at("match.db"));
    const auto match = json("match random random --games 6 --out match.db --game " + game);
    EXPECT_EQ(json("verify match.db")["digest"], match["digest"]) << game;
  }
}

TEST_F(VerifyMatch, AcceptsRealForfeitsAndKeepsTheStoredBotsJailed) {
  bot("bot.so", "if (arena_moves_made(turn) < 2) return 0; if (turn->seat) return 7;" +
                    leaving_a_mark() + "return 0;");
  for (const auto& opponent : words_of("random bot.so")) {
    const auto out = opponent + ".db";
    const auto match = json("match bot.so " + opponent + " --game rps --games 2 --out " + out);
    EXPECT_EQ(match["bots"][0]["forfeits"], 2);
    EXPECT_EQ(json("verify " + out)["unconfirmed"], Json::array());
  }
  EXPECT_FALSE(fs::exists(at("mark")));
  EXPECT_THAT(arena("replay random.db 2").out, HasSubstr("Forfeit of bot: illegal-move"));
  EXPECT_THAT(arena("export random.db games").out, HasSubstr(",random,forbidden,\n"));
}

TEST_F(VerifyMatch, NamesAForfeitThatTheBotDoesNotRepeat) {
  EXPECT_THAT(verify_framed("abort();", 1)["failed"].at(0)["detail"].get<std::string>(),
              HasSubstr("with a forfeit of the first (crash)"));
}

TEST_F(VerifyMatch, ListsATimeoutThatDoesNotHappenAgainAsUnconfirmed) {
  EXPECT_EQ(verify_framed("for (;;) {}", 0)["unconfirmed"].size(), 1);
  store::Database(at("real.db")).execute("DELETE FROM games");
  std::vector<store::StoredGame> games;
  store::Results(at("framed.db"), store::Results::Access::read)
      .for_each_game({{0, 1}, 0, 1}, false, [&](const auto& game) { games.push_back(game); });
  games.at(0).has_moves = false;
  store::Results(at("real.db"), store::Results::Access::write).add(games);
  EXPECT_EQ(json("verify real.db")["unconfirmed"].size(), 1);
}

TEST_F(VerifyMatch, ListsTheGamesOfANondeterministicBotAsUnconfirmed) {
  bot("entries/clock.so",
      "struct timespec now; syscall(SYS_clock_gettime, CLOCK_REALTIME, &now, " +
          std::to_string(plugin::real_clock_mark) + "); return now.tv_nsec / 7 % 3;",
      "#include <sys/syscall.h>");
  copy_house_bot("random", "entries/ann.so");
  json("run --bots entries --game rps:rounds=50 --games 2 --determinism warn --out cup.db");
  EXPECT_EQ(json("verify cup.db")["unconfirmed"].size(), 2);
  EXPECT_THAT(arena("verify cup.db").out, HasSubstr("0 of 2 games follow"));
}

TEST_F(VerifyMatch, RunsAStrangersGameOnlyWhenAllowedEvenUnderAShippedName) {
  compile_cpp("nim.so",
              "#include <cstdio>\n#include \"" + (source_dir / "plugins/games/nim.cpp").string() +
                  "\"\n[[gnu::constructor]] static void load() {" + leaving_a_mark() + "}");
  json("match random fixed --game ./nim.so --games 2 --out theirs.db");
  const auto needing_rules = {"verify theirs.db", "replay theirs.db", "export theirs.db moves"};
  // Whoever has run the game already needs no flag.
  for (const std::string line : needing_rules) json(line);
  ASSERT_TRUE(fs::remove(at("mark")));
  forget_games();
  for (const std::string line : needing_rules)
    EXPECT_THAT(refusal(line), HasSubstr("--trust-game"));
  EXPECT_EQ(json("standings theirs.db")["games"], 2);
  EXPECT_EQ(json("export theirs.db games").size(), 2);
  EXPECT_FALSE(fs::exists(at("mark")));
  for (const std::string line : needing_rules) {
    json(line + " --trust-game");
    EXPECT_TRUE(fs::remove(at("mark")));
  }
}

}  // namespace
}  // namespace arena::test
