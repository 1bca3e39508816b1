#include "features/classroom/grading_files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/saved_text.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "features/classroom/feedback.hpp"
#include "features/classroom/file_names.hpp"
#include "features/classroom/grading_tables.hpp"

namespace arena::classroom {
namespace {

namespace fs = std::filesystem;

bool is_feedback(std::string_view bytes) { return bytes.starts_with(feedback_title); }

bool starts_as_feedback(const fs::path& file) try {
  return is_feedback(plain_text(decode_text(read_file(file, 2 * store::largest_record)).text));
} catch (const InputError&) {
  return false;
}

Output feedback_output(const fs::path& file) { return {file, "--feedback", is_feedback, true}; }

void make_folder_for(const fs::path& file) {
  std::error_code reported_by_writing;
  fs::create_directories(file.parent_path(), reported_by_writing);
}

std::string name_on_roster(const Student& student) {
  return file_name_for(student.name + (student.name.empty() ? "" : "_") + student.id);
}

// Returns "doejane_12" for Canvas's "doejane_12_900_feedback".
std::string without_file_id(const std::string& stem) {
  auto words = split(stem, '_');
  if (words.size() > 2 && words.back() == "feedback") words.resize(words.size() - 2);
  return joined(words, "_");
}

// A course system accepts a feedback file only if it is named like the downloaded submission, and
// gives a team's file to every member. So other members get a name from the roster, which the
// system ignores.
std::string feedback_name(const Mark& mark, CourseSystem system) {
  if (!mark.submission) return name_on_roster(mark.student);
  const auto uploaders = mark.submission->uploaders();
  const auto is_members = [&](const Uploader& one) {
    return std::ranges::count(mark.team, one.id, &Student::id) > 0;
  };
  const auto own = std::ranges::find_if(uploaders, [&](const Uploader& one) {
    return mark.team.empty() || one.id == mark.student.id ||
           (!one.id.empty() && !is_members(one) && mark.team[0].id == mark.student.id);
  });
  if (own == uploaders.end()) return name_on_roster(mark.student);
  const auto label = file_name_for(own->label);
  if (!own->file_id.empty()) return file_name_for(label + "_" + own->file_id) + "_feedback";
  if (system == CourseSystem::moodle && label.ends_with("_" + own->id))
    return label + "_assignsubmission_file_feedback";
  return mark.team.empty() ? mark.submission->name : name_on_roster(mark.student);
}

}  // namespace

GradingFiles::GradingFiles(const fs::path& out, const std::optional<std::string>& feedback,
                           std::initializer_list<fs::path> inputs, const Roster& roster,
                           const MarkColumn& column)
    : out_{out},
      details_{fs::path(out).replace_extension() += "-details.csv", "--out", is_details_table},
      feedback_(feedback ? fs::path(*feedback) : fs::path(out).replace_extension() += "-feedback") {
  out_.has_its_form = [&roster, &column, details = details_.path](std::string_view bytes) {
    return is_marked_roster(bytes, roster, column, details);
  };
  std::error_code not_there;
  for (const auto& given : inputs) {
    if (!fs::equivalent(given, out_.path, not_there) &&
        !fs::equivalent(given, details_.path, not_there))
      continue;
    throw InputError("--out",
                     fmt::format("it would replace {}. Name another file, such as marks.csv.",
                                 in_quotes(given.string())));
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

std::vector<fs::path> GradingFiles::write_feedback(
    const Grading& grading, const std::function<std::string(const Mark&)>& text_of) {
  std::vector<fs::path> paths;
  std::set<std::string> taken;
  for (const auto& mark : grading.marks) {
    const auto name = take_unique_name(feedback_name(mark, grading.system), taken);
    paths.push_back(feedback_ / (name + ".txt"));
    writer_.require_free(feedback_output(paths.back()));
  }
  const std::set written(paths.begin(), paths.end());
  std::set<std::string> student_names;
  for (const auto& mark : grading.marks) {
    student_names.insert(name_on_roster(mark.student));
    if (!mark.submission) continue;
    student_names.insert(mark.submission->name);
    for (const auto& uploader : mark.submission->uploaders())
      student_names.insert(file_name_for(uploader.label));
  }
  std::vector<fs::path> outdated;
  std::error_code ignored;
  for (const auto& file : fs::directory_iterator(feedback_, ignored)) {
    if (written.contains(file.path()) || extension_of(file.path()) != ".txt" ||
        !student_names.contains(without_file_id(file.path().stem())))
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

void GradingFiles::write_tables(const std::string& gradebook, const std::string& details) {
  make_folder_for(out_.path);
  // An earlier gradebook is recognised with the help of the earlier details, so those are replaced
  // last.
  writer_.write(out_, gradebook);
  writer_.write(details_, details);
}

}  // namespace arena::classroom
