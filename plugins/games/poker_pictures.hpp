// Shows a poker table, as text and as a picture. Both get only the cards that may be shown.
#pragma once

#include <arena/picture.hpp>
#include <string>

#include "poker_hand.hpp"

namespace poker {

constexpr int picture_width = 840;
constexpr int picture_height = 760;

inline std::string rank_text(int card) {
  return card / 4 == 8 ? "10" : std::string(1, "23456789TJQKA"[card / 4]);
}

inline std::string suit_text(int card) {
  constexpr const char* suits[] = {"♣", "♦", "♥", "♠"};
  return suits[card % 4];
}

inline std::string cards_text(const std::int32_t* cards, int count) {
  std::string text;
  for (int index = 0; index < count; ++index)
    text += cards[index] == POKER_NO_CARD ? " ??"
                                          : " " + rank_text(cards[index]) + suit_text(cards[index]);
  return text;
}

inline std::string signed_text(int chips) { return (chips > 0 ? "+" : "") + std::to_string(chips); }

inline std::string category_text(const poker_view& table, const poker_player& player) {
  constexpr const char* names[] = {"high card",       "a pair",         "two pair",
                                   "three of a kind", "a straight",     "a flush",
                                   "full house",      "four of a kind", "straight flush"};
  return names[poker_category(poker_value_with_board(&table, player.cards))];
}

// Says in a word or two how the seat stands.
inline std::string status_text(const Hand& hand, int seat) {
  const auto& player = hand.table.players[seat];
  if (player.has_folded != 0) return "folded";
  if (hand.table.is_hand_over != 0)
    return hand.has_showdown != 0 ? category_text(hand.table, player) : "wins";
  if (player.stack == 0) return "all in";
  if (seat != hand.last_actor) return "";
  if (hand.last_move != POKER_CALL) return hand.last_cost == 0 ? "bets" : "raises";
  return hand.last_cost == 0 ? "checks" : "calls";
}

inline std::string table_text(const Hand& hand) {
  const auto& table = hand.table;
  if (table.hand == 0) return "The cards are being dealt.";
  auto text = "Hand " + std::to_string(table.hand) + " of " + std::to_string(table.hands) +
              ", pot " + std::to_string(table.pot);
  if (table.board_count > 0) text += ", board" + cards_text(table.board, table.board_count);
  for (int seat = 0; seat < table.seats; ++seat) {
    const auto& player = table.players[seat];
    const auto status = status_text(hand, seat);
    text += "\n" + (seat == table.seat ? "You   " : "Seat " + std::to_string(seat)) +
            cards_text(player.cards, 2) + "  " +
            (table.is_hand_over != 0 ? signed_text(player.taken - player.put_in)
                                     : "stack " + std::to_string(player.stack) + ", bet " +
                                           std::to_string(player.bet)) +
            (seat == table.button ? ", button" : "") + (status.empty() ? "" : ", " + status);
  }
  return text;
}

inline void draw_card(arena::Picture& picture, int x, int y, int card, int transparency = 0) {
  constexpr int width = 64;
  constexpr int height = 88;
  const bool is_hidden = card == POKER_NO_CARD;
  picture.rectangle(x - width / 2, y - height / 2, width, height, 0xFBFAF5, 8).transparency =
      transparency;
  if (is_hidden) {
    picture.rectangle(x - width / 2 + 5, y - height / 2 + 5, width - 10, height - 10, 0xA3303B, 5);
    picture.rectangle(x - 15, y - 26, 30, 52, 0xE8B4B8, 4).outline = 2;
    return;
  }
  const arena::Colour ink = card % 4 == 1 || card % 4 == 2 ? 0xCB1F2D : 0x16181D;
  picture.label(x, y - 17, 40, rank_text(card), ink);
  picture.label(x, y + 19, 42, suit_text(card), ink);
}

// A seat's cards are at `x` and `y`, and its bet at the other two.
struct SeatPlace {
  int x;
  int y;
  int bet_x;
  int bet_y;
};

// The seats go clockwise from the bottom.
inline SeatPlace place_of(int seat, int seats) {
  constexpr SeatPlace places[] = {{420, 588, 420, 500}, {112, 500, 250, 490}, {112, 130, 262, 222},
                                  {420, 62, 420, 246},  {728, 130, 578, 222}, {728, 500, 590, 490},
                                  {112, 320, 250, 470}, {728, 320, 590, 470}};
  constexpr int by_seats[][POKER_MAX_SEATS] = {
      {0, 3}, {0, 2, 4}, {0, 6, 3, 7}, {0, 1, 2, 4, 5}, {0, 1, 2, 3, 4, 5}};
  return places[by_seats[seats - 2][seat]];
}

inline void draw_seat(arena::Picture& picture, const Hand& hand, int seat) {
  const auto& table = hand.table;
  const auto& player = table.players[seat];
  const auto [x, y, bet_x, bet_y] = place_of(seat, table.seats);
  const bool has_won = table.is_hand_over != 0 && player.taken > player.put_in;
  const bool has_folded = player.has_folded != 0;
  for (int index = 0; index < 2; ++index) {
    if (!has_folded || player.cards[index] != POKER_NO_CARD)
      draw_card(picture, x - 34 + 68 * index, y, player.cards[index], has_folded ? 65 : 0);
  }
  picture.rectangle(x - 104, y + 48, 208, 104, 0x171B24, 14);
  if (has_won || seat == hand.actor)
    picture.rectangle(x - 104, y + 48, 208, 104, has_won ? 0xF6C744 : 0xFFFFFF, 14).outline = 4;
  picture.name(x, y + 70, 28, 192, seat);
  const auto chips = table.is_hand_over != 0 ? signed_text(player.taken - player.put_in)
                                             : std::to_string(player.stack) + " chips";
  picture.label(x, y + 101, 27, chips, has_won ? 0xF6C744 : 0xFFFFFF);
  picture.label(x, y + 131, 25, status_text(hand, seat), 0xAEB6C8);
  if (seat == table.button) {
    picture.circle(x + 90, y + 20, 17, 0xFFFFFF).id = 20;
    picture.label(x + 90, y + 21, 23, "D", 0x16181D).id = 21;
  }
  // A seat's chip waits unseen at its place, so that a bet slides from there.
  const int amount = table.is_hand_over != 0 ? 0 : player.bet;
  auto& chip =
      picture.circle(amount > 0 ? bet_x : x, amount > 0 ? bet_y : y, 28, arena::seat_colour(seat));
  chip.id = 1 + seat;
  chip.transparency = amount > 0 ? 0 : 100;
  picture.label(chip.x, chip.y, 26, amount > 0 ? std::to_string(amount) : "", 0x10131A).id =
      11 + seat;
}

inline void draw_table(arena::Picture& picture, const Hand& hand) {
  const auto& table = hand.table;
  picture.rectangle(0, 0, picture_width, picture_height, 0x232836, 24);
  picture.rectangle(50, 90, 740, 560, 0x5B3A22, 260);
  picture.rectangle(68, 108, 704, 524, 0x1D7347, 244);
  if (table.hand == 0) return;
  picture.label(110, 728, 26,
                "hand " + std::to_string(table.hand) + " of " + std::to_string(table.hands),
                0xAEB6C8);
  for (int index = 0; index < 5; ++index) {
    const int x = 280 + 70 * index;
    if (index < table.board_count) {
      draw_card(picture, x, 350, table.board[index]);
    } else {
      picture.rectangle(x - 32, 306, 64, 88, 0x18613C, 8);
    }
  }
  picture.label(420, 430, 34, "pot " + std::to_string(table.pot), 0xFFFFFF);
  for (int seat = 0; seat < table.seats; ++seat) draw_seat(picture, hand, seat);
}

}  // namespace poker
