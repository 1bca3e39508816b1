#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/cli/options.hpp"
#include "common/starters/starter.hpp"
#include "features/starter/feature.hpp"
#include "features/starter/organiser_starters.hpp"
#include "views/json.hpp"

namespace arena::starter {
namespace {

using cli::ExitStatus;

constexpr const char* new_examples = R"(Examples:
  arena new my_bot --game rps --lang cpp
  arena new autumn --contest --game connect4
  arena new my_game --rules)";

struct NewOptions {
  std::vector<std::string> folders;
  std::optional<std::string> game;
  std::optional<std::string> language;
  bool contest = false;
  bool rules = false;
};

struct WrittenStarter {
  std::filesystem::path folder;
  starters::Starter starter;
};

std::string as_text(const WrittenStarter& written, const views::Palette& palette) {
  const auto& [folder, starter] = written;
  auto text = "Wrote " + starter.what + ". Read " + printable((folder / "README.md").string()) +
              ", and edit " +
              palette.paint(printable((folder / starter.file_to_edit).string()), views::Ink::bold) +
              ".\nTo try it:\n\n";
  // `cd` would take a name that starts with a dash for a flag.
  const auto path = folder.string().starts_with('-') ? "." / folder : folder;
  if (path != ".") text += "  cd " + printable(shell_word(path.string())) + "\n";
  for (const auto& command : starter.next_commands) text += "  " + printable(command) + "\n";
  return text;
}

views::Json as_json(const WrittenStarter& written) {
  views::Json files = views::Json::array();
  for (const auto& file : written.starter.files) files.push_back(file.first);
  return {{"folder", written.folder.string()}, {"files", files}};
}

starters::Starter starter_for(const NewOptions& options, const std::filesystem::path& folder) {
  const auto catalogue = admission::Catalogue::beside_program();
  starters::GameChoice game;
  if (options.game) game = {*options.game, "--game"};
  if (options.contest && options.rules) {
    throw InputError("--contest and --rules write different things. Give one at a time.");
  }
  if (options.rules && game) throw InputError("--game", "--rules writes a new game. Leave it out.");
  if ((options.rules || options.contest) && options.language) {
    throw InputError("--lang", "it is for a bot; a new game is in C++. Leave it out.");
  }
  if (game) catalogue.refuse_two_meanings(admission::Kind::game, *game);
  if (options.rules) return game_starter(catalogue, folder);
  if (options.contest) return contest_starter(catalogue, game, folder);
  return starters::bot_starter(catalogue, game, options.language.value_or("cpp"));
}

ExitStatus run_new(const NewOptions& options, cli::Context& context) {
  cli::require_operands(options.folders, 1, 1, "one folder to write: arena new DIR --game GAME");
  const std::filesystem::path folder = options.folders.front();
  require_empty(folder);
  const WrittenStarter written{folder, starter_for(options, folder)};
  write_files(folder, written.starter.files);
  context.print(written, as_json, as_text);
  return ExitStatus::done;
}

void add_new_command(cli::CommandLine& line) {
  auto& command = line.add("new", "Write a bot, a contest or a game to start from", new_examples);
  auto& options = command.runs(run_new);
  command.operands("DIR", "The folder to write, which is new or empty", options.folders);
  command.option("--game", "GAME",
                 "A game from `arena list`, or the path of your own (default: rps)", options.game);
  command.option("--lang", "LANGUAGE", "The bot's: c, cpp (the default) or rust", options.language);
  command.flag("--contest", "Write a contest instead of a bot", options.contest);
  command.flag("--rules", "Write a new game instead of a bot", options.rules);
}

}  // namespace

cli::Feature feature() {
  return {.add_commands = add_new_command,
          .examples = "  arena new my_bot --game rps --lang cpp\n"};
}

}  // namespace arena::starter
