#include "base/error.hpp"
#include "common/cli/options.hpp"
#include "features/results/export.hpp"
#include "features/results/feature.hpp"
#include "features/results/game_choice.hpp"
#include "features/results/results_text.hpp"

namespace arena::results {
namespace {

using cli::ExitStatus;

constexpr const char* replay_examples = R"(Examples:
  arena replay cup.db 17           game 17, as `arena export cup.db games` numbers them
  arena replay cup.db ann bob 3    the third game between two entrants)";

struct ReplayOptions {
  std::vector<std::string> operands;
  bool trust_game = false;
};

ExitStatus run_replay(const ReplayOptions& options, cli::Context& context) {
  const auto& words = options.operands;
  cli::require_operands(options.operands, 1, 4,
                        "a results file and a game: arena replay RESULTS [BOT BOT] [NUMBER]");
  std::vector<std::string> names;
  std::int64_t number = 1;
  if (words.size() >= 3) names = {words[1], words[2]};
  if (words.size() % 2 == 0) {
    number = at_origin("the game's number (or name two bots)",
                       [&] { return parse_count(words.back(), 1, contest::most_games); });
  }
  const store::Results results(words[0], store::Results::Access::read);
  const runner::Replayer replayer(results, admission::Catalogue::beside_program(),
                                  options.trust_game);
  auto chosen = find_game(results, names, number);
  runner::require_moves(results, chosen.place, chosen.game);
  runner::read_moves(results, chosen.game);
  if (context.json) {
    export_replay(replayer, chosen, context.console);
  } else {
    write_replay(replayer, chosen, context.console);
  }
  return ExitStatus::done;
}

}  // namespace

void add_replay_command(cli::CommandLine& line) {
  auto& command = line.add("replay", "Show a game move by move", replay_examples);
  auto& options = command.runs(run_replay);
  command.operands("RESULTS", "A results file, then two entrants, a game's number, or both",
                   options.operands);
  cli::add_trust_flag(command, options.trust_game);
}

}  // namespace arena::results
