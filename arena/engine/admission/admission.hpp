#pragma once

#include <optional>
#include <vector>

#include "engine/admission/entry.hpp"
#include "engine/admission/saved_checks.hpp"
#include "engine/referee/referee.hpp"
#include "engine/sim/heat.hpp"

namespace arena::admission {

// An entry on its way in.
struct Candidate {
  Entry entry;
  referee::Contestant contestant;  // its library is null if the file was not one
  std::optional<sim::Fault> fault{};
  // It overran a time limit, and the machine was never quiet enough to judge that.
  bool is_undecided = false;
  // These come of a trial that it passed.
  std::optional<sim::Fault> warning{};
  std::optional<contest::Usage> usage{};
  std::optional<std::string> caution{};
  Hash manner{};  // see TrialReport

  std::optional<Hash> likeness{};  // see compile::likeness_of; of a library, its hash
  std::string compiler_warnings{};
  bool passes_over_sources = false;       // see Contents
  std::optional<Hash> recipe{};           // if it was compiled here
  std::optional<TestGame> failed_game{};  // in which its fault was found

  bool lacks_compiler() const { return fault && fault->verdict == sim::Verdict::no_compiler; }
  // Of what its author handed in. It must have a library.
  const Hash& content() const { return recipe ? *recipe : contestant.program.library->hash(); }
};

struct CheckOptions {
  SavedChecks* saved = nullptr;
  // Otherwise such a candidate makes it throw sandbox::Undecided, and one that this machine has no
  // compiler for makes it throw compile::NoCompiler.
  bool allows_undecided = false;
};

// A phrase for each candidate that is undecided.
std::vector<std::string> undecided_checks(const std::vector<Candidate>& candidates);
// Throws sandbox::Undecided if there is one.
void require_decided(const std::vector<Candidate>& candidates);

// Throws Refusal unless the bot plays that game.
void require_game(const plugin::BotDescription& description, const plugin::Rules& rules,
                  const Entry& entry);

// Compiles or snapshots each entry, loads it in a worker, and gives it its parameters. What is
// wrong with a bot becomes its fault. A parameter that the user got wrong is thrown as an
// InputError.
std::vector<Candidate> load_entries(
    const jail::Jail& jail, const compile::Compiler& compiler, const std::vector<Entry>& entries,
    const TrialTerms& terms, const referee::Pace& pace,
    const sim::Progress& progress = [](double) {}, CheckOptions options = {});

// The same in this process, for bots that the user trusts. The jail only compares a library with
// the sources beside it.
std::vector<Candidate> load_trusted_entries(const jail::Jail& jail,
                                            const compile::Compiler& compiler,
                                            const std::vector<Entry>& entries,
                                            const TrialTerms& terms);

// Puts each candidate on trial that has neither a fault nor an appetite yet. `progress` counts
// candidates.
void check_candidates(const jail::Jail& jail, std::vector<Candidate>& candidates,
                      const TrialTerms& terms, const referee::Pace& pace,
                      const sim::Progress& progress, CheckOptions options);

}  // namespace arena::admission
