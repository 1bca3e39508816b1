// Finds the students whom the teacher's decisions are about.
#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.hpp"
#include "features/classroom/grading.hpp"

namespace arena::classroom {
namespace {

// A student may be named by any ID in the roster, or by their entry, which names a whole team.
class StudentFinder {
 public:
  explicit StudentFinder(const Grading& grading) : roster_(grading.roster) {
    for (const auto& work : grading.work.works) {
      for (const auto& id : roster_.person_of(work.student).ids) add(id, work.student.id);
      if (!work.submission) continue;
      by_entry_[work.submission->name].insert(work.student.id);
      if (!work.team.empty()) continue;
      for (const auto& id : work.submission->known_ids()) add(id, work.student.id);
    }
    for (const auto& submission : grading.records.submissions) {
      for (const auto& id : submission.known_ids()) of_the_class_.add(id);
    }
  }

  // Returns nobody for a student of the class who is in another section's roster.
  std::set<std::string> students_of(const Decision& decision) const {
    const IdQuery typed{decision.student, true};
    if (auto ids = roster_.ids.find(typed); !ids.empty()) return ids;
    if (const auto entry = by_entry_.find(typed.text); entry != by_entry_.end())
      return entry->second;
    if (const auto found = others_.find(typed); !found.empty()) {
      const auto& ids = by_other_id_.at(folded(*found.begin()));
      if (ids.size() == 1) return ids;
      throw error(decision, "fits several students");
    }
    if (!of_the_class_.find(typed).empty()) return {};
    throw error(decision, "is no student's ID, and no entry's name");
  }

 private:
  void add(const std::string& other_id, const std::string& id) {
    others_.add(other_id);
    by_other_id_[folded(other_id)].insert(id);
  }

  InputError error(const Decision& decision, const char* reason) const {
    return {decision.origin,
            fmt::format("{} {}. Write an ID from the roster's column {}.",
                        in_quotes(decision.student), reason, in_quotes(roster_.id_heading()))};
  }

  const Roster& roster_;
  IdIndex others_;
  std::map<std::string, std::set<std::string>> by_other_id_;  // by its folded form
  std::map<std::string, std::set<std::string>> by_entry_;
  IdIndex of_the_class_;
};

// A slip such as 850 for 85 must not reach the gradebook.
void require_possible_amount(const Decision& decision, const Grading& grading) {
  const auto& scheme = grading.scheme;
  const double extra = grading.roster.is_moodle_worksheet ? 0 : scheme.rubric.extra_credit();
  const double most = scheme.out_of * (1 + extra / scheme.rubric.total());
  if (decision.amount.of(scheme.out_of) <= most + 0.005) return;
  throw InputError(decision.origin,
                   fmt::format("{} is more than the {} that anybody can get. Write it in the "
                               "gradebook's points, or as a share such as \"80%\".",
                               decision.amount.text(), points_text(most)));
}

}  // namespace

void assign_decisions(const Decisions& all, Grading& grading) {
  const StudentFinder finder(grading);
  for (const auto& decision : all) {
    require_possible_amount(decision, grading);
    for (const auto& id : finder.students_of(decision)) grading.decisions[id].push_back(decision);
  }
  for (const auto& [id, own] : grading.decisions) require_consistent(own);
}

}  // namespace arena::classroom
