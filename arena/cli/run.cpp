#include "base/error.hpp"
#include "classroom/freshness.hpp"
#include "classroom/register.hpp"
#include "classroom/rubric.hpp"
#include "cli/commands.hpp"
#include "cli/flags.hpp"

namespace arena::cli {
namespace {

std::string annex_for(const run::Plan& plan, const std::filesystem::path& configuration,
                      const run::Destination& destination, const admission::Catalogue& catalogue) {
  // A slip in it should show before the games, and not after.
  classroom::rubric_of(plan.rubric);
  if (!plan.folder) return {};
  const auto folder = plan.folder->base / plan.folder->text;
  classroom::Annex annex{configuration, folder, classroom::register_text_in(folder),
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
  return classroom::annex_text(
      annex, destination.file.empty() ? destination.folder : destination.file.parent_path());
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
  if (line.dry_run && line.pseudonyms) {
    throw InputError("--pseudonyms",
                     "a dry run has no seed to make them of. Leave one of the two out.");
  }
  if (line.pseudonyms) console.withhold_errors();
  plan.annex = annex_for(plan, configuration, destination, venue.catalogue);
  if (line.dry_run) {
    const auto preview = run::preview_contest(plan, destination, venue, console.progress());
    console.print(preview, line.json);
    console.warn(preview.warnings);
    return ExitStatus::done;
  }
  const auto result =
      as_shown(line, run::run_contest(plan, destination, venue, console.progress()));
  console.print(result, line.json);
  console.warn(result.warnings);
  if (result.summary.games == 0 && !plan.shard) {
    console.complain("warning", "no game was played: that takes two admitted entrants.");
  }
  return ExitStatus::done;
}

}  // namespace arena::cli
