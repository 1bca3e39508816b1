// Turns the submissions in a class's archive into a folder of entries.
#pragma once

#include "engine/runner/plan.hpp"
#include "features/classroom/class_archive.hpp"
#include "features/classroom/roster.hpp"
#include "features/classroom/roster_options.hpp"
#include "features/classroom/versions.hpp"

namespace arena::classroom {

struct ArchiveScan : ClassArchive {
  std::optional<Roster> roster{};
  std::vector<Uploader> uploaders{};  // from this archive and earlier ones; only with a roster
  std::vector<std::string> warnings{};
};

// Finds out who handed in what, and reads the roster. `folder` is the folder of entries, whose
// register is read. Repositories are read as such only with a deadline. It changes no file. Throws
// InputError.
ArchiveScan scan_archive(const std::filesystem::path& archive, const std::filesystem::path& folder,
                         const RosterOptions& options, bool has_deadline,
                         const std::filesystem::path& unpacker);

// What an intake did to an entry. `kept` means that the entry is not from this archive.
enum class Change { added, changed, unchanged, kept };

struct ImportedEntry {
  std::string name;
  std::string id;
  bool late = false;
  Change change = Change::kept;
  std::vector<std::string> files{};    // their paths in the archive
  std::vector<std::string> members{};  // the roster IDs of all its students
  std::string commit{};
};

struct IntakeProblem : archives::Problem {
  std::optional<std::string> id{};  // none if the file belongs to no student
};

struct IntakeResult {
  std::filesystem::path folder;
  CourseSystem system = CourseSystem::plain;
  std::vector<ImportedEntry> entries{};
  std::vector<IntakeProblem> problems{};
  std::vector<archives::SkippedFile> passed_over{};
  std::vector<std::string> warnings{};
};

// What decides between the submissions of one student.
struct IntakeTerms {
  Rubric rubric;
  std::optional<Moment> deadline{};
  Decisions decisions{};
  VersionPlayer play_versions{};  // for the policy `best`
};

// Updates the entries and the register in `folder`. Throws InputError if the folder is in use or
// cannot be read or written, or if the archive cannot be read again.
IntakeResult import_submissions(const ArchiveScan& scan, const std::filesystem::path& folder,
                                const IntakeTerms& terms, const runner::Progress& progress);

}  // namespace arena::classroom
