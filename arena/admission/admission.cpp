#include "admission/admission.hpp"

#include <atomic>
#include <mutex>

#include "base/error.hpp"
#include "base/jobs.hpp"
#include "base/unicode.hpp"

namespace arena::admission {
namespace {

using plugin::Refusal;
using plugin::Verdict;

// A bot can refuse its settings only when it is created.
std::optional<std::string> objection_to_settings(sandbox::Launcher& launcher,
                                                 const sandbox::BotProgram& bot,
                                                 const TrialTerms& terms) {
  sandbox::JailedPlayer player(launcher, bot, terms.rules, terms.limits, sandbox::Role::solo);
  player.begin(0, 0, {{1, 2, 3, 4}});
  player.send();
  const auto fault = player.receive().fault;
  if (fault && fault->verdict == Verdict::incompatible) return fault->detail;
  return std::nullopt;
}

void load(sandbox::Launcher& launcher, const Entry& entry, sandbox::BotProgram& bot,
          const TrialTerms& terms) {
  bot.library = std::make_shared<const plugin::Snapshot>(library_of(entry));
  const auto description = sandbox::describe(launcher, *bot.library, terms.limits);
  const auto& game = terms.rules.game().name();
  if (!description.plays(game)) {
    throw Refusal(Verdict::incompatible,
                  "It plays " + in_quotes(description.games) + ", and the game is " + game + ".\n" +
                      (entry.house ? "`arena list` shows which house bots play that."
                                   : "If it can play that, add it to its games."));
  }
  bot.settings =
      plugin::assign(description.parameters, entry.assignments, terms.rules.move_names());
  if (bot.settings.empty()) return;
  if (const auto objection = objection_to_settings(launcher, bot, terms)) {
    if (entry.assignments.empty()) throw Refusal(Verdict::incompatible, *objection);
    throw InputError(entry.origin, in_quotes(entry.name) + " cannot take part. " + *objection);
  }
}

// Each job makes its own `Tools`, and takes the next candidate until none is left.
template <class Tools, class Visit>
void visit_in_parallel(std::vector<Candidate>& candidates, int jobs, Tools make_tools,
                       Visit visit) {
  std::atomic<std::size_t> next = 0;
  run_jobs(std::min(jobs, static_cast<int>(candidates.size())), [&](const std::stop_token& stop) {
    auto tools = make_tools();
    for (auto index = next++; index < candidates.size() && !stop.stop_requested(); index = next++) {
      visit(tools, candidates[index]);
    }
  });
}

}  // namespace

std::vector<Candidate> load_entries(const sandbox::Jail& jail, const std::vector<Entry>& entries,
                                    const TrialTerms& terms, int jobs) {
  std::vector<Candidate> candidates;
  candidates.reserve(entries.size());
  for (const auto& entry : entries) candidates.push_back({entry, {entry.name, {}, {}}, {}});
  visit_in_parallel(
      candidates, jobs, [&] { return sandbox::Launcher(jail); },
      [&](sandbox::Launcher& launcher, Candidate& candidate) {
        try {
          load(launcher, candidate.entry, candidate.contestant.program, terms);
        } catch (const Refusal& refusal) {
          const bool ran = refusal.verdict() != Verdict::unloadable &&
                           refusal.verdict() != Verdict::incompatible;
          candidate.fault = {refusal.verdict(), refusal.what(), ran ? "while loading" : ""};
        }
      });
  return candidates;
}

void check_candidates(const sandbox::Jail& jail, std::vector<Candidate>& candidates,
                      const TrialTerms& terms, int jobs, const sim::Progress& progress) {
  std::mutex mutex;
  double done = 0;
  visit_in_parallel(
      candidates, jobs,
      [&] {
        return Launchers{sandbox::Launcher(jail), sandbox::Launcher(jail)};
      },
      [&](Launchers& launchers, Candidate& candidate) {
        if (!candidate.fault) {
          const auto finding = put_on_trial(launchers, candidate.contestant.program, terms);
          if (const auto* fault = std::get_if<sim::Fault>(&finding)) {
            candidate.fault = *fault;
          } else {
            candidate.contestant.appetite = std::get<referee::Appetite>(finding);
          }
        }
        const std::scoped_lock lock(mutex);
        progress(++done);
      });
}

}  // namespace arena::admission
