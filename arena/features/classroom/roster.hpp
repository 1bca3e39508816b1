// The students of a gradebook, or of any list with their IDs.
#pragma once

#include <filesystem>
#include <optional>

#include "features/classroom/groups.hpp"
#include "features/classroom/ids.hpp"
#include "features/classroom/layout.hpp"
#include "features/classroom/sheet.hpp"

namespace arena::classroom {

struct Enrolled {
  std::string id;
  std::string name;
  std::vector<std::size_t> rows;  // in the sheet
  bool late = false;              // as the roster has it
};

struct Roster {
  Sheet sheet;
  std::size_t header = 0;  // a row
  std::size_t id_column = 0;
  bool is_moodles = false;
  std::optional<std::size_t> status_column{};  // Moodle's
  std::optional<std::size_t> group_column{};
  std::optional<std::size_t> points_row{};  // Canvas's "Points Possible"
  std::vector<Enrolled> students{};
  IdIndex ids{};
  Groups groups{};
  std::vector<std::string> warnings{};

  const SheetRow& headings() const { return sheet.rows[header]; }
  const SheetRow& row_of(const Enrolled& student) const { return sheet.rows[student.rows[0]]; }
};

// All of these throw InputError.
Sheet read_sheet(const std::filesystem::path& path);

// Those of every column that could be the IDs'.
IdIndex possible_ids_in(const Sheet& sheet, const std::optional<std::string>& chosen);

// Of several columns of IDs it takes the `chosen` one, or that of the system, or else the one that
// most of the claims fit.
Roster roster_of(Sheet sheet, System system, const std::vector<Claim>& claims,
                 const std::optional<std::string>& chosen);

// Gives it the groups of that file, such as Canvas's export of a group set. Without a file or a
// column of its own, it gets the `earlier` ones.
void settle_groups(Roster& roster, const std::optional<std::string>& file, const Groups& earlier);

// By its heading, with or without Canvas's number, or by its place from 1.
std::optional<std::size_t> column_named(const SheetRow& headings, const std::string& typed);
std::string headings_text(const SheetRow& headings, const std::vector<std::size_t>& columns);

// `known` is a list with | between its items, in lower case.
bool is_heading_among(const std::string& heading, std::string_view known);
// An ID, a name, an address or the like.
bool is_about_the_student(const std::string& heading);

// For each that is matched only without its leading zeros.
void warn_of_dropped_zeros(const Roster& roster, const std::vector<Claim>& claims,
                           std::vector<std::string>& warnings);

}  // namespace arena::classroom
