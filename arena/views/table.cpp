#include "views/table.hpp"

#include <algorithm>
#include <array>

#include "base/unicode.hpp"

namespace arena::views {

std::string Palette::paint(std::string_view text, TextStyle ink) const {
  if (!colour_ || ink == TextStyle::plain || text.empty()) return std::string(text);
  constexpr std::array codes = {"",           "\x1b[1m",    "\x1b[2m",    "\x1b[32m",
                                "\x1b[31m",   "\x1b[1;33m", "\x1b[1;36m", "\x1b[1;32m",
                                "\x1b[1;35m", "\x1b[1;34m", "\x1b[1;31m", "\x1b[1;37m",
                                "\x1b[1;90m"};
  return codes.at(static_cast<std::size_t>(ink)) + std::string(text) + "\x1b[0m";
}

Table::Table(const std::vector<Column>& columns) : widths_(columns.size()) {
  std::vector<Cell> headings;
  for (const auto& column : columns) {
    aligns_.push_back(column.align);
    headings.push_back({column.heading, TextStyle::dim});
  }
  if (std::ranges::any_of(headings, [](const Cell& cell) { return !cell.text.empty(); }))
    add(headings);
}

void Table::add(std::vector<Cell> row) {
  row.resize(widths_.size());
  for (std::size_t column = 0; column < row.size(); ++column) {
    row[column].text = printable(row[column].text);
    widths_[column] = std::max(widths_[column], display_width(row[column].text));
  }
  rows_.push_back(std::move(row));
}

std::string Table::text(const Palette& palette, std::string_view indent) const {
  std::string text;
  for (const auto& row : rows_) {
    std::string line(indent);
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string padding(widths_[column] - display_width(row[column].text), ' ');
      const bool left = aligns_[column] == Align::left;
      line.append(left ? "" : padding).append(palette.paint(row[column].text, row[column].ink));
      line.append(left ? padding : "").append("  ");
    }
    text.append(line, 0, line.find_last_not_of(' ') + 1).append("\n");
  }
  return text;
}

}  // namespace arena::views
