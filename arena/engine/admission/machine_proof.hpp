// Shows that this machine can judge bots, by playing bots whose verdicts are known. Everything here
// throws MachineError if one gets another verdict.
#pragma once

#include <span>

#include "engine/admission/entry.hpp"
#include "engine/jail/jailed_player.hpp"

namespace arena::admission {

class Prover {
 public:
  explicit Prover(const jail::Jail& jail);

  // The probe is a shipped library. It plays honestly, unless it is told a deed to try.
  void play_probe();
  sim::Fault expect(const std::string& deed, sim::Verdict verdict);
  std::string line_of_a_crash();

  // Builds a good bot, and plays it. See Compiler::prove.
  void prove(const compile::Compiler& compiler, compile::Language language, bool afresh);

 private:
  void prove_python(const compile::Compiler& compiler);
  void play(const jail::BotProgram& bot, const std::string& description, const std::string& advice);

  jail::Launcher launcher_;
  std::unique_ptr<const plugin::Rules> rules_;
  std::shared_ptr<const plugin::Snapshot> probe_;
};

// Proves the jail, and the compiler of each language that the entries use and this machine has.
void prove_machine_for(std::span<const Entry> entries, const jail::Jail& jail,
                       const compile::Compiler& compiler);

}  // namespace arena::admission
