// What the game `kuhn` shares with its bots.
#pragma once

namespace kuhn {

enum Card { jack, queen, king, hidden };
enum Action { pass, bet };

struct View {
  int my_card;
  int their_card;  // hidden, unless the hand has ended in a showdown
  int bets;        // so far in this hand
  int actions;
};

}  // namespace kuhn
