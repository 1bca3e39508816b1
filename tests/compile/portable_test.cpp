// One source gets one verdict and plays one way, whichever compiler the machine has.
#include "support/source_desk.hpp"

namespace arena::test {
namespace {

class AnyCompiler : public SourceDesk, public testing::WithParamInterface<Words> {
 protected:
  Json checked(const std::string& line) const {
    const auto finished = arena_with(GetParam(), "check --json --game rps:rounds=2 " + line);
    return Json::parse(finished.out).at("bots");
  }

  // Each source must play paper. Any other move is illegal.
  void expect_paper(const std::string& extension,
                    const std::vector<std::pair<std::string, std::string>>& cases) const {
    std::string files;
    for (const auto& [condition, before] : cases) {
      const auto name = "bot" + std::to_string(files.size()) + extension;
      write(name, source_playing("(" + condition + ") ? 1 : 99", before));
      files += " " + name;
    }
    for (const auto& bot : checked(files)) EXPECT_EQ(bot["verdict"], "ok") << bot["detail"];
  }
};

TEST_P(AnyCompiler, AcceptsTheCThatGcc12Does) {
  expect_paper(".c",
               {{"later() == 4", "int early(void) { return later(); }\nint later() { return 4; }"},
                {"old(2) == 3", "static one = 1;\nold(x) { return x + one; }"},
                {"place == 0", "int zero(void) { int *none = 0; return none; }\nint place;"},
                {"first(&five) == 5",
                 "unsigned five = 5;\nint first(int *at) { return *at; }\n"
                 "void call(void (*f)(long));\nlong *wrong = &five;\n"
                 "void (*other)(long) = first;"},
                {"1", "int nothing(void) { return; }\nvoid something(void) { return 1; }"}});
}

TEST_P(AnyCompiler, AcceptsTheCppThatGcc12Does) {
  expect_paper(".cpp",
               {{"narrow(3) == 3 && small[0] == 44",
                 "int narrow(long x) { register int y{x}; return y; }\nchar small[] = {300};"},
                {"std::uint8_t(257) == 1", "#include <utility>"},
                {"sum() == 200000",
                 "constexpr int count() { int n = 0; for (int a = 0; a < 2000; ++a)\n"
                 "for (int b = 0; b < 100; ++b) { int c = 1; int d = c; ++c; --c; n += d * c; } "
                 "return n; }\nint sum() { constexpr int n = count(); return n; }"}});
}

TEST_P(AnyCompiler, RefusesTheSameSources) {
  write("order.cpp", source_playing("0", "struct P { int x, y; } p = {.y = 1, .x = 2};"));
  write("missing.c", source_playing("nowhere()"));
  write("unknown.cpp", source_playing("nowhere()"));
  EXPECT_EQ(column(checked("order.cpp missing.c unknown.cpp"), "verdict"),
            Json(Words(3, "compile-error")));
}

TEST_P(AnyCompiler, IsAsStrictAsTheOrganiserAsks) {
  write("ann.c", source_playing("later()",
                                "int early(void) { return later(); }\n"
                                "int later() { return 1; }"));
  for (const std::string flag : {"-Werror", "-Werror=implicit-function-declaration"}) {
    EXPECT_EQ(checked("ann.c --c-flags=" + flag)[0]["verdict"], "compile-error") << flag;
  }
}

TEST_P(AnyCompiler, GivesSloppyCodeOneMeaning) {
  expect_paper(".c",
               {{"(char)200 < 0", ""},
                {"!grows(largest)",
                 "volatile int largest = 2147483647;\nint grows(int x) { return x + 1 > x; }"},
                {"both(&word, (float *)&word) == 0",
                 "int word;\n__attribute__((noinline)) int both(int *i, float *f) {\n"
                 "*i = 1; *f = 0; return *i; }"}});
  write("spins.cpp",
        source_playing("spin()", "static int spin() { for (int i = 0; i < 9;) {} return 1; }"));
  write("null.c",
        source_playing("store()", "static int store(void) { int *p = 0; *p = 1; return 1; }"));
  write("divides.c", source_playing("7 / zero % 3", "volatile int zero;"));
  EXPECT_EQ(column(checked("spins.cpp null.c divides.c --move-time 10ms"), "verdict"),
            Json({"timeout", "crash", "crash"}));
}

INSTANTIATE_TEST_SUITE_P(Such, AnyCompiler,
                         testing::Values(Words{"CC=gcc", "CXX=g++"},
                                         Words{"CC=clang", "CXX=clang++"}),
                         [](const auto& test) { return test.param[0].substr(3); });

}  // namespace
}  // namespace arena::test
