#include "engine/admission/determinism.hpp"

#include <algorithm>

#include "base/words.hpp"
#include "engine/jail/fair_tries.hpp"
#include "engine/sim/tape.hpp"

namespace arena::admission {
namespace {

using namespace std::chrono_literals;
using jail::FakeEnvironment;
using jail::Source;
using sim::Verdict;

// How often each game is retraced. A slow bot gets fewer than the most, but never less than the
// fewest.
struct Effort {
  int fewest;
  int most;
  Duration budget;  // of CPU time and sleep, for all of a bot's games
};

// A choice between two moves that hangs on chance once in a game survives n retraces one time in
// 2^n. Two in a row already differ in the time and the process id, modulo anything.
Effort effort_for(const Suspects& suspects, int games) {
  if (suspects.may_draw_chance()) return {4, 384 / games, 20s};
  if (suspects.sources() != Source::none) return {2, 24, 2s};
  return {1, std::max(2, 16 / games), 2s};
}

bool ran_short(const std::optional<sim::Retrace::Difference>& difference) {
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
                                   const TrialTerms& terms)
    : launchers_(launchers),
      bot_(bot),
      terms_(terms),
      suspects_(bot.library->bytes()),
      limits_(terms.limits) {
  // The game that is retraced has kept to the limits, and a disguise takes time of its own.
  for (Duration* limit : {&limits_.game_time, &limits_.load_time}) *limit = 2 * *limit + 1s;
}

bool DeterminismCheck::needs_more(int retraces, Duration spent) const {
  const auto [fewest, most, budget] = effort_for(suspects_, terms_.game_count());
  return retraces < fewest || (retraces < most && spent < budget / terms_.game_count());
}

DeterminismCheck::Retraced DeterminismCheck::retrace_once(const TapedGame& game,
                                                          FakeEnvironment fake_environment,
                                                          std::size_t batch_bytes) {
  auto& launcher = fake_environment.shift_of(Source::addresses) != 0
                       ? launchers_.other(fake_environment.number)
                       : launchers_.usual();
  jail::JailedPlayer fresh(launcher, bot_, terms_.rules, limits_, jail::Role::retrace,
                           fake_environment);
  sim::Playback original(game.bot);
  sim::Playback partner(game.partner);
  sim::Retrace retrace(original, 0, fresh, batch_bytes);
  const auto fixture = terms_.fixture(game.number, retrace, partner);
  sim::play_heat(terms_.rules, {&fixture, 1});
  return {retrace.difference(), fresh.cpu_time(),
          fresh.cpu_time() + fresh.blocked_time() + fresh.load_time()};
}

// Filling and shuffling memory can take an honest bot past a limit. It is then spared those for
// good.
DeterminismCheck::Retraced DeterminismCheck::retrace(const TapedGame& game,
                                                     FakeEnvironment fake_environment) {
  const auto attempt = [&] {
    return retrace_once(game, {fake_environment.number, fake_environment.varied & latest_.varied});
  };
  auto retraced = jail::despite_lost_workers(attempt);
  if (!ran_short(retraced.difference)) return retraced;
  if (latest_.varied == Source::all) {
    latest_.varied &= ~(Source::unset_memory | Source::addresses);
    limits_.memory += 8 * mebibyte;  // to hold a batch
  }
  jail::try_again_alone(attempt, retraced);
  return retraced;
}

// Varies one source at a time. Each retrace is compared with a plain one and not with the game,
// whose worker used its memory differently.
Source::Set DeterminismCheck::likely_source(const TapedGame& game) {
  const auto plain = retrace(game, jail::held_still).difference;
  const auto matters = [&](Source::Set source) {
    Duration spent{};
    for (int done = 0; needs_more(done, spent); ++done) {
      const auto retraced = retrace(game, {latest_.number + done, source});
      if (!are_alike(plain, retraced.difference)) return true;
      spent += retraced.cost;
    }
    return false;
  };
  // A clock that is held still starts alike, but ticks as unevenly as ever. So the suspects come
  // first, and then whether the moves differ with nothing varied at all.
  for (const auto source : {Source::clocks, Source::entropy, Source::process_id}) {
    if ((suspects_.sources() & source) != 0 && matters(source)) return source;
  }
  for (const auto source : {Source::none, Source::unset_memory, Source::addresses}) {
    if (matters(source)) return source;
  }
  return Source::none;
}

sim::Fault DeterminismCheck::explain(const TapedGame& game, Difference difference) {
  std::string when = "at move ";
  if (difference.fault) {
    // A worker that fails answers none of its batch.
    std::optional<Difference> exact;
    if (!ran_short(difference)) {
      exact = jail::despite_lost_workers([&] { return retrace_once(game, latest_, 0); }).difference;
    }
    if (exact) difference = *exact;
    if (!exact) when = "at or after move ";
  }
  when += grouped(difference.move_number);
  auto fault = difference.fault.value_or(sim::Fault());
  fault.when = when;
  if (fault.verdict == Verdict::forbidden) return fault;
  const auto source = likely_source(game);
  if (difference.fault && fault.verdict == Verdict::crash && source == Source::addresses) {
    fault.detail = fault.detail.substr(0, fault.detail.find('\n')) +
                   "\nThat depends on where its memory lies. Look for a write past the end of an "
                   "array or of its state, or for memory that was freed.";
    return fault;
  }
  const auto deed =
      difference.fault
          ? "played on, then failed: " + fault.detail.substr(0, fault.detail.find('\n'))
          : "played " + terms_.rules.name_of(difference.played) + ", then " +
                terms_.rules.name_of(difference.retraced) + ".";
  fault.verdict = Verdict::nondeterministic;
  fault.detail = "With the same seed and opponent it " + deed + "\n" + suspects_.explain(source);
  return fault;
}

DeterminismCheck::Finding DeterminismCheck::examine(const TapedGame& game) {
  Duration cpu_time = game.cpu_time;
  Duration spent{};
  for (int done = 0; needs_more(done, spent); ++done) {
    ++latest_.number;
    const auto retraced = retrace(game, latest_);
    if (retraced.difference) return {explain(game, *retraced.difference), game.cpu_time};
    cpu_time = std::min(cpu_time, retraced.cpu_time);
    spent += retraced.cost;
  }
  return {std::nullopt, cpu_time};
}

}  // namespace arena::admission
