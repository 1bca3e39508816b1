#include <fmt/core.h>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "features/results/buffered_output.hpp"
#include "features/results/results_text.hpp"
#include "views/findings.hpp"

namespace arena::results {
namespace {

std::string move_text(const plugin::Rules& rules, sim::Move effect, sim::Move choice) {
  if (choice == effect) return rules.name_of(effect);
  return rules.name_of(effect) + " (by chance" +
         (choice == ARENA_NO_MOVE ? ")" : "; it chose " + rules.name_of(choice) + ")");
}

}  // namespace

void write_replay(const runner::Replayer& replayer, const runner::ChosenGame& chosen,
                  cli::Console& console) {
  const auto& palette = console.palette();
  const auto& rules = replayer.rules();
  const auto& record = chosen.game.record;
  const auto names = replayer.setup().names_in(chosen.game.slot);
  BufferedOutput output(console);
  output.write(palette.paint(fmt::format("Game {}: {} against {}", chosen.place.game,
                                         printable(names[0]), printable(names[1])),
                             views::Ink::bold) +
               "\n" + printable(rules.text()) + "\n\n");
  std::int64_t turn = 0;
  replayer.replay(
      chosen.place, chosen.game,
      [&](const sim::Position& position, const auto& moves, const auto& choices) {
        std::vector<std::string> deeds;
        for (const int seat : {0, 1}) {
          if (moves[seat] == ARENA_NO_MOVE) continue;
          deeds.push_back(
              printable(names[seat] + ": " + move_text(rules, moves[seat], choices[seat])));
        }
        output.write(fmt::format("{:>4}. {}", grouped(++turn), joined(deeds, ", ")));
        // A round is told by its moves and scores.
        if (rules.has(ARENA_ROUNDS)) {
          const auto scores = position.scores();
          output.write(fmt::format("  ({} to {})\n", grouped(scores[0]), grouped(scores[1])));
        } else {
          const auto board = position.picture();
          output.write(board.empty() ? "\n"
                                     : "\n      " + printable_lines(board, "\n      ") + "\n");
        }
      });
  output.write("\n");
  std::string outcome = record.is_forfeit() ? "Both lose" : "A draw";
  for (const int seat : {0, 1}) {
    if (record.results[seat] == sim::Result::win) outcome = printable(names[seat]) + " wins";
    if (!record.faults[seat]) continue;
    output.write(
        "Forfeit of " +
        views::finding_text(views::finding_of(names[seat], *record.faults[seat]), palette));
  }
  output.write(fmt::format("{}. Score: {} to {}\n", outcome, grouped(record.scores[0]),
                           grouped(record.scores[1])));
  output.flush();
}

}  // namespace arena::results
