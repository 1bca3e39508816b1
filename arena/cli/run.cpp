#include "base/error.hpp"
#include "base/file.hpp"
#include "base/words.hpp"
#include "classroom/register.hpp"
#include "classroom/rubric.hpp"
#include "cli/commands.hpp"
#include "cli/flags.hpp"
#include "run/configuration.hpp"

namespace arena::cli {
namespace {

// Empty if the flags say all that is needed.
std::filesystem::path configuration_of(const CommandLine& line) {
  if (line.operands.size() > 1 || (!line.operands.empty() && line.operands[0].empty())) {
    throw InputError("name one configuration, or a folder of bots after --bots.");
  }
  if (!line.operands.empty() && is_folder(line.operands[0])) {
    auto inside = std::filesystem::path(line.operands[0]) / "arena.toml";
    if (std::error_code unreadable; std::filesystem::exists(inside, unreadable)) return inside;
    throw InputError(
        line.operands[0],
        "it is a folder. Name a configuration, or put --bots before a folder of bots.");
  }
  if (!line.operands.empty()) return line.operands[0];
  if (std::filesystem::exists(std::filesystem::symlink_status("arena.toml"))) return "arena.toml";
  if (line.value("--bots")) return {};
  throw InputError(
      "there is no arena.toml here. Name a configuration, or give --bots DIR and --game GAME.");
}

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
  auto plan = configuration.empty() ? run::Plan() : run::read_configuration(configuration);
  if (!configuration.empty() && !plan.game && !line.value("--game")) {
    throw InputError(configuration.string(),
                     "it names no game. Add a [game] with a name, or give --game.");
  }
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
