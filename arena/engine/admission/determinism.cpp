#include "engine/admission/determinism.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/words.hpp"
#include "engine/jail/second_try.hpp"
#include "engine/sim/replay.hpp"

namespace arena::admission {
namespace {

using namespace std::chrono_literals;
using jail::FakeEnvironment;
using jail::HiddenInput;
using sim::Verdict;

// How often each game is retraced. A slow bot stops when its time is used up, but not before
// `min` retraces.
struct RetraceLimits {
  int min;
  int max;
  // CPU time and sleep, for all of a bot's games.
  Duration budget;
};

// If a bot chooses randomly between two moves once in a game, n retraces miss that with probability
// 1/2^n. For clocks and the process id, two retraces are enough: they differ modulo any small
// number.
RetraceLimits retrace_limits_for(const SuspectImports& suspects, HiddenInput::Set varied,
                                 int games) {
  if ((suspects.inputs() & varied) != 0)
    return suspects.may_use_randomness() ? RetraceLimits{4, 384 / games, 20s}
                                         : RetraceLimits{2, 24, 2s};
  return {1, std::max(2, 16 / games), 2s};
}

bool hit_a_limit(const std::optional<sim::Retrace::Difference>& difference) {
  return difference && difference->fault &&
         (difference->fault->verdict == Verdict::timeout ||
          difference->fault->verdict == Verdict::memory);
}

bool are_alike(const std::optional<sim::Retrace::Difference>& one,
               const std::optional<sim::Retrace::Difference>& other) {
  if (!one || !other) return !one && !other;
  return one->move_number == other->move_number && one->retraced == other->retraced &&
         one->fault.has_value() == other->fault.has_value();
}

}  // namespace

DeterminismCheck::DeterminismCheck(Launchers& launchers, const jail::BotProgram& bot,
                                   const TrialTerms& conditions)
    : launchers_(launchers),
      bot_(bot),
      conditions_(conditions),
      suspects_(*bot.library),
      limits_(conditions.limits),
      latest_{0, limits_.determinism == contest::Determinism::replay ? HiddenInput::memory
                                                                     : HiddenInput::all} {}

bool DeterminismCheck::needs_more(int retraces, Duration spent) const {
  const auto [min, max, budget] =
      retrace_limits_for(suspects_, latest_.varied, conditions_.game_count());
  // One bit of an address is a coin toss for each retrace, so more are made while they are cheap.
  if (suspects_.allocates() && retraces < 6 && spent < 10ms) return true;
  return retraces < min || (retraces < max && spent < budget / conditions_.game_count());
}

DeterminismCheck::Retraced DeterminismCheck::retrace_once(const TestGame& game,
                                                          FakeEnvironment fake_environment,
                                                          std::size_t batch_bytes) {
  auto& launcher = fake_environment.variant_of(HiddenInput::addresses) != 0
                       ? launchers_.other(fake_environment.number)
                       : launchers_.usual();
  jail::JailedPlayer fresh(launcher, bot_, conditions_.rules, limits_, jail::Role::retrace,
                           fake_environment);
  const int seat = game.seat();
  auto fixture = conditions_.fixture(game.number);
  fixture.players[seat] = &fresh;
  const auto replayed = sim::replay(conditions_.rules, fixture, game.record,
                                    {.recording = {}, .batch_bytes = batch_bytes});
  return {replayed.differences[seat], fresh.cpu_time(),
          fresh.cpu_time() + fresh.blocked_time() + fresh.load_time()};
}

// Filling and reordering memory can push a correct bot past a limit. If that happens, these two
// inputs are no longer varied for this bot.
DeterminismCheck::Retraced DeterminismCheck::retrace(const TestGame& game,
                                                     FakeEnvironment fake_environment) {
  const auto attempt = [&] {
    return retrace_once(game, {fake_environment.number, fake_environment.varied & latest_.varied});
  };
  auto retraced = jail::retry_lost_workers(attempt);
  if (!hit_a_limit(retraced.difference)) return retraced;
  if ((latest_.varied & HiddenInput::memory) != 0) {
    latest_.varied &= ~HiddenInput::memory;
    limits_.memory += 8 * mebibyte;  // room for a batch of moves
  }
  jail::as_second_try([&] { retraced = attempt(); });
  return retraced;
}

// Finds the input on which the moves depend, by varying one at a time. Each retrace is compared
// with a retrace in the fixed environment and not with the original game, whose worker used its
// memory differently.
HiddenInput::Set DeterminismCheck::likely_input(const TestGame& game) {
  const auto plain = retrace(game, jail::fixed_environment).difference;
  const auto matters = [&](HiddenInput::Set input) {
    // Whether these two have an effect is a matter of luck, so they get more tries.
    const int tries = input == HiddenInput::addresses || input == HiddenInput::entropy ? 16 : 0;
    Duration spent{};
    for (int done = 0; needs_more(done, spent) || (done < tries && spent < 2s); ++done) {
      const auto retraced = retrace(game, {latest_.number + done, input});
      if (!are_alike(plain, retraced.difference)) return true;
      spent += retraced.cost;
    }
    return false;
  };
  for (const auto input : {HiddenInput::clocks, HiddenInput::entropy, HiddenInput::process_id}) {
    if ((suspects_.inputs() & latest_.varied & input) != 0 && matters(input)) return input;
  }
  for (const auto input : {HiddenInput::none, HiddenInput::unset_memory, HiddenInput::addresses}) {
    if (matters(input)) return input;
  }
  // No import shows that a bot opens /dev/urandom.
  const auto entropy = HiddenInput::entropy & latest_.varied;
  return entropy != 0 && matters(entropy) ? entropy : HiddenInput::none;
}

sim::Fault DeterminismCheck::explain(const TestGame& game, Difference difference) {
  const char* when = "at";
  if (difference.fault) {
    // A failing worker answers no move of its batch, so retrace without batches to find the exact
    // move.
    std::optional<Difference> exact;
    if (!hit_a_limit(difference)) {
      exact = jail::retry_lost_workers([&] { return retrace_once(game, latest_, 0); }).difference;
    }
    if (exact) difference = *exact;
    if (!exact) when = "at or after";
  }
  auto fault = difference.fault.value_or(sim::Fault());
  fault.when = fmt::format("{} move {}", when, grouped(difference.move_number));
  if (fault.verdict == Verdict::forbidden) return fault;
  const auto input = likely_input(game);
  const auto first_line = fault.detail.substr(0, fault.detail.find('\n'));
  // A retrace lays out the heap differently even if nothing is varied.
  const bool is_about_layout = input == HiddenInput::addresses || input == HiddenInput::none;
  if (difference.fault && fault.verdict == Verdict::crash && is_about_layout) {
    fault.detail = fmt::format(
        "{}\nThat depends on where its memory lies. Look for a write past the end of an array or "
        "of its state, or for memory that was freed.",
        first_line);
    return fault;
  }
  const auto& rules = conditions_.rules;
  const auto move = grouped(difference.move_number);
  const auto finding =
      difference.fault
          ? fmt::format("The first time it played on, and the second time it failed: {}",
                        first_line)
          : fmt::format("At move {} it chose {} the first time, and {} the second time.", move,
                        rules.name_of(difference.played), rules.name_of(difference.retraced));
  fault.verdict = Verdict::nondeterministic;
  fault.detail =
      fmt::format("The same game was played twice. {}\n{}", finding, suspects_.explain(input));
  return fault;
}

// A bot needs no import to ask for its time_left.
void DeterminismCheck::notice_readings(const TestGame& game) {
  if (!game.record.readings[game.seat()].empty()) suspects_.add(HiddenInput::clocks);
}

std::optional<DeterminismCheck::Hurried> DeterminismCheck::hurry(const TestGame& game) {
  notice_readings(game);
  if ((suspects_.inputs() & HiddenInput::clocks) == 0) return std::nullopt;
  const auto [difference, cpu_time, cost] = jail::retry_lost_workers([&] {
    return retrace_once(game, {1, HiddenInput::clock_speed});
  });
  return Hurried{difference && !hit_a_limit(difference), cpu_time, cost};
}

DeterminismCheck::Finding DeterminismCheck::examine(const TestGame& game, Duration solo_time) {
  notice_readings(game);
  Duration cpu_time = solo_time;
  Duration spent{};
  for (int done = 0; needs_more(done, spent); ++done) {
    ++latest_.number;
    const auto retraced = retrace(game, latest_);
    if (retraced.difference) return {explain(game, *retraced.difference), solo_time};
    cpu_time = std::min(cpu_time, retraced.cpu_time);
    spent += retraced.cost;
  }
  return {std::nullopt, cpu_time, spent};
}

}  // namespace arena::admission
