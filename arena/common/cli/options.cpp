#include "common/cli/options.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/jobs.hpp"

namespace arena::cli {
namespace {

using admission::Kind;

auto count_up_to(int max) {
  return [max](const std::string& text) { return static_cast<int>(parse_count(text, 1, max)); };
}

// If --game names another game than the configuration does, the configured parameters and house
// bots are dropped.
void choose_game(const admission::PluginName& game, const admission::Catalogue& catalogue,
                 runner::Plan& plan) {
  const auto chosen = catalogue.locate(Kind::game, game);
  std::optional<admission::Located> configured;
  try {
    if (plan.game) configured = catalogue.locate(Kind::game, *plan.game);
  } catch (const InputError&) {
    // A configured game that does not exist counts as another game.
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

// A flag also overrides the value that a single stage has.
void override_stages(const PlanOptions& options, runner::Plan& plan) {
  if (options.has("format")) plan.stages.clear();
  for (auto& stage : plan.stages) {
    if (options.has("games")) stage.games = 0;
    if (options.has("swiss_rounds")) stage.swiss_rounds = 0;
  }
  if (options.has("swiss_rounds") &&
      std::ranges::count(stages_of(plan), contest::Format::swiss, &contest::Stage::format) == 0) {
    throw InputError("--swiss-rounds", "this is no Swiss. Add --format swiss, or leave it out.");
  }
}

}  // namespace

void add_key_option(Command& command, PlanOptions& options, std::string_view key, const char* kind,
                    const std::string& help) {
  auto flag = fmt::format("--{}", key);
  std::ranges::replace(flag, '_', '-');
  command.option(flag, kind, help,
                 [&options, &known = runner::plan_key(key)](const std::string& text) {
                   options.changes[known.key] = known.parse(text);
                 });
}

void add_compile_options(Command& command, PlanOptions& options) {
  const compile::Options defaults;
  add_key_option(command, options, "c_flags", "FLAGS", "More flags for the C compiler");
  add_key_option(command, options, "cpp_flags", "FLAGS", "More flags for the C++ compiler");
  add_key_option(command, options, "rust_flags", "FLAGS", "More flags for the Rust compiler");
  add_key_option(command, options, "python", "PATH",
                 "The virtual environment or interpreter for Python bots (default: python3)");
  add_key_option(
      command, options, "compile_time", "TIME",
      fmt::format("CPU time for compiling a bot (default: {})", duration_text(defaults.time)));
  add_key_option(command, options, "compile_memory", "SIZE",
                 fmt::format("Memory for the compiler (default: {})", size_text(defaults.memory)));
}

void add_limit_options(Command& command, PlanOptions& options) {
  const contest::Limits limits;
  add_key_option(command, options, "move_time", "TIME",
                 fmt::format("CPU time for a move (default: {})", duration_text(limits.move_time)));
  add_key_option(command, options, "first_move_time", "TIME",
                 fmt::format("CPU time to create a bot and make its first move (default: {}, or "
                             "--move-time if that is more)",
                             duration_text(limits.first_move_time())));
  add_key_option(command, options, "game_time", "TIME",
                 fmt::format("CPU time for a game (default: {})", duration_text(limits.game_time)));
  add_key_option(command, options, "python_time_factor", "N",
                 "Gives Python bots that many times each limit on time (default: 1)");
  add_key_option(command, options, "memory", "SIZE",
                 fmt::format("Memory for a bot (default: {})", size_text(limits.memory)));
}

void add_game_options(Command& command, PlanOptions& options, const char* seed_help) {
  const contest::Limits limits;
  command.option("--game", "GAME", "A game from `arena list`, or the path of a game plugin",
                 options.game);
  command.repeated_option(
      "--set", "KEY=VALUE", "Set a parameter of the game", [&options](const std::string& text) {
        options.game_settings.push_back(plugin::parse_assignment(text, "--set"));
      });
  add_key_option(command, options, "seed", "SEED", seed_help);
  add_limit_options(command, options);
  add_key_option(
      command, options, "load_time", "TIME",
      fmt::format("CPU time for loading (default: {})", duration_text(limits.load_time)));
  add_key_option(
      command, options, "work_budget", "N",
      fmt::format("Positions or playouts that a house bot tries for a move (default: {})",
                  limits.work_budget));
  add_compile_options(command, options);
}

void add_determinism_option(Command& command, PlanOptions& options) {
  add_key_option(command, options, "determinism", "RULE",
                 "`require` rejects bots whose moves depend on clocks or system randomness; `warn` "
                 "marks them, and admits all (default: replay)");
}

void add_jobs_option(Command& command, ParallelismOptions& parallelism, const char* help) {
  command.option("--jobs", "N", help, parallelism.jobs, count_up_to(max_jobs));
}

void add_play_options(Command& command, PlanOptions& options, ParallelismOptions& parallelism) {
  add_key_option(command, options, "games", "N",
                 fmt::format("Games for each pair (default: {})", contest::Stage().games));
  add_jobs_option(command, parallelism, "The most heats to play at once (default: all cores)");
  add_lanes_option(command, parallelism);
}

void add_lanes_option(Command& command, ParallelismOptions& parallelism) {
  command.option("--lanes", "N", "The most games in a heat; 1 gives each game fresh workers",
                 parallelism.lanes, count_up_to(sim::max_lanes));
}

void add_trust_flag(Command& command, bool& trust_game) {
  command.flag("--trust-game", "Run the file's own game, which is not jailed", trust_game);
}

void add_pseudonyms_flag(Command& command, bool& pseudonyms) {
  command.flag("--pseudonyms", "Show the entrants under made-up names, for a class to see",
               pseudonyms);
}

runner::Plan plan_without_game(const PlanOptions& options) {
  runner::Plan plan;
  for (const auto& [key, change] : options.changes) change(plan);
  plan.game_settings = options.game_settings;
  return plan;
}

void apply_options(const PlanOptions& options, const admission::Catalogue& catalogue,
                   runner::Plan& plan, const std::string& game_origin) {
  for (const auto& [key, change] : options.changes) change(plan);
  override_stages(options, plan);
  if (options.folder) plan.folder = {*options.folder, "--bots"};
  if (options.game) choose_game({*options.game, game_origin}, catalogue, plan);
  if (!plan.game) throw InputError(runner::missing_game_message(catalogue));
  std::ranges::copy(options.game_settings, std::back_inserter(plan.game_settings));
}

runner::Plan plan_of_named_bots(const std::vector<std::string>& bots, const PlanOptions& options,
                                const admission::Catalogue& catalogue) {
  runner::Plan plan;
  apply_options(options, catalogue, plan);
  contest::check_size({}, std::ssize(bots));
  for (const auto& bot : bots)
    plan.bots.push_back({bot, fmt::format("bot {}", plan.bots.size() + 1)});
  catalogue.refuse_ambiguous_name(Kind::game, *plan.game, plan.bots);
  for (const auto& bot : plan.bots) catalogue.refuse_ambiguous_name(Kind::bot, bot, plan.bots);
  return plan;
}

runner::Machine machine_of(bool allow_no_landlock, const ParallelismOptions& parallelism,
                           HostNeeds (*host_needs)()) {
  const auto catalogue = admission::Catalogue::beside_program();
  runner::Machine machine{catalogue, jail::Jail(catalogue.worker_program()), {}};
  machine.trusts_sources = allow_no_landlock;
  // This comes after making the jail, which raises `ulimit -n` as far as it can.
  const auto division = divide_room(find_room(), parallelism.jobs, host_needs());
  adopt_division(division);
  machine.parallelism.jobs = division.jobs;
  if (parallelism.lanes) machine.parallelism.lanes = *parallelism.lanes;
  return machine;
}

}  // namespace arena::cli
