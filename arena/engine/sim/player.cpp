#include "engine/sim/player.hpp"

#include <fmt/core.h>

#include "base/words.hpp"

namespace arena::sim {

std::string Fault::account() const {
  auto text = when.empty() ? detail : fmt::format("{}\nThis happened {}.", detail, when);
  for (const auto& note : notes) text += "\n" + note;
  return text;
}

Fault illegal_move(const plugin::Rules& rules, std::span<const Move> legal, Move chosen,
                   plugin::Language language) {
  std::vector<std::string> names;
  for (const Move move : legal) {
    const auto& name = rules.move_names()[move];
    names.push_back(name == std::to_string(move) ? name : fmt::format("{} ({})", move, name));
  }
  return {Verdict::illegal_move,
          fmt::format("It played {}, and the legal moves were {}.\n"
                      "Pick one from {}, even if every move loses.",
                      chosen, listed(names), phrases_in(language).legal_moves)};
}

std::optional<Fault> fault_on_creation(Player& player) {
  player.begin(0, 0, {{1, 2, 3, 4}});
  player.send();
  return player.receive().fault;
}

}  // namespace arena::sim
