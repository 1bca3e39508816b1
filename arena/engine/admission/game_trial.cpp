#include "engine/admission/game_trial.hpp"

#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/contest/seed.hpp"
#include "engine/jail/second_try.hpp"
#include "engine/jail/source_lines.hpp"
#include "engine/jail/worker_process.hpp"
#include "engine/plugin/game_table.hpp"
#include "engine/plugin/suite/promise.hpp"
#include "engine/plugin/suite/suite_state.hpp"

namespace arena::admission {
namespace {

struct SuiteRun {
  suite::SuiteState suite_state;
  GameReport report{};
};

jail::TimeBudget budget_of(Duration limit, const char* purpose) {
  return {limit, limit, limit, purpose};
}

// Talks to the worker until the suite ends. Returns the fault that ended the worker, if any.
std::optional<sim::Fault> supervise_suite(jail::WorkerProcess& worker, const GameTerms& conditions,
                                          GameReport& report) try {
  const auto& limits = conditions.limits;
  const auto loaded = worker.await(jail::Frame::loaded, budget_of(limits.load_time, "loading"));
  if (loaded.fault) return loaded.fault;
  const auto game = jail::get_description(jail::WireReader(loaded.payload));
  jail::Setup setup;
  setup.bot_context.game_settings = plugin::assign(game.parameters, conditions.assignments, {});
  report.rules = plugin::rules_text(game.games, setup.bot_context.game_settings);
  jail::WireWriter message;
  jail::put_setup(message, setup);
  worker.post(message.framed(jail::Frame::setup));
  message.clear();
  // Being slow is not a fault of a game. The suite only stops early.
  for (Duration spent{}; spent < limits.game_time;) {
    const auto heartbeat =
        worker.await(jail::Frame::answers, budget_of(10 * limits.move_time, "a few calls"));
    if (heartbeat.fault || jail::WireReader(heartbeat.payload).get<char>() != 0)
      return heartbeat.fault;
    spent += heartbeat.cpu_time + heartbeat.blocked_time;
    worker.post(message.framed(jail::Frame::events));
  }
  report.is_cut_short = true;
  return std::nullopt;
} catch (const plugin::Refusal& refusal) {
  return sim::Fault{refusal.verdict(), refusal.what()};
} catch (const jail::WireError&) {
  return jail::invalid_message_fault();
}

SuiteRun run_in_worker(jail::Launcher& launcher, const plugin::Snapshot& game,
                       const GameTerms& conditions, jail::FakeEnvironment fake_environment,
                       SuiteRun run) {
  constexpr const char* action = "share the suite's state with a worker";
  constexpr ssize_t size = sizeof run.suite_state;
  const auto file = Descriptor::checked(memfd_create("suite-state", MFD_CLOEXEC), action);
  if (pwrite(file.get(), &run.suite_state, size, 0) != size) throw_system_error(action);
  jail::WorkerProcess worker(launcher, *game.file(), &file,
                             {conditions.limits.memory, jail::Task::check_game, fake_environment});
  run.report.fault = supervise_suite(worker, conditions, run.report);
  worker.stop();
  if (pread(file.get(), &run.suite_state, size, 0) != size) throw_system_error(action);
  return run;
}

void explain_broken_promise(SuiteRun& run, const GameTerms& conditions) {
  const auto what_happened = printable(run.suite_state.breach.text());
  if (what_happened.empty() || run.suite_state.promise >= suite::promise_texts.size()) return;
  if (static_cast<suite::Promise>(run.suite_state.promise) == suite::Promise::settings &&
      !conditions.assignments.empty()) {
    throw InputError(conditions.assignments.back().origin,
                     fmt::format("{} is no game: {}", printable(run.report.rules), what_happened));
  }
  const auto& wording = suite::promise_texts[run.suite_state.promise];
  run.report.promise = wording.name;
  run.report.fault = {wording.verdict,
                      fmt::format("It breaks the promise that {}.\n{}\n{}", wording.statement,
                                  what_happened, wording.advice)};
}

void add_location(sim::Fault& fault, const suite::SuiteState& suite_state) {
  std::vector<std::string> parts;
  if (const auto call = printable(suite_state.call.text()); !call.empty())
    parts.push_back("in " + call);
  if (suite_state.games > 0) {
    parts.push_back(
        fmt::format("at {} of test game {}",
                    suite_state.turns == 0 ? "the start" : "turn " + grouped(suite_state.turns),
                    grouped(suite_state.games)));
  }
  fault.when = joined(parts, ", ");
  const auto shown = std::min<std::size_t>(suite_state.turns, suite_state.moves.size());
  std::vector<std::string> moves;
  for (std::size_t turn = suite_state.turns - shown; turn < suite_state.turns; ++turn) {
    moves.push_back(printable(suite_state.moves[turn % suite_state.moves.size()].text()));
  }
  if (moves.empty()) return;
  const auto start = shown < suite_state.turns ? fmt::format("The last {}", shown) : "The";
  fault.notes.push_back(fmt::format("{} moves that lead there: {}.", start, joined(moves, ", ")));
}

SuiteRun run_with_retries(jail::Launcher& launcher, const plugin::Snapshot& game,
                          const GameTerms& conditions, jail::FakeEnvironment fake_environment,
                          const suite::SuiteState& suite_state) {
  auto run = jail::with_second_try(
      [&] { return run_in_worker(launcher, game, conditions, fake_environment, {suite_state}); },
      [](const SuiteRun& tried) { return sim::is_timeout(tried.report.fault); });
  auto& fault = run.report.fault;
  if (!fault) explain_broken_promise(run, conditions);
  if (!fault) return run;
  // The jail's advice is written for bots, so replace it.
  if (fault->verdict == sim::Verdict::forbidden) {
    fault->detail =
        fmt::format("{}\nA game may use only its settings and its state. Take the rest out.",
                    fault->detail.substr(0, fault->detail.find('\n')));
  }
  add_location(*fault, run.suite_state);
  jail::SourceLines(launcher).add_to(*fault, game);
  return run;
}

}  // namespace

GameReport put_game_on_trial(const jail::Jail& jail, const plugin::Snapshot& game,
                             const GameTerms& conditions) {
  suite::SuiteState blank;
  blank.dice = contest::Seed(conditions.seed, {}).chance_stream({{"", ""}});
  jail::Launcher launcher(jail);
  auto [suite_state, report] =
      run_with_retries(launcher, game, conditions, jail::fixed_environment, blank);
  if (report.fault) return report;
  report.games = suite_state.games;
  report.endings = suite_state.endings;
  report.positions = suite_state.positions;
  if (suite_state.fingerprint_count == 0) return report;

  blank.is_second_run = 1;
  blank.fingerprint_count = suite_state.fingerprint_count;
  blank.fingerprints = suite_state.fingerprints;
  // The second run needs a new launcher, because all forks of one have the C library at the same
  // address.
  jail::Launcher other(jail);
  const auto second =
      run_with_retries(other, game, conditions, {2, jail::HiddenInput::all}, blank).report;
  return second.fault ? second : report;
}

}  // namespace arena::admission
