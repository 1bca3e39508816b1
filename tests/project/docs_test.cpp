#include "base/words.hpp"
#include "support/desk.hpp"
#include "support/pages.hpp"

namespace arena::test {
namespace {

class Docs : public Desk {
 protected:
  Docs() { fs::create_symlink(source_dir / "sdk", at("sdk")); }

  // The page's fenced blocks in that language.
  static Words blocks(const std::string& page, const std::string& language) {
    return fenced_blocks(contents_of(source_dir / page), language);
  }

  std::string run_as_printed(const std::string& script) const {
    const auto path = "PATH=" + shell_word((build_dir / "bin").string()) + ":$PATH\n";
    const auto finished = run({{"sh", "-ec", path + script}, at(".")});
    EXPECT_EQ(finished.status, 0) << script << finished.out << finished.err;
    return finished.out;
  }
};

TEST_F(Docs, TheReadmesBotGivesTheReadmesOutput) {
  write("mine.c", blocks("README.md", "c").at(0));
  write("arena.toml", contents_of(source_dir / "arena.toml"));
  fs::create_directories(at("plugins/entries"));
  fs::create_symlink(build_dir / "bin/arena", at("dev"));  // the build is done
  EXPECT_THAT(run_as_printed(blocks("README.md", "sh").at(1)),
              HasSubstr(blocks("README.md", "text").at(0)));
}

using SlowDocs = Docs;

TEST_F(SlowDocs, TheBotAuthorsGuideRunsAsPrinted) {
  const std::string page = "docs/bot-author.md";
  const auto commands = blocks(page, "sh");
  const auto outputs = blocks(page, "text");
  ASSERT_EQ(commands.size(), 8U);
  EXPECT_THAT(run_as_printed(commands[0]), HasSubstr(outputs.at(0)));
  EXPECT_THAT(run_as_printed(commands[1]), HasSubstr(outputs.at(1)));
  write("my_bot/bot.cpp", blocks(page, "cpp").at(0));
  EXPECT_THAT(run_as_printed(commands[2]), HasSubstr(outputs.at(2)));
  EXPECT_THAT(run_as_printed(commands[3]), HasSubstr("random"));
  EXPECT_THAT(run_as_printed(commands[4]), HasSubstr("the same moves, and no fault"));
  EXPECT_THAT(run_as_printed(commands[5]), HasSubstr(outputs.at(3)));
  EXPECT_EQ(json("match my_bot.so beat-last --game rps")["bots"][0]["wins"], 20);

  run_as_printed(commands[6]);
  write("thinker/bot.cpp", blocks(page, "cpp").at(1));
  const auto printed = run_as_printed(commands[7]);
  EXPECT_THAT(printed, AllOf(HasSubstr("thinker: ok"), HasSubstr("timed")));
  // The row has the wins, draws, losses and forfeits.
  const auto row = words_of(split(printed.substr(printed.find("\nthinker  ") + 1), '\n').at(0));
  EXPECT_GT(std::stoi(row.at(1)), std::stoi(row.at(3))) << printed;
  EXPECT_EQ(row.at(4), "0");
}

TEST_F(SlowDocs, TheTeachersGuideRunsAsPrinted) {
  const std::string page = "docs/teacher.md";
  const auto commands = blocks(page, "sh");
  ASSERT_EQ(commands.size(), 8U);
  fs::copy(source_dir / "examples/classroom", at("."));
  write("arena.toml", "seed = 1\n" + contents_of(at("arena.toml")));
  EXPECT_THAT(run_as_printed(commands[0]), HasSubstr(blocks(page, "text").at(0)));
  EXPECT_THAT(run_as_printed(commands[1] + commands[2] + commands[3]),
              HasSubstr(blocks(page, "text").at(1)));
  // Abara's second try beats all three; Haddad's constant paper earns only the check.
  EXPECT_THAT(contents_of(at("marks.csv")), AllOf(HasSubstr("0073013,nabara1,Made-up class,100,,"),
                                                  HasSubstr("ohaddad9,Made-up class,40,,"),
                                                  HasSubstr("zfontaine7,Made-up class,0,,"),
                                                  HasSubstr("alopez13,Made-up class,0,,")));
  EXPECT_THAT(run_as_printed(commands[4]),
              AllOf(HasSubstr("11 unchanged"), HasSubstr("14 of 14 students")));
  EXPECT_THAT(run_as_printed(commands[5]), HasSubstr("Verified: 300 of 300"));
  for (const auto& decisions : {page, std::string("docs/reference/decisions.md")}) {
    write("decisions.toml", blocks(decisions, "toml").at(0));
    run_as_printed(commands[3]);
    EXPECT_THAT(contents_of(at("marks.csv")), HasSubstr("ohaddad9,Made-up class,55,,"));
  }
  fs::remove(at("decisions.toml"));
  EXPECT_THAT(run_as_printed(blocks("docs/reference/likeness.md", "sh").at(0)),
              HasSubstr("jplag.jar"));
  EXPECT_THAT(run_as_printed(commands[6] + "cat standings.csv"),
              AllOf(HasSubstr("rating_low"), Not(HasSubstr("abara"))));
  EXPECT_THAT(run_as_printed(commands[7]), HasSubstr("Late: 2 students"));
  EXPECT_THAT(contents_of(at("worksheet.csv")),
              HasSubstr("nabara1@made-up.invalid,\"Submitted for grading\",20,20.00,"));

  write("arena.toml",
        contents_of(at("arena.toml")) + blocks("docs/reference/marking.md", "toml").at(0));
  EXPECT_EQ(json("grade class.db --roster canvas.csv --out marks.csv")["marks"][0]["mark"], 100);
}

TEST_F(Docs, TheStatedFlagsAreThoseThatTheCompilerGets) {
  write("tool", R"(#!/bin/sh
case "$*" in *ann.c*) echo "$@" | fold -s; exit 1 ;; esac
exec cc "$@"
)");
  fs::permissions(at("tool"), fs::perms::owner_all);
  write("ann.c", "");
  const auto given = words_of(run_as_printed("CC=./tool arena build ann.c || true"));
  const auto lines = split(blocks("docs/reference/compiling.md", "text").at(0), '\n');
  for (const auto& stated : {words_of(lines.at(0)), words_of(lines.at(2))})
    EXPECT_THAT(given, testing::IsSupersetOf(Words(stated.begin() + 1, stated.end())));
}

TEST_F(SlowDocs, TheBotsInTheGuideWork) {
  const std::string page = "docs/reference/bots.md";
  write("sore.cpp", blocks(page, "cpp").at(0));
  write("counter.c", blocks(page, "c").at(0));
  const auto commands = blocks(page, "sh");
  ASSERT_EQ(commands.size(), 4U);  // the third is for Rust, and runs with the examples
  EXPECT_THAT(run_as_printed(commands[0] + commands[1] + commands[3]), HasSubstr("sore: ok"));
  EXPECT_GE(json("match counter.so fixed:move=paper --game rps --games 1")["bots"][0]["score"],
            999);
}

TEST_F(Docs, TheGameInTheGuideWorks) {
  write("pennies.cpp", blocks("docs/game-author.md", "cpp").at(0));
  EXPECT_THAT(run_as_printed(blocks("docs/game-author.md", "sh").at(1)),
              HasSubstr("20 games of pennies"));
}

TEST_F(Docs, TheContestsInTheGuideRunAndItsLimitsAreTheDefaults) {
  const std::string page = "docs/reference/contests.md";
  copy_house_bot("random", "entries/ann.so");
  copy_house_bot("random", "entries/bob.so");
  EXPECT_THAT(run_as_printed(blocks("docs/organiser.md", "sh").at(1)), HasSubstr("Cross table"));
  fs::remove(at("cup.db"));
  json("run --bots entries --game rps --out cup.db");
  write("arena.toml", blocks(page, "toml").at(0));
  // With other limits it would be another contest. Five entrants make ten pairs, and one has
  // played.
  EXPECT_EQ(json("run --out cup.db")["games_played_now"], 9 * 20);
}

TEST_F(Docs, ThePageOnPopulationsRunsAsPrinted) {
  const std::string page = "docs/reference/populations.md";
  write("arena.toml", blocks(page, "toml").at(0));
  EXPECT_THAT(run_as_printed(blocks(page, "sh").at(0)),
              AllOf(HasSubstr(blocks(page, "text").at(0)), HasSubstr(blocks(page, "text").at(1))));
}

TEST_F(Docs, ThePageOnPlayingRunsAsPrinted) {
  const auto commands = blocks("docs/reference/commands.md", "sh");
  EXPECT_THAT(run_as_printed("printf 'r\\nr\\nr\\nr\\n' | " + commands.at(0)),
              HasSubstr(blocks("docs/reference/commands.md", "text").at(0)));
  EXPECT_EQ(Json::parse(run_as_printed(commands.at(1)))["finished"], true);
  EXPECT_THAT(run_as_printed(commands.at(2)), HasSubstr("Move 3: you played 4."));
}

TEST_F(SlowDocs, TheOrganisersGuideAndThePagesBehindItRunAsPrinted) {
  const auto commands = blocks("docs/organiser.md", "sh");
  ASSERT_EQ(commands.size(), 8U);  // the last three start a server
  EXPECT_THAT(run_as_printed(commands[0] + commands[1] + commands[2]), HasSubstr("60 of 60 games"));
  EXPECT_THAT(run_as_printed(commands[3]), HasSubstr("Verified: 60 of 60"));
  EXPECT_THAT(run_as_printed(commands[4]), AllOf(HasSubstr(" ann "), HasSubstr("a dry run")));
  // The shards play rps.
  fs::remove_all(at("entries"));
  for (const auto& name : words_of("ann bob cem"))
    copy_house_bot("random", "entries/" + name + ".so");
  EXPECT_THAT(run_as_printed(joined(blocks("docs/reference/results.md", "sh"), "")),
              HasSubstr("Results  whole.db"));
  EXPECT_THAT(run_as_printed(blocks("docs/reference/rankings.md", "sh").at(0)),
              HasSubstr("markov is stronger"));
  write("arena.toml", blocks("docs/reference/contests.md", "toml").at(1));
  EXPECT_EQ(column(json("run")["stages"], "format"), Json({"swiss", "knockout"}));
}

}  // namespace
}  // namespace arena::test
