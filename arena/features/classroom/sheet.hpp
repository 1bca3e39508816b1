// A table as a spreadsheet saves it, whose cells can be changed while every other byte stays.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace arena::classroom {

struct SheetCell {
  std::string text;       // in UTF-8, without its quotes, and trimmed
  std::size_t begin = 0;  // both in the file's code units
  std::size_t end = 0;
  bool is_quoted = false;
};

struct SheetRow {
  std::int64_t line = 0;
  std::vector<SheetCell> cells{};

  // Empty past its end.
  const std::string& at(std::size_t column) const;
  std::int64_t filled() const;
};

struct Sheet {
  std::string file;  // for messages
  std::string bytes;
  char separator = ',';
  std::vector<SheetRow> rows{};  // without blank ones

  std::string origin_of(const SheetRow& row) const { return file + ":" + std::to_string(row.line); }
  // The file with that column's cells replaced, by the rows' indices. The texts are ASCII.
  std::string with_cells(std::size_t column, const std::map<std::size_t, std::string>& texts) const;
};

// Throws InputError.
Sheet parse_sheet(std::string bytes, const std::string& file);

}  // namespace arena::classroom
