#include "engine/admission/game_trial.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/contest/seed.hpp"
#include "engine/jail/fair_tries.hpp"
#include "engine/jail/source_lines.hpp"
#include "engine/jail/worker_process.hpp"
#include "engine/plugin/game_table.hpp"
#include "engine/plugin/suite/logbook.hpp"
#include "engine/plugin/suite/promise.hpp"

namespace arena::admission {
namespace {

struct SuiteRun {
  suite::Logbook logbook;
  GameReport report{};
};

jail::Allowance allowing(Duration limit, const char* purpose) {
  return {limit, limit, limit, purpose};
}

// Gives the fault that ended the worker, if any.
std::optional<sim::Fault> attend(jail::WorkerProcess& worker, const GameTerms& terms,
                                 GameReport& report) try {
  const auto& limits = terms.limits;
  const auto loaded = worker.await(jail::Frame::loaded, allowing(limits.load_time, "loading"));
  if (loaded.fault) return loaded.fault;
  const auto game = jail::get_description(jail::WireReader(loaded.payload));
  jail::Setup setup;
  setup.briefing.game_settings = plugin::assign(game.parameters, terms.assignments, {});
  report.rules = plugin::rules_text(game.games, setup.briefing.game_settings);
  jail::WireWriter message;
  jail::put_setup(message, setup);
  worker.post(message.framed(jail::Frame::setup));
  message.clear();
  // A slow game is not at fault. It is only tried less.
  for (Duration spent{}; spent < limits.game_time;) {
    const auto pulse =
        worker.await(jail::Frame::answers, allowing(10 * limits.move_time, "a few calls"));
    if (pulse.fault || jail::WireReader(pulse.payload).get<char>() != 0) return pulse.fault;
    spent += pulse.cpu_time + pulse.blocked_time;
    worker.post(message.framed(jail::Frame::events));
  }
  report.is_cut_short = true;
  return std::nullopt;
} catch (const plugin::Refusal& refusal) {
  return sim::Fault{refusal.verdict(), refusal.what()};
} catch (const jail::WireError&) {
  return jail::tampered_with_the_wire();
}

SuiteRun run_in_worker(jail::Launcher& launcher, const plugin::Snapshot& game,
                       const GameTerms& terms, jail::FakeEnvironment fake_environment,
                       SuiteRun run) {
  constexpr const char* action = "share a logbook with a worker";
  constexpr ssize_t size = sizeof run.logbook;
  const auto file = Descriptor::checked(memfd_create("logbook", MFD_CLOEXEC), action);
  if (pwrite(file.get(), &run.logbook, size, 0) != size) throw_system_error(action);
  jail::WorkerProcess worker(launcher, game.file(), &file,
                             {terms.limits.memory, jail::Task::check_game, fake_environment});
  run.report.fault = attend(worker, terms, run.report);
  worker.stop();
  if (pread(file.get(), &run.logbook, size, 0) != size) throw_system_error(action);
  return run;
}

void explain_breach(SuiteRun& run, const GameTerms& terms) {
  const auto deed = printable(run.logbook.breach.text());
  if (deed.empty() || run.logbook.promise >= suite::wordings.size()) return;
  if (static_cast<suite::Promise>(run.logbook.promise) == suite::Promise::settings &&
      !terms.assignments.empty()) {
    throw InputError(terms.assignments.back().origin,
                     printable(run.report.rules) + " is no game: " + deed);
  }
  const auto& wording = suite::wordings[run.logbook.promise];
  run.report.promise = wording.name;
  run.report.fault = {wording.verdict, "It breaks the promise that " +
                                           std::string(wording.statement) + ".\n" + deed + "\n" +
                                           wording.advice};
}

void add_whereabouts(sim::Fault& fault, const suite::Logbook& logbook) {
  std::vector<std::string> parts;
  if (const auto call = printable(logbook.call.text()); !call.empty())
    parts.push_back("in " + call);
  if (logbook.games > 0) {
    parts.push_back((logbook.turns == 0 ? "at the start" : "at turn " + grouped(logbook.turns)) +
                    " of test game " + grouped(logbook.games));
  }
  fault.when = joined(parts, ", ");
  const auto shown = std::min<std::size_t>(logbook.turns, logbook.moves.size());
  std::vector<std::string> moves;
  for (std::size_t turn = logbook.turns - shown; turn < logbook.turns; ++turn) {
    moves.push_back(printable(logbook.moves[turn % logbook.moves.size()].text()));
  }
  if (moves.empty()) return;
  const auto lead = shown < logbook.turns ? "The last " + std::to_string(shown) : "The";
  fault.notes.push_back(lead + " moves that lead there: " + joined(moves, ", ") + ".");
}

SuiteRun fair_run(jail::Launcher& launcher, const plugin::Snapshot& game, const GameTerms& terms,
                  jail::FakeEnvironment fake_environment, const suite::Logbook& logbook) {
  auto run = jail::fairly_tried(
      [&] { return run_in_worker(launcher, game, terms, fake_environment, {logbook}); },
      [](const SuiteRun& tried) { return sim::is_timeout(tried.report.fault); });
  auto& fault = run.report.fault;
  if (!fault) explain_breach(run, terms);
  if (!fault) return run;
  // The jail's own advice is for bots.
  if (fault->verdict == sim::Verdict::forbidden) {
    fault->detail = fault->detail.substr(0, fault->detail.find('\n')) +
                    "\nA game may use only its settings and its state. Take the rest out.";
  }
  add_whereabouts(*fault, run.logbook);
  jail::SourceLines(launcher).add_to(*fault, game);
  return run;
}

}  // namespace

GameReport put_game_on_trial(const jail::Jail& jail, const plugin::Snapshot& game,
                             const GameTerms& terms) {
  suite::Logbook blank;
  blank.dice = contest::Seed(terms.seed, {}).chance_stream({});
  jail::Launcher launcher(jail);
  auto [logbook, report] = fair_run(launcher, game, terms, jail::held_still, blank);
  if (report.fault) return report;
  report.games = logbook.games;
  report.endings = logbook.endings;
  report.positions = logbook.positions;
  if (logbook.fingerprint_count == 0) return report;

  blank.is_second_run = 1;
  blank.fingerprint_count = logbook.fingerprint_count;
  blank.fingerprints = logbook.fingerprints;
  // The forks of one launcher have the C library at the same address.
  jail::Launcher other(jail);
  const auto second = fair_run(other, game, terms, {2, jail::Source::all}, blank).report;
  return second.fault ? second : report;
}

}  // namespace arena::admission
