#include <sys/mman.h>
#include <unistd.h>

#include <csignal>

#include "support/other_systems.hpp"
#include "support/source_desk.hpp"

namespace arena::test {
namespace {

class CompilerJail : public SourceDesk {
 protected:
  static std::string incbin(const fs::path& file) {
    return "__asm__(\".pushsection .rodata; .incbin \\\"" + file.string() + "\\\"; .popsection\");";
  }

  // For minutes, in little memory.
  static std::string endless_source() {
    std::string macros = "#define M0\n";
    for (int level = 1; level <= 40; ++level) {
      const auto below = " M" + std::to_string(level - 1);
      macros += "#define M" + std::to_string(level) + below + below + "\n";
    }
    return source_playing("0", macros + "M40");
  }
};

// The three guards.
class CompilerGuard : public CompilerJail, public testing::WithParamInterface<System> {
 protected:
  void SetUp() override {
    system_ = GetParam().enter;
    if (GetParam().enter == on_an_old_kernel && !bubblewrap_works()) {
      GTEST_SKIP() << "bubblewrap cannot make namespaces here";
    }
  }
};

INSTANTIATE_TEST_SUITE_P(On, CompilerGuard,
                         testing::Values(System{"ThisSystem", [] {}},
                                         System{"AContainer", in_a_container_without_landlock},
                                         System{"AnOldKernel", on_an_old_kernel}),
                         testing::PrintToStringParamName());

TEST_P(CompilerGuard, LetsEachCompilerDoItsWork) {
  for (const Words& compilers : {Words{"CC=gcc", "CXX=g++"}, {"CC=clang", "CXX=clang++"}}) {
    const auto doctor = arena_with(compilers, "doctor --json");
    for (const char* name : {"compiler's jail", "C", "C++", "Rust"}) {
      const auto layer = named(Json::parse(doctor.out)["layers"], name);
      EXPECT_EQ(layer["ok"], true) << layer["detail"];
    }
  }
}

TEST_P(CompilerGuard, LetsNoFileInProcStopAContest) {
  write("mem.c", source_playing("0", "#include \"/proc/self/mem\""));
  write("fd.c", source_playing("0", "#include \"/proc/self/fd/2\""));
  write("host.c", source_playing("0", incbin("/proc/" + std::to_string(getpid()) + "/cmdline")));
  // Under some guards, the first two are empty files.
  const auto either = testing::AnyOf("ok", "compile-error");
  EXPECT_THAT(column(json("check mem.c fd.c host.c --game rps", 1)["bots"], "verdict"),
              ElementsAre(either, either, "compile-error"));
}

TEST_F(CompilerJail, WithoutAGuardRefusesSourcesButNotLibraries) {
  system_ = without_any_guard;
  write("arena.toml", "[game]\nname = 'rps'\nrounds = 5\n[bots]\nfolder = 'entries'\n");
  write("entries/ann.c", source_playing("1"));
  copy_house_bot("fixed", "entries/bob.so");
  const auto refused = arena("run");
  EXPECT_EQ(refused.status, 3);
  EXPECT_THAT(refused.err, AllOf(HasSubstr("CONFIG_SECURITY_LANDLOCK"), HasSubstr("notifications"),
                                 HasSubstr("user namespaces"), HasSubstr("--allow-no-landlock")));
  EXPECT_EQ(arena("doctor").status, 3);
  EXPECT_EQ(arena("check entries/bob.so --game rps").status, 0);
  // The user's own source needs no flag, and what it compiles to is not kept for a contest.
  EXPECT_EQ(arena("build entries/ann.c").status, 0);
  EXPECT_EQ(arena("run").status, 3);
  const auto allowed = arena("run --allow-no-landlock");
  EXPECT_EQ(allowed.status, 0);
  EXPECT_THAT(allowed.err, HasSubstr("a source can include any file"));
  EXPECT_EQ(arena("run").status, 3);
  EXPECT_THAT(arena_with({"PATH=" + at("nothing").string(), "CC=/usr/bin/cc"}, "run").err,
              HasSubstr("Install the package bubblewrap"));
}

// On a 9p file system, Landlock takes a grant and then ignores it.
TEST_F(CompilerJail, PassesOverALandlockThatDeniesTooMuchOrNothing) {
  write("secret", "SECRET");
  write("ann.c", source_playing("0"));
  write("eve.c", source_playing("0", incbin(at("secret"))));
  for (const int call : {SCMP_SYS(landlock_add_rule), SCMP_SYS(landlock_restrict_self)}) {
    fs::remove_all(at(".cache"));
    system_ = [=] { make_fail(call, 0); };
    EXPECT_EQ(column(json("check ann.c eve.c --game rps", 1)["bots"], "verdict"),
              Json({"ok", "compile-error"}));
  }
}

TEST_P(CompilerGuard, LetsASourceReadNothingOfItsNeighboursOrTheContests) {
  write("entries/victim.c", source_playing("1", "/* SECRET */"));
  write("secret.h", "/* SECRET */\n");
  write("arena.toml", "name = 'SECRET'\n[game]\nname = 'rps'\n[bots]\nfolder = 'entries'\n");
  const auto include = [](const fs::path& file) { return "#include \"" + file.string() + "\"\n"; };
  write("entries/a.c", source_playing("0", include(at("secret.h"))));
  write("entries/b.c", source_playing("0", include("../secret.h")));
  write("entries/c.c", include("victim.c"));
  write("entries/d/bot.c", include("../victim.c"));
  write("entries/e.c", source_playing("0", incbin(at("entries/victim.c"))));
  write("entries/f.c", source_playing("0", incbin(at("arena.toml"))));
  // A compiler quotes the line of an error from the file that it names.
  write("entries/g.c", source_playing("0", "#line 1 \"" + at("arena.toml").string() + "\"\n?"));
  write("entries/h/bot.c", source_playing("0", include("link.h")));
  fs::create_symlink("../../secret.h", at("entries/h/link.h"));
  fs::create_symlink("../arena.toml", at("entries/i.c"));
  write("entries/j/bot.c", source_playing("0", include("up/secret.h")));
  fs::create_symlink("../..", at("entries/j/up"));
  write("entries/k.rs", "compile_error!(include_str!(\"" + at("secret.h").string() + "\"));");
  // As the arena holds the other bots.
  const Descriptor in_memory(memfd_create("secret", MFD_CLOEXEC));
  write_all(in_memory.get(), "SECRET");
  write("entries/l.c", source_playing("0", incbin("/proc/" + std::to_string(getpid()) + "/fd/" +
                                                  std::to_string(in_memory.get()))));

  // Outside the jail, the same line does read it.
  compile("free.so", source_playing("0", incbin(at("arena.toml"))));
  ASSERT_THAT(contents_of(at("free.so")), HasSubstr("SECRET"));

  for (const char* compiler : {"CC=gcc", "CC=clang"}) {
    const auto result = Json::parse(arena_with({compiler}, "run --json").out);
    EXPECT_EQ(column(result["standings"], "name"), Json({"victim"}));
    EXPECT_EQ(column(result["rejected"], "verdict"), Json(Words(12, "compile-error")));
    EXPECT_THAT(result["rejected"].dump(), Not(HasSubstr("SECRET")));
  }
}

TEST_F(CompilerJail, GrantsNoFolderForLyingBesideTheCompiler) {
  write("bin/cc", "#!/bin/sh\nexec gcc \"$@\"\n");
  fs::permissions(at("bin/cc"), fs::perms::owner_all);
  for (const fs::path folder : {"intro-linux-2026", "llvm-course"}) {
    write(folder / "arena.toml", "SECRET");
    write("eve.c", source_playing("0", incbin(at(folder / "arena.toml"))));
    EXPECT_THAT(arena_with({"CC=bin/cc"}, "build eve.c").out, HasSubstr("eve: compile-error"));
  }
}

TEST_F(CompilerJail, ALibraryInAFolderIsNoLinkToANeighbours) {
  copy_house_bot("markov", "ann.so");
  fs::create_directory(at("eve"));
  fs::create_symlink("../ann.so", at("eve/bot.so"));
  EXPECT_THAT(verdict("./eve"), is_verdict("unloadable", "leads out of its folder"));
}

TEST_F(CompilerJail, TheHostReadsAnySourceInLittleMemory) {
  std::string path;
  for (int part = 0; part < 2'000'000; ++part) path += "a/";
  write("long.c", "#if 0\n#include \"" + path + "long.c\"\n#endif\n");
  write("lines.c", "#error \xE9" + std::string(8'000'000, '\n'));
  for (const char* file : {"long.c", "lines.c"}) {
    const auto built =
        run({words_of("prlimit --data=200000000") + Words{build_dir / "bin/arena", "build", file},
             at(".")});
    EXPECT_THAT(built.out, HasSubstr("compile-error")) << built.err;
  }
}

// A script stands in for a compiler that a source has taken over.
TEST_P(CompilerGuard, HoldsTheCompilerItself) {
  Process bystander({{"sleep", "600"}});
  write("kept", "SECRET");
  write("tool",
        "#!/bin/sh\n"
        "case \"$*\" in *sample*) exec cc \"$@\";; *ann.c*) ;; *) exec cc \"$@\";; esac\n"
        "exec 2>/dev/null; f=" +
            at("kept").string() +
            "\n"
            "echo error: read [$(cat $f)]; echo x > $f; echo x > $f.new; rm -f $f; chmod 0 $f; "
            "echo x > ann.c\n"
            "mv $f ../out/; mv ann.c ../out/; mkdir $f.new; rm ann.c; ln -s $f ../out/link\n"
            "echo error: then [$(cat ../out/kept ../out/link; ls ${f%/*} | grep kept)]\n"
            "test -f ann.c || echo error: the source is gone\n"
            "kill -9 " +
            std::to_string(bystander.pid()) +
            "\n"
            "echo \"error: ran with [$SECRET]\"; exit 1\n");
  fs::permissions(at("tool"), fs::perms::owner_all);
  const auto mode = fs::status(at("kept")).permissions();
  write("ann.c", source_playing("0"));
  EXPECT_THAT(arena_with({"CC=./tool", "SECRET=1"}, "check ann.c --game rps").out,
              AllOf(HasSubstr("error: read []"), HasSubstr("error: then []"),
                    HasSubstr("error: ran with []"), Not(HasSubstr("is gone"))));
  EXPECT_EQ(contents_of(at("kept")), "SECRET");
  EXPECT_EQ(fs::status(at("kept")).permissions(), mode);
  EXPECT_FALSE(fs::exists(at("kept.new")));
  EXPECT_TRUE(is_running(bystander.pid()));
}

TEST_P(CompilerGuard, LimitsTimeMemoryAndOutput) {
  write("slow.c", endless_source());
  EXPECT_THAT(verdict("slow.c --compile-time 300ms --c-flags -ftrack-macro-expansion=0"),
              is_verdict("compile-error", "limit of 300ms of CPU time"));
  write("greedy.c",
        source_playing("T(T(T(T(T(T(T(T(T(1+))))))))) 1", "#define T(x) x x x x x x x x x x"));
  EXPECT_THAT(verdict("greedy.c --compile-memory 100MiB"),
              is_verdict("compile-error", "limit of 100MiB of memory"));
  write("fat.c", source_playing("table[turn->seat]", "char table[1000000000] = {1};"));
  EXPECT_THAT(verdict("fat.c"),
              is_verdict("compile-error", "writes more than its limit of 128MiB"));
  write("loud.c", source_playing("0", "#include __FILE__\n#include __FILE__"));
  EXPECT_THAT(verdict("loud.c"), is_verdict("compile-error", "says more than its limit of 1MiB"));
}

TEST_P(CompilerGuard, LeavesNoProcessOrFileWhenTheArenaIsKilled) {
  write("slow.c", endless_source());
  fs::create_directory(at("tmp"));
  Process host({Words{"env", "TMPDIR=" + at("tmp").string()} + command({"build", "slow.c"}).words,
                at("."), false, system_});
  std::vector<pid_t> line;
  ASSERT_TRUE(eventually([&] {
    line = compiling_processes(host);
    std::error_code gone;
    return !line.empty() &&
           fs::read_symlink("/proc/" + std::to_string(line.back()) + "/exe", gone).filename() ==
               "cc1";
  }));
  ASSERT_FALSE(fs::is_empty(at("tmp")));
  kill(host.pid(), SIGKILL);
  EXPECT_TRUE(eventually([&] { return std::ranges::none_of(line, is_running); }));
  EXPECT_TRUE(fs::is_empty(at("tmp")));
}

}  // namespace
}  // namespace arena::test
