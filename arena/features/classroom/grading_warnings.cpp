// What the teacher should know before using the marks.
#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "features/classroom/grading.hpp"

namespace arena::classroom {
namespace {

void warn_about_unmatched(Grading& grading) {
  const auto& work = grading.work;
  auto names = work.unmatched;
  if (names.empty()) return;
  for (auto& name : names) name = in_quotes(name);
  if (work.doubts.empty() && std::ranges::none_of(grading.marks, [](const Mark& mark) {
        return mark.submission ||
               mark.problem.value().kind != archives::Problem::Kind::nothing_handed_in;
      })) {
    throw InputError(
        grading.roster.sheet.file,
        fmt::format("no entry has an ID from its column {}. They are {}. Check that it is this "
                    "class's roster, or name another column with --id-column.",
                    in_quotes(grading.roster.id_heading()), listed(names, 3)));
  }
  grading.warnings.push_back(
      fmt::format("these are nobody's on the roster, and have no mark: {}.", listed(names)));
  for (const auto& doubt : work.doubts) grading.warnings.back() += "\n" + doubt;
}

void warn_about_roster(Grading& grading) {
  const auto& roster = grading.roster;
  auto& warnings = grading.warnings;
  const auto& column = grading.column;
  if (!column.why_no_marks.empty()) {
    warnings.push_back(
        fmt::format("every cell is left as it was, because {}", column.why_no_marks));
  } else if ((roster.is_moodle_worksheet || (roster.points_row && !column.is_new)) &&
             !column.out_of) {
    warnings.push_back(
        fmt::format("the roster gives no maximum grade, so the marks are out of {}. Check that "
                    "before you import them.",
                    points_text(grading.scheme.out_of)));
  }
  if (const auto& files = grading.records.unassigned_files; !files.empty())
    warnings.push_back(
        fmt::format("intake could not tell whose these are: {}.", printable(listed(files))));
  std::vector<std::string> replaced;
  for (const auto& mark : grading.marks) {
    const auto& cell = roster.row_of(mark.student).at(column.index);
    if (mark.value && holds_a_mark(cell) && number_in(cell) != mark.value) {
      replaced.push_back(fmt::format("{} from {} to {}", printable(mark.student.label()),
                                     in_quotes(cell), points_text(*mark.value)));
    }
  }
  if (replaced.empty()) return;
  warnings.push_back(fmt::format("the roster already has marks under {}, and these change: {}.",
                                 in_quotes(column.heading), listed(replaced, 40)));
}

void require_deadline(const Grading& grading) {
  const auto& rubric = grading.scheme.rubric;
  const auto lacks_deadline = [](const Mark& mark) {
    return mark.arrival.time && !mark.arrival.delay;
  };
  if (rubric.has_penalty() && !grading.records.deadline_under(rubric) &&
      std::ranges::any_of(grading.marks, lacks_deadline)) {
    throw InputError(printable(grading.rubric_file.string()),
                     "the rubric has a late penalty, but Gradescope's export does not say when the "
                     "work was due. Add a deadline under [rubric].");
  }
}

}  // namespace

void add_warnings(Grading& grading, const ContestInputs& inputs,
                  const std::optional<runner::Configuration>& configured) {
  auto& warnings = grading.warnings;
  warnings = grading.roster.warnings;
  warn_about_dropped_zeros(grading.roster, grading.records.id_queries(), warnings);
  warn_about_unmatched(grading);
  warn_about_roster(grading);
  require_deadline(grading);
  warnings.insert(warnings.end(), grading.scheme.warnings.begin(), grading.scheme.warnings.end());
  for (const auto& rejected : grading.summary.setup.rejected) {
    if (grading.summary.setup.entry_report_of(rejected.name) != nullptr) continue;
    warnings.push_back(
        fmt::format("the house bot {} was rejected ({}), so no mark counts games against it.",
                    in_quotes(rejected.name), printable(rejected.verdict)));
  }
  // This is only a warning, because the teacher may have edited the file for the next assignment.
  if (configured && configured->file.path() == inputs.configuration && !inputs.settings.empty() &&
      inputs.settings != settings_hash(configured->plan)) {
    warnings.push_back(
        fmt::format("the game, house bots or limits in {} have changed since these games were "
                    "played. The marks are for the old settings.\nTo mark by the new ones, run the "
                    "contest again, and grade its results.",
                    in_quotes(inputs.configuration.string())));
  }
  if (!is_folder(inputs.folder)) {
    warnings.push_back(
        fmt::format("the folder of entries, {}, is gone. The marks are for the entries as they "
                    "were when they played.",
                    in_quotes(inputs.folder.string())));
  }
}

}  // namespace arena::classroom
