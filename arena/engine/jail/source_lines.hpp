#pragma once

#include <map>
#include <string>
#include <vector>

#include "engine/jail/launcher.hpp"
#include "engine/plugin/snapshot.hpp"
#include "engine/sim/player.hpp"

namespace arena::jail {

// ThreadPool the addresses at which bots failed into their source lines. For one thread at a time.
class SourceLines {
 public:
  explicit SourceLines(Launcher& launcher) : launcher_(launcher) {}

  // Adds a note that says where the fault happened, or how to find that out. It is only a hint, so
  // whatever goes wrong on the way leaves the fault as it is.
  void add_to(sim::Fault& fault, const plugin::Snapshot& bot);

  // "bot.c:12 in choose", innermost first. Throws MachineError.
  std::vector<std::string> look_up(const plugin::Snapshot& bot,
                                   const std::vector<std::uint64_t>& trace);

 private:
  Launcher& launcher_;
  // A bot that fails in one game tends to fail in many, at the same place.
  std::map<std::pair<Hash, std::vector<std::uint64_t>>, std::vector<std::string>> known_;
};

}  // namespace arena::jail
