#include "engine/runner/outlook.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "engine/referee/work.hpp"

namespace arena::runner {
namespace {

using contest::EntrantId;
using contest::Slot;

constexpr double seconds_that_are_long = 10;
constexpr std::size_t min_entrants_in_sample = 16;

double work_with_later_games(double work, std::span<const Slot> slots, std::int64_t games_after) {
  return work *
         (1 + static_cast<double>(games_after) / std::max(static_cast<double>(slots.size()), 1.0));
}

// A part of the field that plays all its games fills its workers as the whole field does. It has
// the slowest entrant, and others at even steps down to the quickest.
std::vector<Slot> games_among_some(const referee::Terms& terms, std::span<const Slot> slots,
                                   double share) {
  std::vector<EntrantId> by_work(terms.contestants.size());
  std::iota(by_work.begin(), by_work.end(), 0);
  std::ranges::sort(by_work, std::greater(),
                    [&](EntrantId id) { return work_of(terms, contest::Entrants{id}); });
  const auto count = std::max<std::size_t>(
      min_entrants_in_sample, std::lround(std::sqrt(share) * static_cast<double>(by_work.size())));
  std::vector<bool> is_taken(by_work.size());
  for (std::size_t step = 0; step < count; ++step)
    is_taken[by_work[step * by_work.size() / count]] = true;
  std::vector<Slot> found;
  std::ranges::copy_if(slots, std::back_inserter(found), [&](const Slot& slot) {
    return std::ranges::all_of(slot.entrants, [&](auto id) { return is_taken[id]; });
  });
  return found;
}

// Steps of the golden ratio spread evenly, and never fall in with the number of games of a match.
std::vector<Slot> spread_over(std::span<const Slot> slots, double count) {
  const double share = count / static_cast<double>(slots.size());
  std::vector<Slot> found;
  for (std::size_t index = 0; index < slots.size(); ++index) {
    if (std::fmod(static_cast<double>(index) * std::numbers::phi, 1) < share)
      found.push_back(slots[index]);
  }
  return found;
}

}  // namespace

Outlook outlook_of(const PlayLoop& loop, const store::Setup& setup, std::span<const Slot> slots,
                   std::int64_t games_after) {
  const auto& terms = loop.terms();
  const auto repeated = loop.repeats_among(slots);
  Outlook outlook{std::ssize(slots) + games_after, repeated.copies(), 0, loop.jobs()};
  if (loop.pace().is_measured())
    outlook.time = loop.pace().time_for(work_with_later_games(repeated.work(), slots, games_after));
  for (EntrantId id = 0; id < setup.field.size(); ++id)
    outlook.bots_that_repeat += repeats_itself(terms, id) ? 1 : 0;
  const double all = std::max(work_of(terms, slots), 1e-9);
  const auto is_house = [&](EntrantId id) {
    return setup.field[id].role == contest::Role::house_bot;
  };
  for (const auto& slot : slots) {
    if (std::ranges::count_if(slot.entrants, is_house) == slot.seats() - 1)
      outlook.house_share += work_of(terms, slot.entrants) / all;
    for (const EntrantId id : slot.entrants) {
      if (setup.field[id].is_timed())
        outlook.timed_share += work_of(terms, contest::Entrants{id}) / all;
    }
  }
  return outlook;
}

bool may_take_long(const PlayLoop& loop, std::span<const Slot> slots, std::int64_t games_after) {
  const double work = work_with_later_games(loop.repeats_among(slots).work(), slots, games_after);
  return work > seconds_that_are_long * loop.jobs();
}

void play_sample(PlayLoop& loop, std::span<const Slot> slots) {
  const auto& terms = loop.terms();
  const double all = loop.repeats_among(slots).work();
  const double jobs = loop.jobs();
  const double wanted = std::clamp(all / 30, jobs, 20 * jobs);
  std::vector sample(slots.begin(), slots.end());
  if (auto some = games_among_some(terms, slots, wanted / all); work_of(terms, some) > wanted / 2)
    sample = std::move(some);
  if (const double work = work_of(terms, sample); all > wanted && work > 1.5 * wanted)
    sample =
        spread_over(sample, std::max(2 * jobs, static_cast<double>(sample.size()) * wanted / work));
  // The guesses may be far too low, as for a bot that sleeps.
  const auto deadline = Pace::Clock::now() + std::chrono::duration<double>(3 * wanted / jobs);
  try {
    loop.play(sample,
              {.should_stop = [&] { return Pace::Clock::now() > deadline; }, .step = "Timing"});
  } catch (const referee::UndecidedGames&) {
    // They are tried again with the rest of their round.
  }
}

}  // namespace arena::runner
