#include "engine/admission/trial.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/admission/determinism.hpp"
#include "engine/admission/sharing_trial.hpp"
#include "engine/admission/solo_game.hpp"
#include "engine/admission/test_opponent.hpp"

namespace arena::admission {
namespace {

using namespace std::chrono_literals;

// A bot that watches its clock plays this many games at the true speed. In the others its clock
// runs so fast that a move takes about `hurried_move`.
constexpr int games_at_true_speed = 2;
constexpr Duration hurried_move = 3ms;
constexpr int max_clock_speed = 64;

std::optional<sim::Fault> in_test_game(std::optional<sim::Fault> fault, int game) {
  if (fault) fault->when += fmt::format(" of test game {}", game + 1);
  return fault;
}

class Trial {
 public:
  Trial(Launchers& launchers, const jail::BotProgram& bot, const TrialTerms& conditions,
        TrialReport report, const TrialListener& listener)
      : launchers_(launchers),
        bot_(bot),
        conditions_(conditions),
        report_(std::move(report)),
        listener_(listener),
        determinism_(launchers, bot, conditions) {}

  TrialReport run() {
    auto& profile = report_.profile;
    auto& game = report_.games_passed;
    const int count = conditions_.game_count();
    // The test of sharing cannot be resumed, so a series of short runs might never finish it. It is
    // skipped when a slow bot's check is resumed at that point. Such a bot gains little from
    // sharing.
    const bool skips_sharing = game == count && profile.cpu_time > 10ms;
    while (game < count) {
      if (!passes_game()) return report_;
      if (++game >= conditions_.min_game_count() && !can_afford(1)) game = count;
      listener_.on_game(report_);
      report_progress({});
    }
    if (!report_.warning && conditions_.limits.determinism != contest::Determinism::replay)
      add_caution(determinism_.suspects().caution());
    profile.slowest_move = report_.usage.slowest_of_all_moves();
    profile.memory = report_.usage.memory;
    profile.uses_chance |= report_.warning.has_value();
    // A nondeterministic bot never shares a worker, because no retrace could confirm its shared
    // games.
    if (!report_.warning && !profile.is_timed() && !skips_sharing)
      try_sharing(launchers_, bot_, conditions_, report_);
    report_.is_passed = true;
    return report_;
  }

 private:
  int clock_speed() const {
    if (!report_.watches_clock || report_.games_passed < games_at_true_speed) return 1;
    return static_cast<int>(
        std::clamp<std::int64_t>(report_.usage.move_time / hurried_move, 1, max_clock_speed));
  }

  bool can_afford(int games) const {
    return report_.spent + games * report_.longest_solo_game / clock_speed() <=
           conditions_.budget();
  }

  void report_progress(Duration in_this_game) const {
    const double games = report_.games_passed;
    const auto time =
        std::chrono::duration<double>(report_.spent + in_this_game) / conditions_.budget();
    listener_.on_progress(
        0.99 * std::max(games / conditions_.game_count(),
                        std::min({time, (games + 1) / conditions_.min_game_count(), 1.0})));
  }

  void add_caution(const std::optional<std::string>& caution) {
    if (caution && std::ranges::count(report_.cautions, *caution) == 0)
      report_.cautions.push_back(*caution);
  }

  SoloGame play(SoloOptions options) {
    options.opponent_tries_hard = report_.is_hard_to_beat;
    options.on_answer = [this](Duration used) { report_progress(used); };
    plugin::Stopwatch opponents_time;
    opponents_time.start();
    auto solo = play_solo(launchers_.usual(), bot_, conditions_, report_.games_passed, options);
    report_.spent += solo.cpu_time + solo.sleep + solo.usage.load_time + opponents_time.measure();
    return solo;
  }

  // A bot that fails in a hurry may only have lacked time. So it gets the same position again, with
  // its clock at the true speed from there on.
  SoloGame play_fairly() {
    const int speed = clock_speed();
    auto solo = play({.clock_speed = speed});
    if (speed == 1 || !solo.fault()) return solo;
    return play({.readings = {solo.readings(), solo.moves_asked}});
  }

  // A retrace takes as long as its game, so a slow bot has only some of its games retraced.
  bool must_retrace() const {
    if (conditions_.limits.determinism != contest::Determinism::replay) return !report_.warning;
    const int game = report_.games_passed;
    if (report_.watches_clock) return game >= games_at_true_speed;
    return game == 0 || can_afford(std::max(1, conditions_.min_game_count() - game));
  }

  void learn_from(const SoloGame& solo) {
    const auto& record = solo.game.record;
    report_.play_hash = Hasher("manner").hash(report_.play_hash).hash(record.hash()).finish();
    report_.usage.include(solo.usage);
    auto& uses_chance = report_.profile.uses_chance;
    uses_chance = solo.used_chance || (uses_chance && solo.game.number > 0);
    report_.longest_solo_game = std::max(report_.longest_solo_game, solo.cpu_time);
    add_caution(solo.note_on_missing_file);
    const auto aim = aim_in_test_game(conditions_.rules, solo.game.number);
    const auto result = record.results[solo.seat()];
    report_.is_hard_to_beat |= aim == Aim::win
                                   ? result != sim::Result::loss
                                   : aim == Aim::long_game && result == sim::Result::win;
  }

  void examine_clock(const SoloGame& solo) {
    if (conditions_.limits.determinism != contest::Determinism::replay ||
        report_.profile.is_timed())
      return;
    const auto found = determinism_.hurry(solo.game);
    if (!found) return;
    report_.spent += found->cost;
    if (found->plays_differently) report_.profile.sharing = referee::Sharing::timed;
    report_.watches_clock |=
        solo.cpu_time > 10 * hurried_move && 2 * found->cpu_time < solo.cpu_time;
  }

  bool passes_game() {
    const int game = report_.games_passed;
    const auto solo = play_fairly();
    report_.failed_game = solo.game;
    report_.fault = in_test_game(solo.fault(), game);
    if (report_.fault) return false;
    learn_from(solo);
    examine_clock(solo);
    const auto found = must_retrace() ? determinism_.examine(solo.game, solo.cpu_time)
                                      : DeterminismCheck::Finding{{}, solo.cpu_time};
    report_.spent += found.cost;
    // A bot that sleeps delays a heat, or this check, as much as one that thinks.
    report_.profile.cpu_time = std::max(report_.profile.cpu_time, found.cpu_time + solo.sleep);
    if (found.fault) {
      const bool allowed = found.fault->verdict == sim::Verdict::nondeterministic &&
                           conditions_.limits.determinism == contest::Determinism::warn;
      (allowed ? report_.warning : report_.fault) = in_test_game(found.fault, game);
      if (report_.fault) return false;
    }
    report_.failed_game.reset();
    return true;
  }

  Launchers& launchers_;
  const jail::BotProgram& bot_;
  const TrialTerms& conditions_;
  TrialReport report_;
  const TrialListener& listener_;
  DeterminismCheck determinism_;
};

}  // namespace

TrialReport check_bot(Launchers& launchers, const jail::BotProgram& bot,
                      const TrialTerms& conditions, TrialReport report,
                      const TrialListener& listener) {
  return Trial(launchers, bot, conditions, std::move(report), listener).run();
}

}  // namespace arena::admission
