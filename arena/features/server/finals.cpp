#include "features/server/finals.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/runner/contest.hpp"
#include "engine/runner/stored_plugins.hpp"

namespace arena::server {
namespace {

// Returns true if an upload that could enter the finals has no verdict yet. An upload that arrived
// in time counts, however long the queue is.
bool awaits_verdicts(const ContestState& state) {
  return std::ranges::any_of(
      state.teams, [](const auto& item) { return !item.second->removed && item.second->awaited; });
}

std::vector<std::string> removed_among(const std::vector<std::string>& field,
                                       const ContestState& state) {
  std::vector<std::string> removed;
  for (const auto& [id, team] : state.teams) {
    if (team->removed && std::ranges::count(field, team->name) > 0) removed.push_back(team->name);
  }
  return removed;
}

bool is_up_to_date(const Finals::Progress& progress, const ContestState& state) {
  return progress.freeze == state.freeze.value().number &&
         progress.removed == removed_among(progress.field, state);
}

// Marks removed teams in the results file, so that the report and every copy agree with the pages.
void withdraw_removed_teams(store::Results& results, const ContestState& state,
                            Finals::Progress& progress) {
  auto setup = results.setup();
  for (const auto& entrant : setup.field) progress.field.push_back(entrant.name);
  progress.removed = removed_among(progress.field, state);
  for (auto& entrant : setup.field)
    entrant.withdrawn = std::ranges::count(progress.removed, entrant.name) > 0;
  results.set_setup(std::move(setup), {});
}

// Refuses to start again if revealed results are missing: they must not change because somebody has
// moved a file.
std::unique_ptr<store::Results> open_finals(const std::filesystem::path& file,
                                            const Freeze& freeze) {
  const auto name = fmt::format(R"("{}")", printable(file.string()));
  const auto missing = [&] {
    return InputError(fmt::format("{} is missing. Put it back, or freeze again.", name));
  };
  if (freeze.revealed > 0 && !std::filesystem::exists(file)) throw missing();
  auto results = std::make_unique<store::Results>(file, store::Results::Access::write);
  if (freeze.revealed > 0 && !results->has_setup()) throw missing();
  if (results->has_setup() && results->setup().seed != freeze.seed)
    throw InputError(
        fmt::format("{} holds other finals, and is left as it is. Move it away.", name));
  return results;
}

}  // namespace

Finals::Finals(const ServerContext& context, ServerDatabase& database, Log& log, Lineup configured)
    : context_(context), database_(database), log_(log), configured_(std::move(configured)) {
  thread_ = log_.start_loop("Playing the finals", Niceness::finals,
                            std::bind_front(&Finals::run_step, this));
}

void Finals::run_step(const std::stop_token& stop) {
  database_.freeze_if_due();
  const auto state = database_.state();
  const auto latest = progress();
  const bool is_done = !state->freeze || (latest->is_over && is_up_to_date(*latest, *state));
  if (is_done || (state->freeze->seed.empty() && awaits_verdicts(*state)))
    return database_.await_change(state, stop);
  {
    const std::scoped_lock lock(copy_mutex_);
    auto reopened = *latest;
    reopened.is_over = false;
    progress_.set(reopened);
  }
  play(*state, stop);
}

void Finals::play(const ContestState& state, const std::stop_token& stop) {
  Progress progress{state.freeze.value().number};
  progress.file = context_.folder / fmt::format("finals-{}.db", progress.freeze);
  if (state.freeze.value().seed.empty() && !has_enough_bots(state)) {
    log_.note("There are no finals, because fewer than two bots have entered");
    progress.is_over = progress.has_too_few = true;
    return progress_.set(progress);
  }
  auto results = open_finals(progress.file, state.freeze.value());
  std::vector<referee::Contestant> contestants;
  if (results->has_setup()) {
    // Finals that have begun keep their stored rules, even if the configuration has changed.
    progress.rules =
        runner::stored_rules(*results, context_.machine.catalogue, /*trust_game=*/true);
  } else if (awaits_verdicts(state)) {
    return sleep_unless_stopped(stop, std::chrono::seconds(1));
  } else {
    progress.rules = context_.rules;
    contestants = begin(state, *results);
  }
  withdraw_removed_teams(*results, state, progress);
  const RevealSchedule schedule(results->setup());
  progress.rounds = schedule.rounds();
  const auto note_round = [&](const contest::Round& round) {
    progress.played = std::max(progress.played, schedule.first_round_of(round));
  };
  if (!store::for_each_game(*results, false, {}, note_round)) {
    publish(progress);
    progress_.set(progress);
    if (contestants.empty()) {
      contestants = runner::stored_contestants(*results, results->setup().field, *progress.rules,
                                               context_.machine);
    }
    const auto stop_if_unwanted = [&](auto&&...) {
      if (stop.stop_requested() || !is_up_to_date(progress, *database_.state()))
        throw Interrupted();
    };
    runner::play_contest(*results, *progress.rules, contestants, context_.plan.record_moves,
                         context_.machine, stop_if_unwanted, [&](const contest::Round& round) {
                           progress.played = schedule.first_round_of(round);
                           progress_.set(progress);
                         });
    log_.note(fmt::format("The finals are played, in {}", progress.file.string()));
  }
  ResultsReader::close_writer(results);
  progress.played = std::ssize(progress.rounds);
  progress.is_over = true;
  publish(progress);
  progress_.set(progress);
}

bool Finals::has_enough_bots(const ContestState& state) const {
  const auto teams = std::ranges::count_if(
      state.teams, [](const auto& item) { return !item.second->removed && item.second->entry; });
  const auto is_ranked = [](const LoadedBot& bot) { return !bot.entrant.house; };
  return teams + std::ssize(configured_.bots) >= 2 &&
         (teams > 0 || std::ranges::any_of(configured_.bots, is_ranked));
}

std::vector<referee::Contestant> Finals::begin(const ContestState& state,
                                               store::Results& results) const {
  const auto last = state.freeze.value().last_upload;
  auto lineup = configured_;
  std::map<std::string, UploadId> uploads;
  for (const auto& [id, team] : state.teams) {
    if (team->removed) continue;
    if (const auto upload = database_.last_good(id, last); upload != 0) {
      uploads[team->name] = upload;
    } else if (const auto tried = std::ranges::find_if(
                   team->latest, [&](const Upload& one) { return one.id <= last; });
               tried != team->latest.end()) {
      lineup.rejected.push_back({team->name, tried->verdict, tried->detail});
    }
  }
  add_uploads(lineup, uploads, context_, database_, /*needs_all=*/true);
  auto setup = context_.finals;
  // The seed is drawn only now, when no entry can change. Anyone who has seen a game can work out
  // its random numbers.
  setup.seed = database_.seed_of(state.freeze.value().number);
  std::vector<UploadId> entries;
  entries.reserve(lineup.bots.size());
  for (const auto& bot : lineup.bots) entries.push_back(bot.upload);
  database_.set_entries(state.freeze.value().number, entries);
  lineup.enter(results, setup, *context_.rules);
  log_.note(fmt::format("The entries are frozen, and the finals begin with {}",
                        counted(std::ssize(lineup.bots), "bot")));
  return lineup.contestants();
}

void Finals::reveal_next(std::int64_t run, std::int64_t revealed) {
  const std::scoped_lock lock(reveal_mutex_);
  const auto freeze = database_.state()->freeze.value();
  if (freeze.number == run && freeze.revealed == revealed) reveal(revealed + 1);
}

void Finals::reveal(std::int64_t rounds) {
  const std::scoped_lock lock(reveal_mutex_);
  const auto latest = progress();
  const auto state = database_.state();
  const auto& freeze = state->freeze.value();
  rounds = std::min(rounds, std::ssize(latest->rounds));
  const bool is_ready = rounds <= latest->played && is_up_to_date(*latest, *state);
  if (latest->freeze == freeze.number && latest->has_too_few)
    throw HttpError(409, "Fewer than two bots had entered. Wait for more, and freeze again.");
  if (latest->freeze != freeze.number || (rounds > freeze.revealed && !is_ready))
    throw HttpError(409, "That round is still being played. Try again in a moment.");
  database_.set_revealed(latest->freeze, rounds);
  publish(*latest);
}

void Finals::await_removals() const {
  const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(10);
  while (std::chrono::steady_clock::now() < end) {
    const auto latest = progress();
    if (latest->removed == removed_among(latest->field, *database_.state())) return;
    if (latest->freeze != database_.state()->freeze.value().number) return;
    progress_.await_change(latest, {});
  }
}

std::pair<std::string, std::string> Finals::copy_of_file() {
  const std::scoped_lock lock(copy_mutex_);
  const auto latest = progress();
  if (latest->has_too_few)
    throw HttpError(409, "There are no finals, because fewer than two bots had entered.");
  if (!latest->is_over || !is_up_to_date(*latest, *database_.state()))
    throw HttpError(409, "The finals have not been played yet. Wait for that.");
  return {latest->file.filename(), read_file(latest->file, 4 * gibibyte)};
}

void Finals::publish(const Progress& progress) {
  const std::scoped_lock lock(view_mutex_);
  const auto freeze = database_.state()->freeze.value();
  if (freeze.number != progress.freeze) return;
  const ResultsReader reader(progress.file);
  auto view = view_of(reader.results(), progress.rules, freeze.revealed);
  revealed_.set({std::move(view), freeze.number, freeze.revealed,
                 freeze.revealed >= std::ssize(progress.rounds)});
}

}  // namespace arena::server
