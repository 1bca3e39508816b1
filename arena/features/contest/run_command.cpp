#include "base/error.hpp"
#include "features/classroom/freshness.hpp"
#include "features/classroom/register.hpp"
#include "features/classroom/rubric.hpp"
#include "common/cli/commands.hpp"
#include "common/cli/flags.hpp"

namespace arena::contests {
namespace {

std::string annex_for(const runner::Plan& plan, const std::filesystem::path& configuration,
                      const runner::Destination& destination, const admission::Catalogue& catalogue) {
  // A slip in it should show before the games, and not after.
  classroom::rubric_of(plan.rubric);
  if (!plan.folder) return {};
  const auto folder = plan.folder->base / plan.folder->text;
  classroom::ContestInputs annex{configuration, folder, classroom::register_text_in(folder),
                         !plan.rubric.empty()};
  if (!configuration.empty()) annex.settings = classroom::settings_in(configuration);
  const auto add_if_own = [&](admission::Kind kind, const admission::Mention& mention) {
    const auto found = catalogue.locate(kind, mention);
    if (found.shipped) return;
    annex.own_plugins.push_back(
        classroom::OwnPlugin::at(found.path, kind == admission::Kind::game));
  };
  add_if_own(admission::Kind::game, plan.game.value());
  for (const auto& bot : plan.bots) add_if_own(admission::Kind::bot, bot);
  return classroom::inputs_text(
      annex, destination.file.empty() ? destination.folder : destination.file.parent_path());
}

}  // namespace

cli::ExitStatus cli::run_command(const cli::CommandLine& line, cli::Console& console) {
  const auto configuration = cli::configuration_of(line);
  if (configuration.empty() && !line.value("--bots")) {
    throw InputError(
        "there is no arena.toml here. Name a configuration, or give --bots DIR and --game GAME.");
  }
  auto plan = cli::configured_plan(line, configuration);
  const auto machine = cli::venue_of(line);
  cli::apply_flags(line, machine.catalogue, plan);
  const runner::Destination destination{line.value("--out").value_or(""),
                                     configuration.parent_path() / "results"};
  if (line.dry_run && line.pseudonyms) {
    throw InputError("--pseudonyms",
                     "a dry run has no seed to make them of. Leave one of the two out.");
  }
  if (line.pseudonyms) console.withhold_errors();
  plan.annex = annex_for(plan, configuration, destination, machine.catalogue);
  if (line.dry_run) {
    const auto preview = runner::preview_contest(plan, destination, machine, console.progress());
    console.print(preview, line.json);
    console.warn(preview.warnings);
    return cli::ExitStatus::done;
  }
  const auto result =
      cli::as_shown(line, runner::run_contest(plan, destination, machine, console.progress()));
  console.print(result, line.json);
  console.warn(result.warnings);
  if (result.summary.games == 0 && !plan.shard) {
    console.complain("warning", "no game was played: that takes two admitted entrants.");
  }
  return cli::ExitStatus::done;
}

}  // namespace arena::contests
