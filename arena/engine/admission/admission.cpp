#include "engine/admission/admission.hpp"

#include <fmt/core.h>

#include <mutex>
#include <numeric>
#include <variant>

#include "base/error.hpp"
#include "base/jobs.hpp"
#include "base/room_shares.hpp"
#include "base/unicode.hpp"
#include "engine/admission/library.hpp"
#include "engine/admission/machine_proof.hpp"
#include "engine/jail/compile/toolchain.hpp"
#include "engine/jail/second_try.hpp"
#include "engine/jail/source_lines.hpp"
#include "engine/jail/trusted/bot_thread.hpp"
#include "engine/jail/trusted/player.hpp"

namespace arena::admission {
namespace {

using plugin::Refusal;
using plugin::Verdict;

// Loads bots before they play: in a worker, or in the host if they are trusted.
class Loader {
 public:
  Loader(const jail::Jail& jail, const TrialTerms& conditions, CheckOptions options)
      : jail_(jail), conditions_(conditions), saved_(options.saved) {
    if (options.trusts_bots) diverted_.emplace();
  }

  std::variant<plugin::BotDescription, sim::Fault> describe(const jail::BotProgram& bot) {
    if (runs_in_host(bot)) {
      plugin::BotDescription description;
      in_host(bot, [&](const auto& copy) { description = copy.bot().description(); });
      return description;
    }
    const auto known =
        saved_ != nullptr ? saved_->find(SavedChecks::Step::loading, bot) : std::nullopt;
    if (known && known->fault) return *known->fault;
    auto found = jail::describe(launcher(), bot, conditions_.limits);
    auto* fault = std::get_if<sim::Fault>(&found);
    if (fault == nullptr) return found;
    constexpr std::array refusals = {Verdict::unloadable, Verdict::incompatible,
                                     Verdict::compile_error, Verdict::ambiguous};
    const bool is_refused = std::ranges::count(refusals, fault->verdict) > 0;
    // A library is refused before its code runs, but a Python bot at a line such as an import.
    if (is_refused && !bot.python) return found;
    if (!is_refused) fault->when = "while loading";
    if (fault->verdict == Verdict::memory && !bot.python) {
      fault->notes.push_back(fmt::format(
          "Its code and global variables take {}, and the limit is {}.",
          measured_size_text(bot.library->loaded_size()), size_text(conditions_.limits.memory)));
    }
    jail::SourceLines(launcher()).add_to(*fault, *bot.library);
    // A timeout is saved, because it takes long to reproduce.
    if (saved_ != nullptr && sim::is_timeout(*fault)) {
      saved_->save(SavedChecks::Step::loading, bot, {.fault = *fault});
    }
    return found;
  }

  // Creates the bot without playing a move, and returns its fault if that fails.
  std::optional<sim::Fault> fault_on_creation(const jail::BotProgram& bot) {
    const auto& rules = conditions_.rules;
    if (!runs_in_host(bot)) {
      return jail::retry_lost_workers([&] {
        jail::JailedPlayer player(launcher(), bot, rules, conditions_.limits, jail::Role::solo);
        return sim::fault_on_creation(player);
      });
    }
    std::optional<sim::Fault> fault;
    in_host(bot, [&](auto& copy) {
      plugin::History history;
      trusted::Player player(copy, bot.settings, rules, conditions_.limits, history);
      fault = sim::fault_on_creation(player);
      player.destroy_bot();
    });
    return fault;
  }

 private:
  // A bot with data needs the jail to find its files.
  bool runs_in_host(const jail::BotProgram& bot) const {
    return diverted_ && !bot.library->data().has_files();
  }
  jail::Launcher& launcher() { return launcher_ ? *launcher_ : launcher_.emplace(jail_); }

  // Throws Refusal.
  void in_host(const jail::BotProgram& bot,
               const std::function<void(trusted::LibraryCopy&)>& use) const {
    trusted::LibraryCopy copy(*bot.library);
    trusted::run_on_bot_stack({&copy}, [&] { use(copy.load(conditions_.limits.for_clock(), {})); });
  }

