#include "features/classroom/roster.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "features/classroom/limits.hpp"
#include "features/classroom/worksheet.hpp"

namespace arena::classroom {
namespace {

constexpr std::string_view id_headings =
    "id|identifier|student id|studentid|student number|student no|user id|userid|id number|sis "
    "user id|sis login id|"
    "integration "
    "id|canvas user id|login id|github "
    "username|login|username|netid|matrikelnummer|identifiant|identificador|identificativo|学号";
constexpr std::string_view full_name_headings =
    "student|name|full name|student name|vollständiger name|nom complet|nombre completo|nome "
    "completo|姓名|全名";
constexpr std::string_view part_name_headings =
    "first name|firstname|given name|last name|lastname|surname|family name|vorname|nachname";
constexpr std::string_view other_student_headings =
    "section|root account|email|e mail|email address|class|status|late";
constexpr std::string_view team_headings = "team|team name";
constexpr std::string_view group_headings =
    "group|groups|group name|project group|gruppe|groupe|grupo|gruppo|groep|grupp|grup|grupa|"
    "skupina|ryhmä|группа|група|小组|群組|グループ|모둠|مجموعة";
constexpr std::string_view status_headings =
    "status|statut|état|estado|estat|stato|stav|tila|durum|статус|状态|狀態|ステータス|상태";
// What Moodle writes for a student who is in no group, or in several.
constexpr std::string_view no_group_starts =
    "default group|not a member of any group|member of more than one group";
// What a teacher types for a student who is in no team.
constexpr std::string_view no_team_words =
    "na|?|tbd|no team|no group|unassigned|solo|alone|individual";
// Of a row under the students.
constexpr std::string_view summary_words =
    "total|totals|sum|average|class average|overall average|mean|median";
constexpr std::size_t latest_header = 100;

// Without what keeps it text in a spreadsheet, or what a spreadsheet adds to a number.
std::string id_in(std::string cell) {
  if (cell.starts_with("=\"") && cell.ends_with('"') && cell.size() > 2)
    cell = cell.substr(2, cell.size() - 3);
  if (cell.starts_with('\'')) cell.erase(0, 1);
  auto bare = folded(cell);
  for (const std::string_view end : {".0", ",0", ".00", ",00"}) {
    if (bare.ends_with(end)) bare.resize(bare.size() - end.size());
  }
  for (const char sign : {',', '.', ' '}) {
    const auto groups = split(bare, sign);
    const auto is_thousands = [](const auto& group) {
      return is_digits(group) && group.size() == 3;
    };
    if (is_digits(groups[0]) &&
        (groups.size() == 1 || (groups[0].size() <= 3 && groups[0][0] != '0')) &&
        std::all_of(groups.begin() + 1, groups.end(), is_thousands)) {
      return joined(groups, "");
    }
  }
  return cell;
}

// "1.23457E+11"
bool is_rounded_number(const std::string& id) {
  const auto parts = split(lower_case(id), '+');
  return parts.size() == 2 && is_digits(parts[1]) && parts[0].ends_with('e') &&
         parts[0].find_first_not_of("0123456789.,") == parts[0].size() - 1;
}

// The number of "Participant 12", in any language. Empty for other texts.
std::string participant_in(const std::string& cell) {
  const auto start = cell.find_last_not_of("0123456789") + 1;
  return start > 2 && !has_digit(cell.substr(0, start)) ? cell.substr(start) : "";
}

std::size_t header_of(const Sheet& sheet) {
  if (sheet.rows.empty())
    throw InputError(sheet.file, "it is empty. Export the gradebook as CSV, and name that file.");
  const auto first = std::span(sheet.rows).first(std::min(sheet.rows.size(), latest_header));
  const auto names_ids = [](const SheetCell& cell) {
    return is_heading_among(cell.text, id_headings);
  };
  // A title may have such a word too, but fewer cells.
  const auto header = std::ranges::max_element(first, {}, [&](const SheetRow& row) {
    return std::pair(std::ranges::any_of(row.cells, names_ids), row.filled());
  });
  return header - first.begin();
}

class RosterReader {
 public:
  RosterReader(Sheet sheet, System system) : roster_{std::move(sheet)}, system_(system) {
    roster_.header = header_of(roster_.sheet);
  }

  Roster read(const std::vector<Claim>& claims, const std::optional<std::string>& chosen) {
    refuse_shifted_rows();
    roster_.id_column = chosen ? named_column(*chosen) : likeliest_column(claims);
    roster_.is_moodles = holds_participants(roster_.id_column);
    if (const auto& heading = headings().at(roster_.id_column); is_digits(heading)) {
      throw InputError(origin_of(headings()),
                       "the first row is a student's, with the ID " + in_quotes(heading) +
                           ". Put a row of headings above it, such as: ID,Name,Mark");
    }
    read_students(claims);
    read_groups();
    return std::move(roster_);
  }

