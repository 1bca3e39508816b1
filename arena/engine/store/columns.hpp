#pragma once

#include "engine/contest/limits.hpp"
#include "engine/store/database.hpp"

namespace arena::store {

// Reads a row's columns from left to right.
class Columns {
 public:
  Columns(const Database& database, const Statement& row) : database_(database), row_(row) {}

  bool is_null() const { return row_.is_null(next_); }
  std::string text() { return row_.text(next_++); }
  Hash hash() { return row_.hash(next_++); }
  bool flag() { return number(0, 1) == 1; }
  std::int64_t number(std::int64_t least, std::int64_t most) {
    const auto value = row_.integer(next_++);
    if (value < least || value > most) database_.damaged("a number is out of range");
    return value;
  }
  Duration time() { return Duration(number(0, Duration(std::chrono::hours(100)).count())); }
  std::uint64_t size() { return number(0, 2 * contest::most_memory); }
  template <class Enumeration>
  Enumeration up_to(Enumeration last) {
    return static_cast<Enumeration>(number(0, static_cast<std::int64_t>(last)));
  }

 private:
  const Database& database_;
  const Statement& row_;
  int next_ = 0;
};

}  // namespace arena::store
