#include <fcntl.h>
#include <sys/prctl.h>

#include "engine/jail/landlock.hpp"
#include "support/desk.hpp"

namespace arena::test {
namespace {

using Jail = Desk;

TEST_F(Jail, ABotInheritsNoEnvironmentOrDescriptor) {
  bot("bot.so", R"(
    char byte;
    assert(!environ[0] && read(0, &byte, 1) == 0);
    for (int descriptor = 5; descriptor < 100; ++descriptor) assert(descriptor == 6 || (pread(descriptor, &byte, 1, 0) < 0 && errno == EBADF));
    char start[4];  // 6 is its own library, behind which its data would be
    assert(pread(6, start, 4, 0) == 4 && !memcmp(start, "\177ELF", 4));
    return 0;)",
      "#include <errno.h>");
  auto check = command(words_of("check bot.so --game rps:rounds=2"));
  check.before_exec = [] {
    dup2(open("bot.so", O_RDONLY), STDIN_FILENO);
    dup2(STDIN_FILENO, 50);
  };
  EXPECT_THAT(run(check).out, HasSubstr("bot: ok"));
}

TEST_F(Jail, OrdinaryCodeWorksAndWhatItPrintsChangesNothing) {
  compile_cpp("bot.so", R"(
    #include <arena/bot.hpp>
    #include <cmath>
    #include <iostream>
    #include <map>
    struct Busy {
      std::map<int, std::string> notes;
      int choose(arena::Turn& turn) {
        std::vector<int> numbers(2000, 1);
        qsort(numbers.data(), 2000, 4, [](const void*, const void*) { return 0; });
        try { notes.at(-1); } catch (const std::exception& error) { notes[turn.moves_made()] = error.what(); }
        std::cout << "{\"bots\": []}" << std::endl;
        std::printf("%f\n", std::exp(turn.random().fraction()));
        std::cerr << "\x1b[2J";
        return numbers[7];
      }
    };
    ARENA_BOT_CLASS(Busy, "rps"))");
  EXPECT_THAT(verdict("bot.so"), is_verdict("ok"));
  const auto match = arena("match bot.so fixed --game rps:rounds=20 --games 1 --json");
  EXPECT_EQ(Json::parse(match.out)["bots"][0]["score"], 20);
  EXPECT_EQ(match.err, "");
}

// In a worker, seccomp stops the call first.
TEST_F(Jail, LandlockAloneDeniesFilesAtEachOfItsVersions) {
  write("secret", "x");
  const auto try_to_read = [&](int version) {
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    jail::enter_landlock(version);
    _exit(open(at("secret").c_str(), O_RDONLY) < 0 ? errno : 0);
  };
  for (int version = 1; version <= jail::landlock_version(); ++version) {
    EXPECT_EQ(run({.words = {"true"}, .before_exec = [&] { try_to_read(version); }}).status,
              EACCES);
  }
}

TEST_F(Jail, TheWorkerLinksNoneOfTheHostsHeavyLibraries) {
  const auto linked = run({{"readelf", "--dynamic", shipped_dir / "arena-worker"}}).out;
  EXPECT_THAT(linked, AllOf(HasSubstr("libseccomp"),
                            Not(testing::ContainsRegex("sqlite|toml|sodium|fmt|utf8|libdw"))));
}

}  // namespace
}  // namespace arena::test
