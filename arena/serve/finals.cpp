#include "serve/finals.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "run/contest.hpp"
#include "run/stored_plugins.hpp"
#include "serve/programme.hpp"

namespace arena::serve {
namespace {

// What was received in time counts, however long the queue was.
bool awaits_verdicts(const Roll& roll) {
  return std::ranges::any_of(roll.teams, [&](const auto& item) {
    const auto& team = *item.second;
    return !team.removed && !team.waiting.empty() &&
           team.waiting.front() <= roll.freeze.value().last_upload;
  });
}

// What has been announced must not change because somebody has moved a file.
std::unique_ptr<store::Results> open_finals(const std::filesystem::path& file,
                                            const Freeze& freeze) {
  const auto name = '"' + printable(file.string()) + '"';
  const auto missing = [&] {
    return InputError(name + " is missing. Put it back, or freeze again.");
  };
  if (freeze.revealed > 0 && !std::filesystem::exists(file)) throw missing();
  auto results = std::make_unique<store::Results>(file, store::Results::Access::write);
  if (freeze.revealed > 0 && !results->has_setup()) throw missing();
  if (results->has_setup() && results->setup().seed != freeze.seed)
    throw InputError(name + " holds other finals, and is left as it is. Move it away.");
  return results;
}

}  // namespace

Finals::Finals(const Grounds& grounds, Ledger& ledger, Log& log, Lineup residents)
    : grounds_(grounds), ledger_(ledger), log_(log), residents_(std::move(residents)) {
  thread_ = start_thread(Urgency::finals, [this](const std::stop_token& stop) {
    log_.keep_doing("Playing the finals", stop, [&] { take_step(stop); });
  });
}

void Finals::take_step(const std::stop_token& stop) {
  ledger_.freeze_if_due();
  const auto roll = ledger_.roll();
  const bool is_done =
      !roll->freeze || (course()->freeze == roll->freeze->number && course()->is_over);
  if (is_done || awaits_verdicts(*roll)) return ledger_.await_change(roll, stop);
  hold(*roll, stop);
}

void Finals::hold(const Roll& roll, const std::stop_token& stop) {
  Course course{roll.freeze.value().number};
  course.file = grounds_.folder / ("finals-" + std::to_string(course.freeze) + ".db");
  auto results = open_finals(course.file, roll.freeze.value());
  std::vector<referee::Contestant> contestants;
  if (results->has_setup()) {
    // They go on as they began, whatever the configuration says by now.
    course.rules = run::stored_rules(*results, grounds_.venue.catalogue, /*trust_game=*/true);
    results->set_setup(results->setup(), {});
    if (!store::for_each_game(*results, false, {}))
      contestants =
          run::stored_contestants(*results, results->setup().field, *course.rules, grounds_.venue);
  } else {
    course.rules = grounds_.rules;
    contestants = begin(roll, *results);
  }
  const Programme programme(results->setup());
  course.rounds = programme.titles();
  show(course);
  course_.set(course);

  const auto stop_if_unwanted = [&](auto&&...) {
    ledger_.freeze_if_due();
    if (stop.stop_requested() || ledger_.roll()->freeze.value().number != course.freeze)
      throw Interrupted();
  };
  run::play_contest(*results, *course.rules, contestants, grounds_.plan.record_moves,
                    grounds_.venue, stop_if_unwanted, [&](const contest::Round& round) {
                      course.played = programme.first_round_of(round);
                      course_.set(course);
                    });
  Follower::close_alone(results);
  course.played = std::ssize(course.rounds);
  course.is_over = true;
  show(course);
  course_.set(course);
  log_.note("The finals are played, in " + course.file.string());
}

std::vector<referee::Contestant> Finals::begin(const Roll& roll, store::Results& results) const {
  const auto last = roll.freeze.value().last_upload;
  auto lineup = residents_;
  std::map<std::string, UploadId> uploads;
  for (const auto& [id, team] : roll.teams) {
    if (team->removed) continue;
    if (const auto upload = ledger_.last_good(id, last); upload != 0) {
      uploads[team->name] = upload;
    } else if (const auto tried = std::ranges::find_if(
                   team->latest, [&](const Upload& one) { return one.id <= last; });
               tried != team->latest.end()) {
      lineup.rejected.push_back({team->name, tried->verdict, tried->detail});
    }
  }
  add_uploads(lineup, uploads, grounds_, ledger_);
  auto setup = grounds_.finals;
  // Only now, when no entry can change: whoever has seen a game can replay its dice.
  setup.seed = ledger_.seed_of(roll.freeze.value().number);
  lineup.enter(results, setup, *grounds_.rules);
  log_.note("The entries are frozen, and the finals begin with " +
            counted(std::ssize(lineup.contenders), "bot"));
  return lineup.contestants();
}

void Finals::reveal(std::int64_t rounds) {
  const auto latest = course();
  const auto freeze = ledger_.roll()->freeze;
  if (!freeze) throw Denial(409, "There are no finals yet. Freeze the entries first.");
  rounds = std::min(rounds, std::ssize(latest->rounds));
  if (latest->freeze != freeze->number || rounds > latest->played)
    throw Denial(409, "That round is still being played. Try again in a moment.");
  ledger_.reveal(latest->freeze, rounds);
  show(*latest);
}

void Finals::show(const Course& course) {
  const std::scoped_lock lock(showing_);
  const auto freeze = ledger_.roll()->freeze.value();
  if (freeze.number != course.freeze) return;
  const Follower follower(course.file);
  Programme programme(follower.results().setup());
  auto showing = showing_of(
      follower.results(), course.rules,
      [&](const auto& round, const auto& match) {
        return programme.round_of(round, match) < freeze.revealed;
      },
      [&](const auto& round, const auto& match) {
        return programme.round_of(round, match) + 1 == freeze.revealed;
      });
  revealed_.set({std::move(showing), freeze.number, freeze.revealed,
                 freeze.revealed >= std::ssize(course.rounds)});
}

}  // namespace arena::serve
