// Reads what a roster says about whether, and how much, a student was late.
#pragma once

#include "features/classroom/lateness.hpp"
#include "features/classroom/roster.hpp"

namespace arena::classroom {

class LateColumns {
 public:
  explicit LateColumns(const Roster& roster);

  // Throws InputError for a cell whose meaning is in doubt.
  Arrival arrival_in(const SheetRow& row) const;

 private:
  std::optional<Delay> delay_in(const SheetRow& row) const;
  [[noreturn]] void refuse(const SheetRow& row, std::size_t column, const char* advice) const;

  const Roster& roster_;
  std::optional<std::size_t> late_;
  std::optional<std::size_t> days_;
  std::optional<std::size_t> clock_;  // Gradescope's
};

}  // namespace arena::classroom
