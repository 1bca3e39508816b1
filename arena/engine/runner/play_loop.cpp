#include "engine/runner/play_loop.hpp"

#include <algorithm>

#include "engine/referee/trusted_play.hpp"
#include "engine/referee/work.hpp"
#include "engine/runner/batch_meter.hpp"
#include "engine/runner/shared_games.hpp"

namespace arena::runner {
namespace {

// Stops all jobs, so that none stores a game after those of these entrants are deleted.
struct FalseProof {
  contest::Entrants entrants;
};

}  // namespace

PlayLoop::PlayLoop(const referee::Terms& terms, store::Results* results, const Machine& machine,
                   Progress progress, PlayOptions options)
    : contestants_(terms.contestants.begin(), terms.contestants.end()),
      terms_{terms.rules, terms.seed, terms.limits, terms.recording, contestants_},
      results_(results),
      machine_(machine),
      progress_(std::move(progress)),
      is_trusted_(options.trusted),
      pace_(machine.parallelism.jobs) {
  if (results == nullptr || !options.saves_early) return;
  early_saving_ = referee::EarlySaving{
      [this](std::vector<referee::PlayedGame> games) {
        results_->add(for_storing(std::move(games)));
      },
      [results](std::span<const contest::Slot> slots) { results->remove(slots); }};
}

PlayLoop::PlayLoop(store::Results& results, const plugin::Rules& rules,
                   std::span<const referee::Contestant> contestants, bool record_moves,
                   const Machine& machine, Progress progress, PlayOptions options)
    : PlayLoop({rules,
                results.setup().make_seed(),
                results.setup().limits,
                {.moves = record_moves},
                contestants},
               &results, machine, std::move(progress), options) {}

std::vector<contest::Slot> PlayLoop::missing_games(const contest::Round& round) const {
  return results_ != nullptr ? results_->missing_games(round) : slots_of_round(round);
}

RepeatedGames PlayLoop::repeats_among(std::span<const contest::Slot> slots) const {
  return {terms_, slots, !is_trusted_ && machine_.parallelism.lanes > 1};
}

void PlayLoop::play(std::span<const contest::Slot> wanted, const BatchOptions& batch) {
  SharedGames shared(terms_, results_, wanted);
  hand_over(shared.take_copies_of_stored(), batch);
  auto repeated = repeats_among(shared.to_play());
  BatchMeter meter(shared.to_play().size(), repeated.work(), batch, pace_, progress_);
  const auto report = [&](double done) { meter.report(done); };

  auto watched = terms_;
  watched.watches_streams = true;
  const auto keep_proven = [&](std::vector<referee::PlayedGame> heat) {
    for (auto& game : heat) {
      const double work = work_of(watched, game.slot.entrants);
      auto games = repeated.with_copies(std::move(game));
      meter.count(1, work, std::ssize(games), repeated.work());
      hand_over(for_storing(std::move(games)), batch);
    }
  };
  play_as(watched, repeated.to_prove(), {keep_proven, report, batch.should_stop});

  meter.begin_again();
  double work_left = repeated.work();
  const auto keep = [&](std::vector<referee::PlayedGame> heat) {
    double work = 0;
    for (const auto& game : heat) {
      work += work_of(terms_, game.slot.entrants);
      if (repeated.exposes_false_proof(game)) throw FalseProof{game.slot.entrants};
    }
    meter.count(std::ssize(heat), work, std::ssize(heat), work_left -= work);
    auto games = for_storing(std::move(heat));
    shared.add_copies(games);
    hand_over(std::move(games), batch);
  };
  try {
    play_as(terms_, repeated.others(),
            {keep, report, batch.should_stop, early_saving_ ? &*early_saving_ : nullptr});
  } catch (const FalseProof& proof) {
    stop_copying(proof.entrants);
  }
  meter.finish();
}

void PlayLoop::play_as(const referee::Terms& terms, std::span<const contest::Slot> slots,
                       const referee::PlayCallbacks& callbacks) {
  if (slots.empty()) return;
  if (is_trusted_) {
    referee::play_trusted_games(machine_.jail, terms, slots, jobs(), callbacks);
    return;
  }
  const auto caught = referee::play_games(machine_.jail, terms, slots,
                                          parallelism_of(machine_, progress_), callbacks);
  if (caught) stop_sharing(*caught);
}

void PlayLoop::hand_over(std::vector<store::StoredGame> games, const BatchOptions& batch) {
  if (games.empty()) return;
  if (results_ != nullptr) results_->add(games);
  for (const auto& game : games) {
    const auto& entrants = game.slot.entrants;
    if (played_.empty() || played_.back().entrants != entrants) played_.push_back({entrants});
    ++played_.back().games;
  }
  if (batch.on_games) batch.on_games(std::move(games));
}

std::int64_t PlayLoop::games_played() const {
  std::int64_t games = 0;
  for (const auto& played : played_) games += played.games;
  return games;
}

std::vector<store::StoredGame> PlayLoop::for_storing(std::vector<referee::PlayedGame> games) const {
  std::vector<store::StoredGame> stored;
  stored.reserve(games.size());
  for (auto& game : games) stored.push_back({std::move(game), terms_.recording.moves});
  return stored;
}

void PlayLoop::stop_sharing(contest::EntrantId entrant) {
  contestants_[entrant].profile.value().sharing = referee::Sharing::caught;
  if (results_ != nullptr) results_->forbid_sharing(entrant);
  forget_games_of(entrant);
  throw CaughtSharing{entrant};
}

// It costs the honest ones only time, so there is no need to find out which bot has lied.
void PlayLoop::stop_copying(const contest::Entrants& entrants) {
  for (const auto entrant : entrants) {
    contestants_[entrant].profile.value().uses_chance = true;
    if (results_ != nullptr) results_->forbid_repeats(entrant);
    forget_games_of(entrant);
  }
  throw CaughtSharing{entrants[0]};
}

void PlayLoop::forget_games_of(contest::EntrantId entrant) {
  std::erase_if(played_, [&](const PlayedRun& played) {
    return std::ranges::count(played.entrants, entrant) > 0;
  });
}

}  // namespace arena::runner
