// Turns the submissions in a class's archive into a folder of entries.
#pragma once

#include "engine/runner/plan.hpp"
#include "features/classroom/archive_scan.hpp"

namespace arena::classroom {

// What an intake did to an entry. `kept` means that the entry is not from this archive.
enum class Change { added, changed, unchanged, kept };

// Indexed by Change. These names appear in --json, so they must not change.
constexpr std::array change_names = {"added", "changed", "unchanged", "kept"};

inline std::string name_of(Change change) {
  return change_names.at(static_cast<std::size_t>(change));
}

struct ImportedEntry {
  std::string name;
  std::string id;
  bool late = false;
  Change change = Change::kept;
  std::vector<std::string> files{};    // their paths in the archive
  std::vector<std::string> members{};  // the roster IDs of all its students
};

struct IntakeProblem : archives::Problem {
  std::string name{};  // `name` and `id` are empty if the file belongs to no student
  std::string id{};
};

struct IntakeResult {
  std::filesystem::path folder;
  CourseSystem system = CourseSystem::plain;
  std::vector<ImportedEntry> entries{};
  std::vector<IntakeProblem> problems{};
  std::vector<archives::PassedOver> passed_over{};
  std::vector<std::string> warnings{};
};

// Updates the entries and the register in `folder`. Throws InputError if the folder is in use or
// cannot be read or written, or if the archive cannot be read again.
IntakeResult import_submissions(const ArchiveScan& scan, const std::filesystem::path& folder,
                                const runner::Progress& progress);

}  // namespace arena::classroom
