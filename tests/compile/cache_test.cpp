#include "support/source_desk.hpp"

namespace arena::test {
namespace {

class CompileCache : public SourceDesk {
 protected:
  // Whether `arena build` does without a compiler, for which it could not make a folder.
  bool is_cached(const std::string& source_and_flags) const {
    auto build = command(words_of("build --out built.so " + source_and_flags));
    build.before_exec = [] {
      make_fail(SCMP_SYS(mkdir), EROFS);
      make_fail(SCMP_SYS(mkdirat), EROFS);
    };
    const auto built = run(build);
    if (built.status == 3) {
      EXPECT_THAT(built.err, HasSubstr("to compile in"));
    }
    return built.status != 3;
  }
};

TEST_F(CompileCache, GoesByContentAndFlags) {
  const auto source = source_playing("MOVE", "#include \"move.h\"");
  for (const std::string folder : {"ann", "moved"}) {
    write(folder + "/bot.c", source);
    write(folder + "/move.h", "#define MOVE 1\n");
  }
  EXPECT_FALSE(is_cached("ann"));
  EXPECT_EQ(gesture_of("./ann"), "paper");
  write("moved/README.md", "no part of the bot");
  EXPECT_TRUE(is_cached("moved"));
  EXPECT_FALSE(is_cached("ann --c-flags -O1"));

  const auto edited = fs::last_write_time(at("ann/move.h"));
  write("ann/move.h", "#define MOVE 2\n");
  fs::last_write_time(at("ann/move.h"), edited);
  EXPECT_EQ(gesture_of("./ann"), "scissors");
}

TEST_F(CompileCache, KeepsErrorsButNotThoseThatAnInstallationCouldCure) {
  write("wrong.c", source_playing("?"));
  write("needy.c", source_playing("0", "#include <not_installed.h>"));
  EXPECT_EQ(json("check wrong.c needy.c --game rps", 1)["bots"].size(), 2U);
  EXPECT_TRUE(is_cached("wrong.c"));
  EXPECT_FALSE(is_cached("needy.c"));
}

TEST_F(CompileCache, IsPrivateAndMayBeDamagedOrMissing) {
  write("ann.c", source_playing("1"));
  json("build ann.c");
  EXPECT_EQ(fs::status(at(".cache/arena")).permissions(), fs::perms::owner_all);
  const fs::path kept = *fs::directory_iterator(at(".cache/arena"));
  auto bytes = contents_of(kept);
  bytes[bytes.size() / 2] ^= 1;
  for (const auto& damaged : {bytes, bytes.substr(0, 10)}) {
    write(kept, damaged);
    EXPECT_FALSE(is_cached("ann.c"));
  }
  fs::remove_all(at(".cache"));
  write(".cache", "a file in the way");
  EXPECT_EQ(gesture_of("ann.c"), "paper");
}

TEST_F(CompileCache, DropsWhatWasUsedLongestAgoPastAGibibyte) {
  for (const auto& [name, hours] : {std::pair{"older", 2}, {"newer", 1}}) {
    const auto file = at(".cache/arena") / name;
    write(file, "");
    fs::resize_file(file, 600 << 20);
    fs::last_write_time(file, fs::file_time_type::clock::now() - std::chrono::hours(hours));
  }
  write("ann.c", source_playing("1"));
  json("build ann.c");
  EXPECT_FALSE(fs::exists(at(".cache/arena/older")));
  EXPECT_TRUE(fs::exists(at(".cache/arena/newer")));
  EXPECT_TRUE(is_cached("ann.c"));
}

}  // namespace
}  // namespace arena::test
