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
  std::string why_no_marks{};  // if no number that the rubric gives is right for it
};

// The `chosen` one, or else the only assignment. Throws InputError, which asks for a choice.
MarkColumn mark_column_of(const Roster& roster, const std::optional<std::string>& chosen);

// Anything but nothing, a dash or a zero.
bool holds_a_mark(const std::string& cell);

// None unless it is one number.
std::optional<double> number_in(const std::string& cell);

// To two decimals at most.
std::string points_text(double points);

}  // namespace arena::classroom
