#pragma once

#include <filesystem>
#include <string>

#include "base/hash.hpp"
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
  Compiler(std::filesystem::path supervisor, std::filesystem::path sdk, Options options)
      : supervisor_(std::move(supervisor)), sdk_(std::move(sdk)), options_(std::move(options)) {}

  // Throws Refusal if the sources are wrong, InputError if nothing compiles with the flags, and
  // MachineError if the machine fails.
  Compiled compile(const Sources& sources) const;

 private:
  Hash recipe_of(const Sources& sources) const;
  Hash cache_key_of(const Sources& sources) const;
  Outcome run(const Sources& sources, const Options& options) const;
  Outcome outcome_of(const Sources& sources) const;
  Outcome outcome_with_usual_headers(Sources sources) const;
  void require_working_compiler(const Sources& sources) const;

  std::filesystem::path supervisor_;
  std::filesystem::path sdk_;
  Options options_;
};

}  // namespace arena::compile
