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

// Returns the mark for these rubric points, after the teacher's deduction.
double gradebook_value(double points, const Mark& mark, const Grading& grading) {
  auto value = scaled(std::max(0.0, points), grading.scheme);
  value = std::round(100 * std::max(0.0, value - mark.deduction)) / 100;
  // Moodle ignores a mark above the maximum.
  return grading.roster.is_moodle_worksheet ? std::min(value, grading.scheme.out_of) : value;
}

// The members of a team share one bot, so they share what was decided about its time.
Decisions decisions_on_time(const Mark& mark, const Grading& grading) {
  auto all = mark.decisions;
  for (const auto& member : mark.team) {
    if (const auto found = grading.decisions.find(member.id); found != grading.decisions.end())
      std::ranges::copy(found->second, std::back_inserter(all));
  }
  return all;
}

void judge_lateness(Mark& mark, const Grading& grading) {
  const auto& rubric = grading.scheme.rubric;
  const auto deadline = grading.records.deadline_under(rubric);
  const auto decisions = decisions_on_time(mark, grading);
  const auto& lateness = mark.lateness = lateness_of(mark.arrival, deadline, decisions);
  if (!mark.doubt.empty()) return;
  if (!mark.verdict && decision_of(Decision::Kind::extension, decisions) != nullptr) {
    const auto until = extended_deadline(deadline, decisions);
    if (!until || *until > std::chrono::system_clock::now())
      mark.doubt =
          "The student has an extension, which may still run. For a 0, decide on `mark = 0`.";
  } else if (mark.points > 0 && !lateness.days && rubric.late_penalty_per_day.value > 0) {
    mark.doubt =
        "It is late, but by how many days is not known. Decide on `days_late`, or give the roster "
        "a column Days late. This counts one day.";
  } else if (mark.points > 0 && lateness.late && !rubric.has_penalty() &&
             grading.records.policy_under(rubric) == Policy::last_on_time) {
    mark.doubt = "No bot came on time, and the rubric has no penalty for a late one.";
  } else if (lateness.is_assumed_covered && rubric.has_penalty() && mark.caveat.empty()) {
    mark.caveat = "How late it was is not known, so the extension is taken to cover it.";
  }
}

void apply_penalties(Mark& mark, const Grading& grading) {
  const double penalty = grading.scheme.rubric.penalty_for(mark.lateness);
  mark.penalty = std::min(mark.points, penalty);
  for (const auto& one : mark.decisions) {
    if (one.kind == Decision::Kind::deduction)
      mark.deduction += one.amount.of(grading.scheme.out_of);
  }
  const auto by_chance = [&](double GoalResult::*extreme) {
    double points = mark.points - penalty;
    for (const auto& one : mark.goals) {
      if (one.is_close) points += one.*extreme - one.earned;
    }
    return gradebook_value(points, mark, grading);
  };
  mark.lowest = by_chance(&GoalResult::min_earned);
  mark.highest = by_chance(&GoalResult::max_earned);
}

bool has_timeout(const Mark& mark) {
  return mark.has_verdict(sim::Verdict::timeout) ||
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
    mark.value = gradebook_value(mark.points - mark.penalty, mark, grading);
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

// A mark or an excuse from the teacher settles every doubt. Returns false if there is neither.
bool take_decided_value(Mark& mark, const Grading& grading) {
  const auto* decided = decision_of(Decision::Kind::mark, mark.decisions);
  if (decided == nullptr && !mark.is_excused()) return false;
  mark.lowest = mark.highest = 0;
  if (decided != nullptr && grading.column.why_no_marks.empty())
    mark.value = std::round(100 * decided->amount.of(grading.scheme.out_of)) / 100;
  return true;
}

}  // namespace

std::vector<std::string> Mark::decision_texts() const {
  std::vector<std::string> texts;
  if (is_repaired)
    texts.emplace_back("The entry was repaired, so it differs from what was handed in.");
  for (const auto& one : decisions) texts.push_back(one.text());
  return texts;
}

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
    auto& mark = marks.emplace_back(Mark{one, {}});
    if (const auto own = grading.decisions.find(one.student.id); own != grading.decisions.end())
      mark.decisions = own->second;
    bool has_setup_problem = false;  // the entry was rejected, but that is not the student's fault
    if (const auto* report =
            one.submission ? setup.entry_report_of(one.submission->name) : nullptr) {
      static_cast<EntryScore&>(mark) = score_entry(report->name, grading.summary, grading.scheme);
      const auto& taken_in = one.submission->fingerprint;
      mark.is_repaired = one.is_put_in_by_hand || (!taken_in.empty() && report->fingerprint &&
                                                   taken_in != hex(*report->fingerprint));
      mark.pseudonym = pseudonyms.at(report->name);
      // An entry has a hash of its code only if its files could be read.
      has_setup_problem = mark.has_verdict(sim::Verdict::ambiguous) ||
                          mark.has_verdict(sim::Verdict::no_compiler) ||
                          (unreadable.contains(report->name) && !report->code_hash);
    }
    judge_lateness(mark, grading);
    apply_penalties(mark, grading);
    if (take_decided_value(mark, grading)) continue;
    decide_value(mark, grading, has_setup_problem);
    if (mark.value) review_value(mark, grading);
  }
  return marks;
}

}  // namespace arena::classroom
