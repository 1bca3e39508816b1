#include "features/classroom/marks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "views/pseudonyms.hpp"

namespace arena::classroom {
namespace {

class Marker {
 public:
  Marker(const store::Summary& summary, const MarkingScheme& scheme,
         const std::set<std::string>& unreadable)
      : summary_(summary),
        scheme_(scheme),
        unreadable_(unreadable),
        pseudonyms_(views::pseudonyms_of(summary.setup)) {}

  // `cell` is the student's present cell in the gradebook.
  Mark mark(const Student& student, const StudentWork& work, const std::string& cell,
            const MarkColumn& column) {
    Mark mark{student, work.submission, work.problem};
    mark.late = work.late;
    mark.team = work.team;
    if (work.submission && has_entry(*work.submission)) score_entry(work.submission->name, mark);
    if (!mark.verdict) mark.note = work.doubt;
    decide_value(mark, cell);
    if (!mark.value) return mark;
    std::vector<std::string> notes{mark.note, work.caveat, work.doubt};
    // The student has handed in another bot than the one that played.
    const bool is_superseded =
        mark.problem && (mark.problem->kind == archives::Problem::Kind::two_candidates ||
                         mark.problem->kind == archives::Problem::Kind::refused);
    if (is_superseded || !work.doubt.empty() || !column.why_no_marks.empty()) {
      notes.push_back(fmt::format("The mark would be {} of {}.", points_text(*mark.value),
                                  points_text(scheme_.out_of)));
      mark.value.reset();
    }
    std::erase(notes, "");
    mark.note = joined(notes, "\n");
    return mark;
  }

 private:
  bool has_entry(const SubmissionRecord& submission) const {
    return summary_.setup.entry_report_of(submission.name) != nullptr;
  }

  void score_entry(const std::string& name, Mark& mark) {
    const auto& setup = summary_.setup;
    const auto rejected = std::ranges::find(setup.rejected, name, &store::Finding::name);
    mark.verdict = rejected != setup.rejected.end()
                       ? *rejected
                       : store::finding_of(name, {sim::Verdict::ok, ""});
    if (const auto* entrant = setup.entrant_named(name))
      mark.verdict->detail = entrant->nondeterminism.value_or("");
    mark.compiler_warnings = setup.entry_report_of(name)->compiler_warnings;
    mark.pseudonym = pseudonyms_.at(name);
    if (const auto own = scheme_.meetings.find(name); own != scheme_.meetings.end())
      mark.meetings = own->second;
    const auto& rubric = scheme_.rubric;
    mark.points = mark.has_passed() ? rubric.check : 0;
    for (const auto& goal : rubric.goals) {
      const auto meeting = meeting_against(goal.against, mark.meetings);
      mark.goals.push_back(goal.kind == Goal::Kind::top ? evaluate_goal(summary_, name, goal)
                           : meeting                    ? evaluate_goal(*meeting, goal)
                                                        : GoalResult{goal});
      mark.points += mark.goals.back().earned;
    }
    const double penalty =
        mark.late ? rubric.late_penalty * (rubric.is_penalty_a_share ? rubric.total() : 1) : 0;
    mark.penalty = std::min(mark.points, penalty);
    const auto by_chance = [&](double GoalResult::*extreme) {
      double points = mark.points - penalty;
      for (const auto& one : mark.goals) {
        if (one.is_close) points += one.*extreme - one.earned;
      }
      return scaled(std::max(0.0, points));
    };
    mark.lowest = by_chance(&GoalResult::least);
    mark.highest = by_chance(&GoalResult::most);
  }

  double scaled(double points) const {
    return std::round(100 * scheme_.out_of * points / scheme_.rubric.total()) / 100;
  }

  // Sets the mark's value, or leaves it unset and writes a note for the teacher.
  void decide_value(Mark& mark, const std::string& cell) const {
    using enum archives::Problem::Kind;
    const auto kind = mark.problem.value_or(archives::Problem()).kind;
    if (is_one_of(cell, "ex|excused")) {
      mark.note = "Excused in the roster.";
    } else if (mark.verdict && is_setup_problem(*mark.verdict)) {
      mark.note = mark.verdict->detail + " Then run the contest again.";
    } else if (mark.verdict) {
      mark.value = scaled(mark.points - mark.penalty);
      if (mark.problem)
        mark.note =
            "An earlier entry played. The latest submission has a problem: " + mark.problem->detail;
      if (!mark.problem && has_timeout(mark))
        mark.note = "It ran out of time, which depends on the machine.";
    } else if (!mark.note.empty()) {
      return;
    } else if (!mark.problem || kind == not_on_roster) {
      mark.note =
          "What was handed in did not take part. Run intake with this roster, and then the "
          "contest.";
    } else if (kind != nothing_handed_in && kind != no_source) {
      mark.note = mark.problem->detail;
    } else if (holds_a_mark(cell)) {
      mark.note = fmt::format("There is no entry, and the roster already has {}.", in_quotes(cell));
    } else {
      mark.value = 0;
      if (kind == no_source) mark.note = mark.problem->detail;
    }
  }

  // Returns whether the entry was rejected for a reason that is not the student's fault.
  bool is_setup_problem(const store::Finding& finding) const {
    // An entry has a hash of its code only if its files could be read.
    return finding.verdict == name_of(sim::Verdict::ambiguous) ||
           finding.verdict == name_of(sim::Verdict::no_compiler) ||
           (unreadable_.contains(finding.name) &&
            !summary_.setup.entry_report_of(finding.name)->likeness);
  }

  static bool has_timeout(const Mark& mark) {
    return mark.verdict->verdict == name_of(sim::Verdict::timeout) ||
           std::ranges::any_of(mark.meetings, [](const Meeting& meeting) {
             return meeting.lost &&
                    sim::is_timeout(meeting.lost->chosen.game.record.faults[meeting.lost->seat]);
           });
  }

  const store::Summary& summary_;
  const MarkingScheme& scheme_;
  const std::set<std::string>& unreadable_;
  std::map<std::string, std::string> pseudonyms_;
};

}  // namespace

std::optional<std::int64_t> Mark::games_to_settle() const {
  std::optional<std::int64_t> most;
  for (const auto& one : goals) {
    if (is_close() && one.goal.points > 0) most = std::max(most, one.games_to_settle);
  }
  return most;
}

std::vector<Mark> marks_of(const store::Summary& summary, const ClassWork& work,
                           const Roster& roster, const MarkColumn& column,
                           const MarkingScheme& scheme, const std::set<std::string>& unreadable) {
  std::vector<Mark> marks;
  marks.reserve(roster.students.size());
  Marker marker(summary, scheme, unreadable);
  for (const auto& student : roster.students) {
    marks.push_back(marker.mark(student, work.works[marks.size()],
                                roster.row_of(student).at(column.index), column));
  }
  return marks;
}

}  // namespace arena::classroom
