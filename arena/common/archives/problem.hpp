// Why a file, or a student, has no entry.
#pragma once

#include <array>
#include <string>

namespace arena::archives {

struct Problem {
  enum class Kind {
    no_source,
    two_candidates,
    refused,
    not_on_roster,
    nothing_handed_in,
    no_student
  };
  Kind kind = Kind::refused;
  std::string file;
  std::string detail;  // the student may read it
};

// Indexed by Problem::Kind. These names are public, and are stored in the register.
constexpr std::array problem_names = {"no-source",     "two-candidates",    "refused",
                                      "not-on-roster", "nothing-handed-in", "no-student"};

inline std::string name_of(Problem::Kind kind) {
  return problem_names.at(static_cast<std::size_t>(kind));
}

// A file that was skipped, because it is not part of the bot.
struct SkippedFile {
  std::string file;
  std::string reason;
};

}  // namespace arena::archives