  const jail::Jail& jail_;
  const TrialTerms& conditions_;
  SavedChecks* saved_;
  std::optional<jail::Launcher> launcher_;
  std::optional<trusted::DivertedOutput> diverted_;  // set for trusted bots
};

// Returns the fault of a bot that fails while it runs. Throws Refusal for any other problem with
// the bot.
std::optional<sim::Fault> load(Loader& loader, const jail::Jail& jail,
                               const compile::Compiler& compiler, Candidate& candidate,
                               const TrialTerms& conditions) {
  const auto& entry = candidate.entry;
  auto& bot = candidate.contestant.program;
  bot.library = entry.stored;
  const auto contents = bot.library ? Contents() : contents_of(entry.paths(), compile::Wanted::bot);
  const auto memory = reserve_memory(std::max(jail::max_worker_memory(conditions.limits),
                                              contents.sources ? compiler.max_memory() : 0));
  if (!bot.library) {
    candidate.entry.path = contents.path;
    candidate.ignores_sources = contents.ignores_sources;
    if (contents.sources) candidate.code_hash = compile::code_hash_of(contents.sources->files);
    auto library = library_of_bot(entry, contents, compiler, jail, conditions);
    if (!contents.sources) candidate.code_hash = library.snapshot.hash();
    candidate.likeness = contents.sources ? contents.likeness() : library.snapshot.hash();
    candidate.compiler_warnings = library.warnings;
    bot.library = std::make_shared<const plugin::Snapshot>(std::move(library.snapshot));
    candidate.recipe = library.recipe;
  }
  std::optional<jail::PythonBot> python;
  if (bot.language() == plugin::Language::python) {
    python.emplace(jail::PythonBot{compiler.python(entry.stored ? entry.name : entry.path.string()),
                                   *bot.library});
    bot.python = terms_for(*python, jail, conditions.rules);
  }
  const auto found = loader.describe(bot);
  if (const auto* fault = std::get_if<sim::Fault>(&found)) return *fault;
  const auto& description = std::get<plugin::BotDescription>(found);
  require_game(description, conditions.rules, entry);
  bot.settings =
      plugin::assign(description.parameters, entry.assignments, conditions.rules.move_names());
  if (python) {
    python->parameters = description.parameters;
    python->settings = bot.settings;
    bot.python = terms_for(*python, jail, conditions.rules);
  }
  if ((bot.settings.empty() && !entry.house) || entry.stored) return std::nullopt;
  // A bot can refuse its settings or the kind of game only when it is created, so create it once.
  auto creation_fault = loader.fault_on_creation(bot);
  if (!creation_fault || creation_fault->verdict != Verdict::incompatible) return std::nullopt;
  if (entry.assignments.empty()) return creation_fault;
  throw InputError(entry.origin, fmt::format("{} cannot take part. {}", in_quotes(entry.name),
                                             creation_fault->detail));
}

// Continues the check from `so_far`, and keeps `so_far` up to date in case the check throws.
TrialReport finish_check(Launchers& launchers, const jail::BotProgram& bot,
                         const TrialTerms& conditions, TrialReport& so_far, SavedChecks* saved,
                         const std::function<void(double)>& on_progress) {
  if (so_far.fault || so_far.is_passed) return so_far;
  const auto memory = reserve_memory(jail::max_worker_memory(conditions.limits));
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
  keep(check_bot(launchers, bot, conditions, so_far, {keep, on_progress}));
  return so_far;
}

void take_report(Candidate& candidate, TrialReport report) {
  candidate.fault = report.fault;
  candidate.failed_game = std::move(report.failed_game);
  if (report.fault) return;
  candidate.warning = report.warning;
  candidate.usage = report.usage;
  candidate.play_hash = report.play_hash;
  candidate.cautions = report.cautions;
  candidate.why_solo = report.why_solo;
  candidate.set_profile(report.profile);
}

// Calls `visit(tools, index, report_part)` for each of these indices of candidates. Candidates that
// throw Undecided are visited again when all others are done.
void decide_each(std::vector<Candidate>& candidates, std::vector<std::size_t> indices,
                 const referee::Parallelism& parallelism, const sim::Progress& progress,
                 auto make_tools, auto visit) {
  // Progress is counted in whole thousandths, so that they add up exactly.
  constexpr std::int64_t whole = 1000;
  std::mutex mutex;
  std::int64_t done = whole * (std::ssize(candidates) - std::ssize(indices));
  std::vector<std::int64_t> parts(candidates.size());
  const auto decide = [&](auto& tools, std::size_t place) {
    const auto index = indices[place];
    const std::function report_part = [&](double part) {
      const auto reached = static_cast<std::int64_t>(part * whole);
      if (reached <= parts[index]) return;
      const std::scoped_lock lock(mutex);
      done += reached - std::exchange(parts[index], reached);
      progress(static_cast<double>(done) / whole);
    };
    visit(tools, index, report_part);
    candidates[index].is_undecided = false;
    report_part(1);
  };
  visit_in_parallel(indices.size(), parallelism.jobs, make_tools,
                    [&](auto& tools, std::size_t place) {
                      try {
                        decide(tools, place);
                      } catch (const jail::Undecided&) {
                        candidates[indices[place]].is_undecided = true;
                      }
                    });
  std::erase_if(indices, [&](std::size_t index) { return !candidates[index].is_undecided; });
  jail::retry_undecided(indices.size(), parallelism.retry_policy, [&](std::size_t place) {
    auto tools = make_tools();
    decide(tools, place);
  });
}

}  // namespace

void Candidate::set_profile(const referee::Profile& profile) {
  contestant.profile = profile;
  if (!profile.is_timed() || entry.house) return;
  Hasher hasher("likeness of an entrant");
  hasher.hash(likeness.value_or(content()));
  for (const auto& setting : contestant.program.settings)
    hasher.text(setting.name).text(setting.text);
  contestant.likeness = hasher.finish();
}

std::vector<std::string> undecided_checks(const std::vector<Candidate>& candidates) {
  std::vector<std::string> phrases;
  for (const auto& candidate : candidates) {
    if (candidate.is_undecided)
      phrases.push_back(fmt::format("the check of {}", in_quotes(candidate.entry.name)));
  }
  return phrases;
}

void require_decided(const std::vector<Candidate>& candidates) {
  const auto waiting = undecided_checks(candidates);
  if (!waiting.empty()) throw jail::Undecided(waiting);
}

std::vector<Candidate> load_entries(const jail::Jail& jail, const compile::Compiler& compiler,
                                    const std::vector<Entry>& entries, const TrialTerms& conditions,
                                    const referee::Parallelism& parallelism,
                                    const sim::Progress& progress, CheckOptions options) {
  if (!options.trusts_bots) prove_machine_for(entries, jail, compiler);
  std::vector<Candidate> candidates;
  candidates.reserve(entries.size());
  for (const auto& entry : entries) candidates.push_back({entry, {entry.name, {}, {}}});
  std::vector<std::size_t> all(entries.size());
  std::iota(all.begin(), all.end(), 0);
  const auto make_loader = [&] { return Loader(jail, conditions, options); };
  decide_each(candidates, all, parallelism, progress, make_loader,
              [&](Loader& loader, std::size_t index, const auto& /*report_part*/) {
                auto& candidate = candidates[index];
                candidate.entry = entries[index];  // an earlier try may have changed its path
                try {
                  candidate.fault = load(loader, jail, compiler, candidate, conditions);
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

void check_candidates(const jail::Jail& jail, std::vector<Candidate>& candidates,
                      const TrialTerms& conditions, const referee::Parallelism& parallelism,
                      const sim::Progress& progress, CheckOptions options) {
  std::vector<std::size_t> unchecked;
  std::vector<TrialReport> reports(candidates.size());
  for (std::size_t index = 0; index < candidates.size(); ++index) {
    const auto& candidate = candidates[index];
    if (candidate.fault || candidate.is_undecided || candidate.contestant.profile) continue;
    unchecked.push_back(index);
    if (options.saved == nullptr) continue;
    reports[index] = options.saved->find(SavedChecks::Step::trial, candidate.contestant.program)
                         .value_or(TrialReport());
  }
  decide_each(
      candidates, unchecked, parallelism, progress, [&] { return Launchers(jail); },
      [&](Launchers& launchers, std::size_t index, const auto& report_part) {
        auto& candidate = candidates[index];
        const auto& bot = candidate.contestant.program;
        const TrialTerms own{conditions.rules, conditions.limits.for_language(bot.language()),
                             conditions.seed};
        take_report(candidate,
                    finish_check(launchers, bot, own, reports[index], options.saved, report_part));
      });
  if (!options.allows_undecided) require_decided(candidates);
}

}  // namespace arena::admission
