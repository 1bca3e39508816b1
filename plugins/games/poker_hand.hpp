// The rules of one hand of no-limit hold'em: the betting, and the sharing of the pots.
#pragma once

#include <arena/games/poker.h>

#include <algorithm>
#include <utility>

namespace poker {

constexpr int nobody = -1;

// Start with `table` filled in, and call `begin`. All cards in `table` are face up.
struct Hand {
  poker_view table{};
  int actor = nobody;  // it is also nobody while the board waits for a card
  int last_actor = nobody;
  int last_move = 0;
  int last_cost = 0;  // what a call cost then
  int has_showdown = 0;
  int highest_bet = 0;
  int last_raise = 0;  // the size of the last full one
  // The highest bet after each seat's last action in this round, or -1 before its first.
  int answered[POKER_MAX_SEATS] = {};

  // Seats that have folded already take no part.
  void begin() {
    if (table.players[table.button].has_folded != 0) table.button = next_in_hand(table.button);
    const int small = players_left() == 2 ? table.button : next_in_hand(table.button);
    const int big = next_in_hand(small);
    begin_round();
    put_in(small, POKER_SMALL_BLIND);
    put_in(big, POKER_BIG_BLIND);
    go_on(big);
  }

  int to_call(int seat) const {
    return std::min(highest_bet - table.players[seat].bet, table.players[seat].stack);
  }

  // Returns 0 if the seat may not raise.
  int max_raise(int seat) const {
    bool can_be_called = false;
    for (int other = 0; other < table.seats; ++other)
      can_be_called |= other != seat && is_in_hand(other) && all_in_bet(other) > highest_bet;
    // An all-in that is less than a full raise does not let those who have acted raise again.
    const bool is_open = answered[seat] < 0 || highest_bet - answered[seat] >= last_raise;
    const bool can_pay = all_in_bet(seat) > std::max<int>(highest_bet, POKER_CALL);
    return can_be_called && is_open && can_pay ? all_in_bet(seat) : 0;
  }
  int min_raise(int seat) const { return std::min(highest_bet + last_raise, max_raise(seat)); }

  void act(int move) {
    const int seat = last_actor = actor;
    last_move = move;
    last_cost = to_call(seat);
    if (move == POKER_FOLD) {
      table.players[seat].has_folded = 1;
    } else if (move == POKER_CALL) {
      put_in(seat, to_call(seat));
    } else {
      last_raise = std::max(last_raise, move - highest_bet);
      put_in(seat, move - table.players[seat].bet);
    }
    answered[seat] = highest_bet;
    go_on(seat);
  }

  void fold_out_of_turn(int seat) {
    if (table.is_hand_over != 0 || !is_in_hand(seat)) return;
    table.players[seat].has_folded = 1;
    if (actor != nobody) {
      go_on((actor + table.seats - 1) % table.seats);
    } else if (players_left() == 1) {
      finish();
    }
  }

  void add_to_board(int card) {
    table.board[table.board_count++] = card;
    last_actor = nobody;
    begin_round();
    if (table.board_count >= 3) go_on(table.button);
  }

 private:
  bool is_in_hand(int seat) const { return table.players[seat].has_folded == 0; }
  int all_in_bet(int seat) const { return table.players[seat].bet + table.players[seat].stack; }

  int players_left() const {
    return static_cast<int>(
        std::count_if(table.players, table.players + table.seats,
                      [](const auto& player) { return player.has_folded == 0; }));
  }

  int next_in_hand(int seat) const {
    do {
      seat = (seat + 1) % table.seats;
    } while (!is_in_hand(seat));
    return seat;
  }

  void begin_round() {
    highest_bet = 0;
    last_raise = POKER_BIG_BLIND;
    std::fill_n(answered, POKER_MAX_SEATS, -1);
    for (auto& player : table.players) player.bet = 0;
  }

  void put_in(int seat, int chips) {
    auto& player = table.players[seat];
    player.stack -= chips;
    player.bet += chips;
    player.put_in += chips;
    table.pot += chips;
    highest_bet = std::max(highest_bet, player.bet);
  }

  bool has_a_choice(int seat) const {
    if (!is_in_hand(seat) || table.players[seat].stack == 0) return false;
    return to_call(seat) > 0 || (answered[seat] < 0 && max_raise(seat) > 0);
  }

  // Finds who acts after that seat, or ends the hand.
  void go_on(int after) {
    actor = nobody;
    for (int step = table.seats; step > 0 && players_left() > 1; --step) {
      if (has_a_choice((after + step) % table.seats)) actor = (after + step) % table.seats;
    }
    if (actor == nobody && (players_left() == 1 || table.board_count == 5)) finish();
  }

  void finish() {
    table.is_hand_over = 1;
    has_showdown = players_left() > 1 ? 1 : 0;
    if (has_showdown == 0) table.players[next_in_hand(0)].taken = table.pot;
    int shared = has_showdown != 0 ? 0 : table.pot;  // of each seat's chips
    for (int level = lowest_stake_above(shared); level > shared; level = lowest_stake_above(level))
      share_pot(std::exchange(shared, level), level);
    for (auto& player : table.players) {
      // Chips that nobody in the hand has matched go back. Only a forfeit can leave any.
      player.taken += std::max(player.put_in - shared, 0);
      player.score += player.taken - player.put_in;
    }
  }

  // Returns `level` if nobody who is still in the hand has put in more.
  int lowest_stake_above(int level) const {
    int lowest = level;
    for (int seat = 0; seat < table.seats; ++seat) {
      const int stake = table.players[seat].put_in;
      if (is_in_hand(seat) && stake > level && (lowest == level || stake < lowest)) lowest = stake;
    }
    return lowest;
  }

  // A pot has each seat's chips between two levels. It goes to the best hands that paid it in full.
  void share_pot(int from, int to) {
    int chips = 0;
    int values[POKER_MAX_SEATS] = {};
    for (int seat = 0; seat < table.seats; ++seat) {
      const auto& player = table.players[seat];
      chips += std::clamp(player.put_in, from, to) - from;
      if (is_in_hand(seat) && player.put_in >= to)
        values[seat] = 1 + poker_value_with_board(&table, player.cards);
    }
    const int best = *std::max_element(values, values + POKER_MAX_SEATS);
    auto winners = static_cast<int>(std::count(values, values + POKER_MAX_SEATS, best));
    // Odd chips go to the first winners after the button.
    for (int step = 1; step <= table.seats; ++step) {
      const int seat = (table.button + step) % table.seats;
      if (values[seat] != best) continue;
      const int share = (chips + winners - 1) / winners;
      table.players[seat].taken += share;
      chips -= share;
      --winners;
    }
  }
};

}  // namespace poker
