// Two machines see one folder, as here/ and there/. The quick tests imitate a shared folder by
// making system calls fail. The slow ones mount the folder twice with FUSE.
#include <fcntl.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/mount.h>
#include <sys/wait.h>

#include <csignal>
#include <list>

#include "base/error.hpp"
#include "engine/jail/mailbox.hpp"
#include "engine/store/snapshot.hpp"
#include "engine/store/summary.hpp"
#include "support/class_of_three.hpp"

namespace arena::test {
namespace {

struct FolderKind {
  const char* name;
  int lock_error = -1;  // with 0, every lock is granted
  const char* mount_options = nullptr;
};

class TwoMachines : public ClassOfThree {
 protected:
  void share_folder(FolderKind kind) {
    kind_ = kind;
    fs::create_directory(at("disk"));
    if (kind.mount_options == nullptr) {
      for (const auto* side : {"here", "there"}) fs::create_directory_symlink("disk", at(side));
      return;
    }
    if (access("/dev/fuse", W_OK) != 0 || unshare(CLONE_NEWNS) != 0 ||
        mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr) != 0) {
      GTEST_SKIP() << "mounting needs root and /dev/fuse";
    }
    write("disk/mounted", "");
    for (const std::string side : {"here", "there"}) {
      fs::create_directory(at(side));
      mounts_.emplace_back(
          Command{{"bindfs", "-f", "-o", kind.mount_options, at("disk"), at(side)}});
      ASSERT_TRUE(eventually([&] { return fs::exists(at(side + "/mounted")); }));
    }
    fs::remove(at("disk/mounted"));
  }

  void TearDown() override {
    if (mounts_.empty()) return;
    for (const auto* side : {"here", "there"}) umount2(at(side).c_str(), MNT_DETACH);
  }

  Command on_folder(const std::string& words) const {
    auto limited = command(words_of(words));
    if (kind_.lock_error < 0) return limited;
    limited.before_exec = [error = kind_.lock_error] {
      // A worker's mailbox is in no folder.
      make_fail(SCMP_SYS(mmap), ENODEV,
                {{1, SCMP_CMP_NE, sizeof(jail::Mailbox), 0},
                 {3, SCMP_CMP_MASKED_EQ, MAP_SHARED, MAP_SHARED}});
      make_fail(SCMP_SYS(link), EPERM);
      make_fail(SCMP_SYS(linkat), EPERM);
      make_fail(SCMP_SYS(flock), error);
      for (const scmp_datum_t lock : {F_SETLK, F_SETLKW, F_GETLK, F_OFD_SETLK, F_OFD_GETLK})
        make_fail(SCMP_SYS(fcntl), error, {{1, SCMP_CMP_EQ, lock, 0}});
    };
    return limited;
  }

  std::string output_of(const std::string& words, int status = 0) const {
    const auto finished = run(on_folder(words));
    EXPECT_EQ(finished.status, status) << words << "\n" << finished.err;
    return status == 0 ? finished.out : finished.err;
  }

  Json json_of(const std::string& words) const { return Json::parse(output_of(words + " --json")); }

  int games_in(const std::string& file) const {
    const auto read = run(on_folder("standings --json " + file));
    if (read.status == 0) return Json::parse(read.out)["games"];
    // The run may not have begun, or may begin just after this reader.
    EXPECT_THAT(read.err, testing::AnyOf(HasSubstr("No such file"), HasSubstr("no results yet"),
                                         HasSubstr("began after this one")));
    return 0;
  }

  std::map<std::string, std::string> files_on_disk() const {
    std::map<std::string, std::string> files;
    for (const auto& item : fs::directory_iterator(at("disk")))
      files[item.path().filename()] = item.is_directory() ? "" : contents_of(item);
    return files;
  }

  static std::string endless_run(const std::string& side) {
    return line("--seed 1 --games 100000 --lanes 1 --jobs 1 --out " + side + "/cup.db");
  }

  // Fewer games are the start of the same contest.
  void expect_to_continue_there() const {
    const auto contest = line("--seed 1 --games 50 --out ");
    const auto digest = json(contest + "clean.db")["digest"];
    EXPECT_EQ(json_of(contest + "there/cup.db")["digest"], digest);
    EXPECT_EQ(json_of("verify there/cup.db")["digest"], digest);
  }

  static void pause(const Process& process) {
    kill(process.pid(), SIGSTOP);
    waitpid(process.pid(), nullptr, WUNTRACED);
  }

