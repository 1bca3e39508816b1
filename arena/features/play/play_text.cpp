#include "features/play/play_text.hpp"

#include <fmt/core.h>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/person/typed_moves.hpp"
#include "views/bot_output.hpp"
#include "views/findings.hpp"
#include "views/match.hpp"
#include "views/seats.hpp"

namespace arena::play {
namespace {

views::TextStyle ink_of(sim::Result result, const Screen& screen) {
  return screen.has_several_people() || result == sim::Result::draw ? views::TextStyle::bold
                                                                    : ink_of_result(result);
}

std::string played_text(const Screen& screen, const ShownTurn& turn, int side,
                        const views::Palette& palette) {
  const auto& rules = screen.rules();
  const int seat = screen.seat_of(side);
  const auto choice = turn.choices[seat];
  auto text = fmt::format(
      "{} played {}", printable(screen.sides[side].name),
      palette.paint(printable(rules.name_of(turn.moves[seat])), views::style_of_seat(seat)));
  if (choice == ARENA_NO_MOVE) return text + (turn.is_by_chance ? " (by chance)" : " (forfeited)");
  // What the other side meant to play is its secret.
  if (choice == turn.moves[seat] || side != person_side || screen.has_several_people()) return text;
  return fmt::format("{} (by chance; you chose {})", text, printable(rules.name_of(choice)));
}

std::string unseen_turns_text(const Screen& screen, arena_seats viewers,
                              const views::Palette& palette) {
  const bool has_rounds = screen.rules().counts_rounds();
  std::string text;
  for (auto index = screen.recent.size() - screen.unseen; index < screen.recent.size(); ++index) {
    const auto& turn = screen.recent[index];
    std::vector<std::string> parts;
    for (int side = 0; side < screen.rules().seats(); ++side) {
      const int seat = screen.seat_of(side);
      if (turn.moves[seat] == ARENA_NO_MOVE) continue;
      parts.push_back(screen.shows_moves(viewers, seat)
                          ? played_text(screen, turn, side, palette)
                          : printable(screen.sides[side].name) + " moved");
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
  std::vector<std::string> names;
  names.reserve(screen.sides.size());
  for (const auto& side : screen.sides) names.push_back(side.name);
  return fmt::format(
      "{}  {}\n{}", palette.paint(printable(views::versus(names)), views::TextStyle::bold),
      palette.paint(printable(screen.rules().text()) + which, views::TextStyle::dim),
      screen.notice.empty() ? "" : palette.paint(screen.notice, views::TextStyle::bad) + "\n");
}

}  // namespace

std::string turn_frame(const Screen& screen, int seat, const views::Palette& palette) {
  auto position = screen.position;
  const auto legal = position.question_for(seat).legal;
  const auto viewer = ARENA_SEAT(seat);
  return paragraphs({title_text(screen, palette),
                     panel_text(screen, screen.visible_scores(), viewer, palette),
                     unseen_turns_text(screen, viewer, palette),
                     board_for(screen, seat, legal, palette)}) +
         palette.paint(person::hint_on_typing(screen.rules(), legal), views::TextStyle::dim) + "\n";
}

std::string end_frame(const Screen& screen, const sim::GameRecord& game,
                      const views::Palette& palette) {
  std::string ending;
  for (int seat = 0; seat < game.seats(); ++seat) {
    if (!game.faults[seat]) continue;
    ending += fmt::format("{} forfeits: {}. ", printable(screen.sides[screen.side_in(seat)].name),
                          name_of(game.faults[seat]->verdict));
  }
  const auto ink = ink_of(game.results[screen.seat_of(person_side)], screen);
  ending += palette.paint(comment_on_game(screen, game), ink) + "\n";
  return paragraphs(
      {title_text(screen, palette), panel_text(screen, game.scores, ARENA_EVERYONE, palette),
       unseen_turns_text(screen, ARENA_EVERYONE, palette), final_board(screen, palette), ending});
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
