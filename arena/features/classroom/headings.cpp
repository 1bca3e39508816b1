#include "features/classroom/headings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <span>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"

namespace arena::classroom {
namespace {

constexpr std::string_view other_student_headings =
    "section|sections|root account|class|status|late|days late|github id";
constexpr std::size_t max_rows_searched = 100;  // for the row of headings

}  // namespace

bool is_one_of(const std::string& text, std::string_view list) {
  auto plain = folded(text.substr(0, 200));
  for (const char sign : {'_', '-', '.', ':', '|'}) std::ranges::replace(plain, sign, ' ');
  return fmt::format("|{}|", list).find(fmt::format("|{}|", trimmed(plain))) != std::string::npos;
}

bool is_about_the_student(const std::string& heading) {
  return std::ranges::any_of(std::array{id_headings, full_name_headings, part_name_headings,
                                        team_headings, group_headings, other_student_headings},
                             [&](auto known) { return is_one_of(heading, known); });
}

std::size_t find_header_row(const Sheet& sheet) {
  if (sheet.rows.empty())
    throw InputError(sheet.file, "it is empty. Export the gradebook as CSV, and name that file.");
  const auto first = std::span(sheet.rows).first(std::min(sheet.rows.size(), max_rows_searched));
  const auto names_ids = [](const SheetCell& cell) { return is_one_of(cell.text, id_headings); };
  // A title row may also contain a word such as "ID", but it has fewer cells.
  const auto header = std::ranges::max_element(first, {}, [&](const SheetRow& row) {
    return std::pair(std::ranges::any_of(row.cells, names_ids), row.filled_cells());
  });
  return header - first.begin();
}

std::optional<std::size_t> find_column(const SheetRow& headings, const std::string& typed) {
  const auto wanted = folded(typed);
  Columns exact;
  Columns numbered;
  for (std::size_t column = 0; column < headings.cells.size(); ++column) {
    const auto heading = folded(headings.at(column));
    if (heading == wanted) exact.push_back(column);
    if (heading.ends_with(')') && heading.substr(0, heading.rfind(" (")) == wanted)
      numbered.push_back(column);
  }
  const auto& found = exact.empty() ? numbered : exact;
  if (!found.empty()) return found.size() == 1 ? std::optional(found[0]) : std::nullopt;
  const auto place = is_digits(wanted) && wanted.size() < 8 ? std::stoul(wanted) : 0;
  return place > 0 && place <= headings.cells.size() ? std::optional(place - 1) : std::nullopt;
}

Columns all_columns(const SheetRow& headings) {
  Columns columns(headings.cells.size());
  std::iota(columns.begin(), columns.end(), 0);
  return columns;
}

Columns columns_headed(const SheetRow& headings, std::string_view list,
                       std::optional<std::size_t> except) {
  auto columns = all_columns(headings);
  std::erase_if(columns,
                [&](auto one) { return one == except || !is_one_of(headings.at(one), list); });
  return columns;
}

std::string headings_text(const SheetRow& headings, const Columns& columns) {
  std::vector<std::string> texts;
  texts.reserve(columns.size());
  for (const auto column : columns)
    texts.push_back(fmt::format("{} {}", column + 1, in_quotes(headings.at(column))));
  return listed(texts, 40) + ".";
}

}  // namespace arena::classroom
