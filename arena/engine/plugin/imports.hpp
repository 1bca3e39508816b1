// Whether a bot's games can meet inside the C, C++ or Rust runtime.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace arena::plugin {

struct Imports {
  // The first import that is not known to be harmless, as its author would write it: "hsearch".
  // Such a bot needs a fresh process for each game.
  std::optional<std::string> with_state;
  // It names std::cout, std::cerr or std::clog, so each game needs its own copy of those.
  bool standard_streams = false;
};

// Safe on any bytes.
Imports imports_of(std::string_view library);

// Rust's standard library is linked in, with imports that the bot's author never wrote.
bool is_written_in_rust(std::string_view library);

}  // namespace arena::plugin
