// A roster is a gradebook, or any other CSV file that lists the students with their IDs.
#pragma once

#include <optional>
#include <span>

#include "features/classroom/headings.hpp"
#include "features/classroom/layout.hpp"

namespace arena::classroom {

struct Student {
  std::string id;
  std::string name;
  std::vector<std::size_t> rows;  // indexes into the sheet; a student may be listed twice
  bool late = false;              // according to the roster
  std::optional<Delay> delay{};   // if the roster says how late

  // "Jane Doe (1041)", or only the ID if the roster has no names.
  std::string label() const { return name.empty() ? id : name + " (" + id + ")"; }
};

// The groups that students are in. A group is a team if it hands in one bot for all its members.
struct Groups {
  std::map<std::string, std::set<std::string>> by_student{};  // group names, by student ID
  bool are_teams = false;        // the teacher said so; otherwise they may be tutorial groups
  bool are_from_canvas = false;  // so Canvas's file names use exactly these group names

  bool empty() const { return by_student.empty(); }
  const std::set<std::string>& of(const std::string& id) const;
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
  const std::string& id_heading() const { return headings().at(id_column); }
  // The rows below the headings.
  std::span<const SheetRow> body() const { return std::span(sheet.rows).subspan(header_row + 1); }
  const SheetRow& row_of(const Student& student) const { return sheet.rows[student.rows[0]]; }
  // The ID must be that of a student in this roster.
  const Student& student_with_id(const std::string& id) const;
  // Returns the student with the IDs from all of the roster's columns.
  Person person_of(const Student& student) const;
};

// `chosen` is the value of --id-column. Without it, the queries of the submissions help to find the
// ID column. Throws InputError.
Roster parse_roster(Sheet sheet, CourseSystem system, const std::vector<IdQuery>& id_queries,
                    const std::optional<std::string>& chosen);

// Fills `roster.groups` from the roster's own column of groups, if it has one.
void read_group_column(Roster& roster);

// Replaces `roster.groups` with the teams in `file`, such as Canvas's export of a group set.
// Without a file, the `earlier` groups are used if the roster has none. Throws InputError.
void load_groups(Roster& roster, const std::optional<std::string>& file, const Groups& earlier);

// Adds a warning if some IDs match the roster only without their leading zeros.
void warn_about_dropped_zeros(const Roster& roster, const std::vector<IdQuery>& id_queries,
                              std::vector<std::string>& warnings);

}  // namespace arena::classroom
