#include "common/cli/flags.hpp"

#include <algorithm>

#include "base/cores.hpp"
#include "base/error.hpp"
#include "base/file.hpp"
#include "base/jobs.hpp"
#include "views/pseudonyms.hpp"
#include "features/contest/check_games.hpp"
#include "engine/runner/configuration.hpp"

namespace arena::cli {
namespace {

using admission::Kind;

void read_count(const CommandLine& line, const std::string& flag, int most, int& count) {
  const auto text = line.value(flag);
  if (text) count = static_cast<int>(at_origin(flag, [&] { return parse_count(*text, 1, most); }));
}

// The configured game's parameters and house bots go with it.
void choose_game(const admission::Mention& game, const admission::Catalogue& catalogue,
                 runner::Plan& plan) {
  const auto chosen = catalogue.locate(Kind::game, game);
  std::optional<admission::Located> configured;
  try {
    if (plan.game) configured = catalogue.locate(Kind::game, *plan.game);
  } catch (const InputError&) {
    // A configured game that does not exist is another game.
  }
  std::error_code unreadable;
  if (configured && std::filesystem::equivalent(configured->path, chosen.path, unreadable)) {
    auto& settings = plan.game_settings;
    settings.insert(settings.begin(), configured->assignments.begin(),
                    configured->assignments.end());
    settings.insert(settings.end(), chosen.assignments.begin(), chosen.assignments.end());
  } else if (plan.game) {
    plan.game_settings.clear();
    plan.bots.clear();
  }
  plan.game = game;
}

// Flags override what the stages have, too.
void apply_stage_flags(const CommandLine& line, runner::Plan& plan) {
  if (line.value("--format")) plan.stages.clear();
  for (auto& stage : plan.stages) {
    if (line.value("--games")) stage.games = 0;
    if (line.value("--swiss-rounds")) stage.swiss_rounds = 0;
  }
  if (line.value("--swiss-rounds") &&
      std::ranges::count(stages_of(plan), contest::Format::swiss, &contest::Stage::format) == 0) {
    throw InputError("--swiss-rounds", "this is no Swiss. Add --format swiss, or leave it out.");
  }
  if (const auto text = line.value("--shard")) {
    plan.shard = at_origin("--shard", [&] { return contest::parse_shard(*text); });
  }
}

void apply_match_flags(const CommandLine& line, runner::Plan& plan) {
  plan.log = line.log;
  plan.trusted = line.trusted;
  if (plan.log && plan.trusted) {
    throw InputError("--log",
                     "it needs the jail. Leave out --trusted, or leave out --log: what a trusted "
                     "bot prints goes to standard error.");
  }
  if (!line.until_sure) {
    if (line.value("--margin")) throw InputError("--margin", "it is for --until-sure. Add that.");
    return;
  }
  int margin = runner::usual_margin;
  read_count(line, "--margin", 400, margin);
  plan.margin = margin;
  if (!line.value("--games")) plan.tournament.games = runner::most_games_until_sure;
}

void apply_settings(const CommandLine& line, runner::Plan& plan) {
  for (const auto& text : line.assignments) {
    plan.game_settings.push_back(plugin::parse_assignment(text, "--set"));
  }
}

}  // namespace

void require_operands(const CommandLine& line, std::size_t fewest, std::size_t most,
                      const std::string& wanted) {
  if (line.operands.size() < fewest || line.operands.size() > most)
    throw InputError("name " + wanted);
}

void refuse_empty_values(const CommandLine& line) {
  for (const auto& [flag, text] : line.values) {
    if (text.empty()) throw InputError(flag, "it is empty. Give it a value, or leave it out.");
  }
}

std::string required_value(const CommandLine& line, const std::string& flag,
                           const std::string& wanted) {
  if (const auto text = line.value(flag)) return *text;
  throw InputError(flag, "name " + wanted);
}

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
  return {};
}

runner::Plan configured_plan(const CommandLine& line, const std::filesystem::path& configuration) {
  if (configuration.empty()) return {};
  auto plan = runner::read_configuration(configuration);
  if (plan.game || line.value("--game")) return plan;
  throw InputError(configuration.string(),
                   "it names no game. Add a [game] with a name, or give --game.");
}

runner::ContestResult as_shown(const CommandLine& line, runner::ContestResult result) {
  if (line.pseudonyms)
    views::pseudonymise(result, admission::Catalogue::beside_program().names(Kind::bot));
  return result;
}

runner::Machine venue_of(const CommandLine& line) {
  referee::Pace pace{.jobs = core_count()};
  read_count(line, "--jobs", most_jobs, pace.jobs);
  read_count(line, "--lanes", sim::most_lanes, pace.lanes);
  const auto catalogue = admission::Catalogue::beside_program();
  return {catalogue,
          jail::Jail(catalogue.worker_program(), line.allow_no_landlock || line.trusted), pace};
}

void apply_key_flags(const CommandLine& line, runner::Plan& plan) {
  refuse_empty_values(line);
  for (const auto& known : runner::plan_keys()) {
    std::string flag = "--" + std::string(known.key);
    std::ranges::replace(flag, '_', '-');
    if (const auto text = line.value(flag)) at_origin(flag, [&] { known.read(plan, *text); });
  }
}

void apply_flags(const CommandLine& line, const admission::Catalogue& catalogue, runner::Plan& plan,
                 const std::string& game_origin) {
  apply_key_flags(line, plan);
  apply_stage_flags(line, plan);
  if (const auto folder = line.value("--bots")) plan.folder = {*folder, "--bots"};
  if (const auto game = line.value("--game")) choose_game({*game, game_origin}, catalogue, plan);
  if (!plan.game) throw InputError(contests::request_for_a_game(catalogue));
  apply_settings(line, plan);
}

runner::Plan plan_of_named_games(const CommandLine& line) {
  runner::Plan plan;
  apply_key_flags(line, plan);
  apply_settings(line, plan);
  return plan;
}

runner::Plan plan_of_named_bots(const CommandLine& line, const admission::Catalogue& catalogue) {
  runner::Plan plan;
  apply_flags(line, catalogue, plan);
  apply_match_flags(line, plan);
  contest::check_size({}, std::ssize(line.operands));
  for (const auto& bot : line.operands)
    plan.bots.push_back({bot, "bot " + std::to_string(plan.bots.size() + 1)});
  catalogue.refuse_two_meanings(Kind::game, *plan.game, plan.bots);
  for (const auto& bot : plan.bots) catalogue.refuse_two_meanings(Kind::bot, bot, plan.bots);
  return plan;
}

}  // namespace arena::cli
