#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/cli/configuration.hpp"
#include "features/classroom/feature.hpp"
#include "features/classroom/house_trial.hpp"
#include "features/classroom/intake.hpp"
#include "views/json.hpp"
#include "views/standings.hpp"

namespace arena::classroom {
namespace {

using cli::ExitStatus;

constexpr const char* intake_examples = R"(Examples:
  arena intake submissions.zip --into entries --roster gradebook.csv
  arena intake repos/ --into entries --roster roster.csv --deadline "2027-03-14 23:59 +01:00"
  arena intake handed-in/ --into entries     a folder, with a file or folder for each student
Run it again with a newer download: only what has changed is replaced.)";

struct IntakeOptions {
  std::vector<std::string> archives;
  std::optional<std::string> into;
  RosterOptions roster;
  std::optional<Moment> deadline;
  std::optional<std::string> configuration;
};

// Indexed by Change. These names appear in --json, so they must not change.
constexpr std::array change_names = {"added", "changed", "unchanged", "kept"};

std::string change_name(Change change) { return change_names.at(static_cast<std::size_t>(change)); }

std::string entries_text(const IntakeResult& intake, const views::Palette& palette) {
  views::Table table({{"Entry", views::Align::left},
                      {"ID", views::Align::left},
                      {"Late", views::Align::left},
                      {"Now", views::Align::left},
                      {"From", views::Align::left}});
  bool any = false;
  for (const auto& entry : intake.entries) {
    if (entry.change != Change::added && entry.change != Change::changed) continue;
    any = true;
    auto from =
        cut_to_width(printable(std::filesystem::path(entry.files.at(0)).filename().string()), 60);
    if (entry.files.size() > 1)
      from += fmt::format(" and {} more", grouped(std::ssize(entry.files) - 1));
    if (!entry.commit.empty()) from += fmt::format(", in commit {:.7}", entry.commit);
    table.add({{views::short_name(entry.name)},
               {views::short_name(entry.id)},
               {entry.late ? "late" : ""},
               {change_name(entry.change)},
               {from}});
  }
  return any ? table.text(palette) + "\n" : "";
}

std::string changes_text(const IntakeResult& intake) {
  std::vector<std::string> parts;
  for (const auto change : {Change::added, Change::changed, Change::unchanged, Change::kept}) {
    const auto count = std::ranges::count(intake.entries, change, &ImportedEntry::change);
    if (count > 0) parts.push_back(fmt::format("{} {}", grouped(count), change_name(change)));
  }
  return parts.empty() ? "" : fmt::format(" ({})", joined(parts, ", "));
}

std::string intake_text(const IntakeResult& intake, const views::Palette& palette) {
  constexpr std::size_t max_shown = 500;
  auto text = entries_text(intake, palette);
  for (const auto& problem :
       std::span(intake.problems).first(std::min(max_shown, intake.problems.size()))) {
    text += fmt::format("{}: {}\n  {}\n\n",
                        palette.paint(printable(problem.file), views::TextStyle::bold),
                        palette.paint(name_of(problem.kind), views::TextStyle::bad),
                        printable_lines(problem.detail, "\n  "));
  }
  text += fmt::format("Entries   {} in {}{}\n", grouped(std::ssize(intake.entries)),
                      printable(intake.folder.string()), changes_text(intake));
  text += fmt::format("Problems  {}{}\n", grouped(std::ssize(intake.problems)),
                      intake.problems.size() > max_shown ? "; --json lists all" : "");
  if (intake.passed_over.empty()) return text;
  return text +
         fmt::format("Left out  {}, such as clutter and earlier versions; --json lists them\n",
                     counted(std::ssize(intake.passed_over), "file"));
}

views::Json intake_json(const IntakeResult& intake) {
  const auto entry_json = [](const ImportedEntry& entry) -> views::Json {
    return {{"name", entry.name},
            {"id", entry.id},
            {"members", entry.members},
            {"late", entry.late},
            {"change", change_name(entry.change)},
            {"files", entry.files},
            {"commit", entry.commit.empty() ? views::Json() : views::Json(entry.commit)}};
  };
  const auto problem_json = [](const IntakeProblem& problem) -> views::Json {
    return {{"file", problem.file},
            {"detail", problem.detail},
            {"kind", name_of(problem.kind)},
            {"id", views::or_null(problem.id)}};
  };
  const auto passed_over_json = [](const archives::SkippedFile& one) -> views::Json {
    return {{"file", one.file}, {"detail", one.reason}};
  };
  return {{"system", name_of(intake.system)},
          {"entries", views::json_array(intake.entries, entry_json)},
          {"problems", views::json_array(intake.problems, problem_json)},
          {"passed_over", views::json_array(intake.passed_over, passed_over_json)}};
}

VersionPoints points_in(const HouseTrial& trial) {
  VersionPoints points;
  for (const auto& report : trial.summary.setup.entry_reports) {
    const auto score = score_entry(report.name, trial.summary, trial.scheme);
    if (!score.has_verdict(sim::Verdict::no_compiler)) points[report.name] = score.points;
  }
  return points;
}

IntakeTerms terms_for(const IntakeOptions& options, const std::filesystem::path& folder,
                      cli::Context& context) {
  const auto path = options.configuration.value_or(cli::configuration_path({}));
  IntakeTerms terms;
  if (!path.empty()) {
    const runner::Configuration configured(path, context.feature_tables());
    terms.rubric = rubric_in(configured.file).value_or(Rubric());
    if (terms.rubric.counts == Policy::best && !configured.plan.game) {
      throw InputError(printable(path),
                       "counts = \"best\" plays the bots. Add a [game] with a name.");
    }
    terms.play_versions = [&context, plan = configured.plan, rubric = terms.rubric](
                              const auto& bots, const auto& results) {
      return points_in(play_house_trial(plan, rubric, bots, results,
                                        cli::machine_of(context.allow_no_landlock),
                                        context.console.progress()));
    };
  }
  if (const auto own = terms.rubric.deadline; own && options.deadline && own != options.deadline) {
    throw InputError("--deadline", fmt::format("{} has another one, {}. Keep one of the two.",
                                               in_quotes(path), moment_text(*own)));
  }
  terms.deadline =
      options.deadline ? options.deadline : read_register(folder).deadline_under(terms.rubric);
  terms.decisions = read_decisions(decisions_file({path}));
  return terms;
}

ExitStatus run_intake(const IntakeOptions& options, cli::Context& context) {
  const std::string usage = ": arena intake ARCHIVE --into DIR";
  const auto& [roster, id_column, groups] = options.roster;
  cli::require_operands(options.archives, 1, 1, "one archive or folder" + usage);
  const std::filesystem::path folder =
      cli::required(options.into, "--into", "the folder for the entries" + usage);
  if (!roster && (id_column || groups))
    throw InputError(id_column ? "--id-column" : "--groups", "it is for --roster. Add that.");
  const auto terms = terms_for(options, folder, context);
  const auto scan =
      scan_archive(options.archives[0], folder, options.roster, terms.deadline.has_value(),
                   admission::Catalogue::beside_program().unpacker());
  const auto intake = import_submissions(scan, folder, terms, context.console.progress());
  context.print(intake, intake_json, intake_text);
  context.console.warn(intake.warnings);
  return ExitStatus::done;
}

}  // namespace

void add_intake_command(cli::CommandLine& line) {
  auto& command =
      line.add("intake", "Make a folder of bots from a class's submissions", intake_examples);
  auto& options = command.runs(run_intake);
  command.operands("ARCHIVE",
                   "A download from Canvas, Moodle or Gradescope, a folder of Git repositories, or "
                   "any zip, tar or folder",
                   options.archives);
  command.option("--into", "DIR", "The folder of entries to fill", options.into);
  add_roster_options(command, options.roster);
  command.option("--deadline", "MOMENT",
                 "Such as \"2027-03-14 23:59 +01:00\" (default: the rubric's)", options.deadline,
                 parse_moment);
  command.option("--config", "FILE", "The configuration with the [rubric] (default: ./arena.toml)",
                 options.configuration);
}

}  // namespace arena::classroom
