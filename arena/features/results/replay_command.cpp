#include <fmt/core.h>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/cli/options.hpp"
#include "features/results/buffered_output.hpp"
#include "features/results/export.hpp"
#include "features/results/feature.hpp"
#include "features/results/game_choice.hpp"
#include "views/findings.hpp"
#include "views/seats.hpp"

namespace arena::results {
namespace {

using cli::ExitStatus;

constexpr const char* replay_examples = R"(Examples:
  arena replay cup.db 17           game 17, as `arena export cup.db games` numbers them
  arena replay cup.db ann bob 3    the third game in which two entrants met)";

struct ReplayOptions {
  std::vector<std::string> operands;
  bool trust_game = false;
};

std::string move_text(const sim::Position& position, int seat, sim::Move effect, sim::Move choice) {
  const auto& rules = position.rules();
  if (choice == effect) return views::move_name_in(position, seat, effect);
  if (effect == ARENA_NO_MOVE) return fmt::format("{} (hidden)", rules.name_of(choice));
  if (choice == ARENA_NO_MOVE) return fmt::format("{} (by chance)", rules.name_of(effect));
  return fmt::format("{} (by chance; it chose {})", rules.name_of(effect), rules.name_of(choice));
}

void write_replay(const runner::Replayer& replayer, const runner::ChosenGame& chosen,
                  cli::Console& console) {
  const auto& palette = console.palette();
  const auto& rules = replayer.rules();
  const auto& record = chosen.game.record;
  const auto names = replayer.setup().names_in(chosen.game.slot);
  BufferedOutput output(console);
  const auto title = fmt::format("Game {}: {}", chosen.place.game, views::versus(names));
  output.write(fmt::format("{}\n{}\n\n", palette.paint(printable(title), views::TextStyle::bold),
                           printable(rules.text())));
  std::int64_t turn = 0;
  replayer.replay(
      chosen.place, chosen.game,
      [&](const sim::Position& position, const auto& moves, const auto& choices) {
        std::vector<std::string> move_texts;
        for (int seat = 0; seat < rules.seats(); ++seat) {
          if (moves[seat] == ARENA_NO_MOVE && choices[seat] == ARENA_NO_MOVE) continue;
          const auto& fault = record.faults[seat];
          const bool is_out = fault && fault->exit_turn && position.turns() > *fault->exit_turn;
          move_texts.push_back(printable(fmt::format(
              "{}: {}{}", names[seat], move_text(position, seat, moves[seat], choices[seat]),
              is_out ? " (played for it, after its forfeit)" : "")));
        }
        output.write(fmt::format("{:>4}. {}", grouped(++turn), joined(move_texts, ", ")));
        // A game of rounds shows the scores in place of a board.
        if (rules.has(ARENA_ROUNDS)) {
          output.write(fmt::format("  ({})\n", views::scores_text(position.scores())));
        } else {
          const auto board = position.description();
          output.write(board.empty() ? "\n"
                                     : "\n      " + printable_lines(board, "\n      ") + "\n");
        }
      });
  output.write("\n");
  std::string outcome = "A draw";
  if (record.offenders() == plugin::first_seats(rules.seats()))
    outcome = rules.seats() == 2 ? "Both lose" : "All lose";
  for (int seat = 0; seat < rules.seats(); ++seat) {
    if (record.results[seat] == sim::Result::win) outcome = printable(names[seat]) + " wins";
    if (!record.faults[seat]) continue;
    output.write(
        "Forfeit of " +
        views::finding_text(views::finding_of(names[seat], *record.faults[seat]), palette));
  }
  output.write(fmt::format("{}. Score: {}\n", outcome, views::scores_text(record.scores, names)));
  output.flush();
}

ExitStatus run_replay(const ReplayOptions& options, cli::Context& context) {
  const auto& words = options.operands;
  cli::require_operands(options.operands, 1, 4,
                        "a results file and a game: arena replay RESULTS [BOT BOT] [NUMBER]");
  std::vector<std::string> names;
  std::int64_t number = 1;
  if (words.size() >= 3) names = {words[1], words[2]};
  if (words.size() % 2 == 0) {
    number = at_origin("the game's number (or name two bots)",
                       [&] { return parse_count(words.back(), 1, contest::max_games); });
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
