#include "features/server/finals.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/runner/contest.hpp"
#include "engine/runner/stored_plugins.hpp"
#include "features/server/programme.hpp"

namespace arena::server {
namespace {

// What was received in time counts, however long the queue was.
bool awaits_verdicts(const Roll& roll, const Ledger& ledger) {
  const auto last = roll.freeze.value().last_upload;
  return std::ranges::any_of(roll.teams, [&](const auto& item) {
    const auto& team = *item.second;
    const auto may_enter = [&](UploadId upload) {
      return upload <= last && upload > ledger.last_good(team.id, last);
    };
    return !team.removed && std::ranges::any_of(team.waiting, may_enter);
  });
}

std::vector<std::string> removed_among(const std::vector<std::string>& field, const Roll& roll) {
  std::vector<std::string> removed;
  for (const auto& [id, team] : roll.teams) {
    if (team->removed && std::ranges::count(field, team->name) > 0) removed.push_back(team->name);
  }
  return removed;
}

bool is_up_to_date(const Finals::Course& course, const Roll& roll) {
  return course.freeze == roll.freeze.value().number &&
         course.removed == removed_among(course.field, roll);
}

// It goes into the file, so that the report and every copy agree with the pages.
void withdraw_removed_teams(store::Results& results, const Roll& roll, Finals::Course& course) {
  auto setup = results.setup();
  for (const auto& entrant : setup.field) course.field.push_back(entrant.name);
  course.removed = removed_among(course.field, roll);
  for (auto& entrant : setup.field)
    entrant.withdrawn = std::ranges::count(course.removed, entrant.name) > 0;
  results.set_setup(std::move(setup), {});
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

Finals::Finals(const ServerContext& context, Ledger& ledger, Log& log, Lineup residents)
    : context_(context), ledger_(ledger), log_(log), residents_(std::move(residents)) {
  thread_ = start_thread(Urgency::finals, [this](const std::stop_token& stop) {
    log_.keep_doing("Playing the finals", stop, [&] { take_step(stop); });
  });
}

void Finals::take_step(const std::stop_token& stop) {
  ledger_.freeze_if_due();
  const auto roll = ledger_.roll();
  const auto latest = course();
  const bool is_done = !roll->freeze || (latest->is_over && is_up_to_date(*latest, *roll));
  if (is_done || (roll->freeze->seed.empty() && awaits_verdicts(*roll, ledger_)))
    return ledger_.await_change(roll, stop);
  {
    const std::scoped_lock lock(copying_);
    auto reopened = *latest;
    reopened.is_over = false;
    course_.set(reopened);
  }
  hold(*roll, stop);
}

void Finals::hold(const Roll& roll, const std::stop_token& stop) {
  Course course{roll.freeze.value().number};
  course.file = context_.folder / ("finals-" + std::to_string(course.freeze) + ".db");
  auto results = open_finals(course.file, roll.freeze.value());
  std::vector<referee::Contestant> contestants;
  if (results->has_setup()) {
    // They go on as they began, whatever the configuration says by now.
    course.rules = runner::stored_rules(*results, context_.machine.catalogue, /*trust_game=*/true);
  } else if (awaits_verdicts(roll, ledger_)) {
    return rest(stop, std::chrono::seconds(1));
  } else {
    course.rules = context_.rules;
    contestants = begin(roll, *results);
  }
  withdraw_removed_teams(*results, roll, course);
  const Programme programme(results->setup());
  course.rounds = programme.titles();
  const auto note_round = [&](const contest::Round& round) {
    course.played = std::max(course.played, programme.first_round_of(round));
  };
  if (!store::for_each_game(*results, false, {}, note_round)) {
    show(course);
    course_.set(course);
    if (contestants.empty()) {
      contestants = runner::stored_contestants(*results, results->setup().field, *course.rules,
                                               context_.machine);
    }
    const auto stop_if_unwanted = [&](auto&&...) {
      if (stop.stop_requested() || !is_up_to_date(course, *ledger_.roll())) throw Interrupted();
    };
    runner::play_contest(*results, *course.rules, contestants, context_.plan.record_moves,
                         context_.machine, stop_if_unwanted, [&](const contest::Round& round) {
                           course.played = programme.first_round_of(round);
                           course_.set(course);
                         });
    log_.note("The finals are played, in " + course.file.string());
  }
  Follower::close_alone(results);
  course.played = std::ssize(course.rounds);
  course.is_over = true;
  show(course);
  course_.set(course);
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
  add_uploads(lineup, uploads, context_, ledger_);
  auto setup = context_.finals;
  // Only now, when no entry can change: whoever has seen a game can replay its dice.
  setup.seed = ledger_.seed_of(roll.freeze.value().number);
  lineup.enter(results, setup, *context_.rules);
  log_.note("The entries are frozen, and the finals begin with " +
            counted(std::ssize(lineup.contenders), "bot"));
  return lineup.contestants();
}

void Finals::reveal(std::int64_t rounds) {
  const auto latest = course();
  const auto roll = ledger_.roll();
  const auto& freeze = roll->freeze.value();
  rounds = std::min(rounds, std::ssize(latest->rounds));
  const bool is_ready = rounds <= latest->played && is_up_to_date(*latest, *roll);
  if (latest->freeze != freeze.number || (rounds > freeze.revealed && !is_ready))
    throw Denial(409, "That round is still being played. Try again in a moment.");
  ledger_.set_revealed(latest->freeze, rounds);
  show(*latest);
}

void Finals::await_removals() const {
  const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(10);
  while (std::chrono::steady_clock::now() < end) {
    const auto latest = course();
    if (latest->removed == removed_among(latest->field, *ledger_.roll())) return;
    if (latest->freeze != ledger_.roll()->freeze.value().number) return;
    course_.await_other(latest, {});
  }
}

std::pair<std::string, std::string> Finals::copy_of_file() {
  const std::scoped_lock lock(copying_);
  const auto latest = course();
  if (!latest->is_over || !is_up_to_date(*latest, *ledger_.roll()))
    throw Denial(409, "The finals have not been played yet. Wait for that.");
  return {latest->file.filename(), read_file(latest->file, 4 * gibibyte)};
}

void Finals::show(const Course& course) {
  const std::scoped_lock lock(showing_);
  const auto freeze = ledger_.roll()->freeze.value();
  if (freeze.number != course.freeze) return;
  const Follower follower(course.file);
  const auto& field = follower.results().setup().field;
  Programme programme(follower.results().setup());
  auto showing = showing_of(
      follower.results(), course.rules,
      [&](const auto& round, const auto& match) {
        return programme.round_of(round, match) < freeze.revealed;
      },
      [&](const auto& round, const auto& match) {
        return programme.round_of(round, match) + 1 == freeze.revealed &&
               !field[match.entrants[0]].withdrawn && !field[match.entrants[1]].withdrawn;
      });
  revealed_.set({std::move(showing), freeze.number, freeze.revealed,
                 freeze.revealed >= std::ssize(course.rounds)});
}

}  // namespace arena::server
