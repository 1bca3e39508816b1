#include <fmt/core.h>

#include "base/file.hpp"
#include "base/temporary_folder.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/archives/find_bot.hpp"
#include "common/cli/configuration.hpp"
#include "engine/admission/test_games.hpp"
#include "features/classroom/advice.hpp"
#include "features/classroom/feature.hpp"
#include "features/classroom/feedback.hpp"
#include "features/classroom/single_mark.hpp"

namespace arena::classroom {
namespace {

using cli::ExitStatus;

constexpr const char* mark_examples = R"(Examples:
  arena mark solution.cpp                      by the rubric of ./arena.toml
  arena mark handed-in.zip --config course/arena.toml
It needs no roster, and keeps no results file.)";

struct MarkOptions {
  std::vector<std::string> bots;
  std::optional<std::string> configuration;
  cli::PlanOptions plan;
  cli::ParallelismOptions parallelism;
  bool for_gradescope = false;
};

SingleMark mark_submission(const std::filesystem::path& submission, const runner::Plan& plan,
                           const Rubric& rubric, const TemporaryFolder& folder,
                           const runner::Machine& machine, const runner::Progress& progress) {
  auto found = archives::find_bot_at(machine.catalogue.unpacker(), submission);
  const auto entries = folder.path() / "entries";
  const std::string name = "bot";
  // Without a bot the goals are still listed. An empty library gives a contest without games.
  write_files(entries / name, found.problem ? Files{{"bot.so", ""}} : found.files);
  SingleMark mark{play_house_trial(plan, rubric, entries, folder.path(), machine, progress),
                  std::move(found.problem)};
  if (mark.problem) return mark;
  const auto& trial = mark.trial;
  mark.score = score_entry(name, trial.summary, trial.scheme);
  try {
    mark.example_game = example_game_text(mark.score, trial.scheme, *trial.results, *trial.rules,
                                          [&] { return machine; });
  } catch (const InputError& error) {
    mark.example_game = fmt::format("\nThere is no game to replay: {}\n", error.what());
  }
  return mark;
}

std::string mark_text(const SingleMark& mark, const views::Palette& /*palette*/) {
  if (mark.problem) return summary_text(mark);
  return summary_text(mark) + verdict_text(mark.score) + meetings_text(mark.score.meetings) +
         calculation_text(mark.trial.scheme, mark.score) + mark.example_game;
}

views::Json single_mark_json(const SingleMark& mark) {
  const auto& score = mark.score;
  const auto& problem = mark.problem;
  return {{"mark", mark.value()},
          {"out_of", views::rounded_for_output(mark.trial.scheme.out_of)},
          {"verdict", score.verdict ? views::Json(score.verdict->verdict) : views::Json()},
          {"problem", problem ? views::Json(name_of(problem->kind)) : views::Json()},
          {"timed", score.is_timed},
          {"house", views::json_array(score.meetings, meeting_json)},
          {"goals", views::json_array(score.goals, goal_result_json)},
          {"feedback", mark_text(mark, views::Palette(false))}};
}

ExitStatus run_mark(const MarkOptions& options, cli::Context& context) {
  cli::require_operands(options.bots, 1, 1, "one submission: arena mark BOT");
  admission::require_path({options.bots[0], ""});
  const auto path = cli::configuration_path(
      options.configuration ? std::vector{*options.configuration} : std::vector<std::string>());
  const auto configured = cli::read_configuration(path, options.plan, context);
  const auto machine = cli::machine_of(context.allow_no_landlock, options.parallelism);
  auto plan = configured ? configured->plan : runner::Plan();
  cli::apply_options(options.plan, machine.catalogue, plan);
  // With the same random numbers each time, a change in the mark comes from a change in the bot.
  if (!plan.seed) plan.seed = admission::default_trial_seed;
  const auto rubric = configured ? rubric_in(configured->file) : std::nullopt;
  const TemporaryFolder folder("the games of a submission");
  const auto mark = mark_submission(options.bots[0], plan, rubric.value_or(Rubric()), folder,
                                    machine, context.console.progress());
  if (options.for_gradescope) {
    context.console.write(views::json_text(gradescope_results(mark), views::JsonStyle::document));
  } else {
    context.print(mark, single_mark_json, mark_text);
  }
  context.console.warn(mark.trial.scheme.warnings);
  return mark.score.has_passed() ? ExitStatus::done : ExitStatus::failed;
}

}  // namespace

std::string summary_text(const SingleMark& mark) {
  const auto& trial = mark.trial;
  auto text =
      fmt::format("Mark: {} of {}\n", points_text(mark.value()), points_text(trial.scheme.out_of));
  if (trial.points_for_places > 0) {
    text += fmt::format("Another {} depend on your place in the class, which is not known yet.\n",
                        Amount{trial.points_for_places}.text());
  }
  if (trial.scheme.rubric.has_penalty()) text += "That is before any penalty for late work.\n";
  if (mark.problem) return text + "\n" + printable_lines(mark.problem->detail, "\n") + "\n";
  text += "\n" + forfeits_text(trial.summary, mark.score) +
          advice_text(trial.summary.setup, trial.scheme, mark.score);
  return std::string(trimmed(text)) + "\n";
}

void add_mark_command(cli::CommandLine& line) {
  auto& command = line.add("mark", "Mark one submission against the house bots", mark_examples);
  auto& options = command.runs(run_mark);
  command.operands("BOT", "A source, a library, a folder or an archive", options.bots);
  command.option("--config", "FILE", "The contest's configuration (default: ./arena.toml)",
                 options.configuration);
  cli::add_game_options(command, options.plan, "A number or a text (default: the contest's, or 1)");
  cli::add_jobs_option(command, options.parallelism, "Games to play at once (default: all cores)");
  command.flag("--gradescope", "Print Gradescope's results.json", options.for_gradescope);
}

}  // namespace arena::classroom
