#include "features/classroom/grade.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/runner/configuration.hpp"
#include "engine/runner/stored_plugins.hpp"
#include "features/classroom/feedback.hpp"
#include "features/classroom/freshness.hpp"
#include "features/classroom/graded_files.hpp"
#include "features/classroom/house_goals.hpp"

namespace arena::classroom {
namespace {

namespace fs = std::filesystem;

void require_a_whole_class(const store::Summary& summary, const std::string& file) {
  const auto& setup = summary.setup;
  if (setup.shard)
    throw InputError(file, "it is one shard. Join all with `arena merge`, and grade that file.");
  if (setup.entry_reports.empty())
    throw InputError(file,
                     "it has no folder of entries. Grade the results of `arena run --bots DIR`.");
  if (!summary.stages.back().finished)
    throw InputError(file,
                     "its contest is not finished. The command that began it goes on with it.");
}

// Empty if there is none.
fs::path configuration_for(const GradeOrder& order, const ContestInputs& inputs) {
  std::error_code unreadable;
  if (order.configuration) return *order.configuration;
  if (!inputs.configuration.empty() && fs::exists(inputs.configuration, unreadable))
    return inputs.configuration;
  if (fs::exists("arena.toml", unreadable)) return "arena.toml";
  if (!inputs.has_rubric) return {};
  throw InputError(printable(inputs.configuration.string()),
                   "the contest's rubric was in this file, which is gone. Name it with --config.");
}

void warn_of_the_contest(const ContestInputs& inputs,
                         const std::optional<runner::Configuration>& configured, Grading& grading) {
  const auto& setup = grading.setup;
  auto& warnings = grading.warnings;
  warnings.insert(warnings.end(), grading.scheme.warnings.begin(), grading.scheme.warnings.end());
  for (const auto& rejected : setup.rejected) {
    if (setup.entry_report_of(rejected.name) != nullptr) continue;
    warnings.push_back("the house bot " + in_quotes(rejected.name) + " was rejected (" +
                       printable(rejected.verdict) + "), so no mark counts games against it.");
  }
  // No refusal, because the file may have gone on to serve the next assignment.
  if (configured && configured->file.path() == inputs.configuration && !inputs.settings.empty() &&
      inputs.settings != settings_of(configured->plan)) {
    warnings.push_back(
        fmt::format("the game, house bots or limits in {} have changed since these games were "
                    "played. The marks are "
                    "for the old settings.\nTo mark by the new ones, run the contest again, and "
                    "grade its results.",
                    in_quotes(inputs.configuration.string())));
  }
  if (!is_folder(inputs.folder)) {
    warnings.push_back("the folder of entries, " + in_quotes(inputs.folder.string()) +
                       ", is gone. The marks are for the entries as they were when they played.");
  }
}

void warn_of_the_unmatched(const Roster& roster, Grading& grading) {
  auto names = grading.unmatched;
  if (names.empty()) return;
  for (auto& name : names) name = in_quotes(name);
  if (grading.doubts.empty() && std::ranges::none_of(grading.marks, [](const Mark& mark) {
        return mark.student ||
               mark.problem.value().kind != archives::Problem::Kind::nothing_handed_in;
      })) {
    throw InputError(
        roster.sheet.file,
        "no entry has an ID from its column " + in_quotes(roster.headings().at(roster.id_column)) +
            ". They are " + listed(names, 3) +
            ". Check that it is this class's roster, or name another column with --id-column.");
  }
  std::vector lines{"these are nobody's on the roster, and have no mark: " + listed(names) + "."};
  lines.insert(lines.end(), grading.doubts.begin(), grading.doubts.end());
  grading.warnings.push_back(joined(lines, "\n"));
}

void warn_of_the_roster(const Roster& roster, const Register& known, Grading& grading) {
  auto& warnings = grading.warnings;
  const auto& column = grading.column;
  if (!column.why_no_marks.empty()) {
    warnings.push_back("every cell is left as it was, because " + column.why_no_marks);
  } else if ((roster.is_moodles || (roster.points_row && !column.is_new)) && !column.out_of) {
    warnings.push_back("the roster gives no maximum grade, so the marks are out of " +
                       points_text(grading.scheme.out_of) + ". Check that before you import them.");
  }
  if (!known.strays.empty())
    warnings.push_back("intake could not tell whose these are: " + printable(listed(known.strays)) +
                       ".");
  std::vector<std::string> replaced;
  for (const auto& mark : grading.marks) {
    const auto& cell = roster.row_of(mark.enrolled).at(grading.column.index);
    if (mark.value && holds_a_mark(cell) && number_in(cell) != mark.value) {
      replaced.push_back(printable(label_of(mark.enrolled)) + " from " + in_quotes(cell) + " to " +
                         points_text(*mark.value));
    }
  }
  if (replaced.empty()) return;
  warnings.push_back("the roster already has marks under " + in_quotes(grading.column.heading) +
                     ", and these change: " + listed(replaced, 40) + ".");
}

// Only from games against house bots, so that it shows no classmate's moves.
std::optional<Keepsake> keepsake_of(const Mark& mark, const store::Results& results,
                                    const plugin::Rules& rules,
                                    const std::function<runner::Machine()>& machine,
                                    std::vector<std::string>& without) {
  if (!mark.verdict) return std::nullopt;
  if (const auto& failed = results.setup().entry_report_of(mark.verdict->name)->failed_game;
      !failed.empty())
    return Keepsake{"", failed};
  // A record is made from a game of the results file.
  if (house_bots_of(results.setup()).empty()) return std::nullopt;
  // A forfeit, or else the nearest of the opponents that are clearly stronger: the next to beat.
  const auto chosen = std::ranges::max_element(mark.meetings, {}, [](const Meeting& meeting) {
    const double share = meeting.value(Goal::Kind::wins);
    return std::tuple(meeting.lost.has_value(), meeting.tally.forfeits > 0, share < 0.4, share);
  });
  if (chosen == mark.meetings.end() || !chosen->lost) return std::nullopt;
  try {
    return Keepsake{chosen->opponent,
                    store::text_of(runner::record_of(results, rules, *chosen->lost, machine))};
  } catch (const InputError& error) {
    without.emplace_back(error.what());
    return std::nullopt;
  }
}

std::string gradebook_of(const Roster& roster, const Grading& grading) {
  std::map<std::size_t, std::string> cells;
  const auto& column = grading.column;
  if (column.is_new) {
    for (auto row = roster.header; row < roster.sheet.rows.size(); ++row) cells[row] = "";
    cells[roster.header] = column.heading;
  }
  const auto written = [&](double points) {
    auto text = points_text(points);
    if (column.has_decimal_comma) std::ranges::replace(text, '.', ',');
    return text;
  };
  if (column.is_new && roster.points_row)
    cells[*roster.points_row] = written(grading.scheme.out_of);
  for (const auto& mark : grading.marks) {
    for (const auto row : mark.enrolled.rows) {
      if (mark.value) cells[row] = written(*mark.value);
    }
  }
  return roster.sheet.with_cells(column.index, cells);
}

}  // namespace

Grading grade(const GradeOrder& order, const admission::Catalogue& catalogue,
              const std::function<runner::Machine()>& machine, const runner::Progress& progress) {
  const store::Results results(order.results, store::Results::Access::read);
  auto summary = store::summarise(results);
  const auto file = printable(order.results.string());
  require_a_whole_class(summary, file);
  const auto inputs = at_origin(
      file, [&] { return parse_inputs(results.attachment(), order.results.parent_path()); });
  const bool has_folder = is_folder(inputs.folder);
  if (has_folder) require_fresh_games(results, inputs);
  std::erase_if(summary.setup.entry_reports, [&](const store::EntryReport& entry_report) {
    const auto* entrant = summary.setup.entrant_named(entry_report.name);
    return entrant != nullptr && entrant->withdrawn;
  });
  // The entries are those that played, but intake may have learnt more about their students.
  const auto latest = has_folder ? register_text_in(inputs.folder) : "";
  auto known = parse_register(latest.empty() ? inputs.register_text : latest, file);
  std::set<std::string> entries;
  for (const auto& entry_report : summary.setup.entry_reports) entries.insert(entry_report.name);
  known.add_strangers(entries);

  const auto configuration = configuration_for(order, inputs);
  std::optional<runner::Configuration> configured;
  if (!configuration.empty()) configured.emplace(configuration, order.feature_tables);
  const auto own_rubric = configured ? rubric_in(configured->file) : std::nullopt;
  const auto rubric = own_rubric.value_or(Rubric());
  auto roster = roster_of(read_sheet(order.roster), known.system, known.claims(), order.id_column);
  settle_groups(roster, order.groups, known.groups);
  const auto column = mark_column_of(roster, order.column);
  GradedFiles files(order, configuration, roster, column);
  const auto rules = runner::stored_rules(results, catalogue, order.trust_game);
  auto scheme = scheme_for(rubric, results, *rules, catalogue, machine, progress);
  scheme.out_of = column.out_of.value_or(rubric.total());

  const auto unreadable = has_folder ? unreadable_entries(inputs.folder) : std::set<std::string>();
  Grading grading{marks_of(summary, known, roster, column, scheme, unreadable),
                  summary.setup,
                  known.system,
                  column,
                  scheme,
                  own_rubric ? configuration : fs::path()};
  grading.faults = common_faults(grading.marks);
  grading.alike = alike_entries(summary.setup, catalogue, *rules);
  grading.out = order.out;
  grading.details = files.details();
  grading.feedback = files.feedback();
  grading.warnings = roster.warnings;
  warn_of_dropped_zeros(roster, known.claims(), grading.warnings);
  warn_of_the_unmatched(roster, grading);
  warn_of_the_roster(roster, known, grading);
  warn_of_the_contest(inputs, configured, grading);

  std::vector<std::string> without_record;
  double done = 0;
  grading.feedback_files = files.write_feedback(grading, [&](const Mark& mark) {
    progress("Writing", ++done, static_cast<double>(grading.marks.size()));
    return feedback_text(grading, mark,
                         keepsake_of(mark, results, *rules, machine, without_record));
  });
  if (!without_record.empty()) {
    grading.warnings.push_back("no game could be put into " +
                               counted(std::ssize(without_record), "feedback file") + ".\n" +
                               without_record[0]);
  }
  files.write_tables(gradebook_of(roster, grading), details_table(grading));
  std::ranges::move(files.warnings(), std::back_inserter(grading.warnings));
  return grading;
}

}  // namespace arena::classroom
