#include "features/classroom/intake_report.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.hpp"
#include "base/words.hpp"

namespace arena::classroom {
namespace {

using enum archives::Problem::Kind;

class ClassReporter : private ImportedClass {
 public:
  ClassReporter(const ImportedClass& imported, IntakeResult& intake)
      : ImportedClass(imported), intake_(intake) {}

  void report() {
    std::map<std::string, const Student*> missing;
    if (roster) {
      for (const auto& student : roster->students) missing[student.id] = &student;
    }

    for (auto submission : records.submissions) {
      const auto ids = owners_of(submission.uploaders()).ids;
      for (const auto& id : ids) {
        if (!submission.is_earlier_version) {
          submission.arrival.late |= roster->student_with_id(id).late;
          submission.arrival.delay = roster->student_with_id(id).delay;
        }
        missing.erase(id);
      }
      report_submission(submission, ids);
    }
    const auto doubts = missing_students_hint();
    for (const auto& [id, student] : missing) {
      const auto who = student->name.empty() ? "" : " by " + printable(student->name);
      intake_.problems.push_back(
          {{nothing_handed_in, roster->sheet.origin_of(roster->row_of(*student)),
            fmt::format("Nothing handed in{}, with the ID {}.{}", who, printable(id), doubts)},
           id});
    }
    if (roster) {
      std::ranges::copy(roster->warnings, std::back_inserter(intake_.warnings));
      warn_about_dropped_zeros(*roster, records.id_queries(), intake_.warnings);
      if (missing.size() == roster->students.size()) {
        intake_.warnings.push_back(
            fmt::format("no submission has an ID from the roster's column {}.\nCheck that both are "
                        "of one assignment, or name another column with --id-column.",
                        in_quotes(roster->id_heading())));
      }
    }
  }

 private:
  Owners owners_of(const std::vector<Uploader>& uploaders) const {
    return owner_finder ? owner_finder->of(uploaders) : Owners();
  }

  // Returns a hint if a submission could belong to more students than its name says, or else "".
  std::string missing_students_hint() const {
    for (const auto& submission : records.submissions) {
      const auto owners = owners_of(submission.uploaders());
      if (owners.could_be_anyones && !owners.ids.empty())
        return fmt::format("\nBut {} may be theirs too. {}", in_quotes(submission.name),
                           owners.doubt);
    }
    return {};
  }

  // Returns whether the teacher has added an entry for these students by hand, under another name.
  bool has_manual_replacement(const SubmissionRecord& submission,
                              const std::set<std::string>& ids) const {
    IdIndex theirs;
    if (!submission.id.empty()) theirs.add(submission.id);
    return std::ranges::any_of(records.submissions, [&](const SubmissionRecord& other) {
      return !other.is_from_intake() && (ids.empty() ? !theirs.find(other.id_query()).empty()
                                                     : owners_of(other.uploaders()).ids == ids);
    });
  }

  void report_submission(const SubmissionRecord& submission, const std::set<std::string>& owners) {
    const bool has_entry = folder.has(submission.name);
    const std::vector members(owners.begin(), owners.end());
    const auto id = owners.empty() ? submission.id_query().text : joined(members, ", ");
    if (has_entry) {
      const auto entry =
          entries.contains(submission.name) ? entries.at(submission.name) : ImportedEntry();
      intake_.entries.push_back({submission.name, id,
                                 lateness_of(submission.arrival, records.deadline, {}).late,
                                 entry.change, entry.files, members, submission.commit});
    }
    if (!submission.has_open_problem(has_entry) ||
        (!has_entry && has_manual_replacement(submission, owners)))
      return;
    IntakeProblem problem{*submission.problem, id};
    if (has_entry) problem.detail += "\nThe entry from before stays in play.";
    if (problem.kind == two_candidates) {
      problem.detail +=
          fmt::format("\nTo choose, leave one in {}, and run intake again.",
                      printable(shell_word(folder.undecided_folder(submission.name).string())));
    }
    intake_.problems.push_back(std::move(problem));
  }

  IntakeResult& intake_;
};

}  // namespace

void report_class(const ImportedClass& imported, IntakeResult& intake) {
  ClassReporter(imported, intake).report();
}

}  // namespace arena::classroom
