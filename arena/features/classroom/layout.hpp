// Works out who uploaded each file of a class's archive, from the names that Canvas and Moodle give
// to files.
#pragma once

#include <array>
#include <functional>
#include <span>

#include "common/archives/archive.hpp"
#include "features/classroom/ids.hpp"
#include "features/classroom/moments.hpp"

namespace arena::classroom {

enum class CourseSystem { plain, canvas, moodle, gradescope, github };

// Indexed by CourseSystem. These names appear in --json and in the register, so they must not
// change.
constexpr std::array system_names = {"plain", "canvas", "moodle", "gradescope", "github"};

inline std::string name_of(CourseSystem system) {
  return system_names.at(static_cast<std::size_t>(system));
}

// What the path of one file in the archive says.
struct UploadedFile : Uploader {
  std::string inner_path{};  // the path as the student named it; empty for the top folder
  bool late = false;
  std::string upload_path{};  // the student's top file or folder in the archive
  std::optional<Moment> time{};
};

struct Layout {
  CourseSystem system = CourseSystem::plain;
  // One for each member of the archive. It is none if the file belongs to no student.
  std::vector<std::optional<UploadedFile>> files;
  std::set<std::size_t> own_files{};  // the members that the course system has added
};

// Knowledge from the roster and the register that helps to read ambiguous names.
struct LayoutHints {
  // Returns whether a name is a student's, and not that of a folder for the class or a section.
  std::function<bool(const std::string&)> is_student;
  // A Canvas name can often be read in several ways. The reading with the highest score wins, or
  // the first of equal ones. A negative score rejects the reading.
  std::function<int(const Uploader&)> score_reading = [](const Uploader&) { return 0; };
};

Layout layout_of(std::span<const archives::Member> members, const LayoutHints& hints);

// Judges by the name only: a source, a library or an archive.
bool could_be_a_bot(const std::string& path);

}  // namespace arena::classroom
