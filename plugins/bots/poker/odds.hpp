// What the house bots for poker share.
#pragma once

#include <arena/games/poker.h>

#include <algorithm>
#include <arena/bot.hpp>
#include <array>
#include <vector>

namespace poker {

inline const poker_player& me(const poker_view& view) { return view.players[view.seat]; }

inline arena::Move check_or_fold(const poker_view& view) {
  return view.to_call == 0 ? POKER_CALL : POKER_FOLD;
}

// Raises by that part of the pot, counted after a call.
inline arena::Move raise_by(const poker_view& view, double part) {
  const int called = me(view).bet + view.to_call;
  return poker_raise_to(&view, called + static_cast<int>(part * (view.pot + view.to_call)));
}

// Returns the share of the pot that a call needs to win, to be worth its price. `equity` takes it
// that all who are still in the hand stay in, so this counts their calls too.
inline double price_of_call(const poker_view& view) {
  int pot = 0;
  for (const auto& player : view.players) {
    const int most = player.put_in + (player.has_folded == 0 ? player.stack : 0);
    pot += std::min(most, me(view).put_in + view.to_call);
  }
  return static_cast<double>(view.to_call) / pot;
}

// A rough order of two cards: by themselves before the flop, and then by the hand that they make.
inline int promise_of(const poker_view& view, const std::int32_t* cards) {
  if (view.board_count > 0) return poker_value_with_board(&view, cards);
  const int high = std::max(cards[0], cards[1]) / 4;
  const int low = std::min(cards[0], cards[1]) / 4;
  return 2 * high + low + (high == low ? 20 : 0) + (cards[0] % 4 == cards[1] % 4 ? 2 : 0);
}

// Returns the share of the pot that the bot's cards win, in that many random deals. Each opponent
// keeps the best of `picks[seat]` random hands, so a higher number stands for a stronger opponent.
inline double equity(const poker_view& view, const std::array<int, POKER_MAX_SEATS>& picks,
                     int deals, arena::Random& random) {
  std::vector<std::int32_t> deck;
  for (int card = 0; card < POKER_CARDS; ++card) {
    if (std::count(me(view).cards, me(view).cards + 2, card) +
            std::count(view.board, view.board + 5, card) ==
        0)
      deck.push_back(card);
  }
  double won = 0;
  for (int deal = 0; deal < deals; ++deal) {
    int used = 0;
    const auto draw_to = [&](int place) {
      std::swap(deck[place], deck[place + random.below(static_cast<int>(deck.size()) - place)]);
    };
    for (int seat = 0; seat < view.seats; ++seat) {
      if (seat == view.seat || view.players[seat].has_folded != 0) continue;
      for (int place = used; place < used + 2 * picks[seat]; ++place) draw_to(place);
      for (int other = used + 2; other < used + 2 * picks[seat]; other += 2) {
        if (promise_of(view, &deck[other]) > promise_of(view, &deck[used]))
          std::swap_ranges(&deck[other], &deck[other] + 2, &deck[used]);
      }
      used += 2;
    }
    auto river = view;
    for (int place = used; river.board_count < 5; ++place) {
      draw_to(place);
      river.board[river.board_count++] = deck[place];
    }
    const int own = poker_value_with_board(&river, me(view).cards);
    int sharers = 1;
    for (int place = 0; place < used && sharers > 0; place += 2) {
      const int theirs = poker_value_with_board(&river, &deck[place]);
      sharers = theirs > own ? 0 : sharers + (theirs == own ? 1 : 0);
    }
    won += sharers > 0 ? 1.0 / sharers : 0;
  }
  return won / deals;
}

// Returns the share that an average hand wins.
inline double fair_share(const poker_view& view) {
  return 1.0 / static_cast<double>(
                   std::count_if(view.players, view.players + view.seats,
                                 [](const auto& player) { return player.has_folded == 0; }));
}

}  // namespace poker
