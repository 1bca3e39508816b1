#include "classroom/graded_files.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/saved_text.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "classroom/intake.hpp"
#include "classroom/submission.hpp"

namespace arena::classroom {
namespace {

namespace fs = std::filesystem;

// Empty if there is no such file. None if it cannot be read, or is no text.
std::optional<std::string> text_at(const fs::path& path) try {
  if (std::error_code unreadable; !fs::exists(path, unreadable)) return "";
  auto text = decode_any_text(read_file(path, 2 * store::largest_record));
  return text.find('\0') == text.npos ? std::optional(text) : std::nullopt;
} catch (const InputError&) {
  return std::nullopt;
}

bool is_free_for_feedback(const fs::path& path) {
  const auto text = text_at(path);
  return text && (text->empty() || text->starts_with(feedback_heading));
}

void require_free(bool is_free, const fs::path& path, const char* flag) {
  if (is_free) return;
  throw InputError(
      printable(path.string()),
      std::string("it is in the way, and is left alone. Move it, or choose another ") + flag + ".");
}

void write_at(const fs::path& path, const std::string& bytes) {
  std::error_code reported_below;
  fs::create_directories(path.parent_path(), reported_below);
  at_origin(printable(path.string()), [&] { replace_file(path, bytes); });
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
std::string feedback_name(const Mark& mark, System system) {
  if (!mark.student) return name_on_roster(mark.enrolled);
  const auto& student = *mark.student;
  if (!student.file_id.empty()) return student.name + "_" + student.file_id + "_feedback";
  return student.name +
         (system == System::moodle && !student.id.empty() ? "_assignsubmission_file_feedback" : "");
}

}  // namespace

GradedFiles::GradedFiles(const GradeOrder& order, const fs::path& configuration)
    : out_(order.out),
      details_(fs::path(out_).replace_extension() += "-details.csv"),
      feedback_(order.feedback ? fs::path(*order.feedback)
                               : fs::path(out_).replace_extension() += "-feedback") {
  std::error_code not_there;
  for (const auto& given : {order.roster, order.results, configuration}) {
    if (!fs::equivalent(given, out_, not_there) && !fs::equivalent(given, details_, not_there))
      continue;
    throw InputError("--out", "it would replace " + in_quotes(given.string()) +
                                  ". Name another file, such as marks.csv.");
  }
  require_free(out_.has_filename() && !is_code_name(out_) && text_at(out_), out_, "--out");
  require_free(text_at(details_).has_value(), details_, "--out");
  require_free(is_folder(feedback_) || !fs::exists(feedback_, not_there), feedback_, "--feedback");
}

std::vector<fs::path> GradedFiles::write_feedback(
    const Grading& grading, const std::function<std::string(const Mark&)>& text_of) const {
  std::vector<fs::path> paths;
  std::set<std::string> taken;
  for (const auto& mark : grading.marks) {
    const auto name = feedback_name(mark, grading.system);
    auto unique = name;
    for (int number = 2; !taken.insert(folded(unique)).second; ++number)
      unique = name + "#" + std::to_string(number);
    paths.push_back(feedback_ / (unique + ".txt"));
    require_free(is_free_for_feedback(paths.back()), paths.back(), "--feedback");
  }
  for (std::size_t index = 0; index < paths.size(); ++index)
    write_at(paths[index], text_of(grading.marks[index]));
  const std::set written(paths.begin(), paths.end());
  std::set<std::string> theirs;
  for (const auto& mark : grading.marks) {
    theirs.insert(name_on_roster(mark.enrolled));
    if (mark.student) theirs.insert(mark.student->name);
  }
  std::error_code ignored;
  for (const auto& file : fs::directory_iterator(feedback_, ignored)) {
    if (written.contains(file.path()) || extension_of(file.path()) != ".txt" ||
        !theirs.contains(without_file_id(file.path().stem())))
      continue;
    if (text_at(file.path()).value_or("").starts_with(feedback_heading))
      fs::remove(file.path(), ignored);
  }
  return paths;
}

void GradedFiles::write_tables(const std::string& gradebook, const std::string& details) const {
  write_at(details_, details);
  write_at(out_, gradebook);
}

}  // namespace arena::classroom