 private:
  const SheetRow& headings() const { return roster_.headings(); }
  std::span<const SheetRow> body() const {
    return std::span(roster_.sheet.rows).subspan(roster_.header + 1);
  }
  std::string origin_of(const SheetRow& row) const { return roster_.sheet.origin_of(row); }

  std::vector<std::size_t> all_columns() const {
    std::vector<std::size_t> columns(headings().cells.size());
    std::iota(columns.begin(), columns.end(), 0);
    return columns;
  }

  // An unquoted "Doe, Jane" moves every later cell into the wrong column.
  void refuse_shifted_rows() const {
    const auto width = headings().cells.size();
    const bool any_fits =
        std::ranges::any_of(body(), [&](const SheetRow& row) { return row.cells.size() == width; });
    for (const auto& row : body()) {
      if (row.cells.size() <= width) continue;
      const auto is_empty = [](const SheetCell& cell) { return cell.text.empty(); };
      if (!any_fits && std::ranges::all_of(std::span(row.cells).subspan(width), is_empty)) continue;
      throw InputError(origin_of(row),
                       "this row has " + counted(std::ssize(row.cells), "cell") + " under " +
                           counted(static_cast<std::int64_t>(width), "heading") +
                           ", so its columns are in doubt. Put quotes around a cell that holds " +
                           in_quotes(std::string(1, roster_.sheet.separator)) + ".");
    }
  }

  bool holds_participants(std::size_t column) const {
    const auto count = std::ranges::count_if(body(), [&](const SheetRow& row) {
      const auto& cell = row.at(column);
      return !participant_in(cell).empty() && ((system_ == System::moodle && column == 0) ||
                                               folded(cell).starts_with("participant"));
    });
    return 2 * count > std::ssize(body());
  }

  static std::string id_of(const SheetRow& row, std::size_t column, bool participants) {
    const auto number = participants ? participant_in(row.at(column)) : "";
    return number.empty() ? id_in(row.at(column)) : number;
  }

  std::size_t named_column(const std::string& typed) const {
    if (const auto column = column_named(headings(), typed)) return *column;
    throw InputError("--id-column",
                     "the roster has no one column " + in_quotes(typed) +
                         ". Choose from: " + headings_text(headings(), all_columns()));
  }

  // For each claim, a row that it fits, or -1.
  std::vector<std::int64_t> rows_by(std::size_t column, const std::vector<Claim>& claims) const {
    IdIndex ids;
    std::map<std::string, std::int64_t> lines;
    for (const auto& row : body()) {
      const auto id = id_in(row.at(column));
      if (!id.empty() && lines.emplace(id, row.line).second) ids.add(id);
    }
    std::vector<std::int64_t> rows;
    for (const auto& claim : claims) {
      const auto found = ids.find(claim);
      rows.push_back(found.empty() ? -1 : lines[*found.begin()]);
    }
    return rows;
  }

  std::size_t likeliest_column(const std::vector<Claim>& claims) const {
    auto columns = all_columns();
    for (const auto column : columns) {
      if (holds_participants(column) ||
          (system_ == System::canvas && folded(headings().at(column)) == "id"))
        return column;
    }
    std::erase_if(columns, [&](auto column) {
      return !is_heading_among(headings().at(column), id_headings);
    });
    const auto ask = [&](const std::string& doubt, const std::vector<std::size_t>& choices) {
      return InputError(origin_of(headings()), doubt + ". Name it with --id-column: " +
                                                   headings_text(headings(), choices));
    };
    if (columns.empty())
      throw ask("no heading says which column holds the students' IDs", all_columns());
    if (columns.size() > latest_header)
      throw ask("many columns could hold the students' IDs", columns);
    std::vector<std::vector<std::int64_t>> fits;
    fits.reserve(columns.size());
    for (const auto column : columns) fits.push_back(rows_by(column, claims));
    const auto misses = [](const auto& rows) { return std::ranges::count(rows, -1); };
    const auto best = std::ranges::min_element(fits, {}, misses);
    if (std::ranges::any_of(fits, [&](const auto& rows) {
          return misses(rows) == misses(*best) && rows != *best;
        })) {
      throw ask("the submissions fit several columns of IDs, and different students in each",
                columns);
    }
    return columns[best - fits.begin()];
  }

