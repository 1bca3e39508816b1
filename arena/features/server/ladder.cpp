#include "features/server/ladder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/runner/play_loop.hpp"

namespace arena::server {
namespace {

using Steady = std::chrono::steady_clock;

struct BatchTooSlow {};

// The slow games of a new upload come first, until it has this many or has waited this long.
constexpr std::int64_t newcomers_games = 24;
constexpr auto newcomers_time = std::chrono::minutes(2);

// Returns this thread's CPU time, which leaves out the time spent waiting for a core.
Duration thread_time() {
  timespec used{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  return std::chrono::seconds(used.tv_sec) + Duration(used.tv_nsec);
}

bool is_compatible(const store::Setup& earlier, const store::Setup& wanted) {
  return earlier.terms() == wanted.terms() && (wanted.seed.empty() || wanted.seed == earlier.seed);
}

// An upload that is already on the ladder keeps its role. Its random numbers depend on the role, so
// its games stay valid.
contest::Role role_on_ladder(const store::Entrant& upload, const store::Results& ladder) {
  const auto* known = ladder.has_setup() ? ladder.setup().entrant_named(upload.name) : nullptr;
  return known != nullptr && known->content == upload.content ? known->role : contest::Role::upload;
}

}  // namespace

std::unique_ptr<store::Results> open_ladder(const ServerContext& context) {
  const auto file = context.folder / "ladder.db";
  auto results = std::make_unique<store::Results>(file, store::Results::Access::write);
  if (!results->has_setup() || is_compatible(results->setup(), context.ladder)) return results;
  // SQLite leaves one complete file at closing only after a write, so write before moving it.
  results->set_setup(results->setup(), {});
  results.reset();
  for (int number = 1;; ++number) {
    const auto new_name = context.folder / fmt::format("ladder-{}.db", number);
    if (std::filesystem::exists(new_name)) continue;
    std::filesystem::rename(file, new_name);
    return std::make_unique<store::Results>(file, store::Results::Access::write);
  }
}

Ladder::Ladder(const ServerContext& context, ServerDatabase& database, Log& log,
               std::unique_ptr<store::Results> results, Lineup configured)
    : context_(context),
      database_(database),
      log_(log),
      results_(std::move(results)),
      setup_(context.ladder),
      lineup_(std::move(configured)),
      planner_(context.machine.parallelism.jobs) {
  if (results_->has_setup()) setup_.seed = results_->setup().seed;
  if (setup_.seed.empty()) setup_.seed = contest::draw_seed();
  update_entrants(*database_.state());
  entered_at_.clear();
  publish();
  thread_ =
      log_.start_loop("The ladder", Niceness::ladder, std::bind_front(&Ladder::run_step, this));
}

void Ladder::run_step(const std::stop_token& stop) {
  const auto state = database_.state();
  if (update_entrants(*state)) {
    is_published_ = false;
    undecided_.clear();
  }
  if (is_published_ && view()->summary.missing == 0) return database_.await_change(state, stop);
  play_batch(stop);
  publish();
}

bool Ladder::update_entrants(const ContestState& state) {
  std::map<std::string, UploadId> wanted;
  for (const auto& [id, team] : state.teams) {
    if (team->in_play && !team->removed) wanted[team->name] = team->in_play->id;
  }
  if (wanted == uploads_) return false;
  auto fresh = wanted;
  std::erase_if(lineup_.bots, [&](const LoadedBot& one) {
    const auto found = fresh.find(one.entrant.name);
    if (found == fresh.end() || found->second != one.upload) return one.upload != 0;
    fresh.erase(found);
    return false;
  });
  std::erase_if(lineup_.rejected,
                [&](const auto& one) { return state.team_named(one.name) != nullptr; });
  uploads_.reset();
  for (const auto& [name, upload] : fresh) entered_at_[name] = Steady::now();
  add_uploads(lineup_, fresh, context_, database_, /*needs_all=*/false);
  for (auto& loaded : lineup_.bots) {
    if (loaded.upload != 0) loaded.entrant.role = role_on_ladder(loaded.entrant, *results_);
  }
  lineup_.enter(*results_, setup_, *context_.rules);
  // Recent entrants' games are kept, in case a team goes back to an earlier version. Older ones are
  // deleted, so that the file does not grow all day.
  results_->forget_former_entrants(std::max<std::int64_t>(std::ssize(lineup_.bots), 20));
  uploads_ = wanted;
  return true;
}

std::vector<Forecast> Ladder::forecasts() const {
  const auto last = view();
  const auto& earlier = last->summary.setup;
  std::vector<Forecast> found;
  for (const auto& entrant : results_->setup().field) {
    const auto* known = earlier.entrant_named(entrant.name);
    const bool is_same = known != nullptr && known->content == entrant.content;
    found.push_back(is_same ? last->forecasts[known - earlier.field.data()] : Forecast());
  }
  return found;
}

std::optional<contest::EntrantId> Ladder::newcomer(std::span<const Forecast> forecasts) const {
  const auto& field = results_->setup().field;
  std::set<std::tuple<std::int64_t, Steady::time_point, contest::EntrantId>> waiting;
  for (contest::EntrantId entrant = 0; entrant < field.size(); ++entrant) {
    const auto entered = entered_at_.find(field[entrant].name);
    const auto& forecast = forecasts[entrant];
    if (entered != entered_at_.end() && Steady::now() < entered->second + newcomers_time &&
        forecast.games < newcomers_games && (forecast.games == 0 || forecast.missing > 0))
      waiting.emplace(forecast.games, entered->second, entrant);
  }
  return waiting.empty() ? std::nullopt : std::optional(std::get<2>(*waiting.begin()));
}

std::vector<contest::Slot> Ladder::choose_batch(std::span<const contest::Slot> missing,
                                                Duration time) {
  const auto& setup = results_->setup();
  const auto known = forecasts();
  const GameWorth worth(setup, known);
  auto usual = planner_.next(setup.field, missing, time, worth);
  const auto entrant = newcomer(known);
  // Quick games get every second batch, so that a slow newcomer does not hold them up for long.
  const bool has_had_turn = std::exchange(was_for_newcomer_, false);
  if (!entrant || (has_had_turn && !planner_.are_slow(setup.field, usual, time))) return usual;
  std::vector<contest::Slot> own;
  std::ranges::copy_if(missing, std::back_inserter(own),
                       [&](const contest::Slot& slot) { return slot.entrants.contains(*entrant); });
  auto batch = planner_.next(setup.field, own, time, worth.only_for(*entrant));
  was_for_newcomer_ = planner_.are_slow(setup.field, batch, time);
  return was_for_newcomer_ ? batch : usual;
}

void Ladder::play_batch(const std::stop_token& stop) {
  auto missing = results_->missing_games(results_->setup().first_round());
  const auto is_undecided = [&](const contest::Slot& slot) { return undecided_.contains(slot); };
  const bool are_all_undecided = std::ranges::all_of(missing, is_undecided);
  if (!are_all_undecided) std::erase_if(missing, is_undecided);
  const auto machine = runner::without_waiting(context_.machine);
  const auto time = std::max(batch_time, 3 * view_time_);
  const auto batch = choose_batch(missing, time);
  // The pages should not show a replaced bot's results for as long as slow games take.
  if (!is_published_ && planner_.are_slow(results_->setup().field, batch, time)) publish();
  is_published_ = false;

  std::set<contest::Slot> played;
  const auto note_played = [&](const std::vector<store::StoredGame>& games) {
    for (const auto& game : games) played.insert(game.slot);
  };
  const auto share_of_time = [&, began = Steady::now()] {
    return std::chrono::duration<double>(Steady::now() - began) / time;
  };
  const auto stop_if_unwanted = [&](auto&&... /*progress*/) {
    if (stop.stop_requested()) throw Interrupted();
    if (planner_.may_abandon(batch) && share_of_time() > hard_overrun) throw BatchTooSlow();
  };
  runner::PlayLoop loop(*results_, *context_.rules, lineup_.contestants(),
                        context_.plan.record_moves, machine, stop_if_unwanted,
                        {.saves_early = false});
  try {
    loop.play(batch, {note_played, [&] { return share_of_time() > soft_overrun; }});
  } catch (const BatchTooSlow&) {
    // The planner raises the estimates of the unplayed games below. They come in a later batch.
  } catch (const runner::CaughtSharing& caught) {
    // The next step starts again with the games that are missing now.
    auto& bot = lineup_.bots[caught.entrant];
    bot.entrant.profile.value().sharing = referee::Sharing::caught;
    bot.contestant.profile = bot.entrant.profile;
    if (bot.upload != 0) database_.note_caught_sharing(bot.upload);
    return;
  } catch (const referee::UndecidedGames& waiting) {
    undecided_.insert(waiting.slots().begin(), waiting.slots().end());
    if (are_all_undecided) {
      publish();
      throw;
    }
  }
  planner_.learn(results_->setup().field, batch, played, share_of_time());
}

void Ladder::publish() {
  const auto began = thread_time();
  view_.set(view_of(*results_, context_.rules));
  view_time_ = thread_time() - began;
  is_published_ = true;
}

}  // namespace arena::server
