#include "features/classroom/student_work.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "features/classroom/owners.hpp"
#include "features/classroom/worksheet.hpp"

namespace arena::classroom {
namespace {

using enum archives::Problem::Kind;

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
  WorkFinder(const Register& records, const std::set<std::string>& entries, const Roster& roster)
      : records_(records), entries_(entries), roster_(roster) {
    const OwnerFinder owner_finder(roster, records.system, records.uploaders());
    for (const auto& submission : records.submissions)
      add(submission, owner_finder.of(submission.uploaders()));
    for (const auto& file : records.unassigned_files) {
      const Candidate candidate{file, "Intake could not tell whose it is."};
      for (const auto& id : roster.ids.find({file})) candidates_.emplace(id, candidate);
      anyones_candidates_.push_back(candidate);
    }
  }

  ClassWork find(std::size_t marks_column, bool does_lateness_count) {
    std::set<std::string> submitters;
    for (const auto& [id, submissions] : submissions_) submitters.insert(id);
    auto statuses = status_doubts(roster_, marks_column, submitters);
    for (const auto& student : roster_.students) {
      auto work = work_of_one(student);
      auto status = statuses[student_with_status(work).id];
      if (!does_lateness_count) status.about_lateness.clear();
      if (work.doubt.empty()) work.doubt = doubt_about(work, status);
      if (work.submission && has_entry(*work.submission))
        work.caveat =
            caveat_on(*work.submission, student.id, does_lateness_count && !work.arrival.late);
      result_.works.push_back(std::move(work));
    }
    return std::move(result_);
  }

 private:
  bool has_entry(const SubmissionRecord& submission) const {
    return entries_.contains(submission.name);
  }

  void add(const SubmissionRecord& submission, const Owners& owners) {
    for (const auto& id : owners.ids) submissions_[id].push_back(&submission);
    owners_[&submission] = owners.ids;
    if (owners.ids.empty()) result_.unmatched.push_back(submission.name);
    if (owners.ids.empty() && !owners.doubt.empty()) result_.doubts.insert(owners.doubt);
    if (submission.has_no_source && !has_entry(submission)) return;
    const Candidate candidate{submission.name, owners.doubt, !owners.ids.empty()};
    for (const auto& id : owners.possible_ids) {
      if (!owners.ids.contains(id)) candidates_.emplace(id, candidate);
    }
    const Candidate partner{submission.name, "The student's ID stands in it.", true};
    for (const auto& id : submission.partners) candidates_.emplace(id, partner);
    if (owners.could_be_anyones) anyones_candidates_.push_back(candidate);
  }

  // Returns the student whose roster row has the submission's status. If Moodle does not know of
  // the team, only the uploader's row has it.
  const Student& student_with_status(const StudentWork& work) const {
    if (!roster_.is_moodle_worksheet || !roster_.groups.are_teams || work.team.empty())
      return work.student;
    const auto uploader = std::ranges::find(work.team, work.submission->id, &Student::id);
    return uploader == work.team.end() ? work.student : *uploader;
  }

  // Removes those of one student's submissions that do not count. Returns the one that an entry
  // from the teacher's hand replaces, or null. Of several, that is a late one.
  const SubmissionRecord* keep_relevant(std::vector<const SubmissionRecord*>& submissions,
                                        const std::string& id) const {
    const auto is_manual = [&](const SubmissionRecord* one) { return !one->is_from_intake(); };
    const auto is_entry = [&](const SubmissionRecord* one) { return has_entry(*one); };
    const bool has_manual = std::ranges::any_of(submissions, is_manual);
    const auto* replaced = std::ranges::max(submissions, {}, [](const SubmissionRecord* one) {
      return std::pair(one->is_from_intake(), one->arrival.late);
    });
    if (std::ranges::any_of(submissions, is_entry)) {
      std::erase_if(submissions, [&](const SubmissionRecord* one) {
        return !is_entry(one) && (has_manual || !one->has_open_problem(false) ||
                                  !one->bot_hash.empty() || one->problem->kind == no_source);
      });
    }
    // If members of a team each handed in the same files, keep one copy.
    if (std::ranges::all_of(submissions, [&](const SubmissionRecord* one) {
          return !one->problem && !one->bot_hash.empty() &&
                 one->bot_hash == submissions[0]->bot_hash &&
                 owners_.at(one) == owners_.at(submissions[0]);
        })) {
      std::ranges::stable_sort(
          submissions, {}, [&](auto* one) { return std::pair(one->arrival.late, one->id != id); });
      submissions.resize(1);
    }
    return has_manual && replaced->is_from_intake() ? replaced : nullptr;
  }

