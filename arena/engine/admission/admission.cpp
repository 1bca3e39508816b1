#include "engine/admission/admission.hpp"

#include <fmt/core.h>

#include <mutex>

#include "base/error.hpp"
#include "base/jobs.hpp"
#include "base/unicode.hpp"
#include "engine/admission/loaders.hpp"
#include "engine/admission/rivals.hpp"
#include "engine/jail/compile/no_compiler.hpp"
#include "engine/jail/source_lines.hpp"

namespace arena::admission {
namespace {

using plugin::Refusal;
using plugin::Verdict;

// Counts the finished candidates of all jobs, and reports the progress.
class ProgressCounter {
 public:
  ProgressCounter(const sim::Progress& progress, std::size_t done)
      : progress_(progress), done_(done) {}

  void add_one() {
    const std::scoped_lock lock(mutex_);
    progress_(static_cast<double>(++done_));
  }

 private:
  const sim::Progress& progress_;
  std::size_t done_;
  std::mutex mutex_;
};

// A timeout during loading is saved, because it takes long to reproduce.
template <class Loader>
DescriptionOrFault describe(Loader& loader, const jail::BotProgram& bot,
                            const TrialTerms& conditions, SavedChecks* saved) {
  if (saved == nullptr) return loader.describe(*bot.library, conditions);
  const auto known = saved->find(SavedChecks::Step::loading, bot);
  if (known && known->fault) return *known->fault;
  auto found = loader.describe(*bot.library, conditions);
  if (const auto* fault = std::get_if<sim::Fault>(&found);
      fault != nullptr && sim::is_timeout(*fault)) {
    TrialReport report;
    report.fault = *fault;
    saved->save(SavedChecks::Step::loading, bot, report);
  }
  return found;
}

// Returns the fault of a bot that fails while it runs. Throws Refusal for any other problem with
// the bot.
template <class Loader>
std::optional<sim::Fault> load(Loader& loader, const jail::Jail& jail,
                               const compile::Compiler& compiler, Candidate& candidate,
                               const TrialTerms& conditions, SavedChecks* saved) {
  const auto& entry = candidate.entry;
  auto& bot = candidate.contestant.program;
  bot.library = entry.stored;
  if (!bot.library) {
    const auto contents = contents_of(entry.paths(), compile::Wanted::bot);
    candidate.entry.path = contents.path;
    candidate.passes_over_sources = contents.passes_over_sources;
    if (contents.sources) candidate.likeness = compile::likeness_of(contents.sources->files);
    auto library = library_of_bot(entry, contents, compiler, jail, conditions);
    if (!contents.sources) candidate.likeness = library.snapshot.hash();
    candidate.compiler_warnings = library.warnings;
    bot.library = std::make_shared<const plugin::Snapshot>(std::move(library.snapshot));
    candidate.recipe = library.recipe;
  }
  const auto found = describe(loader, bot, conditions, saved);
  if (const auto* fault = std::get_if<sim::Fault>(&found)) return *fault;
  const auto& description = std::get<plugin::BotDescription>(found);
  require_game(description, conditions.rules, entry);
  bot.settings =
      plugin::assign(description.parameters, entry.assignments, conditions.rules.move_names());
  if ((bot.settings.empty() && !entry.house) || entry.stored) return std::nullopt;
  // A bot can refuse its settings or the kind of game only when it is created, so create it once.
  auto creation_fault = loader.fault_on_creation(bot, conditions);
  if (!creation_fault || creation_fault->verdict != Verdict::incompatible) return std::nullopt;
  if (entry.assignments.empty()) return creation_fault;
  throw InputError(entry.origin, fmt::format("{} cannot take part. {}", in_quotes(entry.name),
                                             creation_fault->detail));
}

// Continues the check from `so_far`, and keeps `so_far` up to date in case the check throws.
TrialReport finish_check(Launchers& launchers, const jail::BotProgram& bot,
                         const TrialTerms& conditions, TrialReport& so_far, SavedChecks* saved) {
  if (so_far.fault || so_far.is_passed) return so_far;
  using Steady = std::chrono::steady_clock;
  auto saved_at = Steady::now();
  const auto keep = [&](TrialReport report) {
    for (auto* found : {&report.fault, &report.warning}) {
      if (*found) jail::SourceLines(launchers.usual()).add_to(**found, *bot.library);
    }
    so_far = std::move(report);
    const bool is_due = so_far.fault || so_far.games_passed == conditions.game_count() ||
                        Steady::now() - saved_at > std::chrono::milliseconds(250);
    if (saved == nullptr || !is_due) return;
    saved->save(SavedChecks::Step::trial, bot, so_far);
    saved_at = Steady::now();
  };
  keep(check_bot(launchers, bot, conditions, so_far, keep));
  return so_far;
}

void take_report(Candidate& candidate, TrialReport report) {
  candidate.fault = report.fault;
  candidate.failed_game = std::move(report.failed_game);
  if (report.fault) return;
  candidate.warning = report.warning;
  candidate.usage = report.usage;
  candidate.manner = report.manner;
  candidate.caution = report.caution;
  candidate.contestant.profile = report.profile;
}

// Calls `visit(tools, index)` for each candidate. Candidates that throw Undecided are visited again
// when all others are done.
template <class MakeTools, class Visit>
void decide_each(const std::vector<Candidate*>& candidates, const referee::Pace& pace,
                 ProgressCounter& counter, MakeTools make_tools, Visit visit) {
  visit_in_parallel(candidates.size(), pace.jobs, make_tools, [&](auto& tools, std::size_t index) {
    try {
      visit(tools, index);
      counter.add_one();
    } catch (const jail::Undecided&) {
      candidates[index]->is_undecided = true;
    }
  });
  std::vector<std::size_t> undecided;
  for (std::size_t index = 0; index < candidates.size(); ++index) {
    if (candidates[index]->is_undecided) undecided.push_back(index);
  }
  jail::retry_undecided(undecided.size(), pace.patience, [&](std::size_t place) {
    auto tools = make_tools();
    visit(tools, undecided[place]);
    candidates[undecided[place]]->is_undecided = false;
    counter.add_one();
  });
}

template <class MakeLoader>
std::vector<Candidate> load_all(const jail::Jail& jail, const compile::Compiler& compiler,
                                const std::vector<Entry>& entries, const TrialTerms& conditions,
                                const referee::Pace& pace, const sim::Progress& progress,
                                CheckOptions options, MakeLoader make_loader) {
  ProgressCounter counter(progress, 0);
  std::vector<Candidate> candidates;
  candidates.reserve(entries.size());
  std::vector<Candidate*> all;
  all.reserve(entries.size());
  for (const auto& entry : entries) {
    all.push_back(&candidates.emplace_back(Candidate{entry, {entry.name, {}, {}}}));
  }
  decide_each(all, pace, counter, make_loader, [&](auto& loader, std::size_t index) {
    auto& candidate = candidates[index];
    candidate.entry = entries[index];  // an earlier try may have changed its path
    try {
      candidate.fault = load(loader, jail, compiler, candidate, conditions, options.saved);
    } catch (const Refusal& refusal) {
      candidate.fault = {refusal.verdict(), refusal.what()};
    } catch (const compile::NoCompiler& missing) {
      if (!options.allows_undecided) throw;
      candidate.fault = {Verdict::no_compiler, missing.detail()};
    }
  });
  if (!options.allows_undecided) require_decided(candidates);
  return candidates;
}

}  // namespace

std::vector<std::string> undecided_checks(const std::vector<Candidate>& candidates) {
  std::vector<std::string> phrases;
  for (const auto& candidate : candidates) {
    if (candidate.is_undecided)
      phrases.push_back("the check of " + in_quotes(candidate.entry.name));
  }
  return phrases;
}

void require_decided(const std::vector<Candidate>& candidates) {
  const auto waiting = undecided_checks(candidates);
  if (!waiting.empty()) throw jail::Undecided(waiting);
}

void require_game(const plugin::BotDescription& description, const plugin::Rules& rules,
                  const Entry& entry) {
  const auto& game = rules.game().name();
  if (!description.plays(game)) {
    throw Refusal(
        Verdict::incompatible,
        fmt::format("It plays {}, and the game is {}.\n{}", in_quotes(description.games), game,
                    entry.house ? "`arena list` shows which house bots play that."
                                : "If it can play that, add it to its games."));
  }
}

std::vector<Candidate> load_entries(const jail::Jail& jail, const compile::Compiler& compiler,
                                    const std::vector<Entry>& entries, const TrialTerms& conditions,
                                    const referee::Pace& pace, const sim::Progress& progress,
                                    CheckOptions options) {
  return load_all(jail, compiler, entries, conditions, pace, progress, options,
                  [&] { return JailedLoader(jail); });
}

std::vector<Candidate> load_trusted_entries(const jail::Jail& jail,
                                            const compile::Compiler& compiler,
                                            const std::vector<Entry>& entries,
                                            const TrialTerms& conditions) {
  return load_all(
      jail, compiler, entries, conditions, {}, [](double) {}, {}, [] { return TrustedLoader(); });
}

void check_candidates(const jail::Jail& jail, std::vector<Candidate>& candidates,
                      const TrialTerms& conditions, const referee::Pace& pace,
                      const sim::Progress& progress, CheckOptions options) {
  std::vector<Candidate*> unchecked;
  std::vector<TrialReport> reports;
  for (auto& candidate : candidates) {
    if (candidate.fault || candidate.is_undecided || candidate.contestant.profile) continue;
    unchecked.push_back(&candidate);
    auto& report = reports.emplace_back();
    if (options.saved == nullptr) continue;
    report = options.saved->find(SavedChecks::Step::trial, candidate.contestant.program)
                 .value_or(report);
  }
  ProgressCounter counter(progress, candidates.size() - unchecked.size());
  decide_each(
      unchecked, pace, counter, [&] { return Launchers(jail); },
      [&](Launchers& launchers, std::size_t index) {
        auto& candidate = *unchecked[index];
        take_report(candidate, finish_check(launchers, candidate.contestant.program, conditions,
                                            reports[index], options.saved));
      });
  if (!options.allows_undecided) require_decided(candidates);
}

}  // namespace arena::admission
