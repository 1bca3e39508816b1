// Simple opponents for any game. The first three play as the house bots of their names do.
#ifndef ARENA_KIT_OPPONENTS_HPP
#define ARENA_KIT_OPPONENTS_HPP

#include <arena/kit/setup.hpp>
#include <stdexcept>

namespace arena::kit {

// Any legal move, each as likely. It is the only one here that can also give orders.
inline Opponent random_opponent() {
  Opponent opponent = [](Turn& turn) { return turn.random_move(); };
  opponent.give_orders = [](Turn& turn, Move* orders) {
    return arena_random_orders(turn.raw(), orders);
  };
  return opponent;
}

// That move, or the lowest while that one is illegal.
inline Opponent fixed_opponent(Move move = 0) {
  return [move](Turn& turn) { return turn.legal().contains(move) ? move : turn.legal()[0]; };
}

// Every move in order, over and over. The lowest stands in for an illegal one.
inline Opponent pattern_opponent() {
  return [count = std::int64_t{0}](Turn& turn) mutable {
    return fixed_opponent(static_cast<Move>(count++ % turn.move_count()))(turn);
  };
}

// Exactly these moves, and from the first again when they run out.
inline Opponent scripted_opponent(const std::vector<Move>& moves) {
  if (moves.empty()) throw std::invalid_argument("the script is empty. Give it a move.");
  return [moves, count = std::size_t{0}](Turn& /*turn*/) mutable {
    return moves[count++ % moves.size()];
  };
}

}  // namespace arena::kit

#endif
