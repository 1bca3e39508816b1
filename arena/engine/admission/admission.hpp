// Loads and checks the entries before they may play.
#pragma once

#include <optional>
#include <vector>

#include "engine/admission/declaration.hpp"
#include "engine/admission/trial.hpp"
#include "engine/referee/referee.hpp"
#include "engine/sim/heat.hpp"

namespace arena::admission {

// An entry, with everything that loading and checking it has found.
struct Candidate {
  Entry entry;
  referee::Contestant contestant;  // its library is null if the entry gave none
  std::optional<sim::Fault> fault{};
  // The bot passed a time limit, but the machine was too busy to tell whether that was its fault.
  bool is_undecided = false;
  // These are set if the bot passed its check.
  std::optional<sim::Fault> warning{};
  std::optional<contest::Usage> usage{};
  std::vector<std::string> cautions{};
  // See TrialReport for these two.
  Hash play_hash{};
  std::string why_solo{};

  std::optional<Hash> code_hash{};  // see compile::code_hash_of; for a library, its hash
  std::string compiler_warnings{};
  bool ignores_sources = false;           // see Contents
  std::optional<Hash> likeness{};         // see Contents; for a library, its hash
  std::optional<Hash> recipe{};           // set if the arena compiled it
  std::optional<TestGame> failed_game{};  // the game in which its fault was found

  // Sets the contestant's profile, and for a timed bot its likeness.
  void set_profile(const referee::Profile& profile);
  bool lacks_compiler() const { return fault && fault->verdict == sim::Verdict::no_compiler; }
  // A hash of what the author handed in. The candidate must have a library.
  const Hash& content() const { return recipe ? *recipe : contestant.program.library->hash(); }
};

// What earlier runs found out about a bot with the same settings, even if those runs were
// interrupted. It is thread-safe.
class SavedChecks {
 public:
  enum class Step { loading, trial };

  virtual ~SavedChecks() = default;

  virtual std::optional<TrialReport> find(Step step, const jail::BotProgram& bot) = 0;
  virtual void save(Step step, const jail::BotProgram& bot, const TrialReport& report) = 0;
};

struct CheckOptions {
  SavedChecks* saved = nullptr;
  // If this is false, an undecided candidate throws jail::Undecided, and a candidate whose compiler
  // is missing throws compile::NoCompiler.
  bool allows_undecided = false;
  // Loads the bots into this process, because the user trusts them. The jail is then used only to
  // compare a library with the sources beside it.
  bool trusts_bots = false;
};

// Returns a phrase such as `the check of "ann"` for each undecided candidate.
std::vector<std::string> undecided_checks(const std::vector<Candidate>& candidates);
// Throws jail::Undecided if any candidate is undecided.
void require_decided(const std::vector<Candidate>& candidates);

// Proves that this machine can judge the entries, or throws MachineError. Then it compiles or
// copies each entry, loads it in a worker, and sets its parameters. A problem with a bot becomes
// that candidate's fault. A wrong parameter from the user throws InputError.
std::vector<Candidate> load_entries(
    const jail::Jail& jail, const compile::Compiler& compiler, const std::vector<Entry>& entries,
    const TrialTerms& conditions, const referee::Parallelism& parallelism,
    const sim::Progress& progress = [](double) {}, CheckOptions options = {});

// Checks each candidate that has neither a fault nor a profile yet. `progress` counts candidates,
// and parts of them.
void check_candidates(const jail::Jail& jail, std::vector<Candidate>& candidates,
                      const TrialTerms& conditions, const referee::Parallelism& parallelism,
                      const sim::Progress& progress, CheckOptions options);

}  // namespace arena::admission
