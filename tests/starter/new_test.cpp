// What `arena new` writes, and where.
#include <sys/resource.h>

#include <csignal>

#include "support/desk.hpp"

namespace arena::test {
namespace {

using New = Desk;

TEST_F(New, ABotInEachLanguagePassesTheCheckUnchanged) {
  for (const auto& [language, game, folder] : {std::tuple{"c", "connect4", "my bot"},
                                               {"cpp", "rps", "小明/it's"},
                                               {"rust", "nim", "-ü@x@"}}) {
    const auto path = std::string("./") + folder;
    json(Words{"new", path, "--game", game, "--lang", language});
    const auto checked = json(Words{"check", path, "--game", game})["bots"][0];
    EXPECT_EQ(checked["verdict"], "ok") << checked;
    EXPECT_THAT(checked["warnings"], IsEmpty());
  }
}

// The Rust starters copy the games' structures, so this also holds those against the C headers.
using SlowNew = New;

TEST_F(SlowNew, TheLargerGamesStartersBeatRandomInEachLanguage) {
  for (const std::string game : {"cycles", "poker", "harvest"}) {
    for (const std::string language : {"c", "cpp", "rust"}) {
      const auto folder = game + "-" + language;
      json({"new", folder, "--game", game, "--lang", language});
      const auto bots =
          json("match ./" + folder + " random random --games 30 --seed 1 --set seats=3 --game " +
               game)["bots"];
      EXPECT_EQ(bots[0]["forfeits"], 0) << folder;
      EXPECT_GT(bots[0]["score"], std::max(bots[1]["score"], bots[2]["score"])) << folder;
    }
  }
}

TEST_F(New, WritesTheSameFilesWhateverTheFolderAndListsThem) {
  const auto files = json("new one")["files"].get<Words>();
  json("new deep/two --game rps --lang C++");
  EXPECT_THAT(files, testing::IsSupersetOf(words_of("bot.cpp test.cpp CMakeLists.txt README.md")));
  for (const auto& file : files) {
    EXPECT_EQ(contents_of(at("one") / file), contents_of(at("deep/two") / file)) << file;
  }
  EXPECT_EQ(contents_of(at("one/arena-kit/game/rps.cpp")),
            contents_of(source_dir / "plugins/games/rps.cpp"));
}

TEST_F(New, EachShippedGameHasItsRulesInWords) {
  for (const auto& game : json("list").at("games").get<std::vector<Json>>()) {
    const std::string name = game["name"];
    json("new " + name + " --game " + name);
    const auto readme = contents_of(at(name + "/README.md"));
    EXPECT_THAT(readme, AllOf(HasSubstr("contest is ranked by"), Not(HasSubstr("@")))) << name;
    for (const std::string parameter : column(game["parameters"], "name")) {
      EXPECT_THAT(readme, HasSubstr("| `" + parameter + "` |"));
    }
  }
}

TEST_F(New, AContestHasTheFoldersNameTheGivenSettingsAndNoSeed) {
  const std::string folder = "Zoë's \"cup\" \\ @game@\t#1";
  const Words flags = words_of("--contest --game ipd:rounds=7,payoffs=4-2-0--1,noise=1e-5");
  std::set<std::string> digests;
  for (const auto& path : {"a/" + folder, "b/" + folder}) {
    json(Words{"new", path} + flags);
    copy_house_bot("random", path + "/entries/ann.so");
    const auto played = run({{program, "run", "--games", "2"}, at(path)});
    EXPECT_THAT(played.out, AllOf(HasSubstr("Zoë's \"cup\" \\ @game@"), HasSubstr(" ann "),
                                  HasSubstr("rounds=7,noise=1e-05,stop_chance=0,payoffs=4-2-0--1")))
        << played.err;
    digests.insert(
        json(Words{"run", path + "/arena.toml", "--games", "2"})["digest"].get<std::string>());
  }
  EXPECT_EQ(digests.size(), 2);
}

TEST_F(New, AGamePassesTheCheckAndHasAContest) {
  json(Words{"new", "Two Ends", "--rules"});
  const auto checked = arena(Words{"check", "Two Ends/"});
  EXPECT_EQ(checked.status, 0) << checked.out << checked.err;
  json(Words{"new", "cups/one", "--contest", "--format", "round-robin", "--game",
             "Two Ends/:cards=4"});
  const auto played = run({{program, "run", "--games", "2"}, at("cups/one")});
  EXPECT_THAT(played.out, HasSubstr("two-ends:cards=4")) << played.err;
}

TEST_F(New, CopiesOnlyWhatAnOwnGameIncludesOrElseItsLibrary) {
  write("own/rules/lost.h", "#define LOST 0\n");
  write("own/solution.h", "// for the organiser alone\n");
  write("own/My Game.c", R"(
    #include <arena/game.h>
    #include "rules/lost.h"
    static const char *measure(const arena_settings *settings, arena_shape *shape) {
      shape->seats = 2; shape->state_size = shape->max_turns = shape->move_count = 1;
      return NULL;
    }
    static int nothing(void) { return LOST; }
    #define NONE (void *)nothing
    static const arena_parameter name = {"name", ARENA_INTEGER, "none"};
    ARENA_GAME(.name = "idle", .parameters = &name, .parameter_count = 1,
               .measure = measure, .start = NONE, .to_act = NONE,
               .legal_moves = NONE, .apply = NONE, .scores = NONE, .forfeit = NONE))");
  const auto copied = [&](const std::string& folder) {
    auto files = json("new " + folder + " --game own/:name=3")["files"].get<Words>();
    std::erase_if(files, [](const auto& file) { return !file.starts_with("arena-kit/game/"); });
    return files;
  };
  EXPECT_THAT(copied("odd"), ElementsAre("arena-kit/game/libgame.so"));
  fs::rename(at("own/My Game.c"), at("own/idle.c"));
  EXPECT_THAT(copied("plain"), ElementsAre("arena-kit/game/idle.c", "arena-kit/game/rules/lost.h"));

  // Its parameter has no usable default, and the name of the key that names the game.
  json("new cup --contest --game own/:name=3");
  EXPECT_THAT(contents_of(at("cup/arena.toml")), HasSubstr("[game]\nname = \"../own:name=3\"\n\n"));
}

TEST_F(New, AGameIsNamedAfterItsFolderButNeverAsAShippedOne) {
  for (const auto& [folder, name] :
       {std::pair{"Nim", "my-nim"}, {"围棋", "my-game"}, {"(big) Game_2!", "big-game_2"}}) {
    json(Words{"new", folder, "--rules"});
    EXPECT_THAT(contents_of(at(folder) / "game.cpp"),
                HasSubstr("name = \"" + std::string(name) + "\";"));
  }
}

TEST_F(New, OverwritesNothing) {
  write("mine/bot.cpp", "my work");
  EXPECT_THAT(refusal("new mine"), HasSubstr("already holds \"bot.cpp\""));
  EXPECT_THAT(refusal("new mine/bot.cpp --rules"), HasSubstr("is no folder"));
  EXPECT_THAT(refusal("new mine/bot.cpp/more --contest"), HasSubstr("cannot be written"));
  fs::create_symlink("nowhere", at("link"));
  EXPECT_THAT(refusal("new link"), HasSubstr("is no folder"));
  EXPECT_EQ(contents_of(at("mine/bot.cpp")), "my work");
  EXPECT_FALSE(fs::exists(at("mine/README.md")));

  write("cloned/.git/HEAD", "kept");
  EXPECT_EQ(run({{program, "new", "."}, at("cloned")}).status, 0);
  EXPECT_EQ(contents_of(at("cloned/.git/HEAD")), "kept");
}

TEST_F(New, LeavesNothingBehindWhenTheDiskIsFull) {
  auto limited = command(words_of("new deep/bot"));
  limited.before_exec = [] {
    const rlimit small{4096, 4096};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &small);
  };
  const auto finished = run(limited);
  EXPECT_EQ(finished.status, 3);
  EXPECT_THAT(finished.err, HasSubstr("Make room"));
  EXPECT_FALSE(fs::exists(at("deep")));
}

TEST_F(New, RefusesBadUsageBeforeItWrites) {
  for (const auto& [line, words] : {std::pair{"new", "one folder"},
                                    {"new a b", "one folder"},
                                    {"new a --game rsp", "Did you mean \"rps\""},
                                    {"new a --game rps:gestures=4", "must be odd"},
                                    {"new a --lang cobol", "c, cpp, python, rust"},
                                    {"new a --contest --rules", "one at a time"},
                                    {"new a --rules --game nim", "Leave it out"},
                                    {"new a --contest --lang c", "it is for a bot"}}) {
    EXPECT_THAT(refusal(line), HasSubstr(words));
  }
  EXPECT_THAT(refusal(Words{"new", ""}), HasSubstr("empty"));
  EXPECT_FALSE(fs::exists(at("a")));
}

TEST_F(New, AContestIsAGauntletUnlessAnotherFormatIsChosen) {
  for (const std::string format : {"", "round-robin"}) {
    const auto folder = "cup" + format;
    json("new " + folder + " --contest --game rps:rounds=5" +
         (format.empty() ? "" : " --format " + format));
    for (const auto* name : {"/entries/ann.so", "/entries/bob.so"})
      copy_house_bot("random", folder + name);
    EXPECT_EQ(json("run --games 1 " + folder)["stages"][0]["format"],
              format.empty() ? "gauntlet" : format);
  }
  EXPECT_THAT(refusal("new bot --format swiss"), HasSubstr("Add --contest"));
  EXPECT_THAT(refusal("new cup2 --contest --workflow"), HasSubstr("it is for a bot"));
}

TEST_F(SlowNew, TheContestOfEachShippedGameRunsAtOnce) {
  for (const std::string game : column(json("list")["games"], "name")) {
    json("new " + game + " --contest --format round-robin --game " + game);
    const auto played = json("run " + game + "/arena.toml");
    EXPECT_GE(played["standings"].size(), 4) << game;
    EXPECT_THAT(played["rejected"], IsEmpty());
  }
}

}  // namespace
}  // namespace arena::test
