#pragma once

#include <fmt/core.h>

#include <filesystem>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "engine/jail/compile/toolchain.hpp"

namespace arena::compile {

// This machine has no compiler for a source's language. Sources in other languages may still
// compile.
class NoCompiler : public MachineError {
 public:
  NoCompiler(Language language, const std::filesystem::path& source)
      : MachineError(fmt::format("this machine has no {} compiler for {}. {}", name_of(language),
                                 in_quotes(source.string()), how_to_get(language))),
        language_(language) {}

  // The text for a verdict. It does not name the source, because it is shown under the entry's
  // name.
  std::string detail() const {
    return fmt::format("It was not checked, because this machine has no {} compiler.\n{}",
                       name_of(language_), how_to_get(language_));
  }

 private:
  Language language_;
};

}  // namespace arena::compile
