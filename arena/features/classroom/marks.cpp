// Computes each student's mark from their entry's results.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "features/classroom/grading.hpp"
#include "views/pseudonyms.hpp"

namespace arena::classroom {
namespace {

using enum archives::Problem::Kind;

double scaled(double points, const MarkingScheme& scheme) {
  return std::round(100 * scheme.out_of * points / scheme.rubric.total()) / 100;
}

void score_entry(Mark& mark, const store::Summary& summary, const MarkingScheme& scheme) {
  const auto& name = mark.submission->name;
  const auto& setup = summary.setup;
  const auto rejected = std::ranges::find(setup.rejected, name, &store::Finding::name);
  mark.verdict = rejected != setup.rejected.end() ? *rejected
                                                  : store::finding_of(name, {sim::Verdict::ok, ""});
  if (const auto* entrant = setup.entrant_named(name)) {
    mark.verdict->detail = entrant->nondeterminism.value_or("");
    mark.is_timed = entrant->is_timed();
  }
  if (const auto own = scheme.meetings.find(name); own != scheme.meetings.end())
    mark.meetings = own->second;
  const auto& rubric = scheme.rubric;
  mark.points = mark.has_passed() ? rubric.check : 0;
  for (const auto& goal : rubric.goals) {
    const auto meeting = meeting_against(goal.against, mark.meetings);
    mark.goals.push_back(goal.kind == Goal::Kind::top ? evaluate_goal(summary, name, goal)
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
    return scaled(std::max(0.0, points), scheme);
  };
  mark.lowest = by_chance(&GoalResult::min_earned);
  mark.highest = by_chance(&GoalResult::max_earned);
}

bool has_timeout(const Mark& mark) {
  return mark.verdict->verdict == name_of(sim::Verdict::timeout) ||
         std::ranges::any_of(mark.meetings, sim::is_timeout, &Meeting::first_forfeit);
}

// Sets the mark's value, or leaves it unset and writes a note for the teacher.
void decide_value(Mark& mark, const Grading& grading, bool has_setup_problem) {
  const auto& cell = grading.roster.row_of(mark.student).at(grading.column.index);
  const auto kind = mark.problem.value_or(archives::Problem()).kind;
  if (is_one_of(cell, "ex|excused")) {
    mark.note = "Excused in the roster.";
  } else if (has_setup_problem) {
    mark.note = mark.verdict->detail + " Then run the contest again.";
  } else if (mark.verdict) {
    mark.value = scaled(mark.points - mark.penalty, grading.scheme);
    if (mark.problem)
      mark.note =
          "An earlier entry played. The latest submission has a problem: " + mark.problem->detail;
    if (!mark.problem && has_timeout(mark))
      mark.note = "It ran out of time, which depends on the machine.";
  } else if (!mark.doubt.empty()) {
    mark.note = mark.doubt;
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

// Adds the remaining notes to a mark that has a value, and removes the value if it is in doubt.
void review_value(Mark& mark, const Grading& grading) {
  std::vector<std::string> notes{mark.note, mark.caveat, mark.doubt};
  // The student has handed in another bot than the one that played.
  const bool is_superseded =
      mark.problem && (mark.problem->kind == two_candidates || mark.problem->kind == refused);
  if (is_superseded || !mark.doubt.empty() || !grading.column.why_no_marks.empty()) {
    notes.push_back(fmt::format("The mark would be {} of {}.", points_text(*mark.value),
                                points_text(grading.scheme.out_of)));
    mark.value.reset();
  }
  std::erase(notes, "");
  mark.note = joined(notes, "\n");
}

}  // namespace

std::optional<std::int64_t> Mark::games_to_settle() const {
  std::optional<std::int64_t> games;
  for (const auto& one : goals) {
    if (is_close() && one.goal.points > 0) games = std::max(games, one.games_to_settle);
  }
  return games;
}

std::vector<Mark> marks_of(const Grading& grading, const std::set<std::string>& unreadable) {
  const auto& setup = grading.summary.setup;
  const auto pseudonyms = views::pseudonyms_of(setup);
  std::vector<Mark> marks;
  for (const auto& one : grading.work.works) {
    auto& mark = marks.emplace_back(Mark{one});
    bool has_setup_problem = false;  // the entry was rejected, but that is not the student's fault
    if (const auto* report =
            one.submission ? setup.entry_report_of(one.submission->name) : nullptr) {
      score_entry(mark, grading.summary, grading.scheme);
      mark.compiler_warnings = report->compiler_warnings;
      mark.pseudonym = pseudonyms.at(report->name);
      // An entry has a hash of its code only if its files could be read.
      has_setup_problem = mark.verdict->verdict == name_of(sim::Verdict::ambiguous) ||
                          mark.verdict->verdict == name_of(sim::Verdict::no_compiler) ||
                          (unreadable.contains(report->name) && !report->code_hash);
    }
    decide_value(mark, grading, has_setup_problem);
    if (mark.value) review_value(mark, grading);
  }
  return marks;
}

}  // namespace arena::classroom
