#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/cli/options.hpp"
#include "engine/runner/chosen_play.hpp"
#include "engine/runner/stored_plugins.hpp"
#include "features/classroom/feature.hpp"
#include "features/classroom/feedback.hpp"
#include "features/classroom/freshness.hpp"
#include "features/classroom/roster_options.hpp"
#include "features/classroom/versions.hpp"

namespace arena::classroom {
namespace {

namespace fs = std::filesystem;
using cli::ExitStatus;

constexpr const char* grade_examples = R"(Examples:
  arena grade class.db --roster gradebook.csv --out marks.csv
  arena grade class.db --roster gradebook.csv --out marks.csv --column "Bot contest"
Beside marks.csv it writes marks-details.csv, and a file for each student in marks-feedback/.)";

struct GradeOptions {
  std::vector<std::string> files;
  RosterOptions roster;
  std::optional<std::string> out;
  std::optional<std::string> column;
  std::optional<std::string> feedback;
  std::optional<std::string> configuration;
  bool trust_game = false;
};

void require_complete_class_contest(const store::Summary& summary, const std::string& file) {
  const auto& setup = summary.setup;
  if (setup.shard)
    throw InputError(file, "it is one shard. Join all with `arena merge`, and grade that file.");
  if (setup.entry_reports.empty())
    throw InputError(file,
                     "it has no folder of entries. Grade the results of `arena run --bots DIR`.");
  if (!summary.stages.back().finished)
    throw InputError(file,
                     "its contest is not finished. The command that began it goes on with it.");
  if (const auto games = runner::house_games_left_out(setup); games > 0) {
    throw InputError(file, fmt::format("--within had no time for {} against the house bots. To add "
                                       "them, run the contest again with --until-sure.",
                                       counted(games, "game")));
  }
}

// Returns the configuration file to read the rubric from, or an empty path if there is none.
fs::path configuration_for(const GradeOptions& options, const ContestInputs& inputs) {
  std::error_code unreadable;
  if (options.configuration) return *options.configuration;
  if (!inputs.configuration.empty() && fs::exists(inputs.configuration, unreadable))
    return inputs.configuration;
  if (fs::exists("arena.toml", unreadable)) return "arena.toml";
  if (!inputs.has_rubric) return {};
  throw InputError(printable(inputs.configuration.string()),
                   "the contest's rubric was in this file, which is gone. Name it with --config.");
}

// Intake chooses among a student's submissions, so it must have known what decides that now.
void require_same_choice(const Register& records, const Rubric& rubric,
                         const Decisions& decisions) {
  if (std::ranges::none_of(records.submissions, &SubmissionRecord::is_from_intake) ||
      records.terms_of_choice ==
          terms_of_choice(records.policy_under(rubric), records.deadline_under(rubric), decisions))
    return;
  throw InputError(
      "`counts`, the deadline or an extension has changed since the last intake, so other "
      "submissions may count now. Run intake and the contest again, and then grade.");
}

// Names the outputs, and checks that they would replace none of the `inputs` or the user's files.
void choose_outputs(Grading& grading, const GradeOptions& options,
                    std::initializer_list<fs::path> inputs, const OutputWriter& writer) {
  grading.out = options.out.value();
  const auto stem = fs::path(grading.out).replace_extension().string();
  grading.details = stem + "-details.csv";
  grading.feedback = options.feedback.value_or(stem + "-feedback");
  require_free_tables(grading, inputs, writer);
  if (std::error_code gone; !is_folder(grading.feedback) && fs::exists(grading.feedback, gone)) {
    throw InputError(printable(grading.feedback.string()),
                     "it is in the way, and is left alone. Move it, or choose another --feedback.");
  }
}

// Writes the gradebook, the details and the feedback. Bad input is refused before any file is
// written.
Grading grade(const GradeOptions& options, cli::Context& context) {
  const auto catalogue = admission::Catalogue::beside_program();
  const std::function machine = [&] { return cli::machine_of(context.allow_no_landlock); };
  const auto progress = context.console.progress();
  const fs::path results_file = options.files[0];
  const auto& roster_file = options.roster.file.value();

  const store::Results results(results_file, store::Results::Access::read);
  Grading grading;
  grading.summary = store::summarise(results);
  auto& setup = grading.summary.setup;
  const auto file = printable(results_file.string());
  require_complete_class_contest(grading.summary, file);
  const auto inputs = inputs_of(results);
  const bool has_folder = is_folder(inputs.folder);
  if (has_folder) require_fresh_games(results, inputs);
  forget_withdrawn_entries(setup);
  auto& records = grading.records = latest_register(inputs, file);
  std::set<std::string> entries;
  for (const auto& report : setup.entry_reports) entries.insert(report.name);
  records.add_manual_entries(entries);

  const auto configuration = configuration_for(options, inputs);
  std::optional<runner::Configuration> configured;
  if (!configuration.empty()) configured.emplace(configuration, context.feature_tables());
  const auto own_rubric = configured ? rubric_in(configured->file) : std::nullopt;
  const auto rubric = own_rubric.value_or(Rubric());
  if (own_rubric) grading.rubric_file = configuration;
  grading.decisions_file = decisions_file(
      {configuration.empty() ? inputs.configuration : configuration, inputs.configuration});
  const auto decisions = read_decisions(grading.decisions_file);
  if (has_folder) require_same_choice(records, rubric, decisions);
  auto& roster = grading.roster;
  roster = parse_roster(read_sheet(roster_file), records.system, records.id_queries(),
                        options.roster.id_column);
  load_groups(roster, options.roster.groups, records.groups);
  grading.column = choose_mark_column(roster, options.column);
  OutputWriter writer("grade");
  choose_outputs(grading, options,
                 {roster_file, results_file, configuration, grading.decisions_file}, writer);
  const auto rules = runner::stored_rules(results, catalogue, options.trust_game);
  grading.scheme = make_marking_scheme(rubric, results, *rules, catalogue, machine, progress);
  grading.scheme.out_of = grading.column.out_of.value_or(rubric.total());

  const auto unreadable = has_folder ? unreadable_entries(inputs.folder) : std::set<std::string>();
  grading.work =
      find_student_work(records, entries, roster, grading.column.index, rubric.has_penalty());
  assign_decisions(decisions, grading);
  grading.marks = marks_of(grading, unreadable);
  add_warnings(grading, inputs, configured);
  grading.similar = similar_entries(results, setup, *rules, machine(), progress, grading.warnings);

  std::vector<std::string> without_record;
  double done = 0;
  write_feedback(grading, writer, [&](const Mark& mark) {
    progress({"Writing", ++done, static_cast<double>(grading.marks.size())});
    auto text = feedback_text(grading, mark);
    try {
      text += example_game_text(mark, grading.scheme, results, *rules, machine);
    } catch (const InputError& error) {
      without_record.emplace_back(error.what());
    }
    return text;
  });
  if (!without_record.empty()) {
    grading.warnings.push_back(fmt::format("no game could be put into {}.\n{}",
                                           counted(std::ssize(without_record), "feedback file"),
                                           without_record[0]));
  }
  write_tables(grading, writer);
  std::ranges::move(writer.warnings(), std::back_inserter(grading.warnings));
  return grading;
}

ExitStatus run_grade(const GradeOptions& options, cli::Context& context) {
  const std::string usage = ": arena grade RESULTS --roster CSV --out CSV";
  cli::require_operands(options.files, 1, 1, "a results file" + usage);
  cli::required(options.roster.file, "--roster", "the gradebook" + usage);
  cli::required(options.out, "--out", "the file for the marks" + usage);
  const auto grading = grade(options, context);
  context.print(grading, as_json, as_text);
  context.console.warn(grading.warnings);
  return ExitStatus::done;
}

}  // namespace

void add_grade_command(cli::CommandLine& line) {
  auto& command = line.add("grade", "Write marks into a gradebook, and feedback for each student",
                           grade_examples);
  auto& options = command.runs(run_grade);
  command.operands("RESULTS", "A results file", options.files);
  add_roster_options(command, options.roster);
  command.option("--out", "FILE", "The gradebook to write, in the roster's own format",
                 options.out);
  command.option("--column", "HEADING", "The column for the marks (default: the only assignment's)",
                 options.column);
  command.option("--feedback", "DIR", "The folder for the feedback (default: named after --out)",
                 options.feedback);
  command.option("--config", "FILE", "The configuration with the [rubric] (default: the contest's)",
                 options.configuration);
  cli::add_trust_flag(command, options.trust_game);
}

}  // namespace arena::classroom
