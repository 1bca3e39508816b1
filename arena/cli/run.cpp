#include "base/error.hpp"
#include "base/words.hpp"
#include "classroom/register.hpp"
#include "classroom/rubric.hpp"
#include "cli/commands.hpp"
#include "cli/flags.hpp"

namespace arena::cli {
namespace {

std::string annex_for(const run::Plan& plan, const std::filesystem::path& configuration,
                      const run::Destination& destination) {
  // A slip in it should show before the games, and not after.
  classroom::rubric_of(plan.rubric);
  if (!plan.folder) return {};
  const auto folder = plan.folder->base / plan.folder->text;
  return classroom::annex_text(
      {configuration, folder, classroom::register_text_in(folder), !plan.rubric.empty()},
      destination.file.empty() ? destination.folder : destination.file.parent_path());
}

}  // namespace

ExitStatus run_command(const CommandLine& line, Console& console) {
  const auto configuration = configuration_of(line);
  if (configuration.empty() && !line.value("--bots")) {
    throw InputError(
        "there is no arena.toml here. Name a configuration, or give --bots DIR and --game GAME.");
  }
  auto plan = configured_plan(line, configuration);
  const auto venue = venue_of(line);
  apply_flags(line, venue.catalogue, plan);
  const run::Destination destination{line.value("--out").value_or(""),
                                     configuration.parent_path() / "results"};
  plan.annex = annex_for(plan, configuration, destination);
  if (line.dry_run) {
    if (line.pseudonyms)
      throw InputError("--pseudonyms",
                       "a dry run has no seed to make them of. Leave one of the two out.");
    const auto preview = run::preview_contest(plan, destination, venue, console.progress());
    console.print(preview, line.json);
    console.warn(preview.warnings);
    return ExitStatus::done;
  }
  auto result = run::run_contest(plan, destination, venue, console.progress());
  result.summary = as_shown(line, std::move(result.summary));
  if (line.pseudonyms && !result.warnings.empty()) {
    result.warnings = {counted(std::ssize(result.warnings), "warning") +
                       " could name students. Run it without --pseudonyms to read on."};
  }
  console.print(result, line.json);
  console.warn(result.warnings);
  if (result.summary.games == 0 && !plan.shard) {
    console.complain("warning", "no game was played: that takes two admitted entrants.");
  }
  return ExitStatus::done;
}

}  // namespace arena::cli
