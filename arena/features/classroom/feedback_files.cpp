// Names and writes the students' feedback files, without replacing any file of the user's.

#include <algorithm>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/saved_text.hpp"
#include "base/words.hpp"
#include "features/classroom/feedback.hpp"
#include "features/classroom/file_names.hpp"

namespace arena::classroom {
namespace {

namespace fs = std::filesystem;

bool is_feedback(std::string_view bytes) { return bytes.starts_with(feedback_title); }

bool starts_as_feedback(const fs::path& file) try {
  return is_feedback(plain_text(decode_text(read_file(file, 2 * store::max_record_size)).text));
} catch (const InputError&) {
  return false;
}

Output feedback_output(const fs::path& file) { return {file, "--feedback", is_feedback, true}; }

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
  if (!mark.submission || system == CourseSystem::gradescope) return name_on_roster(mark.student);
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

void write_feedback(Grading& grading, OutputWriter& writer,
                    const std::function<std::string(const Mark&)>& text_of) {
  auto& paths = grading.feedback_files;
  std::set<std::string> taken;
  std::set<std::string> student_names;
  for (const auto& mark : grading.marks) {
    const auto name = take_unique_name(feedback_name(mark, grading.records.system), taken);
    paths.push_back(grading.feedback / (name + ".txt"));
    writer.require_free(feedback_output(paths.back()));
    student_names.insert(name_on_roster(mark.student));
    if (!mark.submission) continue;
    student_names.insert(mark.submission->name);
    for (const auto& uploader : mark.submission->uploaders())
      student_names.insert(file_name_for(uploader.label));
  }
  const std::set written(paths.begin(), paths.end());
  std::vector<fs::path> outdated;
  std::error_code reported_by_writing;
  for (const fs::path& file : fs::directory_iterator(grading.feedback, reported_by_writing)) {
    if (written.contains(file) || extension_of(file) != ".txt" ||
        !student_names.contains(without_file_id(file.stem())) || !starts_as_feedback(file))
      continue;
    outdated.push_back(file);
    writer.require_free(feedback_output(file));
  }
  fs::create_directories(grading.feedback, reported_by_writing);
  for (std::size_t index = 0; index < paths.size(); ++index)
    writer.write(feedback_output(paths[index]), text_of(grading.marks[index]));
  for (const auto& file : outdated) writer.remove(feedback_output(file));
}

}  // namespace arena::classroom
