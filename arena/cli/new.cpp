#include "base/error.hpp"
#include "cli/commands.hpp"
#include "cli/flags.hpp"
#include "starter/starter.hpp"

namespace arena::cli {
namespace {

starter::Starter starter_for(const CommandLine& line, const std::filesystem::path& folder) {
  const auto catalogue = admission::Catalogue::beside_program();
  const auto language = line.value("--lang");
  starter::GameChoice game;
  if (const auto text = line.value("--game")) game = {*text, "--game"};
  if (line.contest && line.rules) {
    throw InputError("--contest and --rules write different things. Give one at a time.");
  }
  if (line.rules && game) throw InputError("--game", "--rules writes a new game. Leave it out.");
  if ((line.rules || line.contest) && language) {
    throw InputError("--lang", "it is for a bot; a new game is in C++. Leave it out.");
  }
  if (game) catalogue.refuse_two_meanings(admission::Kind::game, *game);
  if (line.rules) return starter::game_starter(catalogue, folder);
  if (line.contest) return starter::contest_starter(catalogue, game, folder);
  return starter::bot_starter(catalogue, game, language.value_or("cpp"));
}

}  // namespace

ExitStatus new_command(const CommandLine& line, Console& console) {
  require_operands(line, 1, 1, "one folder to write: arena new DIR --game GAME");
  const std::filesystem::path folder = line.operands.front();
  starter::require_empty(folder);
  const starter::Written written{folder, starter_for(line, folder)};
  starter::write_files(folder, written.starter.files);
  console.print(written, line.json);
  return ExitStatus::done;
}

}  // namespace arena::cli
