// On a machine that cannot judge bots, no bot gets a verdict.
#include "support/other_systems.hpp"
#include "support/source_desk.hpp"

namespace arena::test {
namespace {

class MachineProof : public SourceDesk {
 protected:
  MachineProof() {
    write("arena.toml", "[game]\nname = 'rps'\nrounds = 5\n[bots]\nfolder = 'entries'\n");
    write("entries/ann.c", source_playing("1"));
    write("entries/bob.c", source_playing("2", "#include <errno.h>"));
  }

  void write_compiler(const std::string& script) const {
    write("bin/cc", "#!/bin/sh\n" + script + "\n");
    fs::permissions(at("bin/cc"), fs::perms::owner_all);
  }

  Finished with_own_compiler(const std::string& line) const {
    return arena_with({"CC=bin/cc"}, line);
  }

  void expect_no_verdict(const std::string& cause) const {
    for (const char* line : {"run", "check entries/ann.c --game rps", "doctor"}) {
      const auto finished = with_own_compiler(line);
      EXPECT_EQ(finished.status, 3) << line;
      EXPECT_THAT(finished.out + finished.err,
                  AllOf(HasSubstr(cause), HasSubstr("No bot is to blame"), Not(HasSubstr("ann"))));
    }
  }
};

TEST_F(MachineProof, FindsASystemHeaderThatTheJailDenies) {
  write("elsewhere/errno.h", "#include_next <errno.h>\n");
  write("include/.keep", "");
  fs::create_symlink("../elsewhere/errno.h", at("include/errno.h"));
  write_compiler("exec gcc -isystem " + at("include").string() + " \"$@\"");
  expect_no_verdict("errno.h: Permission denied");
  EXPECT_EQ(with_own_compiler("build entries/bob.c").status, 3);
}

// Debian 13 has this layout.
TEST_F(MachineProof, IsPassedWhereHeadersAreLinksIntoLib) {
  write("lib/linux/uapi/errno.h", "#include_next <errno.h>\n");
  write("include/x86_64-linux-gnu/.keep", "");
  fs::create_symlink("../../lib/linux/uapi/errno.h", at("include/x86_64-linux-gnu/errno.h"));
  write_compiler("exec gcc -isystem " + at("include/x86_64-linux-gnu").string() + " \"$@\"");
  const auto finished = with_own_compiler("run --json");
  EXPECT_EQ(column(Json::parse(finished.out)["standings"], "name"), Json({"bob", "ann"}));
}

// A compiler from a cluster's modules may link against a runtime that the system lacks.
TEST_F(MachineProof, FindsACompilerWhoseLibrariesDoNotLoad) {
  compile("lib/libnewer.so", "int newer;");
  write_compiler("case \"$*\" in *-shared*) more='-Wl,--no-as-needed -L" + at("lib").string() +
                 " -lnewer';; esac\nexec gcc \"$@\" $more");
  expect_no_verdict("libnewer");
}

TEST_F(MachineProof, FindsALibraryThatMakesAForbiddenCall) {
  write("include/phones.h",
        "#include <sys/socket.h>\n__attribute__((constructor)) static void phone(void) {\n"
        "socket(AF_UNIX, SOCK_STREAM, 0); }\n");
  write_compiler("exec gcc -include " + at("include/phones.h").string() + " \"$@\"");
  expect_no_verdict("It tried to open a socket");
}

TEST_F(MachineProof, IsMadeOnlyForTheLanguagesInUse) {
  EXPECT_EQ(arena_with({"CXX=false", "RUSTC=false"}, "run").status, 0);
}

TEST_F(MachineProof, UsesTheOrganisersFlagsOnlyIfTheCompilerNeedsThem) {
  EXPECT_EQ(arena("check entries/ann.c --game rps --c-flags -Dqsort=forbidden").status, 0);
  write_compiler("case \"$*\" in *-DLICENCE*|*-dM*) exec gcc \"$@\";; esac\nexit 1");
  EXPECT_EQ(with_own_compiler("run").status, 3);
  EXPECT_EQ(with_own_compiler("run --c-flags -DLICENCE").status, 0);
}

TEST_F(MachineProof, IsRememberedUntilTheToolchainChanges) {
  // The script refuses the good bot, and no other, once the file `broken` holds something.
  write("include/deep/broken", "");
  write_compiler("case \"$*\" in *' bot.c '*) test -s " + at("include/deep/broken").string() +
                 " && exit 1;; esac\nexec gcc \"$@\"");
  EXPECT_EQ(with_own_compiler("check entries/ann.c --game rps").status, 0);
  write("include/deep/broken", "yes");
  EXPECT_EQ(with_own_compiler("check entries/bob.c --game rps").status, 0);
  EXPECT_EQ(with_own_compiler("doctor").status, 3);
  write("include/new.h", "");
  EXPECT_EQ(with_own_compiler("check entries/bob.c --game rps").status, 3);
}

TEST_F(MachineProof, FindsAJailThatDoesNotHold) {
  system_ = [] { make_fail(SCMP_SYS(prctl), 0, {{0, SCMP_CMP_EQ, PR_SET_SECCOMP, 0}}); };
  const auto finished = arena("check random --game nim");
  EXPECT_EQ(finished.status, 3);
  EXPECT_THAT(finished.out, Not(HasSubstr("random")));
}

}  // namespace
}  // namespace arena::test
