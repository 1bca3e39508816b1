// A roster is a gradebook, or any other CSV file that lists the students with their IDs.
#pragma once

#include <filesystem>
#include <optional>
#include <span>

#include "features/classroom/groups.hpp"
#include "features/classroom/headings.hpp"
#include "features/classroom/ids.hpp"
#include "features/classroom/layout.hpp"

namespace arena::classroom {

struct Student {
  std::string id;
  std::string name;
  std::vector<std::size_t> rows;  // indexes into the sheet; a student may be listed twice
  bool late = false;              // according to the roster

  // "Jane Doe (1041)", or only the ID if the roster has no names.
  std::string label() const { return name.empty() ? id : name + " (" + id + ")"; }
};

struct Roster {
  Sheet sheet;
  std::size_t header_row = 0;
  std::size_t id_column = 0;
  bool is_moodle_worksheet = false;
  std::optional<std::size_t> status_column{};  // only in a Moodle worksheet
  std::optional<std::size_t> group_column{};
  std::optional<std::size_t> points_row{};  // Canvas's "Points Possible"
  std::vector<Student> students{};
  std::map<std::string, std::size_t> index_by_id{};  // into `students`, by folded ID
  IdIndex ids{};
  Groups groups{};
  std::vector<std::string> warnings{};

  const SheetRow& headings() const { return sheet.rows[header_row]; }
  // The rows below the headings.
  std::span<const SheetRow> body() const { return std::span(sheet.rows).subspan(header_row + 1); }
  const SheetRow& row_of(const Student& student) const { return sheet.rows[student.rows[0]]; }
  // The ID must be that of a student in this roster.
  const Student& student_with_id(const std::string& id) const;
};

// Reads a CSV file. Throws InputError.
Sheet read_sheet(const std::filesystem::path& path);

// `chosen` is the value of --id-column. Without it, the queries of the submissions help to find the
// ID column. Throws InputError.
Roster parse_roster(Sheet sheet, CourseSystem system, const std::vector<IdQuery>& id_queries,
                    const std::optional<std::string>& chosen);

// Adds a warning if some IDs match the roster only without their leading zeros.
void warn_about_dropped_zeros(const Roster& roster, const std::vector<IdQuery>& id_queries,
                              std::vector<std::string>& warnings);

}  // namespace arena::classroom
