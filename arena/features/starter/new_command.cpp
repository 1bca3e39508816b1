#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/cli/configuration.hpp"
#include "common/starters/starter.hpp"
#include "engine/contest/limits.hpp"
#include "features/starter/feature.hpp"

namespace arena::starter {
namespace {

using admission::Catalogue;
using cli::ExitStatus;
using starters::literal_of;
using starters::Starter;
using starters::Templates;

constexpr const char* new_examples = R"(Examples:
  arena new my_bot --game rps --lang cpp
  arena new my_bot --game connect4 --lang python
  arena new autumn --contest --game connect4
  arena new my_game --rules)";

struct NewOptions {
  std::vector<std::string> folders;
  std::optional<std::string> game;
  std::optional<std::string> language;
  cli::PlanOptions limits;
  cli::PlanOptions format;
  bool contest = false;
  bool rules = false;
  bool workflow = false;
};

// Returns the absolute path without links. The path need not exist yet.
std::filesystem::path real_path(const std::filesystem::path& path) {
  std::error_code unreadable;
  const auto whole = std::filesystem::absolute(path);
  const auto real = std::filesystem::weakly_canonical(whole, unreadable);
  return ((unreadable ? whole : real) / "").lexically_normal().parent_path();
}

std::string game_name_for(const Catalogue& catalogue, const std::filesystem::path& folder) {
  std::string name;
  for (const unsigned char letter : lower_case(real_path(folder).filename().string())) {
    if (letter == '_' || std::isalnum(letter) != 0) {
      name += static_cast<char>(letter);
    } else if (!name.empty() && !name.ends_with('-')) {
      name += '-';
    }
  }
  if (name.ends_with('-')) name.pop_back();
  if (name.empty()) return "my-game";
  // With the name of a shipped game, bots for that game would claim to play this one.
  const bool is_taken = std::ranges::count(catalogue.names(admission::Kind::game), name) > 0;
  return is_taken ? "my-" + name : name;
}

Starter contest_starter(const Catalogue& catalogue, const starters::GameChoice& game,
                        const std::filesystem::path& folder, const contest::Limits& limits,
                        contest::Format format) {
  Templates templates(catalogue.sdk());
  auto chosen = starters::choose_game(catalogue, game, templates);
  if (const auto setting = templates.text_of("contest_setting"); !setting.empty()) {
    // This setting goes first, so that the user's own value overrides it.
    auto& assignments = chosen.located.assignments;
    assignments.insert(assignments.begin(), plugin::parse_assignment(setting, ""));
    chosen.rules = catalogue.load_rules(chosen.named, assignments);
    starters::describe_game(*chosen.rules, chosen.located.shipped, templates);
  }
  auto house = split(templates.text_of("house_bots"), ' ');
  for (auto& bot : house) bot = literal_of(bot);
  templates.set("house", joined(house, ", "));
  // Only a slash tells a folder from a shipped game's name.
  auto path = real_path(chosen.located.path).lexically_relative(real_path(folder)).string();
  if (path.find('/') == std::string::npos) path += "/";
  auto name_settings = chosen.given_settings();
  std::erase_if(name_settings, [](const auto& value) { return value.name != starters::name_key; });
  templates.set("title_literal", literal_of(real_path(folder).filename().string()));
  templates.set("game_literal", literal_of(chosen.text(path, name_settings)));
  templates.set("game_word", chosen.shell_argument(path));
  templates.set("format", std::string(name_of(format)));
  starters::describe_limits(limits, templates);
  templates.set("first_move_mark", limits.has_usual_first_move_time() ? "# " : "");
  return {"a contest of " + chosen.rules->game().name(),
          templates.filled("contest"),
          "arena.toml",
          {format == contest::Format::gauntlet ? "arena run    # once there are bots in entries/"
                                               : "arena run"}};
}

Starter game_starter(const Catalogue& catalogue, const std::filesystem::path& folder) {
  const auto name = game_name_for(catalogue, folder);
  Templates templates(catalogue.sdk());
  templates.set("game", name);
  auto files = templates.filled("rules");
  files.merge(starters::sdk_headers(catalogue));
  std::erase_if(files, [](const auto& file) {
    return file.first.starts_with("arena-kit/arena/kit/") ||
           file.first.starts_with("arena-kit/arena/games/");
  });
  return {"the game " + name,
          files,
          "game.cpp",
          {"arena check ./", "arena match search random --game ./"}};
}

std::string instructions_for(const Starter& starter, const std::filesystem::path& folder,
                             const views::Palette& palette) {
  auto text = fmt::format(
      "Wrote {}. Read {}, and edit {}.\nTo try it:\n\n", starter.what,
      printable((folder / "README.md").string()),
      palette.paint(printable((folder / starter.file_to_edit).string()), views::TextStyle::bold));
  // `cd` would take a name that starts with a dash for a flag.
  const auto path = folder.string().starts_with('-') ? "." / folder : folder;
  if (path != ".") text += fmt::format("  cd {}\n", printable(shell_word(path.string())));
  for (const auto& command : starter.next_commands)
    text += fmt::format("  {}\n", printable(command));
  return text;
}

// In a contest's folder, a starter is most likely for that contest.
contest::Limits limits_for_bot(const NewOptions& options, const cli::Context& context) {
  const auto path = cli::configuration_path({});
  auto plan =
      path.empty() ? runner::Plan() : runner::Configuration(path, context.feature_tables()).plan;
  for (const auto& [key, change] : options.limits.changes) change(plan);
  return plan.limits;
}

Starter starter_for(const NewOptions& options, const std::filesystem::path& folder,
                    const cli::Context& context) {
  const auto catalogue = Catalogue::beside_program();
  starters::GameChoice game;
  if (options.game) game = {*options.game, "--game"};
  if (options.contest && options.rules) {
    throw InputError("--contest and --rules write different things. Give one at a time.");
  }
  if (options.rules && game) throw InputError("--game", "--rules writes a new game. Leave it out.");
  if (options.rules && !options.limits.changes.empty())
    throw InputError("--rules writes a new game, which has no limits. Leave them out.");
  if ((options.rules || options.contest) && options.language) {
    throw InputError("--lang", "it is for a bot; a new game is in C++. Leave it out.");
  }
  if ((options.rules || options.contest) && options.workflow)
    throw InputError("--workflow", "it is for a bot. Leave it out.");
  if (!options.contest && !options.format.changes.empty())
    throw InputError("--format", "it is for a contest. Add --contest, or leave it out.");
  if (game) catalogue.refuse_ambiguous_name(admission::Kind::game, *game);
  if (options.rules) return game_starter(catalogue, folder);
  if (options.contest) {
    const auto format = options.format.changes.empty()
                            ? contest::Format::gauntlet
                            : cli::plan_without_game(options.format).tournament.format;
    return contest_starter(catalogue, game, folder, cli::plan_without_game(options.limits).limits,
                           format);
  }
  auto starter = starters::bot_starter(catalogue, game, options.language.value_or("cpp"),
                                       limits_for_bot(options, context));
  if (options.workflow) starter.files[".github/workflows/check.yml"] = starter.workflow;
  return starter;
}

ExitStatus run_new(const NewOptions& options, cli::Context& context) {
  cli::require_operands(options.folders, 1, 1, "one folder to write: arena new DIR --game GAME");
  const std::filesystem::path folder = options.folders.front();
  require_empty(folder);
  const auto starter = starter_for(options, folder, context);
  write_files(folder, starter.files);
  const auto names = views::json_array(starter.files, [](const auto& file) { return file.first; });
  context.print({{"folder", folder.string()}, {"files", names}},
                instructions_for(starter, folder, context.console.palette()));
  return ExitStatus::done;
}

void add_new_command(cli::CommandLine& line) {
  auto& command = line.add("new", "Write a bot, a contest or a game to start from", new_examples);
  auto& options = command.runs(run_new);
  command.operands("DIR", "The folder to write, which is new or empty", options.folders);
  command.option("--game", "GAME",
                 "A game from `arena list`, or the path of your own (default: rps)", options.game);
  command.option("--lang", "LANGUAGE", "The bot's: c, cpp (the default), python or rust",
                 options.language);
  cli::add_limit_options(command, options.limits);
  command.flag("--workflow", "Add a GitHub workflow that checks the bot on each push",
               options.workflow);
  command.flag("--contest", "Write a contest instead of a bot", options.contest);
  cli::add_key_option(command, options.format, "format", "FORMAT",
                      "The contest's: gauntlet (the default), round-robin, swiss or knockout");
  command.flag("--rules", "Write a new game instead of a bot", options.rules);
}

}  // namespace

cli::Feature feature() {
  return {.add_commands = add_new_command,
          .examples = "  arena new my_bot --game rps --lang cpp\n"};
}

}  // namespace arena::starter
