// Finds the compilers on this machine.
#pragma once

#include <fmt/core.h>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "engine/jail/compile/terms.hpp"
#include "engine/jail/landlock.hpp"

namespace arena::compile {

struct Toolchain {
  Arguments command;   // its first word is an absolute path
  std::string macros;  // the #define lines that a C or C++ compiler starts with
  std::string search_path;
  std::vector<jail::Grant> grants;  // what it needs beside the system's grants
  std::string stamp;                // changes when the compiler does

  // Returns the value of a macro such as "__GNUC__", or "" if it is not defined.
  std::string macro(const std::string& name) const;
};

// Finds the compiler from CC, CXX or RUSTC, or else by its usual names on the PATH. The result is
// cached. Throws MachineError if the compiler does not run.
const std::optional<Toolchain>& toolchain_for(Language language);

// What any program needs to run, and the system's headers.
const std::vector<jail::Grant>& system_grants();

struct Said {
  bool succeeded = false;
  std::string text;
};

// Asks a compiler about itself. It runs in /, because in the current folder an entrant's
// rust-toolchain file could choose the compiler.
Said ask(const Arguments& command, const std::string& question);

// Looks on the PATH, unless the name has a slash.
std::optional<std::filesystem::path> find_program(const std::string& name);

// For example "C++".
const char* name_of(Language language);
// A sentence that tells the user how to get a compiler for the language.
std::string how_to_get(Language language);
// The same, for a compiler that this machine has, but that fails.
std::string how_to_mend(Language language);
// Changes with the kernel, and when libraries or headers that the compiler uses are installed.
std::string system_stamp(Language language);

// This machine has no compiler or interpreter for a source's language. Sources in other languages
// may still play.
class NoCompiler : public MachineError {
 public:
  NoCompiler(Language language, const std::filesystem::path& source)
      : NoCompiler(fmt::format("{} compiler", name_of(language)), source, how_to_get(language)) {}
  // `missing` completes "this machine has no ...".
  NoCompiler(const std::string& missing, const std::filesystem::path& source,
             const std::string& advice)
      : MachineError(fmt::format("this machine has no {} for {}. {}", missing,
                                 in_quotes(source.string()), advice)),
        detail_(fmt::format("It was not checked, because this machine has no {}.\n{}", missing,
                            advice)) {}

  // The text for a verdict. It does not name the source, because it is shown under the entry's
  // name.
  const std::string& detail() const { return detail_; }

 private:
  std::string detail_;
};

}  // namespace arena::compile
