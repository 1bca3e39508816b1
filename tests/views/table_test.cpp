#include "views/table.hpp"

#include <clocale>
#include <cwchar>

#include "base/words.hpp"
#include "support/desk.hpp"

namespace arena::test {
namespace {

// The C library's idea of width is the one that terminals follow.
int columns_on_a_terminal(const std::string& line) {
  std::vector<wchar_t> wide(line.size() + 1);
  std::mbstowcs(wide.data(), line.c_str(), wide.size());
  return wcswidth(wide.data(), wide.size());
}

TEST(Table, LinesUpForNamesInAnyScript) {
  ASSERT_NE(std::setlocale(LC_CTYPE, "C.UTF-8"), nullptr);
  views::Table table({{"Name", views::Align::left}, {"Score"}});
  for (const char* name : {"ann", "张三", "ﾊﾝｶｸ", "김철수", "Zoe\u0308", "Ωμέγα", "किरण", "สมศักดิ์",
                           "مُحَمَّد", "🤖 bot", "tab\tbed", "a\x1b[31m", "\u1100\u1161\u11A8",
                           "soft\u00ADhyphen", "👍🏽 🇳🇱 ❤️"}) {
    table.add({{name}, {"7"}});
  }
  auto lines = split(table.text(views::Palette(false)), '\n');
  lines.pop_back();
  for (const auto& line : lines)
    EXPECT_EQ(columns_on_a_terminal(line), columns_on_a_terminal(lines[0])) << line;
}

TEST(Table, ColourTakesNoRoom) {
  views::Table table({{""}, {""}});
  table.add({{"1", views::TextStyle::good}, {"x"}});
  table.add({{"100"}, {"y"}});
  EXPECT_EQ(table.text(views::Palette(true)), "  \x1b[32m1\x1b[0m  x\n100  y\n");
}

}  // namespace
}  // namespace arena::test
