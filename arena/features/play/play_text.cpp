#include "features/play/play_text.hpp"

#include <fmt/core.h>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "views/bot_output.hpp"
#include "views/findings.hpp"
#include "views/match.hpp"

namespace arena::play {
namespace {

constexpr std::size_t most_moves_listed = 20;

views::Ink ink_of(sim::Result result, const Scene& scene) {
  if (scene.two_people || result == sim::Result::draw) return views::Ink::bold;
  return result == sim::Result::win ? views::Ink::good : views::Ink::bad;
}

std::string deed_text(const Scene& scene, const ShownTurn& turn, int side,
                      const views::Palette& palette) {
  const auto& rules = scene.rules();
  const auto choice = turn.choices[side];
  auto text =
      printable(scene.names[side]) + " played " +
      palette.paint(printable(rules.name_of(turn.moves[side])), ink_of_seat(scene.seat_of(side)));
  if (choice == ARENA_NO_MOVE) return text + " (by chance)";
  // What the other side meant to play is its secret.
  if (choice == turn.moves[side] || side == 1 || scene.two_people) return text;
  return text + " (by chance; you chose " + printable(rules.name_of(choice)) + ")";
}

std::string news_text(const Scene& scene, const views::Palette& palette) {
  const bool has_rounds = scene.rules().has(ARENA_ROUNDS);
  std::string text;
  for (auto index = scene.recent.size() - scene.unseen; index < scene.recent.size(); ++index) {
    const auto& turn = scene.recent[index];
    std::vector<std::string> deeds;
    for (const int side : {0, 1}) {
      if (turn.moves[side] != ARENA_NO_MOVE) deeds.push_back(deed_text(scene, turn, side, palette));
    }
    text += fmt::format("{} {}: {}.\n{}", has_rounds ? "Round" : "Move", grouped(turn.number),
                        joined(deeds, ", "), views::behind_bars(turn.printed, "  "));
  }
  if (text.empty() || !has_rounds) return text;
  return text + palette.paint(comment_on_round(scene), ink_of(scene.form.latest, scene)) + "\n";
}

// With an empty line after each that has any text.
std::string paragraphs(const std::vector<std::string>& parts) {
  std::string text;
  for (const auto& part : parts) text += part.empty() ? "" : part + "\n";
  return text;
}

std::string title_text(const Scene& scene, const views::Palette& palette) {
  const auto which = scene.games > 1 ? fmt::format(", game {} of {}", grouped(scene.game + 1),
                                                   grouped(scene.games))
                                     : "";
  return palette.paint(printable(scene.names[0] + " against " + scene.names[1]), views::Ink::bold) +
         "  " + palette.paint(printable(scene.rules().text()) + which, views::Ink::dim) + "\n" +
         (scene.notice.empty() ? "" : palette.paint(scene.notice, views::Ink::bad) + "\n");
}

// A game with secrets may keep its scores among them.
BySide<sim::Score> known_scores(const Scene& scene) {
  const bool are_known = scene.rules().has(ARENA_OPEN_INFORMATION | ARENA_ROUNDS);
  return scene.by_side(are_known ? scene.position.scores() : sim::BySeat<sim::Score>());
}

}  // namespace

std::string moves_text(const plugin::Rules& rules, std::span<const sim::Move> moves) {
  std::vector<std::string> items;
  for (const auto move : moves) {
    const auto name = printable(rules.name_of(move));
    items.push_back(parse_number(name) ? name : std::to_string(move) + " " + name);
  }
  if (items.size() > most_moves_listed) {
    items[most_moves_listed - 2] = "...";
    items.erase(items.begin() + most_moves_listed - 1, items.end() - 1);
  }
  return joined(items, ", ");
}

std::string turn_frame(const Scene& scene, int side, std::span<const sim::Move> legal,
                       const views::Palette& palette) {
  return paragraphs({title_text(scene, palette), panel_text(scene, known_scores(scene), palette),
                     news_text(scene, palette),
                     board_for(scene.position, scene.seat_of(side), legal, palette)}) +
         palette.paint("Moves: " + moves_text(scene.rules(), legal) + ". Or help, or quit.",
                       views::Ink::dim) +
         "\n";
}

std::string end_frame(const Scene& scene, const sim::GameRecord& game,
                      const views::Palette& palette) {
  const auto result = game.results[scene.seat_of(0)];
  const auto& fault = game.faults[scene.seat_of(1)];
  return paragraphs(
      {title_text(scene, palette), panel_text(scene, scene.by_side(game.scores), palette),
       news_text(scene, palette), final_board(scene.position, palette),
       (fault ? printable(scene.names[1]) + " forfeits: " + std::string(name_of(fault->verdict)) +
                    ". "
              : "") +
           palette.paint(comment_on_game(scene, result), ink_of(result, scene)) + "\n"});
}

std::string as_text(const PlayResult& played, const views::Palette& palette) {
  const auto& match = played.match;
  auto games = counted(match.games, "game");
  if (!played.is_finished) {
    games = match.games == 0 ? "An unfinished game" : games + " and an unfinished one";
  }
  auto text = palette.paint("Summary", views::Ink::bold) + "\n" + games + " of " +
              printable(match.rules->text()) + "\n\n" + views::tallies_text(match, palette) +
              "\nSeed    " + printable(match.seed) + "\nDigest  " + match.digest + "\n";
  if (played.save.empty()) return text;
  const auto game = played.own_game.empty() ? "" : shell_word(played.own_game) + " ";
  const auto command = "arena play " + game + "--save " + shell_word(played.save.string());
  return text +
         printable(played.is_finished ? "For another game: " + command + " --games " +
                                            std::to_string(match.games + 1)
                                      : "To continue: " + command) +
         "\n";
}

}  // namespace arena::play
