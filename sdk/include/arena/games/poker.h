/* The game `poker`, as its bots see it. For C and C++.
 * In choose, observe and finish, turn->view is a poker_view. In C++, that is
 * turn.view<poker_view>().
 */
#ifndef ARENA_GAMES_POKER_H
#define ARENA_GAMES_POKER_H

#include <stdint.h>

enum { POKER_MAX_SEATS = 6, POKER_SMALL_BLIND = 1, POKER_BIG_BLIND = 2 };
/* The moves. A call of nothing is a check. Any higher move raises the bet to that many chips. */
enum { POKER_FOLD, POKER_CALL };
/* A card is 4 * rank + suit. The ranks go from 0 for a two to 12 for an ace. The suits are clubs,
 * diamonds, hearts and spades. */
enum { POKER_NO_CARD = -1, POKER_CARDS = 52 };
enum {
  POKER_HIGH_CARD,
  POKER_PAIR,
  POKER_TWO_PAIR,
  POKER_THREE_OF_A_KIND,
  POKER_STRAIGHT,
  POKER_FLUSH,
  POKER_FULL_HOUSE,
  POKER_FOUR_OF_A_KIND,
  POKER_STRAIGHT_FLUSH
};

typedef struct poker_player {
  int32_t cards[2];   /* POKER_NO_CARD unless they are yours, or are shown at a showdown */
  int32_t stack;      /* the chips that it has left in this hand */
  int32_t bet;        /* in this round of betting */
  int32_t put_in;     /* in this whole hand, with `bet` */
  int32_t has_folded; /* 1 or 0 */
  int32_t taken;      /* from the pot, once the hand is over */
  int32_t score;      /* the chips that it has won in all hands that are over */
} poker_player;

typedef struct poker_view {
  int32_t seat; /* yours */
  int32_t seats;
  int32_t hand; /* from 1; 0 until the first is dealt */
  int32_t hands;
  int32_t is_hand_over; /* 1 from the end of a hand until the next is dealt */
  int32_t button;       /* the dealer's seat */
  int32_t board_count;
  int32_t board[5];
  int32_t pot; /* all that has been put in during this hand */
  /* These three are for your turn. You may raise to any amount from the least to the most. Both are
   * 0 if you may not raise. */
  int32_t to_call;
  int32_t min_raise;
  int32_t max_raise;
  poker_player players[POKER_MAX_SEATS];
} poker_view;

/* For poker_value. `ranks` has a bit for each rank. Appends the highest `count` to `value`. */
static inline int32_t poker_with_ranks(int32_t value, uint32_t ranks, int32_t count) {
  int32_t rank;
  for (rank = 12; rank >= 0 && count > 0; --rank) {
    if ((ranks >> rank & 1U) == 0) continue;
    value = 16 * value + rank;
    --count;
  }
  return value << 4 * count;
}

/* For poker_value. The rank of the highest card of the best straight, or 0 if there is none. */
static inline int32_t poker_straight_in(uint32_t ranks) {
  const uint32_t with_low_ace = ranks << 1 | ranks >> 12;
  const uint32_t pairs = with_low_ace & with_low_ace >> 1;
  const uint32_t starts = pairs & pairs >> 2 & with_low_ace >> 4;
  return starts == 0 ? 0 : poker_with_ranks(0, starts, 1) + 3;
}

/* The value of the best five of up to seven different cards. A better hand has a higher value. */
static inline int32_t poker_value(const int32_t *cards, int32_t count) {
  uint32_t suits[4] = {0, 0, 0, 0};
  int32_t suit_counts[4] = {0, 0, 0, 0};
  uint32_t one = 0, two = 0, three = 0, four = 0; /* the ranks that it has at least so often */
  uint32_t flush = 0;
  int32_t index, best;
  for (index = 0; index < count; ++index) {
    const uint32_t rank = 1U << cards[index] / 4;
    four |= three & rank;
    three |= two & rank;
    two |= one & rank;
    one |= rank;
    suits[cards[index] % 4] |= rank;
    ++suit_counts[cards[index] % 4];
  }
  for (index = 0; index < 4; ++index) {
    if (suit_counts[index] >= 5) flush = suits[index];
  }
  if (poker_straight_in(flush) != 0) return POKER_STRAIGHT_FLUSH << 20 | poker_straight_in(flush);
  if (four != 0)
    return POKER_FOUR_OF_A_KIND << 20 |
           poker_with_ranks(poker_with_ranks(0, four, 1), one & ~four, 1);
  best = poker_with_ranks(0, three != 0 ? three : two, 1);
  if (three != 0 && two != 1U << best)
    return POKER_FULL_HOUSE << 20 | poker_with_ranks(best, two & ~(1U << best), 1);
  if (flush != 0) return POKER_FLUSH << 20 | poker_with_ranks(0, flush, 5);
  if (poker_straight_in(one) != 0) return POKER_STRAIGHT << 20 | poker_straight_in(one);
  if (three != 0) return POKER_THREE_OF_A_KIND << 20 | poker_with_ranks(best, one & ~three, 2);
  if (two == 0) return poker_with_ranks(0, one, 5);
  if (two == 1U << best) return POKER_PAIR << 20 | poker_with_ranks(best, one & ~two, 3);
  best = poker_with_ranks(0, two, 2);
  return POKER_TWO_PAIR << 20 |
         poker_with_ranks(best, one & ~(1U << best / 16 | 1U << best % 16), 1);
}

/* What a value is: POKER_HIGH_CARD, POKER_PAIR and so on. */
static inline int32_t poker_category(int32_t value) { return value >> 20; }

/* The value of two cards together with the board so far. */
static inline int32_t poker_value_with_board(const poker_view *view, const int32_t *two_cards) {
  int32_t cards[7];
  int32_t index;
  cards[0] = two_cards[0];
  cards[1] = two_cards[1];
  for (index = 0; index < view->board_count; ++index) cards[2 + index] = view->board[index];
  return poker_value(cards, 2 + view->board_count);
}

/* The legal move that comes nearest to raising to that amount. It is a call if you may not raise.
 */
static inline int32_t poker_raise_to(const poker_view *view, int32_t chips) {
  if (view->max_raise == 0) return POKER_CALL;
  return chips < view->min_raise   ? view->min_raise
         : chips > view->max_raise ? view->max_raise
                                   : chips;
}

#endif
