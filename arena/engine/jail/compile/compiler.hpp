#pragma once

#include <filesystem>
#include <string>

#include "base/hash.hpp"
#include "engine/jail/compile/job.hpp"
#include "engine/jail/compile/sources.hpp"

namespace arena::compile {

struct Compiled {
  std::string library;
  Hash recipe{};  // of the sources and flags: the same on any machine, with any compiler
  std::string warnings;
};

// Makes libraries of sources, in a jail, or takes them from the cache. For any number of threads.
class Compiler {
 public:
  Compiler(std::filesystem::path jail_program, std::filesystem::path sdk, Terms terms)
      : jail_program_(std::move(jail_program)), sdk_(std::move(sdk)), terms_(std::move(terms)) {}

  // Throws Refusal for the author, InputError for flags that compile nothing, and MachineError.
  Compiled compile(const Sources& sources) const;

 private:
  Hash recipe_of(const Sources& sources) const;
  Hash cache_key_of(const Sources& sources) const;
  Outcome run(const Sources& sources, const Terms& terms) const;
  Outcome outcome_of(const Sources& sources) const;
  void require_working_compiler(const Sources& sources) const;

  std::filesystem::path jail_program_;
  std::filesystem::path sdk_;
  Terms terms_;
};

}  // namespace arena::compile
