#include "engine/sim/illegal_move.hpp"

#include "base/words.hpp"

namespace arena::sim {

Fault illegal_move(const plugin::Rules& rules, std::span<const Move> legal, Move chosen) {
  std::vector<std::string> names;
  for (const Move move : legal) {
    const auto number = std::to_string(move);
    const auto& name = rules.move_names()[move];
    names.push_back(name == number ? number : number + " (" + name + ")");
  }
  return {Verdict::illegal_move,
          "It played " + std::to_string(chosen) + ", and the legal moves were " + listed(names) +
              ".\nPick among them with arena_legal_move(turn, index), or turn.legal() in C++."};
}

}  // namespace arena::sim
