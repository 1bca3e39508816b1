#include "features/classroom/work.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "features/classroom/owners.hpp"
#include "features/classroom/worksheet.hpp"

namespace arena::classroom {
namespace {

// A submission that may be a student's, though that is not certain.
struct Candidate {
  std::string name;
  std::string doubt;
  bool has_owners = false;

  std::string text() const {
    return std::string(trimmed(fmt::format("{} may be this student's{}. {}", in_quotes(name),
                                           has_owners ? " too" : "", doubt)));
  }
};

class WorkFinder {
 public:
  WorkFinder(const Register& known, const std::set<std::string>& entries, const Roster& roster)
      : known_(known), entries_(entries), roster_(roster) {
    const Ownership ownership(roster, known.system, known.uploaders());
    for (const auto& student : known.students) add(student, ownership.of(student.uploaders()));
    for (const auto& stray : known.strays) {
      const Candidate candidate{stray, "Intake could not tell whose it is."};
      for (const auto& id : roster.ids.find({stray})) candidates_.emplace(id, candidate);
      anybodys_.push_back(candidate);
    }
  }

  ClassWork find(std::size_t marks_column, bool does_lateness_count) {
    std::set<std::string> submitters;
    for (const auto& [id, students] : theirs_) submitters.insert(id);
    auto statuses = doubts_of_statuses(roster_, marks_column, submitters);
    for (const auto& enrolled : roster_.students) {
      auto work = work_of_one(enrolled);
      auto status = statuses[row_for(work, enrolled).id];
      if (!does_lateness_count) status.of_lateness.clear();
      if (work.doubt.empty()) work.doubt = doubt_about(work, enrolled.id, status);
      if (work.student && has_entry(*work.student))
        work.caveat = caveat_on(*work.student, enrolled.id, does_lateness_count && !work.late);
      all_.works.push_back(std::move(work));
    }
    return std::move(all_);
  }

 private:
  bool has_entry(const Student& student) const { return entries_.contains(student.name); }

  void add(const Student& student, const Owners& owners) {
    for (const auto& id : owners.ids) theirs_[id].push_back(&student);
    owners_[&student] = owners.ids;
    if (has_entry(student) || !student.has_no_source) add_candidate(student, owners);
    if (!owners.ids.empty()) return;
    all_.unmatched.push_back(student.name);
    if (!owners.doubt.empty()) all_.doubts.insert(owners.doubt);
  }

  void add_candidate(const Student& student, const Owners& owners) {
    const Candidate candidate{student.name, owners.doubt, !owners.ids.empty()};
    for (const auto& id : owners.perhaps) {
      if (!owners.ids.contains(id)) candidates_.emplace(id, candidate);
    }
    const Candidate naming{student.name, "The student's ID stands in it.", true};
    for (const auto& id : student.partners) candidates_.emplace(id, naming);
    if (owners.may_be_anybodys) anybodys_.push_back(candidate);
  }

  // Whose row tells of the submission. Of teams that only the teacher knows, that is the
  // uploader's.
  const Enrolled& row_for(const Work& work, const Enrolled& enrolled) const {
    if (!roster_.is_moodles || !roster_.groups.are_teams || work.team.empty()) return enrolled;
    const auto uploader = std::ranges::find(work.team, work.student->id, &Enrolled::id);
    return uploader == work.team.end() ? enrolled : roster_.student_with_id(uploader->id);
  }

  // Leaves what counts of one student's submissions. Returns whether a bot that the teacher has
  // put in stands for a late one.
  bool narrow(std::vector<const Student*>& theirs, const std::string& id) const {
    const auto is_teachers = [&](const Student* one) { return !one->is_from_intake(); };
    const auto is_entry = [&](const Student* one) { return has_entry(*one); };
    const bool has_teachers = std::ranges::any_of(theirs, is_teachers);
    const bool is_late = has_teachers && std::ranges::any_of(theirs, &Student::late);
    if (std::ranges::any_of(theirs, is_entry)) {
      std::erase_if(theirs, [&](const Student* one) {
        return !is_entry(one) &&
               (has_teachers || !one->has_open_problem(false) || !one->bot.empty() ||
                one->problem->kind == archives::Problem::Kind::no_source);
      });
    }
    // Members of a team who each handed in the same files.
    if (std::ranges::all_of(theirs, [&](const Student* one) {
          return !one->problem && !one->bot.empty() && one->bot == theirs[0]->bot &&
                 owners_.at(one) == owners_.at(theirs[0]);
        })) {
      std::ranges::stable_sort(theirs, {},
                               [&](auto* one) { return std::pair(one->late, one->id != id); });
      theirs.resize(1);
    }
    return is_late;
  }

