// Tables for other programs, written as they are made.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace arena::views {

using Sink = std::function<void(std::string_view text)>;

// Hands text on in large pieces.
class Stream {
 public:
  explicit Stream(Sink sink) : sink_(std::move(sink)) {}

  void write(std::string_view text) {
    pending_ += text;
    if (pending_.size() >= 65'536) flush();
  }
  void flush() {
    sink_(pending_);
    pending_.clear();
  }

 private:
  Sink sink_;
  std::string pending_;
};

// CSV with a header, or a JSON array with an object a line. A row ends with its last column.
class Rows {
 public:
  // Encoded once, for any number of rows.
  struct Cell {
    std::string encoded;
  };

  Rows(Sink sink, bool json, const std::vector<std::string>& columns);

  // A spreadsheet takes none of these for a formula, and no name for a number or a date either.
  Cell text(std::string_view value) const;
  Cell name(std::string_view value) const;
  Cell nothing() const { return {json_ ? "null" : ""}; }
  static Cell rounded(double value);

  Rows& operator<<(const Cell& cell) { return put(cell.encoded); }
  Rows& operator<<(std::int64_t number);
  void finish();

 private:
  Rows& put(std::string_view encoded);

  Stream stream_;
  bool json_;
  std::vector<std::string> prefixes_;
  std::size_t column_ = 0;
  bool has_rows_ = false;
};

}  // namespace arena::views
