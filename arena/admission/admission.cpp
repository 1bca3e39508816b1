#include "admission/admission.hpp"

#include <mutex>

#include "admission/loaders.hpp"
#include "admission/rivals.hpp"
#include "base/error.hpp"
#include "base/jobs.hpp"
#include "base/unicode.hpp"
#include "sandbox/source_lines.hpp"

namespace arena::admission {
namespace {

using plugin::Refusal;
using plugin::Verdict;

// Reports the candidates that any of the jobs has dealt with.
class Tally {
 public:
  Tally(const sim::Progress& progress, std::size_t done) : progress_(progress), done_(done) {}

  void add_one() {
    const std::scoped_lock lock(mutex_);
    progress_(static_cast<double>(++done_));
  }

 private:
  const sim::Progress& progress_;
  std::size_t done_;
  std::mutex mutex_;
};

// Throws Refusal for what is wrong with a bot that has not failed by running.
template <class Loader>
std::optional<sim::Fault> load(Loader& loader, const sandbox::Jail& jail,
                               const compile::Compiler& compiler, Candidate& candidate,
                               const TrialTerms& terms) {
  const auto& entry = candidate.entry;
  auto& bot = candidate.contestant.program;
  bot.library = entry.stored;
  if (!bot.library) {
    const auto contents = contents_of(entry.paths(), compile::Wanted::bot);
    candidate.entry.path = contents.path;
    candidate.passes_over_sources = contents.passes_over_sources;
    if (contents.sources) candidate.likeness = compile::likeness_of(contents.sources->files);
    auto library = library_of_bot(entry, contents, compiler, jail, terms);
    if (!contents.sources) candidate.likeness = library.snapshot.hash();
    candidate.compiler_warnings = library.warnings;
    bot.library = std::make_shared<const plugin::Snapshot>(std::move(library.snapshot));
    candidate.recipe = library.recipe;
  }
  const auto found = loader.describe(*bot.library, terms);
  if (const auto* fault = std::get_if<sim::Fault>(&found)) return *fault;
  const auto& description = std::get<plugin::BotDescription>(found);
  require_game(description, terms.rules, entry);
  bot.settings =
      plugin::assign(description.parameters, entry.assignments, terms.rules.move_names());
  if ((bot.settings.empty() && !entry.house) || entry.stored) return std::nullopt;
  // A bot can refuse its settings, or a kind of game, only when it is created.
  auto objection = loader.fault_on_creation(bot, terms);
  if (!objection || objection->verdict != Verdict::incompatible) return std::nullopt;
  if (entry.assignments.empty()) return objection;
  throw InputError(entry.origin, in_quotes(entry.name) + " cannot take part. " + objection->detail);
}

void try_candidate(Launchers& launchers, Candidate& candidate, const TrialTerms& terms) {
  const auto& bot = candidate.contestant.program;
  auto report = put_on_trial(launchers, bot, terms);
  for (auto* found : {&report.fault, &report.warning}) {
    if (*found) sandbox::SourceLines(launchers.usual()).add_to(**found, *bot.library);
  }
  candidate.fault = report.fault;
  candidate.failed_game = std::move(report.failed_game);
  if (report.fault) return;
  candidate.warning = report.warning;
  candidate.usage = report.usage;
  candidate.manner = report.manner;
  candidate.caution = report.caution;
  candidate.contestant.appetite = report.appetite;
}

template <class MakeLoader>
std::vector<Candidate> load_all(const sandbox::Jail& jail, const compile::Compiler& compiler,
                                const std::vector<Entry>& entries, const TrialTerms& terms,
                                int jobs, const sim::Progress& progress, MakeLoader make_loader) {
  Tally tally(progress, 0);
  std::vector<Candidate> candidates;
  candidates.reserve(entries.size());
  for (const auto& entry : entries) candidates.push_back({entry, {entry.name, {}, {}}});
  visit_in_parallel(candidates.size(), jobs, make_loader, [&](auto& loader, std::size_t index) {
    auto& candidate = candidates[index];
    try {
      candidate.fault = load(loader, jail, compiler, candidate, terms);
    } catch (const Refusal& refusal) {
      candidate.fault = {refusal.verdict(), refusal.what()};
    }
    tally.add_one();
  });
  return candidates;
}

}  // namespace

void require_game(const plugin::BotDescription& description, const plugin::Rules& rules,
                  const Entry& entry) {
  const auto& game = rules.game().name();
  if (!description.plays(game)) {
    throw Refusal(Verdict::incompatible,
                  "It plays " + in_quotes(description.games) + ", and the game is " + game + ".\n" +
                      (entry.house ? "`arena list` shows which house bots play that."
                                   : "If it can play that, add it to its games."));
  }
}

std::vector<Candidate> load_entries(const sandbox::Jail& jail, const compile::Compiler& compiler,
                                    const std::vector<Entry>& entries, const TrialTerms& terms,
                                    int jobs, const sim::Progress& progress) {
  return load_all(jail, compiler, entries, terms, jobs, progress,
                  [&] { return JailedLoader(jail); });
}

std::vector<Candidate> load_trusted_entries(const sandbox::Jail& jail,
                                            const compile::Compiler& compiler,
                                            const std::vector<Entry>& entries,
                                            const TrialTerms& terms) {
  return load_all(
      jail, compiler, entries, terms, 1, [](double) {}, [] { return TrustedLoader(); });
}

void check_candidates(const sandbox::Jail& jail, std::vector<Candidate>& candidates,
                      const TrialTerms& terms, int jobs, const sim::Progress& progress) {
  std::vector<Candidate*> untried;
  for (auto& candidate : candidates) {
    if (!candidate.fault && !candidate.contestant.appetite) untried.push_back(&candidate);
  }
  Tally tally(progress, candidates.size() - untried.size());
  visit_in_parallel(
      untried.size(), jobs, [&] { return Launchers(jail); },
      [&](Launchers& launchers, std::size_t index) {
        try_candidate(launchers, *untried[index], terms);
        tally.add_one();
      });
}

}  // namespace arena::admission
