// A bot that is a folder reads its own files.
#include "support/class_desk.hpp"

namespace arena::test {
namespace {

class Data : public ClassDesk {
 protected:
  // It plays the move that is in the file, or else rock.
  static std::string reader_of(const std::string& path) {
    return source_playing(
        "move_in(fopen(\"" + path + "\", \"r\"))",
        "#include <stdio.h>\nstatic int move_in(FILE *file) { int move = 0;"
        "if (file && fscanf(file, \"%d\", &move) == 1) fclose(file); return move; }");
  }

  Data() {
    write("ann/bot.c", reader_of("data/move.txt"));
    write("ann/data/move.txt", "1\r\n");
  }
};

TEST_F(Data, IsReadInTheJailWithoutItAndFromABuiltLibrary) {
  EXPECT_EQ(gesture_of("ann/"), "paper");
  EXPECT_EQ(gesture_of("ann/", {"--trusted"}), "paper");
  json("build ann/ --out elsewhere.so");
  json("match ann/ fixed --game rps:rounds=3 --games 1 --out m.db");
  write("record.txt", arena("export m.db record ann 1").out);
  EXPECT_EQ(json("debug ann/ record.txt")["same_moves"], 3);
  fs::remove_all(at("ann"));
  EXPECT_EQ(gesture_of("elsewhere.so"), "paper");
  EXPECT_EQ(json("debug elsewhere.so record.txt")["same_moves"], 3);
  EXPECT_EQ(json("verify m.db")["verified"], true);
}

TEST_F(Data, IsReadByALibraryInAFolder) {
  compile("bob/bot.so", reader_of("move.txt"));
  write("bob/move.txt", "2");
  EXPECT_EQ(gesture_of("bob/"), "scissors");
}

TEST_F(Data, IsFoundAsOnWindowsAndInsideOneMoreFolder) {
  for (const std::string path :
       {"Data\\\\Move.TXT", "./data/../data//move.txt", "/bot/data/move.txt", "move.txt"}) {
    write("ann/bot.c", reader_of(path));
    EXPECT_EQ(gesture_of("ann/"), "paper") << path;
    EXPECT_EQ(gesture_of("ann/", {"--trusted"}), "paper") << path;
  }
}

TEST_F(Data, NoOtherPathExistsAndTheCheckSaysWhichWasMissed) {
  write("secret.txt", "2");
  write("ann/.hidden", "2");
  write("ann/README.md", "2");
  for (const std::string path : {"../secret.txt", ".hidden", "README.md", "bot.c",
                                 at("secret.txt").c_str(), at("ann/data/move.txt").c_str()}) {
    write("ann/bot.c", reader_of(path));
    EXPECT_EQ(gesture_of("ann/"), "rock") << path;
  }
  write("ann/bot.c", reader_of("data/move.txt"));
  EXPECT_THAT(verdict("ann/bot.c"), is_verdict("ok", "Warning: It looked for \"data/move.txt\""));
  write("ann/bot.c", source_playing("fgetc(fopen(\"book\", \"r\"))", "#include <stdio.h>"));
  EXPECT_THAT(verdict("ann/"), is_verdict("crash", "It looked for \"book\""));
}

TEST_F(Data, ALinkOutOfTheFolderIsRefused) {
  write("secret.txt", "2");
  fs::create_symlink(at("secret.txt"), at("ann/link.txt"));
  EXPECT_THAT(verdict("ann/"), is_verdict("unloadable", "\"link.txt\" is a link that leads out"));
}

TEST_F(Data, CannotBeWritten) {
  for (const std::string code :
       {"fopen(\"data/move.txt\", \"w\")", "fopen(\"data/move.txt\", \"a\")",
        "write(fileno(fopen(\"data/move.txt\", \"r+\")), \"2\", 1)"}) {
    write("ann/bot.c", source_playing("!" + code, "#include <stdio.h>\n#include <unistd.h>"));
    EXPECT_THAT(verdict("ann/"), is_verdict("forbidden", "write to the file \"data/move.txt\""))
        << code;
  }
  EXPECT_EQ(contents_of(at("ann/data/move.txt")), "1\r\n");
}

TEST_F(Data, WorksWithStreamsSeekingMappingAndListing) {
  fs::remove(at("ann/bot.c"));
  write("ann/data/deep/table.bin", std::string(100'000, 'a') + "end");
  write("ann/bot.cpp", source_playing("1", R"(
    #include <fcntl.h>
    #include <sys/mman.h>
    #include <unistd.h>
    #include <cassert>
    #include <filesystem>
    #include <fstream>
    #include <set>
    namespace fs = std::filesystem;
    static const bool loaded = [] {
      int move = 0;
      std::fstream("data/move.txt") >> move;
      std::ifstream table(fs::current_path() / "data/deep/table.bin", std::ios::ate);
      assert(move == 1 && table.tellg() == 100003);
      std::string word;
      table.seekg(-3, std::ios::end) >> word;
      assert(word == "end" && fs::file_size("data/deep/table.bin") == 100003);
      const int file = open("data/deep/table.bin", O_RDONLY);
      assert(static_cast<char*>(mmap(0, 100003, PROT_READ, MAP_SHARED, file, 0))[100001] == 'n');
      assert(close(file) == 0 && close(file) == -1 && !fs::exists("data/other") && !fs::exists("/etc/passwd"));
      std::set<std::string> all;
      for (const auto& item : fs::recursive_directory_iterator("data")) all.insert(item.path());
      assert((all == std::set<std::string>{"data/deep", "data/deep/table.bin", "data/move.txt"}));
      return true;
    }();)"));
  EXPECT_EQ(gesture_of("ann/"), "paper");
}

TEST_F(Data, IsPartOfTheKeyButOtherFilesAreNot) {
  fs::create_directory(at("entries"));
  fs::rename(at("ann"), at("entries/ann"));
  write("entries/bob/bot.c", rock_);
  configure("");
  const auto score_and_new_games = [&] {
    const auto contest = json("run --games 2 --out class.db");
    return Json{named(contest["standings"], "ann")["score"], contest["games_played_now"]};
  };
  EXPECT_EQ(score_and_new_games(), Json({18, 2}));
  write("entries/ann/report.pdf", "%PDF");
  fs::copy(at("class.db"), at("entries/ann/match.db"));
  write("entries/bob/notes.txt", "Bob's code opens no file.");
  EXPECT_EQ(score_and_new_games(), Json({18, 0}));
  write("entries/ann/data/move.txt", "2");
  write("roster.csv", "id,mark\nann,\nbob,\n");
  EXPECT_THAT(refused_grading(), HasSubstr("Changed: \"ann\""));
  EXPECT_EQ(score_and_new_games(), Json({-18, 2}));
}

TEST_F(Data, ComesThroughIntakeEvenIfNoSourceSpellsItsName) {
  intake({{"ann/project/bot.c", reader_of("mo\" \"ve")},
          {"ann/project/move", "2"},
          {"ann/project/report.pdf", "%PDF"},
          {"ann/photo.jpg", "..."},
          {"bob.c", source_playing("0")}});
  EXPECT_EQ(gesture_of("entries/ann/"), "scissors");
  EXPECT_EQ(std::distance(fs::directory_iterator(at("entries/ann")), {}), 2);
}

TEST_F(Data, MayHave64MiBAndNoMore) {
  write("ann/weights.bin", "");
  fs::resize_file(at("ann/weights.bin"), (64 << 20) - 3);
  write("ann/bot.c", source_playing("1", R"(
    #include <assert.h>
    #include <stdio.h>
    __attribute__((constructor)) static void load(void) {
      static char weights[64 << 20];
      assert(fread(weights, 1, sizeof weights, fopen("weights.bin", "rb")) == (64 << 20) - 3);
    })"));
  EXPECT_EQ(gesture_of("ann/"), "paper");
  write("ann/one more", "!");
  EXPECT_THAT(verdict("ann/"),
              is_verdict("unloadable", "limit of 64MiB. The largest is \"weights.bin\""));
}

TEST_F(Data, RustReadsItAndSeesItsTimeAndASeededHashMap) {
  fs::remove(at("ann/bot.c"));
  write("ann/bot.rs", R"(mod arena;
    use std::time::Duration;
    struct Reader(Vec<i32>);
    impl arena::Bot for Reader {
        fn new(turn: &mut arena::Turn) -> Self {
            assert_eq!(std::fs::read_to_string("data/move.txt").unwrap(), "1\r\n");
            assert_eq!(std::fs::read_dir("data").unwrap().count(), 1);
            assert!(std::fs::read("other").is_err());
            assert_eq!((turn.move_time().as_millis(), turn.first_move_time().as_millis()), (100, 1000));
            assert!(turn.time_left() > Duration::from_millis(200) && turn.game_time().as_secs() == 10);
            Reader((0..50).collect::<std::collections::HashSet<i32>>().into_iter().collect())
        }
        fn choose(&mut self, _turn: &mut arena::Turn) -> i32 { self.0.pop().unwrap() % 3 }
    }
    arena_bot!(Reader, "rps");)");
  EXPECT_THAT(verdict("ann/"), is_verdict("ok", "is deterministic"));
  const std::string match = "match ann/ fixed --game rps:rounds=20 --games 4 --seed 1";
  EXPECT_EQ(json(match + " --trusted")["digest"], json(match)["digest"]);
}

}  // namespace
}  // namespace arena::test
