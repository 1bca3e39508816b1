// From a course system's archive to a folder of bots.
#pragma once

#include "engine/runner/plan.hpp"
#include "features/classroom/survey.hpp"

namespace arena::classroom {

enum class Change { added, changed, unchanged, kept };  // the last is not from this archive

// Indexed by Change. They are public.
constexpr std::array change_names = {"added", "changed", "unchanged", "kept"};

inline std::string name_of(Change change) {
  return change_names.at(static_cast<std::size_t>(change));
}

struct TakenEntry {
  std::string name;
  std::string id;
  bool late = false;
  Change change = Change::kept;
  std::vector<std::string> files{};    // in the archive
  std::vector<std::string> members{};  // the IDs of all whose it is, by the roster
};

struct ListedProblem : archives::Problem {
  std::string name{};  // both empty if it is nobody's
  std::string id{};
};

struct Intake {
  std::filesystem::path folder;
  System system = System::plain;
  std::vector<TakenEntry> entries{};
  std::vector<ListedProblem> problems{};
  std::vector<archives::PassedOver> passed_over{};
  std::vector<std::string> warnings{};
};

// Throws InputError before anything is changed, unless the folder cannot be written.
Intake take_in(const Survey& survey, const std::filesystem::path& folder,
               const runner::Progress& progress);

}  // namespace arena::classroom
