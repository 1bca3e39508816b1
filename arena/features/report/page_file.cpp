#include "features/report/page_file.hpp"

#include <fmt/core.h>

#include "base/outputs.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "views/text.hpp"

namespace arena::report {
namespace {

Output page_output(const std::filesystem::path& file) {
  return {.path = file,
          .has_its_form = [](std::string_view bytes) { return bytes.starts_with(views::page_mark); }};
}

}  // namespace

void check_place_for_page(const std::filesystem::path& file) {
  OutputWriter("report").require_free(page_output(file));
}

WrittenPage write_page(const std::filesystem::path& file, const views::Page& page) {
  OutputWriter writer("report");
  writer.write(page_output(file), page.html);
  return {file, page.html.size(), page.contents, writer.warnings()};
}

std::string views::as_text(const WrittenPage& page, const views::Palette& /*palette*/) {
  const auto& [games, replays, matches_left_out] = page.contents;
  auto text =
      fmt::format("Page     {} ({:.1f} MB)\nReplays  {} of {}\n", printable(page.file.string()),
                  static_cast<double>(page.size) / 1e6, grouped(replays), counted(games, "game"));
  if (matches_left_out == 0) return text;
  return text + "Only in the standings and the heat map: " + counted(matches_left_out, "pair") +
         "\n";
}

}  // namespace arena::report
