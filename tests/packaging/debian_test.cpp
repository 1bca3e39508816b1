// The packages of this machine, on fresh systems of several Debian releases.
#include "packaging/debian.hpp"

#include "support/zoo.hpp"

namespace arena::test {
namespace {

using SlowBareDebian = FreshDebian;

TEST_F(SlowBareDebian, RunsBothPackages) {
  const auto inside = command_in("$(. /etc/os-release; echo $VERSION_CODENAME)");
  unpack_tarball("opt");
  EXPECT_EQ(output_of(inside + "find /usr -name 'libfmt*' -o -name 'libsodium*' -o -name 'libdw*'"),
            "");
  write_paper_bot("built.c");
  output_of("mkdir entries; cc -shared -fPIC -I opt/include built.c -o entries/built.so");
  expect_contest(inside + "opt/bin/arena", {"built"});
  expect_healthy(inside + "opt/bin/arena");

  // apt brings the libraries, a compiler and Python.
  output_of(inside + "apt-get update -qq");
  output_of(inside + "env DEBIAN_FRONTEND=noninteractive apt-get install -qq ./" + package("deb"));
  write_paper_bot("entries/source.c");
  output_of(inside + "cc -shared -fPIC entries/source.c -o entries/built.so");
  write("entries/script.py", "def choose(turn): return 1");
  for (const auto* arena : {"arena", "opt/bin/arena"}) {
    output_of("rm -r results");
    expect_contest(inside + arena, {"built", "script", "source"});
  }
}

// The parameter is the name of a release.
class SlowDebian : public FreshDebian, public testing::WithParamInterface<std::string> {
 protected:
  void SetUp() override {
    FreshDebian::SetUp();
    if (IsSkipped()) return;
    inside = command_in(GetParam(),
                        std::string("g++ rustc python3-numpy") + (has_clang() ? " clang" : ""));
    if (is_older_than_this_machine(inside)) GTEST_SKIP() << "the tarball needs a newer system";
    unpack_tarball("opt");
  }

  static bool has_clang() { return GetParam() == "trixie"; }

  // The bots of `arena check`, which ends with status 1 if it refuses one.
  Json checked(const std::string& bots_and_flags, const std::string& variables = "") const {
    return Json::parse(output_of(inside + variables +
                                 " opt/bin/arena check --json --game rps:rounds=50 " +
                                 bots_and_flags + " || test $? = 1"))
        .at("bots");
  }

  static void expect_verdict(const Json& bots, const Animal& animal) {
    const auto bot = named(bots, animal.name());
    EXPECT_EQ(bot["verdict"], animal.verdict) << bot;
    for (const auto& words : animal.says) {
      EXPECT_THAT(bot["detail"].get<std::string>(), HasSubstr(words)) << animal;
    }
  }