 private:
  FolderKind kind_{};
  std::list<Process> mounts_;
};

class SharedFolder : public TwoMachines, public testing::WithParamInterface<FolderKind> {
 protected:
  void SetUp() override { share_folder(GetParam()); }
};

TEST_P(SharedFolder, ARunKeepsOthersOutIsReadUnchangedAndContinuesAfterAKill) {
  {
    const Process first(on_folder(endless_run("here")));
    ASSERT_TRUE(eventually([&] { return games_in("there/cup.db") > 0; }));
    EXPECT_THAT(output_of(endless_run("there"), 2), HasSubstr("in use by another run"));
    pause(first);
    const auto before = files_on_disk();
    ASSERT_TRUE(before.contains("cup.db-wal"));
    for (const auto* use : {"standings there/cup.db", "export there/cup.db games",
                            "replay there/cup.db 1", "report there/cup.db --out page.html"}) {
      output_of(use);
    }
    EXPECT_TRUE(files_on_disk() == before);
  }
  const auto left = files_on_disk();
  EXPECT_GT(games_in("there/cup.db"), 0);
  EXPECT_TRUE(files_on_disk() == left);
  expect_to_continue_there();
  EXPECT_THAT(files_on_disk(), ElementsAre(testing::Key("cup.db")));
}

TEST_P(SharedFolder, ShardsThatStartTogetherAgreeOnASecretAndAreMerged) {
  const auto shard = [&](const std::string& side, const std::string& number) {
    return on_folder(
        line(side + "/arena.toml --shard " + number + "/2 --out " + side + "/" + number + ".db"));
  };
  write("disk/arena.toml", "");
  std::array shards = {Process(shard("here", "1")), Process(shard("there", "2"))};
  for (auto& process : shards) EXPECT_EQ(process.wait().err, "");
  EXPECT_EQ(json_of("merge here/1.db here/2.db --out there/cup.db")["games"], 12);
  EXPECT_EQ(std::distance(fs::directory_iterator(at("disk/results")), {}), 1);
}

TEST_P(SharedFolder, AServerKeepsOthersOutAndStartsAgainAfterAKill) {
  write("arena.toml",
        "[game]\nname = 'rps'\nrounds = 10\n[tournament]\ngames = 2\n"
        "[bots]\nhouse = ['random', 'fixed']\n");
  for (const std::string side : {"here", "there"}) {
    auto serve = on_folder("serve --port 0 --data " + side);
    serve.on_terminal = true;
    Process server(serve);
    server.read_until("Ctrl-C stops the server");
    EXPECT_TRUE(eventually([&] { return games_in("there/ladder.db") > 0; }));
    EXPECT_THAT(output_of("serve --port 0 --data there", 2), HasSubstr("in use by another server"));
  }
}

TEST_P(SharedFolder, ASavedGameIsPlayedOnlyOnceAtATime) {
  auto play = on_folder("play rps --against markov --seed 3 --save here/game.txt");
  play.on_terminal = true;
  {
    Process game(play);
    game.type("r\np\nr\n");
    game.read_until("Round 3");
    EXPECT_THAT(output_of("play --save there/game.txt", 2), HasSubstr("another `arena play`"));
  }
  auto again = on_folder("play --save there/game.txt");
  again.input = "p\n";
  EXPECT_THAT(run(again).out, HasSubstr("Round 4"));
}

const auto name_of_kind = [](const auto& kind) { return kind.param.name; };

INSTANTIATE_TEST_SUITE_P(Imitated, SharedFolder,
                         testing::Values(FolderKind{"UnseenLocks", 0},
                                         FolderKind{"NoLocks", ENOLCK}),
                         name_of_kind);
INSTANTIATE_TEST_SUITE_P(Slow, SharedFolder,
                         testing::Values(FolderKind{"Lustre", ENOSYS},
                                         FolderKind{"UnsupportedLocks", EOPNOTSUPP},
                                         FolderKind{"CachedMounts", -1, "rw"},
                                         FolderKind{"DirectMounts", -1, "direct_io"}),
                         name_of_kind);

TEST_F(TwoMachines, AReaderThatARunOvertakesSaysSoAndNeverCallsTheFileDamaged) {
  share_folder({"UnseenLocks", 0});
  // This is more than SQLite keeps in its cache.
  const auto contest = line("--seed 1 --set rounds=3000 --out here/cup.db --games ");
  json_of(contest + "700");
  const store::Results reader(at("there/cup.db"), store::Results::Access::read);
  json_of(contest + "710");
  EXPECT_THAT([&] { reader.check_games(); },
              testing::ThrowsMessage<InputError>(HasSubstr("is being written")));
}

TEST_F(TwoMachines, AReaderOfAFileThatWasStillEmptyNoticesThatItHasGrown) {
  write("cup.db", "");
  store::Snapshot reader(at("cup.db"), "it");
  std::array<char, 100> header{};
  EXPECT_EQ(reader.read(0, header), 0U);
  write("cup.db", "SQLite format 3");
  EXPECT_THAT([&] { reader.read(0, header); },
              testing::ThrowsMessage<InputError>(HasSubstr("is being written")));
}

TEST_F(TwoMachines, AReaderOfARunningContestKeepsItsViewWhenTheRunEnds) {
  share_folder({"UnseenLocks", 0});
  std::optional<Process> first(on_folder(endless_run("here")));
  ASSERT_TRUE(eventually([&] { return games_in("there/cup.db") > 0; }));
  const store::Results reader(at("there/cup.db"), store::Results::Access::read);
  const auto games = summarise(reader).games;
  first.reset();
  expect_to_continue_there();
  EXPECT_EQ(summarise(reader).games, games);
}

using SlowTwoMachines = TwoMachines;

// To another machine, a paused run looks like a dead one.
TEST_F(SlowTwoMachines, APausedRunIsTakenOverAndWritesNothingWhenItWakes) {
  share_folder({"CachedMounts", -1, "rw"});
  if (IsSkipped()) return;
  Process first(on_folder(endless_run("here")));
  ASSERT_TRUE(eventually([&] { return games_in("there/cup.db") > 0; }));
  pause(first);
  expect_to_continue_there();
  const auto before = files_on_disk();
  kill(first.pid(), SIGCONT);
  const auto woken = first.wait();
  EXPECT_EQ(woken.status, 2);
  EXPECT_THAT(woken.err, HasSubstr("took it over"));
  EXPECT_TRUE(files_on_disk() == before);
}

TEST_F(SlowTwoMachines, ReadersSeeEveryStateOfAFastRunWhole) {
  share_folder({"CachedMounts", -1, "rw"});
  if (IsSkipped()) return;
  const Process first(on_folder(line("--set rounds=1000 --games 100000 --out here/cup.db")));
  // By then the log has started again several times.
  for (int games = 0; games < 40'000 && !HasFailure();) {
    const int now = games_in("there/cup.db");
    EXPECT_GE(now, std::exchange(games, now));
  }
}

}  // namespace
}  // namespace arena::test
