#pragma once

#include <map>
#include <string>
#include <vector>

#include "engine/jail/launcher.hpp"
#include "engine/plugin/snapshot.hpp"
#include "engine/sim/player.hpp"

namespace arena::jail {

// Removes what `add_to` has added from the account of a fault.
std::string without_source_lines(std::string_view account);

// Finds the source lines for the addresses at which bots failed. Only one thread at a time may use
// it.
class SourceLines {
 public:
  explicit SourceLines(Launcher& launcher) : launcher_(launcher) {}

  // Adds a note that says where the fault happened, or how to find that out. The note is only a
  // hint, so the fault stays unchanged if the lookup fails.
  void add_to(sim::Fault& fault, const plugin::Snapshot& bot);

  // Returns places such as "bot.c:12 in choose", innermost call first. Throws MachineError.
  std::vector<std::string> look_up(const plugin::Snapshot& bot,
                                   const std::vector<std::uint64_t>& trace);

 private:
  // Returns an empty text if no place is known.
  std::string note_on(const plugin::Snapshot& bot, const std::vector<std::uint64_t>& trace);

  Launcher& launcher_;
  // A cache of notes, because a bot that fails in one game often fails at the same place in many.
  std::map<std::pair<Hash, std::vector<std::uint64_t>>, std::string> known_;
};

}  // namespace arena::jail
