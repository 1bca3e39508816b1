#include <random>

#include "support/class_of_three.hpp"

namespace arena::test {
namespace {

class Results : public ClassOfThree {
 protected:
  std::string query(const std::string& file, const char* sql) const {
    const store::Database database(at(file));
    store::Statement statement(database, sql);
    return statement.step() ? statement.text(0) : "no row";
  }

  // Gives the message.
  std::string expect_left_alone(const std::string& file, const std::string& flags = "") const {
    const auto before = contents_of(at(file));
    auto message = refusal(line("--out " + file + " " + flags));
    EXPECT_TRUE(contents_of(at(file)) == before);
    EXPECT_THAT(message, HasSubstr(file));
    return message;
  }

  void expect_unreadable(const std::string& file, const std::string& reason) const {
    const auto before = contents_of(at(file));
    EXPECT_THAT(expect_left_alone(file), HasSubstr(reason));
    for (const auto& use :
         {"standings " + file, "verify " + file, "replay " + file, "export " + file + " games",
          "merge " + file + " --out merged.db", line("--dry-run --out " + file)}) {
      EXPECT_THAT(refusal(use), AllOf(HasSubstr(file), HasSubstr(reason))) << use;
    }
    EXPECT_TRUE(contents_of(at(file)) == before);
  }

