// What the teacher has decided about single students, in the file decisions.toml. The arena never
// writes that file, so it outlasts every intake, contest and grading.
#pragma once

#include <set>

#include "features/classroom/moments.hpp"
#include "features/classroom/typed_keys.hpp"

namespace arena::classroom {

constexpr const char* decisions_name = "decisions.toml";

struct Decision {
  enum class Kind { mark, deduction, extension, days_late, excused };
  Kind kind = Kind::mark;
  std::string student{};          // as it was typed
  Amount amount{};                // of a mark or a deduction, in the gradebook's points
  Delay delay{};                  // of an extension or of lateness
  std::optional<Moment> until{};  // an extension may have this in place of a delay
  std::string reason{};
  std::string origin{};

  // Returns a sentence or two, which the student reads too.
  std::string text() const;
};

// Indexed by Decision::Kind. These are the keys in the file, and appear in --json.
inline constexpr std::array decision_names = {"mark", "deduction", "extension", "days_late",
                                              "excused"};

using Decisions = std::vector<Decision>;

// Returns the first decisions.toml that lies beside one of these configurations, or an empty path.
// An empty configuration stands for the current folder.
std::filesystem::path decisions_file(std::initializer_list<std::filesystem::path> configurations);

// Returns a decision for each student that the file names, or none for an empty path. Throws
// InputError with the file and line.
Decisions read_decisions(const std::filesystem::path& path);

// Throws InputError if one student's decisions contradict each other.
void require_consistent(const Decisions& own);

// Returns those that name one of these IDs.
Decisions decisions_about(const std::vector<std::string>& ids, const Decisions& all);

// Returns null if there is no decision of that kind.
const Decision* decision_of(Decision::Kind kind, const Decisions& own);

}  // namespace arena::classroom
