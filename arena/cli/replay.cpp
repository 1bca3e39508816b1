#include "base/error.hpp"
#include "cli/commands.hpp"
#include "cli/flags.hpp"
#include "report/export.hpp"

namespace arena::cli {

ExitStatus replay_command(const CommandLine& line, Console& console) {
  const auto& words = line.operands;
  require_operands(line, 1, 4,
                   "a results file and a game: arena replay RESULTS [BOT BOT] [NUMBER]");
  run::GameChoice choice;
  if (words.size() >= 3) choice.names = {words[1], words[2]};
  if (words.size() % 2 == 0) {
    choice.number = at_origin("the game's number (or name two bots)",
                              [&] { return parse_count(words.back(), 1, contest::most_games); });
  }
  const store::Results results(words[0], store::Results::Access::read);
  const run::Replayer replayer(results, admission::Catalogue::beside_program(), line.trust_game);
  const auto chosen = run::choose_game(results, choice);
  if (line.json) {
    report::export_replay(replayer, chosen, console.sink());
  } else {
    report::write_replay(replayer, chosen, console.palette(), console.sink());
  }
  return ExitStatus::done;
}

}  // namespace arena::cli
