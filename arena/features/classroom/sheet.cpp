#include "features/classroom/sheet.hpp"

#include <algorithm>
#include <tuple>

#include "base/error.hpp"
#include "base/saved_text.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "features/classroom/limits.hpp"

namespace arena::classroom {
namespace {

struct Splitting {
  std::vector<SheetRow> rows;
  std::int64_t open_quote = 0;  // the line of the first
};

class Splitter {
 public:
  Splitter(std::string_view text, char separator) : text_(text), stops_{separator, '\r', '\n'} {}

  Splitting split_from(std::size_t start) {
    std::int64_t cells = 0;
    for (at_ = start; at_ < text_.size(); ++line_) {
      SheetRow row{line_};
      do {
        row.cells.push_back(next_cell());
        if (cells + std::ssize(row.cells) > most_roster_cells) {
          throw InputError("it has more than the limit of " + counted(most_roster_cells, "cell") +
                           ". Check that it is the right file.");
        }
      } while (take(stops_[0]));
      take('\r');
      take('\n');
      if (std::ranges::all_of(row.cells, [](const SheetCell& cell) { return cell.text.empty(); }))
        continue;
      cells += std::ssize(row.cells);
      result_.rows.push_back(std::move(row));
    }
    return std::move(result_);
  }

 private:
  bool take(char sign) { return at_ < text_.size() && text_[at_] == sign && ++at_ > 0; }

  SheetCell next_cell() {
    SheetCell cell{"", at_};
    const auto first_line = line_;
    while (take(' ')) continue;
    cell.is_quoted = take('"');
    bool is_open = cell.is_quoted;
    while (is_open && at_ < text_.size()) {
      if (take('"') && !(at_ < text_.size() && text_[at_] == '"')) {
        is_open = false;
      } else {
        line_ += text_[at_] == '\n' ? 1 : 0;
        cell.text += text_[at_++];
      }
    }
    cell.end = std::min(text_.find_first_of(stops_, at_), text_.size());
    const auto rest = text_.substr(at_, cell.end - at_);
    // A lone quote takes in the rows up to the next one.
    if (result_.open_quote == 0 && (is_open || (line_ > first_line && !trimmed(rest).empty())))
      result_.open_quote = first_line;
    cell.text = trimmed(cell.text.append(rest));
    at_ = cell.end;
    return cell;
  }

  std::string_view text_;
  std::string stops_;
  std::size_t at_ = 0;
  std::int64_t line_ = 1;
  Splitting result_;
};

// A byte for each code unit: the same for ASCII, and no sign of CSV for the rest.
std::string skeleton_of(std::string_view bytes) {
  const auto [unit, big_endian] = encoding_of(bytes);
  std::string skeleton;
  for (; bytes.size() >= unit; bytes.remove_prefix(unit)) {
    const auto others = bytes.substr(big_endian ? 0 : 1, unit - 1);
    skeleton +=
        others.find_first_not_of('\0') == others.npos ? bytes[big_endian ? unit - 1 : 0] : '?';
  }
  return skeleton;
}

std::size_t units_of_mark(std::string_view bytes) {
  if (bytes.starts_with("\xEF\xBB\xBF")) return 3;
  const auto first = bytes.substr(0, encoding_of(bytes).unit);
  return first.find("\xFF\xFE") != first.npos || first.find("\xFE\xFF") != first.npos ? 1 : 0;
}

// The one that gives the most rows one width. A title or a name may hold the others.
char separator_of(std::string_view text) {
  if (text.size() > 4 && lower_case(text.substr(0, 4)) == "sep=" &&
      std::string_view(",;\t").find(text[4]) != text.npos)
    return text[4];
  std::tuple<std::int64_t, std::size_t, char> best{0, 0, ','};
  for (const char separator : {'\t', ';', ','}) {
    std::map<std::size_t, std::int64_t> rows_by_width;
    const auto rows = Splitter(text, separator).split_from(0).rows;
    for (const auto& row : rows) ++rows_by_width[row.cells.size()];
    // A hand-made file may leave out each row's empty cells, but then has this sign in all.
    const auto split_rows = std::ssize(rows) - rows_by_width[1];
    for (const auto& [width, count] : rows_by_width) {
      if (width > 1 &&
          std::pair(count + split_rows, width) > std::pair(std::get<0>(best), std::get<1>(best)))
        best = {count + split_rows, width, separator};
    }
  }
  return std::get<2>(best);
}

}  // namespace

const std::string& SheetRow::at(std::size_t column) const {
  static const std::string none;
  return column < cells.size() ? cells[column].text : none;
}

std::int64_t SheetRow::filled() const {
  return std::ranges::count_if(cells, [](const SheetCell& cell) { return !cell.text.empty(); });
}

std::string Sheet::with_cells(std::size_t column,
                              const std::map<std::size_t, std::string>& texts) const {
  const auto [unit, big_endian] = encoding_of(bytes);
  std::string changed;
  std::size_t copied = 0;
  for (const auto& [index, text] : texts) {
    const auto& cells = rows.at(index).cells;
    const bool is_there = column < cells.size();
    const auto& cell = is_there ? cells[column] : cells.back();
    const bool needs_quotes =
        (is_there && cell.is_quoted) || text.find_first_of({separator, '"', '\n'}) != text.npos;
    const auto written = std::string(is_there ? 0 : column + 1 - cells.size(), separator) +
                         (needs_quotes ? '"' + joined(split(text, '"'), "\"\"") + '"' : text);
    changed.append(bytes, copied, (is_there ? cell.begin : cell.end) * unit - copied);
    for (const char sign : written)
      changed.append(big_endian ? unit - 1 : 0, 0)
          .append(1, sign)
          .append(big_endian ? 0 : unit - 1, 0);
    copied = cell.end * unit;
  }
  return changed.append(bytes, copied);
}

Sheet parse_sheet(std::string bytes, const std::string& file) {
  const auto text = decode_any_text(bytes);
  if (bytes.starts_with("PK\3\4") || text.find('\0') != text.npos) {
    throw InputError(file,
                     "it is no text, and may be a workbook. Save it as CSV, and name that file.");
  }
  Sheet sheet{file, std::move(bytes), at_origin(file, [&] { return separator_of(text); })};
  auto [rows, open_quote] = Splitter(text, sheet.separator).split_from(0);
  if (open_quote != 0) {
    throw InputError(file + ":" + std::to_string(open_quote),
                     "a quote opens here and never closes, so the rows cannot be told apart. Close "
                     "it, or take it out.");
  }
  // The same cells again, for where they lie in the file.
  const auto places = Splitter(skeleton_of(sheet.bytes), sheet.separator)
                          .split_from(units_of_mark(sheet.bytes))
                          .rows;
  const auto width_of = [](const SheetRow& row) { return row.cells.size(); };
  if (!std::ranges::equal(rows, places, {}, width_of, width_of))
    throw InputError(file, "its text is damaged. Save it again as CSV, in UTF-8.");
  for (std::size_t index = 0; index < rows.size(); ++index) {
    for (std::size_t column = 0; column < rows[index].cells.size(); ++column) {
      auto& cell = rows[index].cells[column];
      cell.text = normalised(cell.text);
      cell.begin = places[index].cells[column].begin;
      cell.end = places[index].cells[column].end;
    }
  }
  sheet.rows = std::move(rows);
  return sheet;
}

}  // namespace arena::classroom