  std::string name_in(const SheetRow& row) const {
    std::vector<std::string> parts;
    for (const auto column : name_columns_) {
      if (!row.at(column).empty()) parts.push_back(row.at(column));
    }
    return joined(parts, " ");
  }

  void find_other_columns() {
    for (const auto known : {full_name_headings, part_name_headings}) {
      if (!name_columns_.empty()) break;
      std::ranges::copy_if(all_columns(), std::back_inserter(name_columns_), [&](auto column) {
        return is_heading_among(headings().at(column), known);
      });
    }
    late_column_ = column_named(headings(), "late");
    roster_.group_column = column_among(team_headings);
    roster_.groups.are_teams = roster_.group_column.has_value();
    if (!roster_.group_column) roster_.group_column = column_among(group_headings);
    if (!roster_.is_moodles) return;
    roster_.status_column = column_among(status_headings);
    // With blind marking there are no names.
    const auto next = roster_.id_column + 1;
    if (name_columns_.empty() && next != roster_.status_column && next != roster_.group_column &&
        !column_named(headings(), "identifier"))
      name_columns_ = {next};
  }

  std::optional<std::size_t> column_among(std::string_view known) const {
    for (const auto column : all_columns()) {
      if (column != roster_.id_column && is_heading_among(headings().at(column), known))
        return column;
    }
    return std::nullopt;
  }

  void read_groups() {
    if (!roster_.group_column) return;
    const auto cell_of = [&](std::size_t row) {
      return roster_.sheet.rows[row].at(*roster_.group_column);
    };
    // A teacher may type "Red" in one row, and "red" in another.
    std::map<std::string, std::string> names;
    for (const auto& student : roster_.students) {
      for (const auto row : student.rows) names.emplace(folded(cell_of(row)), cell_of(row));
    }
    // In a course system, a team may well be called Solo.
    const bool is_typed = roster_.groups.are_teams ||
                          !(roster_.is_moodles || column_named(headings(), "canvas_user_id"));
    const auto starts = split(no_group_starts, '|');
    std::erase_if(names, [&](const auto& one) {
      return is_heading_among(one.first, "|none|n/a") ||
             (is_typed && is_heading_among(one.first, no_team_words)) ||
             std::ranges::any_of(starts, [&](auto& start) { return one.first.starts_with(start); });
    });
    for (const auto& student : roster_.students) {
      for (const auto row : student.rows) {
        // "Red, Blue" is two groups if one of them is known.
        auto parts = split(joined(split(cell_of(row), ';'), ","), ',');
        if (std::ranges::none_of(parts, [&](auto& part) { return names.contains(folded(part)); })) {
          if (!names.contains(folded(cell_of(row)))) continue;
          parts = {cell_of(row)};
        }
        for (const auto& part : parts) {
          const auto name = names.find(folded(part));
          roster_.groups.by_student[student.id].emplace(name == names.end() ? trimmed(part)
                                                                            : name->second);
        }
      }
    }
  }

  bool is_late(const SheetRow& row) const {
    if (roster_.status_column && status_says_late(row.at(*roster_.status_column))) return true;
    if (!late_column_ || is_heading_among(row.at(*late_column_), "|no|n|false|0|on time"))
      return false;
    if (is_heading_among(row.at(*late_column_), "yes|y|true|1|x|late")) return true;
    throw InputError(origin_of(row), "whether this student was late is in doubt: " +
                                         in_quotes(row.at(*late_column_)) +
                                         ". Write yes, or leave it empty.");
  }

  bool is_points_row(const SheetRow& row, const std::string& id) const {
    if (std::ranges::any_of(row.cells, [](const SheetCell& cell) {
          return is_heading_among(cell.text, "points possible");
        }))
      return true;
    // In another language, it is the one with numbers and no ID, before any student.
    return id.empty() && roster_.students.empty() && !roster_.points_row &&
           column_named(headings(), "sis user id") &&
           std::ranges::any_of(row.cells,
                               [](const SheetCell& cell) { return has_digit(cell.text); });
  }

  // The IDs that a submission has in its name. A word such as "Total" must be all of the name.
  std::set<std::string> claimed_ids(const std::vector<Claim>& claims) const {
    IdIndex ids;
    for (const auto& row : body()) {
      if (const auto id = id_in(row.at(roster_.id_column)); !id.empty()) ids.add(id);
    }
    std::set<std::string> claimed;
    for (const auto& claim : claims) {
      for (const auto& id : ids.find(claim)) {
        if (!is_heading_among(id, summary_words) || folded(id) == folded(claim.text))
          claimed.insert(id);
      }
    }
    return claimed;
  }