  void change_one_byte(int times) const {
    const auto sound = json(line("--out cup.db --games 30"))["standings"];
    const auto bytes = contents_of(at("cup.db"));
    std::mt19937 dice(1);
    int refusals = 0;
    for (int tries = 0; tries < times; ++tries) {
      // Rows lie at the end of their page.
      const auto place =
          dice() % (bytes.size() / 4096) * 4096 + (tries % 3 == 0 ? 0 : 3896) + dice() % 200;
      auto damaged = bytes;
      damaged[place] = static_cast<char>(damaged[place] ^ 1 << dice() % 8);
      write("cup.db", damaged);
      const auto read = arena("standings cup.db --json");
      if (read.status == 0) {
        EXPECT_EQ(Json::parse(read.out)["standings"], sound) << place;
      } else {
        EXPECT_EQ(read.status, 2) << place << read.err;
        if (++refusals % 8 == 0) expect_left_alone("cup.db");
      }
      EXPECT_TRUE(contents_of(at("cup.db")) == damaged) << place;
    }
    EXPECT_GT(refusals, times / 3);
  }
};

TEST_F(Results, AreOneSqliteFileWithThePluginsAndEveryMove) {
  json(line("--out deep/cup.db"));
  EXPECT_EQ(std::distance(fs::directory_iterator(at("deep")), {}), 1);
  EXPECT_EQ(query("deep/cup.db", "PRAGMA integrity_check"), "ok");
  EXPECT_EQ(query("deep/cup.db", "PRAGMA user_version"), "2");
  EXPECT_EQ(query("deep/cup.db", "SELECT length(seed) FROM contest"), "64");
  // Twelve games of 20 rounds, at 4 bits a round.
  EXPECT_EQ(query("deep/cup.db", "SELECT sum(length(moves)) FROM games"), "120");
  EXPECT_TRUE(query("deep/cup.db", "SELECT bytes FROM plugins, contest WHERE hash = game_plugin") ==
              contents_of(shipped_dir / "games/rps.so"));
  EXPECT_TRUE(query("deep/cup.db",
                    "SELECT bytes FROM plugins, entrants WHERE hash = plugin AND name = 'cem'") ==
              contents_of(at("entries/cem.so")));
}

TEST_F(Results, HoldNoMovesWhenToldSoAndTheDigestIsTheSame) {
  const auto recorded = json(line("--out full.db --seed 1"));
  write("arena.toml", "[tournament]\nrecord = 'none'");
  EXPECT_EQ(json(line("--out bare.db --seed 1"))["digest"], recorded["digest"]);
  EXPECT_EQ(query("bare.db", "SELECT count(moves) FROM games"), "0");
}

TEST_F(Results, ARepeatedRunKeepsItsDrawnSeedAndPlaysNothing) {
  auto first = json(line(""));
  EXPECT_EQ(std::exchange(first["games_played_now"], 0), 12);
  EXPECT_EQ(json(line("")), first);
  EXPECT_NE(json(line("--out other.db"))["digest"], first["digest"]);
}

TEST_F(Results, OtherSettingsGetAnotherFileByThemselves) {
  EXPECT_NE(json(line(""))["results"], json(line("--set gestures=5"))["results"]);
}

TEST_F(Results, ALateChangedOrRemovedEntrantCostsOnlyItsOwnGames) {
  int clean_runs = 0;
  const auto expect_played = [&](int games) {
    const auto continued = json(line("--seed 1 --out cup.db"));
    const auto clean = json(line("--seed 1 --out " + std::to_string(++clean_runs) + ".db"));
    EXPECT_EQ(continued["games_played_now"], games);
    EXPECT_EQ(continued["standings"], clean["standings"]);
    EXPECT_EQ(continued["digest"], clean["digest"]);
  };
  expect_played(12);
  copy_house_bot("fixed", "entries/abe.so");
  expect_played(12);
  copy_house_bot("beat-last", "entries/cem.so");
  expect_played(12);
  fs::remove(at("entries/bea.so"));
  expect_played(0);
}

TEST_F(Results, ADryRunListsWhatIsMissingAndWritesNothing) {
  EXPECT_EQ(json(line("--out new/cup.db --dry-run"))["games_to_play"], 12);
  EXPECT_FALSE(fs::exists(at("new")));
  json(line("--out cup.db"));
  copy_house_bot("fixed", "entries/cem.so");
  bot("entries/broken.so", "abort();");
  const auto before = contents_of(at("cup.db"));
  EXPECT_THAT(arena(words_of(line("--out cup.db --dry-run"))).out,
              AllOf(HasSubstr("\n    4  bea         cem\n    4  cem         dov\n"),
                    HasSubstr("Rejected broken"), HasSubstr("8 to play, 4 kept")));
  EXPECT_TRUE(contents_of(at("cup.db")) == before);
  EXPECT_EQ(json(line("--out cup.db"))["games_played_now"], 8);
}

TEST_F(Results, OfAMatchAreContinuedAndReadLikeAContests) {
  const std::string match = "match markov random --game rps:rounds=20 --out match.db --games ";
  const std::string seed = json(match + "4")["seed"];
  auto continued = json(match + "30");
  EXPECT_EQ(json("standings match.db")["digest"], continued["digest"]);
  continued.erase("results");
  EXPECT_EQ(continued, json("match markov random --game rps:rounds=20 --games 30 --seed " + seed));
  const auto fewer = arena(words_of(match + "2 --log"));
  EXPECT_THAT(fewer.err, HasSubstr("with 30 games a match"));
  EXPECT_THAT(fewer.out, HasSubstr("Game 2"));
  EXPECT_THAT(expect_left_alone("match.db"), HasSubstr("match between markov and random"));
}

TEST_F(Results, OfAnotherContestAreLeftAlone) {
  json(line("--out cup.db --seed 1"));
  EXPECT_THAT(expect_left_alone("cup.db", "--seed 2"), HasSubstr("another seed"));
  EXPECT_THAT(expect_left_alone("cup.db", "--set rounds=21"), HasSubstr("rounds=21"));
  EXPECT_THAT(expect_left_alone("cup.db", "--move-time 1s"), HasSubstr("1s a move"));
  write("arena.toml", "name = 'Autumn'");
  EXPECT_EQ(json(line("--out cup.db --seed 1 --move-time 0.1s"))["games_played_now"], 0);
  write("arena.toml", "name = 'Spring'");
  EXPECT_THAT(expect_left_alone("cup.db"), HasSubstr("named \"Autumn\""));
}

TEST_F(Results, AForeignNewerOrDamagedFileIsLeftAlone) {
  write("thesis.txt", "Chapter 1");
  expect_unreadable("thesis.txt", "not a results file");
  write("marks.db", "");
  edit("marks.db", "CREATE TABLE marks (name)");
  expect_unreadable("marks.db", "not a results file");
  json(line("--out cup.db"));
  write("cut.db", contents_of(at("cup.db")).substr(0, 6000));
  expect_unreadable("cut.db", "damaged");
  edit("cup.db", "PRAGMA user_version = 99");
  expect_unreadable("cup.db", "format 99");
  EXPECT_THAT(refusal(line("--out entries")), HasSubstr("cannot be written"));
}

TEST_F(Results, WithAChangedByteAreRefusedOrStillSayTheSame) { change_one_byte(24); }

using SlowResults = Results;

TEST_F(SlowResults, WithAnyOfManyBytesChangedAreRefusedOrStillSayTheSame) { change_one_byte(150); }

}  // namespace
}  // namespace arena::test
