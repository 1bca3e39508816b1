// The column of a roster that marks go into, and how its numbers are written.
#pragma once

#include "features/classroom/roster.hpp"

namespace arena::classroom {

struct MarkColumn {
  std::size_t index = 0;
  std::string heading;
  bool is_new = false;
  std::optional<double> out_of{};
  bool has_decimal_comma = false;
  std::string why_no_marks{};  // set if the column cannot take a number, and says why
};

// Returns the column that the user has `chosen`, or else the only assignment's column. Throws
// InputError if the user must choose.
MarkColumn choose_mark_column(const Roster& roster, const std::optional<std::string>& chosen);

// Returns false for an empty cell, a dash or a zero.
bool holds_a_mark(const std::string& cell);

// Reads "12.5" or "12,5". Returns none if the cell is not a number.
std::optional<double> number_in(const std::string& cell);

// Writes the number with at most two decimals.
std::string points_text(double points);

}  // namespace arena::classroom
