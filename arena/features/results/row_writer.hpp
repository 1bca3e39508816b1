#pragma once

#include <cstdint>
#include <vector>

#include "features/results/buffered_output.hpp"

namespace arena::results {

// Streams a table as CSV with a header line, or as a JSON array with one object on each line.
// Write the cells in order with <<. A row ends by itself after its last column.
//
// An export has millions of rows but few different texts. So each text is encoded once, as a Cell,
// and no Json value is built for a row.
class RowWriter {
 public:
  struct Cell {
    std::string encoded;
  };

  RowWriter(cli::Console& console, bool json, const std::vector<std::string>& columns);

  Cell text(std::string_view value) const;
  Cell name(std::string_view value) const;
  Cell null() const { return {json_ ? "null" : ""}; }
  static Cell rounded(double value);

  RowWriter& operator<<(const Cell& cell) { return put(cell.encoded); }
  RowWriter& operator<<(std::int64_t number);
  void finish();

 private:
  RowWriter& put(std::string_view encoded);

  BufferedOutput output_;
  bool json_;
  std::vector<std::string> prefixes_;  // the text before each column's value
  std::size_t column_ = 0;
  bool has_rows_ = false;
};

}  // namespace arena::results
