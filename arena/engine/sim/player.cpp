#include "engine/sim/player.hpp"

namespace arena::sim {

std::string Fault::account() const {
  auto text = when.empty() ? detail : detail + "\nThis happened " + when + ".";
  for (const auto& note : notes) text += "\n" + note;
  return text;
}

std::optional<Fault> fault_on_creation(Player& player) {
  player.begin(0, 0, {{1, 2, 3, 4}});
  player.send();
  return player.receive().fault;
}

}  // namespace arena::sim