  Work work_of_one(const Enrolled& enrolled) {
    Work work;
    auto theirs = theirs_[enrolled.id];
    if (theirs.empty()) {
      work.problem = {archives::Problem::Kind::nothing_handed_in, "", "Nothing was handed in."};
      return work;
    }
    const bool stands_for_late = narrow(theirs, enrolled.id);
    if (theirs.size() > 1) {
      std::vector<std::string> names;
      names.reserve(theirs.size());
      for (const auto* one : theirs) names.push_back(in_quotes(one->name));
      work.problem = {archives::Problem::Kind::two_candidates, "",
                      "There are several entries with this ID."};
      work.doubt = fmt::format(
          "Several submissions are this student's: {}. Keep one, and run the contest again.",
          listed(names));
      return work;
    }
    const auto& student = *theirs[0];
    work.student = student;
    work.late = student.late || stands_for_late;
    if (student.has_open_problem(has_entry(student))) work.problem = student.problem;
    // This roster tells whose it is, though intake's did not.
    if (work.problem && work.problem->kind == archives::Problem::Kind::no_student)
      work.problem->kind = archives::Problem::Kind::not_on_roster;
    for (const auto& id : owners_.at(&student)) {
      if (owners_.at(&student).size() > 1) work.team.push_back(roster_.student_with_id(id));
      // Moodle knows each member's own extension.
      work.late |= !roster_.is_moodles && roster_.student_with_id(id).late;
    }
    work.late |= row_for(work, enrolled).late;
    return work;
  }

  std::string doubt_about(const Work& work, const std::string& id,
                          const StatusDoubts& status) const {
    if (work.student && has_entry(*work.student)) {
      // The worksheet does not know of a bot that came another way.
      if (known_.system != System::moodle || !work.student->is_from_intake()) return {};
      return status.of_a_submission.empty() ? status.of_lateness : status.of_a_submission;
    }
    if (work.student && !(work.problem && work.problem->kind == archives::Problem::Kind::no_source))
      return {};
    if (const auto found = candidates_.find(id); found != candidates_.end())
      return found->second.text();
    const auto& doubt = work.student ? status.of_a_submission : status.of_a_zero;
    if (!doubt.empty()) return doubt;
    const Candidate* likeliest = nullptr;
    for (const auto& candidate : anybodys_) {
      if (work.student && candidate.name == work.student->name) continue;
      if (likeliest == nullptr || candidate.name.find(id) != std::string::npos)
        likeliest = &candidate;
    }
    if (likeliest != nullptr) return likeliest->text();
    const auto& groups = roster_.groups;
    if (!work.student && !groups.empty() && (groups.are_teams || roster_.is_moodles) &&
        !groups.by_student.contains(id))
      return "The student is in no one team, and may not have been able to hand in.";
    return {};
  }

  std::string caveat_on(const Student& student, const std::string& id, bool could_lose) const {
    const auto [first, last] = candidates_.equal_range(id);
    for (auto one = first; one != last; ++one) {
      if (!one->second.has_owners) return one->second.text();
    }
    return student.has_late_files && could_lose
               ? "The bot came on time, and has no penalty. Other files came late."
               : "";
  }

  const Register& known_;
  const std::set<std::string>& entries_;
  const Roster& roster_;
  // Both are keyed by student ID.
  std::map<std::string, std::vector<const Student*>> theirs_;
  std::multimap<std::string, Candidate> candidates_;
  std::vector<Candidate> anybodys_;
  std::map<const Student*, std::set<std::string>> owners_;
  ClassWork all_;
};

}  // namespace

ClassWork work_of(const Register& known, const std::set<std::string>& entries, const Roster& roster,
                  std::size_t marks_column, bool does_lateness_count) {
  return WorkFinder(known, entries, roster).find(marks_column, does_lateness_count);
}

}  // namespace arena::classroom