  std::string inside;
};

TEST_P(SlowDebian, EachSourceOfTheZooGetsItsVerdict) {
  auto zoo = animals("honest");
  std::ranges::copy(animals("bad"), std::back_inserter(zoo));
  for (const auto& animal : animals("seeded")) zoo.push_back({animal.source, "ok"});
  for (auto& animal : zoo) {
    const auto folder = fs::path("zoo") / animal.name();
    write(folder / animal.source.filename(), contents_of(animal.source));
    write(folder / "zoo.h", contents_of(source_dir / "tests/zoo/zoo.h"));
    // The arena's own build finds this fault sooner, when it links.
    if (animal.name() == "missing_function") animal = {animal.source, "compile-error", {"think"}};
  }
  const auto bots = checked("--c-flags -D_GNU_SOURCE zoo/*/");
  for (const auto& animal : zoo) expect_verdict(bots, animal);
}

TEST_P(SlowDebian, EachPythonBotOfTheZooGetsItsVerdict) {
  fs::copy(source_dir / "tests/zoo/python", at("zoo"), fs::copy_options::recursive);
  for (const std::string kind : {"bad", "honest", "seeded"}) {
    const auto bots = checked("zoo/" + kind + "/*");
    for (const auto& animal : animals("python/" + kind))
      expect_verdict(bots, kind == "seeded" ? Animal{animal.source, "ok"} : animal);
  }
}

TEST_P(SlowDebian, HonestLibrariesFromThisMachinePass) {
  fs::copy(build_dir / "zoo/honest", at("honest"));
  const auto bots = checked("honest/*.so");
  for (const auto& animal : animals("honest")) expect_verdict(bots, animal);
}

TEST_P(SlowDebian, AClassGetsTheSameGamesAndMarksAsOnThisMachine) {
  fs::copy(source_dir / "examples/classroom", at("."));
  output_of("unzip -q canvas.zip -d class; rm class/*_rocky.c");
  // Both play paper, and look it up in a table whose order is the system's choice.
  write("class/guptaravi_4108_88278_bot.cpp", R"(#include <arena/bot.hpp>
      #include <cstdlib>
      #include <unordered_map>
      struct Paper {
        const unsigned key = arc4random();
        std::unordered_map<unsigned, arena::Move> table{{key, 1}};
        arena::Move choose(arena::Turn&) { return table.at(key); }
      };
      ARENA_BOT_CLASS(Paper, "rps"))");
  write("class/lopezana_4113_88333_bot.rs", R"(mod arena;
      use arena::{Bot, Move, Turn};
      struct Paper(std::collections::HashMap<&'static str, Move>);
      impl Bot for Paper {
          fn new(_: &mut Turn) -> Self { Paper([("rock", 0), ("paper", 1)].into()) }
          fn choose(&mut self, _: &mut Turn) -> Move { self.0["paper"] }
      }
      arena_bot!(Paper, "rps");)");

  const auto digest_of_class = [&](const std::string& arena, const std::string& name) {
    output_of(arena + " intake class --roster canvas.csv --into " + name);
    const auto contest =
        output_of(arena + " run --json --seed 1 --bots " + name + " --out " + name + ".db");
    output_of(arena + " grade " + name + ".db --roster canvas.csv --out " + name + ".csv");
    return Json::parse(contest).at("digest");
  };
  EXPECT_EQ(digest_of_class(inside + "opt/bin/arena", "there"),
            digest_of_class("RUSTC=/usr/bin/rustc " + shell_word(program.string()), "here"));
  const auto marks = contents_of(at("there.csv"));
  EXPECT_EQ(marks, contents_of(at("here.csv")));
  // Abara beats all three house bots, and constant paper earns only the marks for the check.
  for (const auto* mark : {"nabara1,Made-up class,100,", "rgupta8,Made-up class,40,",
                           "alopez13,Made-up class,40,", "zfontaine7,Made-up class,0,"}) {
    EXPECT_THAT(marks, HasSubstr(mark));
  }
}

TEST_P(SlowDebian, ASloppySourceGetsOneVerdictFromEachCompiler) {
  struct Source {
    std::string file;
    std::string code;
    std::string verdict = "ok";
  };
  const std::vector<Source> sources = {
      {"implicit_declaration.c", "int move(void) { return later(); } int later() { return 1; }"},
      {"implicit_int.c", "static one = 1; move() { return one; }"},
      {"int_and_pointer.c", "int move(void) { int one = 1; char *place = one; return place; }"},
      {"other_pointer.c", "int move(void) { int one = 1; float *f = &one; return *(int *)f; }"},
      {"other_function.c",
       "int f(int *p) { return 1; } int (*g)(char *) = f; int move() { return g(0); }"},
      {"bare_return.c", "int skip(void) { return; } int move(void) { skip(); return 1; }"},
      {"undeclared.c", "int move(void) { return paper; }", "compile-error"},
      {"narrowing.cpp", "int move() { double one = 1; int narrow{one}; return narrow; }"},
      {"register.cpp", "int move() { register int one = 1; return one; }"},
      {"no_cstdint.cpp",
       "#include <string>\nint move() { uint8_t a = 1; std::uint8_t b = a; return b; }"},
      {"empty_return.cpp", "int move() { return; }", "compile-error"},
  };
  for (const auto& source : sources) {
    write("sloppy/" + source.file, source.code + R"(
          #include <arena/bot.h>
          static arena_move choose(void *self, arena_turn *turn) { return move(); }
          ARENA_BOT(.games = "rps", .choose = choose))");
  }
  Words compilers = {"CC=gcc CXX=g++"};
  if (has_clang()) compilers.emplace_back("CC=clang CXX=clang++");
  for (const auto& variables : compilers) {
    const auto bots = checked("sloppy/*", variables);
    for (const auto& source : sources) {
      const auto bot = named(bots, fs::path(source.file).stem());
      EXPECT_EQ(bot["verdict"], source.verdict) << variables << ": " << bot;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, SlowDebian, testing::Values("bookworm", "trixie", "testing"),
                         [](const auto& release) { return release.param; });

}  // namespace
}  // namespace arena::test
