// Its moves depend on the standard library's hash tables, random numbers and exceptions.
#include <arena/bot.hpp>
#include <random>
#include <stdexcept>
#include <string>
#include <unordered_map>

struct LibraryUser {
  std::unordered_map<std::string, float> weights;
  std::mt19937 bits{7};

  int choose(arena::Turn& turn) {
    const auto key = std::to_string(turn.random().fraction()).substr(0, 4);
    try {
      weights.at(key) = weights.at(key) * 0.9F + std::uniform_real_distribution<float>()(bits);
    } catch (const std::out_of_range&) {
      weights[key] = 1;
    }
    return static_cast<int>(weights.begin()->second * 1000 + weights[key] * 100) % 3;
  }
};

ARENA_BOT_CLASS(LibraryUser, "rps")
