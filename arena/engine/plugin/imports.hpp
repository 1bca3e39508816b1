// Finds out whether a bot's games could share state inside the C, C++ or Rust runtime.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/plugin/language.hpp"

namespace arena::plugin {

struct Imports {
  // The first import that is not known to be harmless, as its author would write it: "hsearch".
  // Such a bot needs a fresh process for each game.
  std::optional<std::string> stateful_import;
  // True if the bot uses std::cout, std::cerr or std::clog. Each game then needs its own copy.
  bool standard_streams = false;
  Language language = Language::c;
  bool numpy = false;  // a source of a Python bot mentions it
};

// It is safe on any bytes.
Imports imports_of(std::string_view library);

// Returns true if the library has the means to open a file or to look for one.
bool may_read_files(std::string_view library);

// Such a library contains Rust's standard library, with imports that the author never used.
bool is_written_in_rust(std::string_view library);

}  // namespace arena::plugin
