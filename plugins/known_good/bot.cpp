// The arena builds and plays this bot before it judges one in C++. If that fails, the machine is at
// fault. So it uses what ordinary bots use of the compiler and the C++ library.
#include <arena/bot.hpp>
#include <cerrno>
#include <ctime>
#include <iostream>
#include <map>
#include <stdexcept>
#include <string>

namespace {

struct KnownGood {
  arena::Move choose(arena::Turn& turn) {
    const auto name = std::to_string(turn.moves_made());
    try {
      return times.at(name) < 0 ? -1 : -2;
    } catch (const std::out_of_range& missing) {
      std::cerr << missing.what() << ' ' << 0.5 << '\n';
    }
    times[name] = std::clock();
    return turn.random_move();
  }

  std::map<std::string, std::clock_t> times;
};

}  // namespace

ARENA_BOT_CLASS(KnownGood, "*")
