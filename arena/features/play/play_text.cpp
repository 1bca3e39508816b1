#include "features/play/play_text.hpp"

#include <fmt/core.h>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "views/bot_output.hpp"
#include "views/findings.hpp"
#include "views/match.hpp"

namespace arena::play {
namespace {

constexpr std::size_t max_listed_moves = 20;

views::TextStyle ink_of(sim::Result result, const Screen& screen) {
  return screen.two_people || result == sim::Result::draw ? views::TextStyle::bold
                                                          : ink_of_result(result);
}

std::string played_text(const Screen& screen, const ShownTurn& turn, int side,
                        const views::Palette& palette) {
  const auto& rules = screen.rules();
  const int seat = screen.seat_of(side);
  const auto choice = turn.choices[seat];
  auto text =
      fmt::format("{} played {}", printable(screen.sides[side].name),
                  palette.paint(printable(rules.name_of(turn.moves[seat])), ink_of_seat(seat)));
  if (choice == ARENA_NO_MOVE) return text + " (by chance)";
  // What the other side meant to play is its secret.
  if (choice == turn.moves[seat] || side != person_side || screen.two_people) return text;
  return fmt::format("{} (by chance; you chose {})", text, printable(rules.name_of(choice)));
}

std::string unseen_turns_text(const Screen& screen, const views::Palette& palette) {
  const bool has_rounds = screen.rules().has(ARENA_ROUNDS);
  std::string text;
  for (auto index = screen.recent.size() - screen.unseen; index < screen.recent.size(); ++index) {
    const auto& turn = screen.recent[index];
    std::vector<std::string> parts;
    for (int side = 0; side < sim::seat_count; ++side) {
      if (turn.moves[screen.seat_of(side)] == ARENA_NO_MOVE) continue;
      parts.push_back(played_text(screen, turn, side, palette));
    }
    text += fmt::format("{} {}: {}.\n{}", has_rounds ? "Round" : "Move", grouped(turn.number),
                        joined(parts, ", "), views::quote_output(turn.printed, "  "));
  }
  if (text.empty() || !has_rounds) return text;
  const auto ink = ink_of(screen.sides[person_side].latest, screen);
  return text + palette.paint(comment_on_round(screen), ink) + "\n";
}

// Puts an empty line after each part that is not empty.
std::string paragraphs(const std::vector<std::string>& parts) {
  std::string text;
  for (const auto& part : parts) text += part.empty() ? "" : part + "\n";
  return text;
}

std::string title_text(const Screen& screen, const views::Palette& palette) {
  const auto which = screen.games > 1 ? fmt::format(", game {} of {}", grouped(screen.game + 1),
                                                    grouped(screen.games))
                                      : "";
  const auto names = fmt::format("{} against {}", screen.sides[person_side].name,
                                 screen.sides[opponent_side].name);
  return fmt::format(
      "{}  {}\n{}", palette.paint(printable(names), views::TextStyle::bold),
      palette.paint(printable(screen.rules().text()) + which, views::TextStyle::dim),
      screen.notice.empty() ? "" : palette.paint(screen.notice, views::TextStyle::bad) + "\n");
}

}  // namespace

std::string moves_text(const plugin::Rules& rules, std::span<const sim::Move> moves) {
  std::vector<std::string> items;
  for (const auto move : moves) {
    const auto name = printable(rules.name_of(move));
    items.push_back(parse_number(name) ? name : fmt::format("{} {}", move, name));
  }
  if (items.size() > max_listed_moves) {
    items[max_listed_moves - 2] = "...";
    items.erase(items.begin() + max_listed_moves - 1, items.end() - 1);
  }
  return joined(items, ", ");
}

std::string turn_frame(const Screen& screen, int side, std::span<const sim::Move> legal,
                       const views::Palette& palette) {
  // In a game with hidden information, the scores may be secret too.
  const bool shows_scores = screen.rules().has(ARENA_OPEN_INFORMATION | ARENA_ROUNDS);
  const auto scores = shows_scores ? screen.position.scores() : sim::BySeat<sim::Score>();
  const auto hint = fmt::format("Moves: {}. Or help, or quit.", moves_text(screen.rules(), legal));
  return paragraphs({title_text(screen, palette), panel_text(screen, scores, palette),
                     unseen_turns_text(screen, palette),
                     board_for(screen.position, screen.seat_of(side), legal, palette)}) +
         palette.paint(hint, views::TextStyle::dim) + "\n";
}

std::string end_frame(const Screen& screen, const sim::GameRecord& game,
                      const views::Palette& palette) {
  const auto result = game.results[screen.persons_seat];
  auto ending = palette.paint(comment_on_game(screen, result), ink_of(result, screen)) + "\n";
  if (const auto& fault = game.faults[screen.seat_of(opponent_side)]) {
    ending = fmt::format("{} forfeits: {}. {}", printable(screen.sides[opponent_side].name),
                         name_of(fault->verdict), ending);
  }
  return paragraphs({title_text(screen, palette), panel_text(screen, game.scores, palette),
                     unseen_turns_text(screen, palette), final_board(screen.position, palette),
                     ending});
}

std::string as_text(const PlayResult& played, const views::Palette& palette) {
  const auto& match = played.match;
  auto games = counted(match.games, "game");
  if (!played.is_finished) {
    games = match.games == 0 ? "An unfinished game" : games + " and an unfinished one";
  }
  auto text = fmt::format("{}\n{} of {}\n\n{}\nSeed    {}\nDigest  {}\n",
                          palette.paint("Summary", views::TextStyle::bold), games,
                          printable(match.rules->text()), views::tallies_text(match, palette),
                          printable(match.seed), match.digest);
  if (played.save.empty()) return text;
  const auto game = played.own_game.empty() ? "" : shell_word(played.own_game) + " ";
  const auto command =
      printable(fmt::format("arena play {}--save {}", game, shell_word(played.save.string())));
  if (!played.is_finished) return fmt::format("{}To continue: {}\n", text, command);
  return fmt::format("{}For another game: {} --games {}\n", text, command, match.games + 1);
}

}  // namespace arena::play
