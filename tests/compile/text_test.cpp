#include <rapidcheck.h>

#include "base/saved_text.hpp"
#include "base/unicode.hpp"
#include "engine/jail/compile/messages.hpp"
#include "engine/jail/compile/outline.hpp"
#include "engine/jail/compile/terms.hpp"
#include "support/desk.hpp"

namespace arena::test {
namespace {

TEST(SourceText, AnyBytesAreReadAndOutlined) {
  const auto piece = rc::gen::element<std::string>("\"", "'", "\\", "/*", "*/", "//", "\n", "R",
                                                   "(", ")", "#include", "<", "\x81", "\xE9", "a",
                                                   " ", ": error: ", "/ld: ", ".o:");
  EXPECT_TRUE(rc::check([&](bool is_rust) {
    std::string bytes;
    for (const auto& part : *rc::gen::container<Words>(piece)) bytes += part;
    const auto text = plain_text(decode_text(bytes).text);
    RC_ASSERT(std::ranges::count(text, '\n') == std::ranges::count(bytes, '\n'));
    for (const auto& include : compile::outline_of(text, is_rust).includes) {
      RC_ASSERT(text.substr(include.offset, include.name.size()) == include.name);
    }
    const auto errors = compile::first_errors(bytes);
    RC_ASSERT(valid_utf8_length(errors) == errors.size());
  }));
}

TEST(SourceText, AnEntryLineCountsOnlyAsCode) {
  const auto exports = [](const char* text) {
    return compile::outline_of(text, false).exports_bot;
  };
  EXPECT_TRUE(exports("char q = '\"'; int n = 1'000; ARENA_BOT_CLASS (A, \"*\")"));
  EXPECT_TRUE(exports("#error \"unclosed\nARENA_BOT()"));
  EXPECT_FALSE(exports("#define ARENA_BOT(...)\n// ARENA_BOT()\nMY_ARENA_BOT()"));
  EXPECT_FALSE(exports("auto text = R\"x()\"\nARENA_BOT())x\";"));
}

TEST(SourceText, ARawStringInRustHidesNoEntryLine) {
  EXPECT_TRUE(
      compile::outline_of(R"(const A: &str = r"C:\"; arena_bot!(B, "*");)", true).exports_bot);
  EXPECT_FALSE(compile::outline_of(R"(const A: &str = r#" " arena_bot!(B) "#;)", true).exports_bot);
}

TEST(SourceText, FlagsSurviveBeingShown) {
  const auto flag =
      rc::gen::container<std::string>(rc::gen::element(' ', '\'', '"', '-', '\\', 'x'));
  EXPECT_TRUE(rc::check([&] {
    const auto flags = *rc::gen::resize(8, rc::gen::container<Words>(flag));
    RC_ASSERT(compile::split_flags(compile::flags_text(flags)) == flags);
  }));
}

}  // namespace
}  // namespace arena::test
