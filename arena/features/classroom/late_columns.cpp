#include "features/classroom/late_columns.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "features/classroom/mark_column.hpp"
#include "features/classroom/worksheet.hpp"

namespace arena::classroom {

LateColumns::LateColumns(const Roster& roster)
    : roster_(roster),
      late_(find_column(roster.headings(), "late")),
      clock_(find_column(roster.headings(), "lateness (h:m:s)")) {
  if (const auto columns = columns_headed(roster.headings(), "days late"); !columns.empty())
    days_ = columns[0];
}

void LateColumns::refuse(const SheetRow& row, std::size_t column, const char* advice) const {
  throw InputError(roster_.sheet.origin_of(row),
                   fmt::format("whether this student was late is in doubt: {}. {}",
                               in_quotes(row.at(column)), advice));
}

std::optional<Delay> LateColumns::delay_in(const SheetRow& row) const {
  using namespace std::chrono;
  if (days_ && !row.at(*days_).empty()) {
    const auto number = number_in(row.at(*days_));
    if (!number || *number < 0 || *number > max_days_late)
      refuse(row, *days_, "Write a number of days, or leave it empty.");
    return ceil<Delay>(duration<double>(days(1)) * *number);
  }
  if (clock_ && !row.at(*clock_).empty()) {
    const auto parts = split(row.at(*clock_), ':');
    const auto is_small = [](const std::string& part) {
      return is_digits(part) && part.size() < 7;
    };
    if (parts.size() != 3 || !std::ranges::all_of(parts, is_small))
      refuse(row, *clock_, "Write hours, minutes and seconds, as 26:30:00.");
    return hours(std::stoi(parts[0])) + minutes(std::stoi(parts[1])) + seconds(std::stoi(parts[2]));
  }
  return roster_.status_column ? delay_in_status(row.at(*roster_.status_column)) : std::nullopt;
}

Arrival LateColumns::arrival_in(const SheetRow& row) const {
  const auto delay = delay_in(row);
  if (delay > std::optional(Delay())) return {true, {}, delay};
  if (roster_.status_column && status_says_late(row.at(*roster_.status_column))) return {true};
  if (!late_ || is_one_of(row.at(*late_), "|no|n|false|0|on time")) return {false, {}, delay};
  if (!is_one_of(row.at(*late_), "yes|y|true|1|x|late"))
    refuse(row, *late_, "Write yes, or leave it empty.");
  return {true};
}

}  // namespace arena::classroom
