#include "engine/runner/play_loop.hpp"

#include <algorithm>

#include "engine/referee/trusted_play.hpp"
#include "engine/runner/shared_games.hpp"

namespace arena::runner {

PlayLoop::PlayLoop(const referee::Terms& terms, store::Results* results, const Machine& machine,
                   Progress progress, PlayOptions options)
    : contestants_(terms.contestants.begin(), terms.contestants.end()),
      terms_{terms.rules, terms.seed, terms.limits, terms.recording, contestants_},
      results_(results),
      machine_(machine),
      progress_(std::move(progress)),
      is_trusted_(options.trusted) {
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

void PlayLoop::play(std::span<const contest::Slot> wanted, const BatchOptions& batch) {
  const auto store_games = [&](std::vector<store::StoredGame> games) {
    if (results_ != nullptr) results_->add(games);
    for (const auto& game : games) {
      const auto& entrants = game.slot.entrants;
      if (played_.empty() || played_.back().entrants != entrants) played_.push_back({entrants});
      ++played_.back().games;
    }
    if (batch.on_games) batch.on_games(std::move(games));
  };
  SharedGames shared(terms_, results_, wanted);
  if (auto copies = shared.take_copies_of_stored(); !copies.empty()) store_games(std::move(copies));
  const auto slots = shared.to_play();
  const auto keep = [&](std::vector<referee::PlayedGame> heat) {
    auto games = for_storing(std::move(heat));
    shared.add_copies(games);
    store_games(std::move(games));
  };
  const auto report = [&](double done) {
    const auto before = static_cast<double>(batch.games_before);
    progress_("Playing", before + done, before + static_cast<double>(slots.size()));
  };
  if (is_trusted_) {
    referee::play_trusted_games(machine_.jail, terms_, slots, machine_.parallelism.jobs,
                                {keep, report});
    return;
  }
  const auto caught = referee::play_games(
      machine_.jail, terms_, slots, parallelism_of(machine_, progress_),
      {keep, report, batch.should_stop, early_saving_ ? &*early_saving_ : nullptr});
  if (!caught) return;
  stop_sharing(*caught);
  throw CaughtSharing{*caught};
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
  std::erase_if(played_, [&](const PlayedRun& played) {
    return std::ranges::count(played.entrants, entrant) > 0;
  });
}

}  // namespace arena::runner
