#include "sim/player.hpp"

namespace arena::sim {

std::string Fault::account() const {
  auto text = when.empty() ? detail : detail + "\nThis happened " + when + ".";
  for (const auto& note : notes) text += "\n" + note;
  return text;
}

}  // namespace arena::sim
