#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "base/hash.hpp"
#include "engine/jail/compile/find_python.hpp"
#include "engine/jail/compile/job.hpp"
#include "engine/jail/compile/sources.hpp"

namespace arena::compile {

struct Compiled {
  std::string library;
  // A hash of the sources and flags. It is the same on any machine and with any compiler.
  Hash recipe{};
  std::string warnings;
};

// Compiles sources into a library inside a jail, or takes the library from the cache. It is
// thread-safe.
class Compiler {
 public:
  // `folder` is the arena's lib/arena. If `needs_guard` is false, the sources are trusted not to
  // read the user's files, on a machine where nothing can keep them from that.
  Compiler(const std::filesystem::path& folder, Options options, bool needs_guard)
      : folder_(folder),
        sdk_(folder / "sdk"),
        options_(std::move(options)),
        needs_guard_(needs_guard) {}

  // Throws Refusal if the sources are wrong, InputError if nothing compiles with the flags, and
  // MachineError if the machine fails.
  Compiled compile(Sources sources) const;
  // Returns the interpreter for a Python bot. Throws NoCompiler, which mentions `source`.
  std::shared_ptr<const jail::Interpreter> python(const std::filesystem::path& source) const {
    return find_python(options_.python, source);
  }
  std::uint64_t max_memory() const { return options_.memory; }

  // Builds a bot that is known to be good, and gives its library to `play`. Both throw MachineError
  // if that fails. The library is remembered for this machine and toolchain, unless `afresh` is
  // set.
  void prove(Language language, bool afresh,
             const std::function<void(std::string library)>& play) const;

  // Finds out what keeps compilers from the user's files here. Throws MachineError.
  Guard guard() const;

 private:
  Hash recipe_of(const Sources& sources) const;
  Hash cache_key_of(const Sources& sources, const Options& options) const;
  Outcome run(const Sources& sources, const Options& options) const;
  Outcome outcome_of(const Sources& sources) const;
  Outcome outcome_with_usual_headers(Sources sources) const;
  std::string known_good_library(Language language, const Options& options, bool afresh) const;
  void require_working_compiler(const Sources& sources, const Outcome& failure) const;

  std::filesystem::path folder_;
  std::filesystem::path sdk_;
  Options options_;
  bool needs_guard_;
};

}  // namespace arena::compile
