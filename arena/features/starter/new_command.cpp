#include "base/error.hpp"
#include "common/cli/commands.hpp"
#include "common/cli/flags.hpp"
#include "common/starters/starter.hpp"

namespace arena::starter {
namespace {

starters::Starter starter_for(const cli::CommandLine& line, const std::filesystem::path& folder) {
  const auto catalogue = admission::Catalogue::beside_program();
  const auto language = line.value("--lang");
  starters::GameChoice game;
  if (const auto text = line.value("--game")) game = {*text, "--game"};
  if (line.contest && line.rules) {
    throw InputError("--contest and --rules write different things. Give one at a time.");
  }
  if (line.rules && game) throw InputError("--game", "--rules writes a new game. Leave it out.");
  if ((line.rules || line.contest) && language) {
    throw InputError("--lang", "it is for a bot; a new game is in C++. Leave it out.");
  }
  if (game) catalogue.refuse_two_meanings(admission::Kind::game, *game);
  if (line.rules) return starters::game_starter(catalogue, folder);
  if (line.contest) return starters::contest_starter(catalogue, game, folder);
  return starters::bot_starter(catalogue, game, language.value_or("cpp"));
}

}  // namespace

cli::ExitStatus cli::new_command(const cli::CommandLine& line, cli::Console& console) {
  cli::require_operands(line, 1, 1, "one folder to write: arena new DIR --game GAME");
  const std::filesystem::path folder = line.operands.front();
  require_empty(folder);
  const starters::Written written{folder, starter_for(line, folder)};
  write_files(folder, written.starter.files);
  console.print(written, line.json);
  return cli::ExitStatus::done;
}

}  // namespace arena::starter
