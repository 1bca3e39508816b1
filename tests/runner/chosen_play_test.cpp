// `run --until-sure` and `--within`, and what a run says of its time.
#include <fmt/core.h>

#include "engine/store/summary.hpp"
#include "support/desk.hpp"

namespace arena::test {
namespace {

// Bot number n plays rock n times in 12, and otherwise paper. So the names sort by strength.
class ChosenPlay : public Desk {
 protected:
  static constexpr int bots = 12;

  ChosenPlay() {
    for (int number = 0; number < bots; ++number) add_bot(number);
    write("arena.toml",
          "seed = 1\n[game]\nname = 'rps'\nrounds = 30\n[bots]\nfolder = 'entries'\n"
          "[tournament]\ngames = 40\n");
  }

  void add_bot(int number, const std::string& more = "") const {
    bot(fmt::format("entries/{:02}.so", number),
        fmt::format("{} return arena_random_below(turn, 12) >= {} ? 1 : 0;", more, number));
  }

  void edit(const std::string& file, const std::string& sql) const {
    store::Database(at(file)).execute(sql);
  }
};

TEST_F(ChosenPlay, GivesTheRanksOfTheWholeContestWithFewerGames) {
  const auto sure = json("run --until-sure --out sure.db");
  const auto whole = json("run --out whole.db");
  EXPECT_EQ(column(sure["standings"], "name"), column(whole["standings"], "name"));
  EXPECT_EQ(column(sure["standings"], "rank"), column(whole["standings"], "rank"));
  EXPECT_LT(sure["games"], whole["games"].get<int>() / 2);
  EXPECT_EQ(sure["all_games"], false);
  EXPECT_EQ(sure["finished"], true);
  for (const auto& standing : whole["standings"]) {
    EXPECT_NEAR(named(sure["standings"], standing["name"])["rating"], standing["rating"], 1.5);
  }
  EXPECT_EQ(json("standings sure.db")["standings"], sure["standings"]);
  EXPECT_EQ(json("verify sure.db")["digest"], sure["digest"]);
  EXPECT_EQ(arena("report sure.db --out sure.html").status, 0);
  EXPECT_EQ(json("run --until-sure --out sure.db")["games_played_now"], 0);

  const auto completed = json("run --out sure.db");
  EXPECT_EQ(completed["digest"], whole["digest"]);
  EXPECT_EQ(completed["games_played_now"], whole["games"].get<int>() - sure["games"].get<int>());
}

TEST_F(ChosenPlay, ChoosesTheSameGamesWithAnyJobsAndAfterAnInterruption) {
  for (int number = 0; number < bots; ++number) {
    bot(fmt::format("entries/{:02}.so", number),
        fmt::format("return arena_random_below(turn, 12) >= {} ? FIRST : arena_legal_move(turn, "
                    "arena_random_below(turn, arena_legal_count(turn)));",
                    number));
  }
  const std::string line = "run --game connect4 --games 21 --until-sure --out ";
  const auto first = json(line + "first.db --jobs 1");
  EXPECT_EQ(json(line + "second.db --jobs 3 --lanes 5")["digest"], first["digest"]);
  edit("second.db", "DELETE FROM games WHERE rowid > (SELECT max(rowid) - 1 FROM games)");
  EXPECT_EQ(json("verify second.db", 1)["verified"], false);
  const auto resumed = json(line + "second.db");
  EXPECT_EQ(resumed["games_played_now"], 1);
  EXPECT_EQ(resumed["digest"], first["digest"]);
}

TEST_F(ChosenPlay, KeepsItsGamesWhenAnEntrantIsLate) {
  fs::remove(at("entries/05.so"));
  const auto before = json("run --until-sure --out cup.db");
  add_bot(5);
  const auto after = json("run --until-sure --out cup.db");
  EXPECT_EQ(after["games"], before["games"].get<int>() + after["games_played_now"].get<int>());
  EXPECT_EQ(after["standings"][5]["name"], "05");
}

TEST_F(ChosenPlay, NoticesAChoiceThatWasEdited) {
  json("run --until-sure --out cup.db");
  for (const char* change :
       {"DELETE FROM chosen WHERE position = 3", "UPDATE chosen SET count = 1"}) {
    fs::copy(at("cup.db"), at("edited.db"), fs::copy_options::overwrite_existing);
    edit("edited.db", change);
    EXPECT_THAT(refusal("standings edited.db"), HasSubstr("damaged"));
  }
}

TEST_F(ChosenPlay, WorksAtTables) {
  fs::remove_all(at("entries"));
  for (const char* level : {"novice", "regular"}) {
    for (const char* copy : {"1", "2"})
      copy_house_bot(fmt::format("cycles-{}", level), fmt::format("entries/{}{}.so", level, copy));
  }
  copy_house_bot("random", "entries/random.so");
  const auto sure = json("run --game cycles:seats=3 --games 30 --until-sure --out cup.db");
  EXPECT_EQ(sure["standings"][4]["name"], "random");
  EXPECT_EQ(sure["games"].get<int>() % 3, 0);
  EXPECT_EQ(json("verify cup.db")["verified"], true);
}

TEST_F(ChosenPlay, GivesTheMarksOfTheWholeContest) {
  std::string roster = "ID,Name,Mark\n";
  for (int number = 0; number < bots; ++number)
    roster += fmt::format("{:02},Made Up {},\n", number, number);
  write("roster.csv", roster);
  write("arena.toml",
        "seed = 1\n[game]\nname = 'rps'\nrounds = 30\n[bots]\nfolder = 'entries'\n"
        "house = ['fixed:move=rock', 'random']\n");
  EXPECT_EQ(json("run --until-sure --out sure.db")["all_games"], false);
  json("run --out whole.db");
  for (const std::string name : {"sure", "whole"})
    json(fmt::format("grade {0}.db --roster roster.csv --column Mark --out {0}/marks.csv", name));
  EXPECT_EQ(contents_of(at("sure/marks.csv")), contents_of(at("whole/marks.csv")));
}

TEST_F(ChosenPlay, WithinATimeThatIsTooShortStillRanksEverybodyButGivesNoMarks) {
  fs::remove_all(at("entries"));
  for (const int number : {0, 4, 8}) add_bot(number, "usleep(100);");
  write("arena.toml",
        "[game]\nname = 'rps'\nrounds = 30\n[bots]\nfolder = 'entries'\n"
        "house = ['random']\n[tournament]\ngames = 100000\n");
  const auto hurried = arena("run --within 1s --out cup.db --json");
  const auto result = Json::parse(hurried.out);
  EXPECT_EQ(result["finished"], true);
  EXPECT_EQ(result["all_games"], false);
  for (const auto& one : result["standings"])
    EXPECT_GE(one["wins"].get<int>() + one["draws"].get<int>() + one["losses"].get<int>(), 2);
  EXPECT_THAT(hurried.err, HasSubstr("against the house bots"));
  write("roster.csv", "ID,Name,Mark\n00,Made Up,\n");
  EXPECT_THAT(refusal("grade cup.db --roster roster.csv --column Mark --out marks.csv"),
              HasSubstr("--until-sure"));
}

TEST_F(ChosenPlay, WithinATimeThatIsEnoughPlaysTheWholeContest) {
  const auto within = json("run --within 10h --out within.db");
  EXPECT_EQ(within["all_games"], true);
  EXPECT_EQ(within["digest"], json("run --out whole.db")["digest"]);
}

// The bots sleep, so the run outlasts the first seconds, in which the bar shows no time.
TEST_F(ChosenPlay, TheProgressBarShowsTheTimeLeft) {
  fs::remove_all(at("entries"));
  for (const int number : {3, 6}) add_bot(number, "usleep(2000);");
  const auto shown = [&](const std::string& flags) {
    auto contest = command(words_of("run --game rps:rounds=8 --jobs 1 --lanes 1 " + flags));
    contest.on_terminal = true;
    return run(contest).out;
  };
  EXPECT_THAT(shown("--games 120 --out whole.db"),
              ::testing::ContainsRegex("Playing [^\r]* of 120, [0-9][^\r]* left"));
  EXPECT_THAT(shown("--games 8000 --within 2s --out hurried.db"),
              ::testing::ContainsRegex(", at most [^\r]* left"));
}

TEST_F(ChosenPlay, IsRefusedWhereItCannotWork) {
  EXPECT_THAT(refusal("run --until-sure --format swiss"), HasSubstr("one round robin or gauntlet"));
  EXPECT_THAT(refusal("run --within 1h --shard 1/2"), HasSubstr("Leave out --shard"));
  EXPECT_THAT(refusal("run --within 60"), HasSubstr("a number and a unit"));
  EXPECT_FALSE(fs::exists(at("results")));
}

// The bots sleep, so a busy machine can only make the run longer than this.
TEST_F(ChosenPlay, ADryRunOfALongContestSaysHowLongAndWhatWouldShortenIt) {
  fs::remove_all(at("entries"));
  for (const int number : {3, 6}) add_bot(number, "usleep(2000);");
  const std::string line = "run --dry-run --game rps:rounds=8 --games 8000 --jobs 1 --lanes 1";
  EXPECT_GT(json(line)["seconds"], 8000 * 8 * 0.002);
  EXPECT_THAT(
      arena(words_of(line)).out,
      AllOf(HasSubstr("Time     about"), HasSubstr("--until-sure"), HasSubstr("--games 2000 ")));
}

}  // namespace
}  // namespace arena::test
