#include "features/classroom/graded_files.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/saved_text.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "features/classroom/intake.hpp"
#include "features/classroom/limits.hpp"

namespace arena::classroom {
namespace {

namespace fs = std::filesystem;

bool is_feedback(std::string_view bytes) { return bytes.starts_with(feedback_heading); }

bool is_table_of_details(std::string_view bytes) {
  return bytes.starts_with("\xEF\xBB\xBFid,name,entry,pseudonym,");
}

// Whether it is this roster, with the marks of those details and no other change.
bool is_marked_roster(std::string_view bytes, const Roster& roster, const MarkColumn& column,
                      const fs::path& details_file) try {
  const auto marked = parse_sheet(std::string(bytes), "");
  const auto details = parse_sheet(read_file(details_file, largest_roster), "");
  if (!is_table_of_details(details.bytes) || details.rows.size() != roster.students.size() + 1)
    return false;
  const auto& headings = details.rows.front().cells;
  const auto marks = std::ranges::find(headings, "mark", &SheetCell::text) - headings.begin();
  auto expected = roster.sheet.rows;
  if (marked.rows.size() != expected.size()) return false;
  const auto may_differ = [&](std::size_t row) {
    auto& cells = expected[row].cells;
    cells.resize(std::max(cells.size(), column.index + 1));
    cells[column.index].text = marked.rows[row].at(column.index);
  };
  if (column.is_new) may_differ(roster.header);
  if (column.is_new && roster.points_row) may_differ(*roster.points_row);
  for (std::size_t student = 0; student < roster.students.size(); ++student) {
    const auto mark = number_in(details.rows[student + 1].at(marks));
    for (const auto row : roster.students[student].rows) {
      if (mark && number_in(marked.rows[row].at(column.index)) == mark) may_differ(row);
    }
  }
  return std::ranges::equal(expected, marked.rows, [](const auto& one, const auto& other) {
    for (std::size_t cell = 0; cell < std::max(one.cells.size(), other.cells.size()); ++cell) {
      if (one.at(cell) != other.at(cell)) return false;
    }
    return true;
  });
} catch (const InputError&) {
  return false;
}

bool starts_as_feedback(const fs::path& file) try {
  return is_feedback(decode_any_text(read_file(file, 2 * store::largest_record)));
} catch (const InputError&) {
  return false;
}

Output feedback_output(const fs::path& file) { return {file, "--feedback", is_feedback, true}; }

void make_folder_for(const fs::path& file) {
  std::error_code reported_by_writing;
  fs::create_directories(file.parent_path(), reported_by_writing);
}

std::string name_on_roster(const Enrolled& enrolled) {
  return file_name_for(enrolled.name + (enrolled.name.empty() ? "" : "_") + enrolled.id);
}

// "doejane_12" for Canvas's "doejane_12_900_feedback".
std::string without_file_id(const std::string& stem) {
  auto words = split(stem, '_');
  if (words.size() > 2 && words.back() == "feedback") words.resize(words.size() - 2);
  return joined(words, "_");
}

// A course system takes feedback back under the names that it gives to downloads.
// It hands a team's file to every member, and ignores a name that is only the roster's.
std::string feedback_name(const Mark& mark, System system) {
  if (!mark.student) return name_on_roster(mark.enrolled);
  const auto uploaders = mark.student->uploaders();
  const auto is_members = [&](const Uploader& one) {
    return std::ranges::count(mark.team, one.id, &Enrolled::id) > 0;
  };
  const auto own = std::ranges::find_if(uploaders, [&](const Uploader& one) {
    return mark.team.empty() || one.id == mark.enrolled.id ||
           (!one.id.empty() && !is_members(one) && mark.team[0].id == mark.enrolled.id);
  });
  if (own == uploaders.end()) return name_on_roster(mark.enrolled);
  const auto label = file_name_for(own->label);
  if (!own->file_id.empty()) return file_name_for(label + "_" + own->file_id) + "_feedback";
  if (system == System::moodle && label.ends_with("_" + own->id))
    return label + "_assignsubmission_file_feedback";
  return mark.team.empty() ? mark.student->name : name_on_roster(mark.enrolled);
}

}  // namespace

GradedFiles::GradedFiles(const GradeOrder& order, const fs::path& configuration,
                         const Roster& roster, const MarkColumn& column)
    : out_{order.out},
      details_{fs::path(order.out).replace_extension() += "-details.csv", "--out",
               is_table_of_details},
      feedback_(order.feedback ? fs::path(*order.feedback)
                               : fs::path(order.out).replace_extension() += "-feedback") {
  out_.has_its_form = [&roster, &column, details = details_.path](std::string_view bytes) {
    return is_marked_roster(bytes, roster, column, details);
  };
  std::error_code not_there;
  for (const auto& given : {order.roster, order.results, configuration}) {
    if (!fs::equivalent(given, out_.path, not_there) &&
        !fs::equivalent(given, details_.path, not_there))
      continue;
    throw InputError("--out", "it would replace " + in_quotes(given.string()) +
                                  ". Name another file, such as marks.csv.");
  }
  if (!out_.path.has_filename())
    throw InputError("--out", "it names a folder. Name a file, such as marks.csv.");
  writer_.require_free(out_);
  writer_.require_free(details_);
  if (!is_folder(feedback_) && fs::exists(feedback_, not_there)) {
    throw InputError(printable(feedback_.string()),
                     "it is in the way, and is left alone. Move it, or choose another --feedback.");
  }
}

std::vector<fs::path> GradedFiles::write_feedback(
    const Grading& grading, const std::function<std::string(const Mark&)>& text_of) {
  std::vector<fs::path> paths;
  std::set<std::string> taken;
  for (const auto& mark : grading.marks) {
    const auto name = feedback_name(mark, grading.system);
    auto unique = name;
    for (int number = 2; !taken.insert(folded(unique)).second; ++number)
      unique = name + "#" + std::to_string(number);
    paths.push_back(feedback_ / (unique + ".txt"));
    writer_.require_free(feedback_output(paths.back()));
  }
  const std::set written(paths.begin(), paths.end());
  std::set<std::string> theirs;
  for (const auto& mark : grading.marks) {
    theirs.insert(name_on_roster(mark.enrolled));
    if (!mark.student) continue;
    theirs.insert(mark.student->name);
    for (const auto& uploader : mark.student->uploaders())
      theirs.insert(file_name_for(uploader.label));
  }
  std::vector<fs::path> outdated;
  std::error_code ignored;
  for (const auto& file : fs::directory_iterator(feedback_, ignored)) {
    if (written.contains(file.path()) || extension_of(file.path()) != ".txt" ||
        !theirs.contains(without_file_id(file.path().stem())))
      continue;
    if (!starts_as_feedback(file.path())) continue;
    outdated.push_back(file.path());
    writer_.require_free(feedback_output(file.path()));
  }
  for (std::size_t index = 0; index < paths.size(); ++index) {
    make_folder_for(paths[index]);
    writer_.write(feedback_output(paths[index]), text_of(grading.marks[index]));
  }
  for (const auto& file : outdated) writer_.remove(feedback_output(file));
  return paths;
}

void GradedFiles::write_tables(const std::string& gradebook, const std::string& details) {
  make_folder_for(out_.path);
  // The gradebook may be known by the earlier details, so it goes first.
  writer_.write(out_, gradebook);
  writer_.write(details_, details);
}

}  // namespace arena::classroom
