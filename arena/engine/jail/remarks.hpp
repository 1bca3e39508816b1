#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/jail/wire.hpp"

namespace arena::jail {

// What a worker has said besides its answers. None of it is trusted.
struct Remarks {
  std::string readings;  // the owner clears these
  std::optional<std::string> missing_file;
  bool has_read_input = false;
  bool used_no_chance = false;
  std::vector<std::uint64_t> location;

  // Returns false unless the frame is a valid remark.
  bool take(Frame kind, std::string_view payload);

  // Returns a note for the author if the bot has looked for a file in vain.
  std::optional<std::string> note_on_missing_file() const;
  // Adds what may have led to the fault.
  void explain(sim::Fault& fault) const;
};

}  // namespace arena::jail
