#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>

#include <csignal>

#include "store/database.hpp"
#include "support/desk.hpp"

namespace arena::test {
namespace {

class Results : public Desk {
 protected:
  Results() {
    copy_house_bot("random", "entries/bea.so");
    copy_house_bot("markov", "entries/cem.so");
    copy_house_bot("frequency", "entries/dov.so");
  }

  static std::string line(const std::string& flags) {
    return "run --bots entries --game rps --set rounds=20 --games 4 " + flags;
  }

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
};

TEST_F(Results, AreOneSqliteFileWithThePluginsAndEveryMove) {
  json(line("--out deep/cup.db"));
  EXPECT_EQ(std::distance(fs::directory_iterator(at("deep")), {}), 1);
  EXPECT_EQ(query("deep/cup.db", "PRAGMA integrity_check"), "ok");
  EXPECT_EQ(query("deep/cup.db", "PRAGMA user_version"), "1");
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

TEST_F(Results, AKilledRunGoesOnToTheDigestOfACleanOne) {
  const std::string terms = "--seed 1 --games 200 --out ";
  Process host(command(words_of(line(terms + "cup.db --lanes 1 --jobs 1"))));
  // The schedule alone leaves the log far shorter than this.
  ASSERT_TRUE(eventually([&] {
    std::error_code missing;
    const auto size = fs::file_size(at("cup.db-wal"), missing);
    return !missing && size > 600'000;
  }));
  kill(host.pid(), SIGKILL);
  host.wait();
  const auto continued = json(line(terms + "cup.db"));
  EXPECT_LT(continued["games_played_now"], 600);
  EXPECT_EQ(continued["digest"], json(line(terms + "clean.db"))["digest"]);
}

TEST_F(Results, AFullDiskIsTheMachinesFaultAndLosesNothing) {
  const std::string terms = "--seed 1 --games 100 --lanes 5 --out ";
  auto cramped = command(words_of(line(terms + "cup.db")));
  cramped.before_exec = [] {
    const rlimit room{400'000, 400'000};
    setrlimit(RLIMIT_FSIZE, &room);
  };
  EXPECT_EQ(run(cramped).status, 3);
  const auto continued = json(line(terms + "cup.db"));
  EXPECT_LT(continued["games_played_now"], 300);
  EXPECT_EQ(continued["digest"], json(line(terms + "clean.db"))["digest"]);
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
  EXPECT_THAT(expect_left_alone("thesis.txt"), HasSubstr("not a results file"));
  write("marks.db", "");
  store::Database(at("marks.db")).execute("CREATE TABLE marks (name)");
  EXPECT_THAT(expect_left_alone("marks.db"), HasSubstr("not a results file"));
  json(line("--out cup.db"));
  write("cut.db", contents_of(at("cup.db")).substr(0, 6000));
  EXPECT_THAT(expect_left_alone("cut.db"), HasSubstr("damaged"));
  store::Database(at("cup.db")).execute("PRAGMA user_version = 99");
  EXPECT_THAT(expect_left_alone("cup.db"), HasSubstr("format 99"));
  EXPECT_THAT(refusal(line("--out entries")), HasSubstr("cannot be written"));
}

TEST_F(Results, ThatAnotherRunHoldsAreLeftAlone) {
  json(line("--out cup.db"));
  const Descriptor other_run(open(at("cup.db").c_str(), O_RDONLY | O_CLOEXEC));
  ASSERT_EQ(flock(other_run.get(), LOCK_EX), 0);
  EXPECT_THAT(expect_left_alone("cup.db"), HasSubstr("in use by another run"));
}

}  // namespace
}  // namespace arena::test