  // Such as 1041 or s1041, and not logins such as akim or moss99.
  bool are_ids_numbers() const {
    std::int64_t lead = 0;
    for (const auto& row : body()) {
      const auto& id = row.at(roster_.id_column);
      const auto count =
          std::ranges::count_if(id, [](char sign) { return sign >= '0' && sign <= '9'; });
      if (!id.empty()) lead += roster_.is_moodles || 2 * count > std::ssize(id) ? 1 : -1;
    }
    return lead > 0;
  }

  void read_students(const std::vector<Claim>& claims) {
    find_other_columns();
    const auto column = roster_.id_column;
    const auto claimed = claimed_ids(claims);
    const bool has_numbers = are_ids_numbers();
    std::vector<std::string> without_id;
    for (const auto& row : body()) {
      const std::size_t index = &row - roster_.sheet.rows.data();
      const auto id = id_of(row, column, roster_.is_moodles);
      const auto name = name_in(row);
      const bool is_only_a_word = !has_digit(id) && name.empty() && !claimed.contains(id);
      if (is_points_row(row, id)) {
        roster_.points_row = index;
      } else if ((is_only_a_word && (id.empty() || is_heading_among(id, summary_words))) ||
                 (!id.empty() && id == headings().at(column))) {
        continue;
      } else if (id.empty() || (is_only_a_word && has_numbers)) {
        without_id.push_back(in_quotes(id.empty() ? name : id) + " in line " + grouped(row.line));
      } else {
        add_student(row, {id, name, {index}, is_late(row)});
      }
    }
    if (roster_.students.empty()) {
      throw InputError(origin_of(headings()),
                       "there is no student under " + in_quotes(headings().at(column)) +
                           ". Check the file, or name the IDs' column with --id-column.");
    }
    if (!without_id.empty())
      roster_.warnings.push_back("these rows of the roster have no ID, and are left as they are: " +
                                 listed(without_id) + ".");
  }

  void add_student(const SheetRow& row, Enrolled student) {
    if (is_rounded_number(student.id)) {
      throw InputError(origin_of(row),
                       "a spreadsheet has rounded this ID to " + in_quotes(student.id) +
                           ". Export the roster again, and do not save it from a spreadsheet.");
    }
    const auto [known, is_new] = by_id_.emplace(folded(student.id), roster_.students.size());
    if (is_new) {
      roster_.ids.add(student.id);
      roster_.students.push_back(std::move(student));
      return;
    }
    auto& first = roster_.students[known->second];
    if (first.name != student.name) {
      throw InputError(origin_of(row), "the ID " + in_quotes(student.id) + " is also that of " +
                                           in_quotes(first.name) + " in line " +
                                           grouped(roster_.row_of(first).line) +
                                           ". Correct one of them.");
    }
    first.rows.push_back(student.rows[0]);
  }

