// The students of a gradebook, or of any list with their IDs.
#pragma once

#include <filesystem>
#include <optional>
#include <span>

#include "features/classroom/groups.hpp"
#include "features/classroom/headings.hpp"
#include "features/classroom/ids.hpp"
#include "features/classroom/layout.hpp"

namespace arena::classroom {

struct Enrolled {
  std::string id;
  std::string name;
  std::vector<std::size_t> rows;  // in the sheet
  bool late = false;              // as the roster has it

  // "Jane Doe (1041)", or only the ID if the roster has no names.
  std::string label() const { return name.empty() ? id : name + " (" + id + ")"; }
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
  std::map<std::string, std::size_t> index_by_id{};  // into `students`, by folded ID
  IdIndex ids{};
  Groups groups{};
  std::vector<std::string> warnings{};

  const SheetRow& headings() const { return sheet.rows[header]; }
  // The rows below the headings.
  std::span<const SheetRow> body() const { return std::span(sheet.rows).subspan(header + 1); }
  const SheetRow& row_of(const Enrolled& student) const { return sheet.rows[student.rows[0]]; }
  // The ID must be that of a student in this roster.
  const Enrolled& student_with_id(const std::string& id) const;
};

// All of these throw InputError.
Sheet read_sheet(const std::filesystem::path& path);

// Of several columns of IDs it takes the `chosen` one, or that of the system, or else the one that
// most of the claims fit.
Roster roster_of(Sheet sheet, System system, const std::vector<Claim>& claims,
                 const std::optional<std::string>& chosen);

// For each that is matched only without its leading zeros.
void warn_of_dropped_zeros(const Roster& roster, const std::vector<Claim>& claims,
                           std::vector<std::string>& warnings);

}  // namespace arena::classroom