  StudentWork work_of_one(const Student& student) {
    StudentWork work{student};
    auto submissions = submissions_[student.id];
    if (submissions.empty()) {
      work.problem = {nothing_handed_in, "", "Nothing was handed in."};
      return work;
    }
    const auto* replaced = keep_relevant(submissions, student.id);
    if (submissions.size() > 1) {
      std::vector<std::string> names;
      names.reserve(submissions.size());
      for (const auto* one : submissions) names.push_back(in_quotes(one->name));
      work.problem = {two_candidates, "", "There are several entries with this ID."};
      work.doubt = fmt::format(
          "Several submissions are this student's: {}. Keep one, and run the contest again.",
          listed(names));
      return work;
    }
    const auto& submission = *submissions[0];
    work.submission = submission;
    work.arrival = (replaced != nullptr ? *replaced : submission).arrival;
    work.is_put_in_by_hand =
        replaced != nullptr || (submission.problem && submission.bot_hash.empty());
    if (submission.has_open_problem(has_entry(submission))) work.problem = submission.problem;
    // This roster identifies the owner, although the roster that intake had did not.
    if (work.problem && work.problem->kind == no_student) work.problem->kind = not_on_roster;
    for (const auto& id : owners_.at(&submission)) {
      if (owners_.at(&submission).size() > 1) work.team.push_back(roster_.student_with_id(id));
    }
    // The roster tells of the latest submission.
    if (submission.is_earlier_version) return work;
    const auto add_roster_row = [&](const Student& one) {
      work.arrival.late |= one.late;
      work.arrival.delay = std::max(work.arrival.delay, one.delay);
    };
    // Moodle has an extension for each member, so there a teammate's lateness does not count.
    if (!roster_.is_moodle_worksheet) std::ranges::for_each(work.team, add_roster_row);
    add_roster_row(student_with_status(work));
    return work;
  }

  std::string doubt_about(const StudentWork& work, const StatusDoubts& status) const {
    const auto& id = work.student.id;
    if (work.submission && has_entry(*work.submission)) {
      // Moodle's worksheet says nothing about a bot that was handed in another way.
      if (records_.system != CourseSystem::moodle || !work.submission->is_from_intake()) return {};
      return status.about_submission.empty() ? status.about_lateness : status.about_submission;
    }
    if (work.submission && !(work.problem && work.problem->kind == no_source)) return {};
    if (const auto found = candidates_.find(id); found != candidates_.end())
      return found->second.text();
    const auto& doubt = work.submission ? status.about_submission : status.about_zero;
    if (!doubt.empty()) return doubt;
    const Candidate* likeliest = nullptr;
    for (const auto& candidate : anyones_candidates_) {
      if (work.submission && candidate.name == work.submission->name) continue;
      if (likeliest == nullptr || candidate.name.find(id) != std::string::npos)
        likeliest = &candidate;
    }
    if (likeliest != nullptr) return likeliest->text();
    const auto& groups = roster_.groups;
    if (!work.submission && !groups.empty() && (groups.are_teams || roster_.is_moodle_worksheet) &&
        !groups.by_student.contains(id))
      return "The student is in no one team, and may not have been able to hand in.";
    return {};
  }

  std::string caveat_on(const SubmissionRecord& submission, const std::string& id,
                        bool would_have_penalty) const {
    const auto [first, last] = candidates_.equal_range(id);
    for (auto one = first; one != last; ++one) {
      if (!one->second.has_owners) return one->second.text();
    }
    return submission.has_late_files && would_have_penalty
               ? "The bot came on time, and has no penalty. Other files came late."
               : "";
  }

  const Register& records_;
  const std::set<std::string>& entries_;
  const Roster& roster_;
  // Both are keyed by student ID.
  std::map<std::string, std::vector<const SubmissionRecord*>> submissions_;
  std::multimap<std::string, Candidate> candidates_;
  std::vector<Candidate> anyones_candidates_;
  std::map<const SubmissionRecord*, std::set<std::string>> owners_;
  ClassWork result_;
};

}  // namespace

ClassWork find_student_work(const Register& records, const std::set<std::string>& entries,
                            const Roster& roster, std::size_t marks_column,
                            bool does_lateness_count) {
  return WorkFinder(records, entries, roster).find(marks_column, does_lateness_count);
}

}  // namespace arena::classroom
