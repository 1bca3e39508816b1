#include "features/classroom/sheet.hpp"

#include <csv.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <memory>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/quantity.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"

namespace arena::classroom {
namespace {

constexpr std::uint64_t max_file_size = 16 * mebibyte;
constexpr std::int64_t max_cells = 2'000'000;
constexpr std::array separators = {'\t', ';', ','};

std::string quoted_cell(std::string_view text) {
  return '"' + joined(split(text, '"'), "\"\"") + '"';
}

// Collects the cells that libcsv finds. It is given one byte at a time, because it does not report
// where a cell lies.
class CsvReader {
 public:
  CsvReader(std::string_view text, char separator)
      : text_(text), separator_(separator), cell_begin_(text.starts_with("\uFEFF") ? 3 : 0) {
    csv_parser parser{};
    csv_init(&parser, CSV_REPALL_NL);
    const std::unique_ptr<csv_parser, decltype(&csv_free)> owner(&parser, csv_free);
    csv_set_delim(&parser, separator);
    for (at_ = cell_begin_; at_ < text.size(); ++at_) {
      if (text[at_] == '\n' || (text[at_] == '\r' && text.substr(at_, 2) != "\r\n")) ++line_;
      if (csv_parse(&parser, &text[at_], 1, end_cell, end_row, this) != 1) throw std::bad_alloc();
      check_cell_limit();
    }
    csv_fini(&parser, end_cell, end_row, this);
    check_cell_limit();
  }

  std::vector<SheetRow> take_rows() { return std::move(rows_); }
  // Returns the line of the first quote that is not closed, or 0.
  std::int64_t unclosed_quote_line() const { return unclosed_quote_line_; }

 private:
  static void end_cell(void* bytes, std::size_t size, void* reader) {
    static_cast<CsvReader*>(reader)->add_cell({static_cast<const char*>(bytes), size});
  }
  static void end_row(int /*terminator*/, void* reader) {
    static_cast<CsvReader*>(reader)->add_row();
  }

  void add_cell(std::string_view content) {
    const auto written = trimmed(text_.substr(cell_begin_, at_ - cell_begin_));
    const bool is_quoted = written.starts_with('"');
    // After a stray quote, libcsv takes the cells and rows up to the next quote for one cell.
    if (unclosed_quote_line_ == 0 && is_quoted && written != quoted_cell(content) &&
        (!written.ends_with('"') || content.empty() ||
         content.find_first_of(std::string{separator_, '\r', '\n'}) != content.npos))
      unclosed_quote_line_ = cell_line_;
    row_.cells.push_back({std::string(trimmed(content)), cell_begin_, at_, is_quoted});
    cell_begin_ = at_ + 1;
    cell_line_ = line_;
  }

  void add_row() {
    if (row_.filled_cells() > 0) {
      cell_count_ += std::ssize(row_.cells);
      rows_.push_back(std::move(row_));
    }
    row_ = {line_};
    cell_begin_ = at_ + 1;
    cell_line_ = line_;
  }

  void check_cell_limit() const {
    if (cell_count_ + std::ssize(row_.cells) <= max_cells) return;
    throw InputError(
        fmt::format("it has more than the limit of {}. Check that it is the right file.",
                    counted(max_cells, "cell")));
  }

  std::string_view text_;
  char separator_;
  std::size_t cell_begin_;
  std::size_t at_ = 0;
  std::int64_t line_ = 1;
  std::int64_t cell_line_ = 1;
  std::int64_t cell_count_ = 0;
  std::int64_t unclosed_quote_line_ = 0;
  SheetRow row_{1};
  std::vector<SheetRow> rows_;
};

// Returns the separator that gives the most rows the same width. A title or a name may contain
// the other separators.
char separator_of(std::string_view text) {
  // Excel lets the first line name the separator, as in "sep=;".
  const auto start = lower_case(plain_text(text.substr(0, 8)));
  for (const char separator : separators) {
    if (start.starts_with(fmt::format("sep={}", separator))) return separator;
  }
  char best = ',';
  std::pair<std::int64_t, std::size_t> best_score;
  for (const char separator : separators) {
    std::map<std::size_t, std::int64_t> rows_by_width;
    const auto rows = CsvReader(text, separator).take_rows();
    for (const auto& row : rows) ++rows_by_width[row.cells.size()];
    // A typed file may leave out empty cells, so widths differ, but every row has the separator.
    const auto split_rows = std::ssize(rows) - rows_by_width[1];
    for (const auto& [width, count] : rows_by_width) {
      const std::pair score(count + split_rows, width);
      if (width == 1 || score <= best_score) continue;
      best_score = score;
      best = separator;
    }
  }
  return best;
}

}  // namespace

const std::string& SheetRow::at(std::size_t column) const {
  static const std::string none;
  return column < cells.size() ? cells[column].text : none;
}

std::int64_t SheetRow::filled_cells() const {
  return std::ranges::count_if(cells, [](const SheetCell& cell) { return !cell.text.empty(); });
}

std::string Sheet::with_cells(std::size_t column,
                              const std::map<std::size_t, std::string>& texts) const {
  std::string changed;
  std::size_t copied = 0;
  for (const auto& [index, text] : texts) {
    const auto& cells = rows.at(index).cells;
    const bool exists = column < cells.size();
    const auto& cell = exists ? cells[column] : cells.back();
    const bool needs_quotes =
        (exists && cell.is_quoted) || text.find_first_of({separator, '"', '\n'}) != text.npos;
    changed.append(contents.text, copied, (exists ? cell.begin : cell.end) - copied);
    changed.append(exists ? 0 : column + 1 - cells.size(), separator);
    changed.append(needs_quotes ? quoted_cell(text) : text);
    copied = cell.end;
  }
  return encode_text(changed.append(contents.text, copied), contents.encoding);
}

Sheet parse_sheet(std::string_view bytes, const std::string& file) {
  Sheet sheet{file, decode_text(bytes)};
  const auto& text = sheet.contents.text;
  if (bytes.starts_with("PK\3\4") || text.find('\0') != text.npos) {
    throw InputError(file,
                     "it is no text, and may be a workbook. Save it as CSV, and name that file.");
  }
  // Otherwise the cells that get no mark would change when the file is written back.
  if (encode_text(text, sheet.contents.encoding) != bytes)
    throw InputError(file, "its text is damaged. Save it again as CSV, in UTF-8.");
  sheet.separator = at_origin(file, [&] { return separator_of(text); });
  CsvReader reader(text, sheet.separator);
  if (reader.unclosed_quote_line() != 0) {
    throw InputError(fmt::format("{}:{}", file, reader.unclosed_quote_line()),
                     "a quote opens here and never closes, so the rows cannot be told apart. Close "
                     "it, or take it out.");
  }
  sheet.rows = reader.take_rows();
  for (auto& row : sheet.rows) {
    for (auto& cell : row.cells) cell.text = normalised(plain_text(cell.text));
  }
  return sheet;
}

Sheet read_sheet(const std::filesystem::path& path) {
  const auto file = printable(path.string());
  return parse_sheet(at_origin(file, [&] { return read_file(path, max_file_size); }), file);
}

}  // namespace arena::classroom