  Roster roster_;
  System system_;
  std::vector<std::size_t> name_columns_;
  std::optional<std::size_t> late_column_;
  std::map<std::string, std::size_t> by_id_;
};

}  // namespace

Sheet read_sheet(const std::filesystem::path& path) {
  const auto file = printable(path.string());
  return parse_sheet(at_origin(file, [&] { return read_file(path, largest_roster); }), file);
}

IdIndex possible_ids_in(const Sheet& sheet, const std::optional<std::string>& chosen) {
  const auto header = header_of(sheet);
  const auto& headings = sheet.rows[header];
  const auto named = chosen ? column_named(headings, *chosen) : std::nullopt;
  std::vector<bool> could_hold_ids;
  could_hold_ids.reserve(headings.cells.size());
  for (std::size_t column = 0; column < headings.cells.size(); ++column)
    could_hold_ids.push_back(named ? column == *named
                                   : is_heading_among(headings.at(column), id_headings));
  IdIndex ids;
  for (const auto& row : std::span(sheet.rows).subspan(header + 1)) {
    for (std::size_t column = 0; column < std::min(row.cells.size(), could_hold_ids.size());
         ++column) {
      if (could_hold_ids[column] && !row.at(column).empty()) ids.add(id_in(row.at(column)));
    }
  }
  return ids;
}

Roster roster_of(Sheet sheet, System system, const std::vector<Claim>& claims,
                 const std::optional<std::string>& chosen) {
  return RosterReader(std::move(sheet), system).read(claims, chosen);
}

void settle_groups(Roster& roster, const std::optional<std::string>& file, const Groups& earlier) {
  if (!file) {
    // The teams of a file outrank a column that may hold tutorial groups.
    if (roster.groups.empty() || (earlier.are_teams && !roster.groups.are_teams))
      roster.groups = earlier;
    return;
  }
  auto sheet = read_sheet(*file);
  const auto& headings = sheet.rows[header_of(sheet)];
  const bool is_from_canvas = column_named(headings, "canvas_user_id").has_value();
  const auto& id_heading = roster.headings().at(roster.id_column);
  std::optional<std::string> id_column;
  if (is_from_canvas && roster.points_row && folded(id_heading) == "id") {
    id_column = "canvas_user_id";
  } else if (column_named(headings, id_heading)) {
    id_column = id_heading;
  }
  std::vector<Claim> claims;
  claims.reserve(roster.students.size());
  for (const auto& student : roster.students) claims.push_back({student.id, true});
  Roster listing;
  try {
    listing = roster_of(std::move(sheet), System::plain, claims, id_column);
  } catch (const InputError& error) {
    // That flag is the roster's, and would not help here.
    if (std::string_view(error.what()).find("--id-column") == std::string_view::npos) throw;
    throw InputError(printable(*file),
                     fmt::format("its students' IDs are missing or in doubt. Give it a row for "
                                 "each student, and the columns {} and \"Team\".",
                                 in_quotes(id_heading)));
  }
  const auto origin = listing.sheet.origin_of(listing.headings());
  if (!listing.group_column)
    throw InputError(origin, "no column holds the groups. Give that one the heading Team.");
  roster.groups = {.are_teams = true, .are_from_canvas = is_from_canvas};
  for (const auto& [id, groups] : listing.groups.by_student) {
    for (const auto& known : roster.ids.find({id, true})) roster.groups.by_student[known] = groups;
  }
  if (!roster.groups.empty()) return;
  throw InputError(
      origin,
      fmt::format("no student of the roster is in a group here. Check that its "
                  "column {} has the IDs of the roster's column {}.",
                  in_quotes(listing.headings().at(listing.id_column)), in_quotes(id_heading)));
}

std::optional<std::size_t> column_named(const SheetRow& headings, const std::string& typed) {
  const auto wanted = folded(typed);
  std::vector<std::size_t> exact;
  std::vector<std::size_t> numbered;
  for (std::size_t column = 0; column < headings.cells.size(); ++column) {
    const auto heading = folded(headings.at(column));
    if (heading == wanted) exact.push_back(column);
    if (heading.ends_with(')') && heading.substr(0, heading.rfind(" (")) == wanted)
      numbered.push_back(column);
  }
  const auto& found = exact.empty() ? numbered : exact;
  if (!found.empty()) return found.size() == 1 ? std::optional(found[0]) : std::nullopt;
  const auto place = is_digits(wanted) && wanted.size() < 8 ? std::stoul(wanted) : 0;
  return place > 0 && place <= headings.cells.size() ? std::optional(place - 1) : std::nullopt;
}

std::string headings_text(const SheetRow& headings, const std::vector<std::size_t>& columns) {
  std::vector<std::string> texts;
  texts.reserve(columns.size());
  for (const auto column : columns)
    texts.push_back(std::to_string(column + 1) + " " + in_quotes(headings.at(column)));
  return listed(texts, 40) + ".";
}

bool is_heading_among(const std::string& heading, std::string_view known) {
  auto plain = folded(heading.substr(0, 200));
  std::ranges::replace_if(
      plain,
      [](char sign) {
        return sign == '_' || sign == '-' || sign == '.' || sign == ':' || sign == '|';
      },
      ' ');
  return ("|" + std::string(known) + "|").find("|" + std::string(trimmed(plain)) + "|") !=
         std::string::npos;
}

bool is_about_the_student(const std::string& heading) {
  return std::ranges::any_of(std::array{id_headings, full_name_headings, part_name_headings,
                                        team_headings, group_headings, other_student_headings},
                             [&](auto known) { return is_heading_among(heading, known); });
}

void warn_of_dropped_zeros(const Roster& roster, const std::vector<Claim>& claims,
                           std::vector<std::string>& warnings) {
  std::vector<std::string> pairs;
  for (const auto& claim : claims) {
    const auto found = roster.ids.find(claim);
    if (found.size() == 1 && claim.text.find("0" + *found.begin()) != std::string::npos) {
      pairs.push_back(in_quotes(claim.text) + " for " + in_quotes(*found.begin()));
    }
  }
  if (pairs.empty()) return;
  warnings.push_back(
      "the roster has no leading zeros, as after a spreadsheet has saved it. Taking " +
      listed(pairs, 5) + ".\nIf the course system needs those zeros, export the roster again.");
}

}  // namespace arena::classroom
