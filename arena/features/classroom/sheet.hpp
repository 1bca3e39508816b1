// A CSV file as a spreadsheet saves it. Its cells can be changed while every other byte stays.
#pragma once

#include <fmt/core.h>

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "base/saved_text.hpp"

namespace arena::classroom {

struct SheetCell {
  std::string text;       // in UTF-8, without its quotes, and trimmed
  std::size_t begin = 0;  // where the cell lies in Sheet::contents, with its quotes
  std::size_t end = 0;
  bool is_quoted = false;
};

struct SheetRow {
  std::int64_t line = 0;
  std::vector<SheetCell> cells{};

  // Returns an empty text for a column past the end of the row.
  const std::string& at(std::size_t column) const;
  std::int64_t filled_cells() const;
};

struct Sheet {
  std::string file;  // for messages
  DecodedText contents;
  char separator = ',';
  std::vector<SheetRow> rows{};  // without blank rows

  std::string origin_of(const SheetRow& row) const { return fmt::format("{}:{}", file, row.line); }
  // Returns the file's bytes with some cells of one column replaced. `texts` maps an index in
  // `rows` to the new text, which must be ASCII.
  std::string with_cells(std::size_t column, const std::map<std::size_t, std::string>& texts) const;
};

// Both throw InputError if it is not a CSV file.
Sheet parse_sheet(std::string_view bytes, const std::string& file);
Sheet read_sheet(const std::filesystem::path& path);

}  // namespace arena::classroom
