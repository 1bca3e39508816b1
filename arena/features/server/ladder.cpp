#include "features/server/ladder.hpp"

#include <algorithm>

#include "engine/runner/play_loop.hpp"

namespace arena::server {
namespace {

using Steady = std::chrono::steady_clock;

struct RanAway {};

// Unlike the clock, it does not count the wait for a core.
Duration thread_time() {
  timespec used{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  return std::chrono::seconds(used.tv_sec) + Duration(used.tv_nsec);
}

bool is_of(const store::Setup& earlier, const store::Setup& wanted) {
  return earlier.terms() == wanted.terms() && (wanted.seed.empty() || wanted.seed == earlier.seed);
}

// One that is in play already keeps its dice, and so its games.
contest::Role role_on_ladder(const store::Entrant& upload, const store::Results& ladder) {
  const auto* known = ladder.has_setup() ? ladder.setup().entrant_named(upload.name) : nullptr;
  return known != nullptr && known->content == upload.content ? known->role : contest::Role::upload;
}

}  // namespace

std::unique_ptr<store::Results> open_ladder(const ServerContext& context) {
  const auto file = context.folder / "ladder.db";
  auto results = std::make_unique<store::Results>(file, store::Results::Access::write);
  if (!results->has_setup() || is_of(results->setup(), context.ladder)) return results;
  // Only a file that is written to is left whole when it closes.
  results->set_setup(results->setup(), {});
  results.reset();
  for (int number = 1;; ++number) {
    const auto aside = context.folder / ("ladder-" + std::to_string(number) + ".db");
    if (std::filesystem::exists(aside)) continue;
    std::filesystem::rename(file, aside);
    return std::make_unique<store::Results>(file, store::Results::Access::write);
  }
}

Ladder::Ladder(const ServerContext& context, Ledger& ledger, Log& log,
               std::unique_ptr<store::Results> results, Lineup residents)
    : context_(context),
      ledger_(ledger),
      log_(log),
      results_(std::move(results)),
      setup_(context.ladder),
      lineup_(std::move(residents)),
      batches_(context.machine.pace.jobs) {
  if (results_->has_setup()) setup_.seed = results_->setup().seed;
  if (setup_.seed.empty()) setup_.seed = contest::draw_seed();
  follow_uploads(*ledger_.roll());
  show();
  thread_ = start_thread(Urgency::ladder, [this](const std::stop_token& stop) {
    log_.keep_doing("The ladder", stop, [&] { take_step(stop); });
  });
}

void Ladder::take_step(const std::stop_token& stop) {
  const auto roll = ledger_.roll();
  if (follow_uploads(*roll)) {
    is_shown_ = false;
    undecided_.clear();
  }
  if (is_shown_ && showing()->summary.missing == 0) return ledger_.await_change(roll, stop);
  is_shown_ = false;
  play_batch(stop);
  show();
}

bool Ladder::follow_uploads(const Roll& roll) {
  std::map<std::string, UploadId> wanted;
  for (const auto& [id, team] : roll.teams) {
    if (team->in_play && !team->removed) wanted[team->name] = team->in_play->id;
  }
  if (wanted == uploads_) return false;
  auto fresh = wanted;
  std::erase_if(lineup_.contenders, [&](const Contender& one) {
    const auto found = fresh.find(one.entrant.name);
    if (found == fresh.end() || found->second != one.upload) return one.upload != 0;
    fresh.erase(found);
    return false;
  });
  std::erase_if(lineup_.rejected,
                [&](const auto& one) { return roll.team_named(one.name) != nullptr; });
  uploads_.reset();
  add_uploads(lineup_, fresh, context_, ledger_);
  for (auto& contender : lineup_.contenders) {
    if (contender.upload != 0)
      contender.entrant.role = role_on_ladder(contender.entrant, *results_);
  }
  lineup_.enter(*results_, setup_, *context_.rules);
  // A team that goes back to a recent version finds its games, and the file does not grow all day.
  results_->forget_former_entrants(std::max<std::int64_t>(std::ssize(lineup_.contenders), 20));
  uploads_ = wanted;
  return true;
}

void Ladder::play_batch(const std::stop_token& stop) {
  auto missing = results_->missing_games(results_->setup().first_round());
  const auto is_undecided = [&](const contest::Slot& slot) { return undecided_.contains(slot); };
  const bool are_all_undecided = std::ranges::all_of(missing, is_undecided);
  if (!are_all_undecided) std::erase_if(missing, is_undecided);
  const auto machine = runner::without_waiting(context_.machine);
  const auto time = std::max(time_for_a_batch, 3 * showing_time_);
  const auto batch = batches_.next(results_->setup().field, missing, time);

  std::set<contest::Slot> played;
  const auto note_played = [&](const std::vector<store::StoredGame>& games) {
    for (const auto& game : games) played.insert(game.slot);
  };
  const auto share_of_time = [&, began = Steady::now()] {
    return std::chrono::duration<double>(Steady::now() - began) / time;
  };
  const auto stop_if_unwanted = [&](auto&&... /*progress*/) {
    if (stop.stop_requested()) throw Interrupted();
    if (batches_.may_be_dropped(batch) && share_of_time() > runaway) throw RanAway();
  };
  runner::PlayLoop loop(*results_, *context_.rules, lineup_.contestants(),
                        context_.plan.record_moves, machine, stop_if_unwanted,
                        {.saves_early = false});
  try {
    loop.play(batch, {note_played, [&] { return share_of_time() > overrun; }});
  } catch (const RanAway&) {
    // The games that it has left are priced higher below, and come in a later batch.
  } catch (const runner::CaughtSharing& caught) {
    // The next step starts again with the games that are missing now.
    auto& culprit = lineup_.contenders[caught.entrant];
    culprit.entrant.profile.value().sharing = referee::Sharing::caught;
    culprit.contestant.profile = culprit.entrant.profile;
    if (culprit.upload != 0) ledger_.note_caught_sharing(culprit.upload);
    return;
  } catch (const referee::UndecidedGames& waiting) {
    undecided_.insert(waiting.slots().begin(), waiting.slots().end());
    if (are_all_undecided) {
      show();
      throw;
    }
  }
  batches_.learn(results_->setup().field, batch, played, share_of_time());
}

void Ladder::show() {
  const auto began = thread_time();
  showing_.set(showing_of(*results_, context_.rules));
  showing_time_ = thread_time() - began;
  is_shown_ = true;
}

}  // namespace arena::server
