// Plays a bot inside an ordinary program, on any system. C++17 or later, with exceptions.
//
// Link the bot's source and the game's source into the program. There is no jail, a crash of the
// bot is the program's, and global variables keep their values from game to game.
// Both functions throw std::invalid_argument for a Setup that cannot be played.
#ifndef ARENA_KIT_PLAY_HPP
#define ARENA_KIT_PLAY_HPP

#include <arena/kit/opponents.hpp>
#include <arena/kit/sitting.hpp>

namespace arena::kit {

// Plays one game to its end. An illegal move of the opponent is an error, not a win.
inline Played play(const Setup& setup, const Opponent& opponent) {
  return detail::Sitting(setup, detail::streams_of(setup.seed)).play(opponent);
}

// Returns how many seats the game has.
inline int seats_in(const Setup& setup) {
  return detail::Board(*setup.game, setup.game_settings, {}).seats();
}

// The bot's move in Setup::position. It takes the seat that is to act, or Setup::seat if several
// are. Throws std::runtime_error if the bot forfeits.
inline Move next_move(Setup setup) {
  const auto streams = detail::streams_of(setup.seed);
  detail::Board board(*setup.game, setup.game_settings, streams.chance);
  detail::reach_position(setup, board, [](const detail::Moves& /*moves*/) {});
  if (board.to_act() == ARENA_GAME_OVER) {
    throw std::invalid_argument("the game is over in this position. Leave out its last move.");
  }
  for (int seat = 0; seat < board.seats(); ++seat) {
    if (board.to_act() == ARENA_SEAT(seat)) setup.seat = seat;
  }
  return detail::Sitting(setup, streams).first_move();
}

}  // namespace arena::kit

#endif
