#pragma once

#include "engine/referee/contestant.hpp"
#include "engine/store/database.hpp"

namespace arena::store {

// Runs a query, and reads each row's columns from left to right. A number that is out of range
// counts as damage to the file.
class RowReader {
 public:
  template <class... Values>
  RowReader(const Database& database, const char* sql, const Values&... values)
      : database_(database), row_(database, sql) {
    row_.with(values...);
  }

  // Goes to the next row. Returns false if there is none.
  bool step() {
    next_ = 0;
    return row_.step();
  }

  bool is_null() const { return row_.is_null(next_); }
  std::string text() { return row_.text(next_++); }
  Hash hash() { return row_.hash(next_++); }
  bool flag() { return number(0, 1) == 1; }
  std::int64_t number(std::int64_t min, std::int64_t max) {
    const auto value = row_.integer(next_++);
    if (value < min || value > max) database_.damaged("a number is out of range");
    return value;
  }
  Duration time() { return Duration(number(0, Duration(std::chrono::hours(100)).count())); }
  std::uint64_t size() { return number(0, 2 * contest::max_memory); }
  template <class Enumeration>
  Enumeration up_to(Enumeration last) {
    return static_cast<Enumeration>(number(0, static_cast<std::int64_t>(last)));
  }
  referee::Profile profile() {
    return {time(), time(), size(), size(), up_to(referee::Sharing::by_copies)};
  }

 private:
  const Database& database_;
  Statement row_;
  int next_ = 0;
};

}  // namespace arena::store
