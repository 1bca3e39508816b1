#include "engine/referee/backlog.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace arena::referee {
namespace {

// More lanes need fewer messages, but fewer lanes fit into the CPU cache. These values balance
// that.
constexpr std::int64_t max_lanes_per_worker = 4096;
constexpr std::size_t max_games_per_heat = 4608;
constexpr int max_group_size = 32;
constexpr int min_worker_limit = 24;
constexpr int safety_factor = 3;
// A bot whose workers fail with fewer than this many lanes gains nothing by sharing.
constexpr std::int64_t min_lanes_to_halve = 8;

std::int64_t lanes_that_fit(const Contestant& contestant, contest::Limits limits) {
  const auto& profile = contestant.profile;
  if (!profile || !profile->can_share() || contestant.must_play_solo()) return 1;
  if (contestant.program.python) limits = limits.for_language(plugin::Language::python);
  const auto times = [](auto limit, auto used) {
    return static_cast<std::int64_t>(limit / std::max(used, decltype(used){1}) / safety_factor);
  };
  const auto spare_memory = limits.memory - std::min(limits.memory, profile->memory);
  return std::clamp<std::int64_t>(std::min({times(limits.move_time, profile->slowest_move),
                                            times(limits.game_time, profile->cpu_time),
                                            times(spare_memory, profile->lane_memory)}),
                                  1, max_lanes_per_worker);
}

// Splits the entrants into equal groups, such that the games between two groups fill one heat.
std::size_t group_size(std::span<const contest::Slot> slots, std::size_t entrants,
                       const HeatRoom& room) {
  std::size_t pairs = 0;
  for (std::size_t index = 0; index < slots.size(); ++index) {
    if (index == 0 || slots[index].entrants != slots[index - 1].entrants) ++pairs;
  }
  // Each entrant of the two groups has a shared worker and one that retraces.
  const int size_that_fits = std::clamp(room.workers / 4, 1, max_group_size);
  const auto max_size = std::clamp<std::size_t>(
      std::lround(std::sqrt(room.games * pairs / std::max<std::size_t>(slots.size(), 1))), 1,
      size_that_fits);
  const auto groups = (entrants + max_size - 1) / max_size;
  return groups == 0 ? 1 : (entrants + groups - 1) / groups;
}

}  // namespace

// Adds up the workers, time and memory that a heat needs.
class Backlog::Load {
 public:
  Load(const Backlog& backlog, Duration cpu_time)
      : backlog_(backlog), cpu_time_left_(cpu_time), lanes_(backlog.entrants_.size()) {}

  // Adds one game of this entrant. Returns false if the heat would then be too large.
  bool add(contest::EntrantId id) {
    const auto& entrant = backlog_.entrants_[id];
    if (!entrant.profile) {
      all_memory_ += jail::max_worker_memory(backlog_.limits_);
      processes_ += 1;
      return false;
    }
    const bool joins_a_worker = ++lanes_[id] > 1 && entrant.lanes > 1;
    workers_ += joins_a_worker ? 0 : 1;
    cpu_time_left_ -= entrant.profile->cpu_time;
    memory_ += joins_a_worker ? entrant.profile->lane_memory : entrant.profile->memory;
    // A worker that gets a second lane also gets a retrace.
    const bool starts_a_process = !joins_a_worker || lanes_[id] == 2;
    add_to_room(entrant, starts_a_process, joins_a_worker);
    return (!joins_a_worker || lanes_[id] <= entrant.lanes) && workers_ <= backlog_.max_workers_ &&
           cpu_time_left_ >= Duration() && memory_ <= 2 * backlog_.limits_.memory &&
           processes_ <= backlog_.room_.workers && all_memory_ <= backlog_.room_.memory;
  }

  // Returns false if the entrant already has a seat in that deal.
  bool add_to_deal(contest::EntrantId id, std::int64_t deal) {
    return !backlog_.room_.keeps_deals_apart || backlog_.entrants_[id].lanes == 1 ||
           deals_.emplace(id, deal).second;
  }

  std::uint64_t all_memory() const { return all_memory_; }

 private:
  void add_to_room(const Entrant& entrant, bool starts_a_process, bool joins_a_worker) {
    const auto& profile = entrant.profile.value();
    const bool is_trusted = backlog_.trusts_measured_memory_;
    if (is_trusted && joins_a_worker) all_memory_ += profile.lane_memory;
    if (!starts_a_process) return;
    ++processes_;
    if (entrant.is_python) all_memory_ += jail::interpreter_overhead;
    all_memory_ += is_trusted ? profile.memory + jail::worker_overhead
                              : jail::max_worker_memory(backlog_.limits_);
  }

  const Backlog& backlog_;
  Duration cpu_time_left_;
  std::vector<std::int64_t> lanes_;
  std::set<std::pair<contest::EntrantId, std::int64_t>> deals_;
  int workers_ = 0;
  std::uint64_t memory_ = 0;
  // These two include the retraces.
  int processes_ = 0;
  std::uint64_t all_memory_ = 0;
};

Backlog::Backlog(std::span<const contest::Slot> slots, std::span<const Contestant> contestants,
                 const contest::Limits& limits, const HeatRoom& room)
    : limits_(limits), room_(room) {
  room_.games = std::min(room.games, max_games_per_heat);
  for (const auto& contestant : contestants) {
    const auto lanes = room.allows_sharing ? lanes_that_fit(contestant, limits) : 1;
    entrants_.push_back({contestant.profile, lanes, lanes, contestant.program.python != nullptr});
  }
  // No order of games can keep apart the seats that one entrant has in one game.
  for (const auto& slot : room.keeps_deals_apart ? slots : slots.first(0)) {
    for (const auto id : slot.entrants) {
      if (std::ranges::count(slot.entrants, id) > 1)
        entrants_[id].lanes = entrants_[id].max_lanes = 1;
    }
  }
  put_in_order(slots);
}

// Puts the games between two groups of entrants next to each other. Then even a round robin with
// few games per pair fills its workers. Entrants with few lanes are grouped together.
void Backlog::put_in_order(std::span<const contest::Slot> slots) {
  std::vector<contest::EntrantId> by_lanes(entrants_.size());
  std::iota(by_lanes.begin(), by_lanes.end(), 0);
  std::ranges::stable_sort(by_lanes, std::greater(), [&](auto id) { return entrants_[id].lanes; });
  std::vector<std::size_t> ranks(by_lanes.size());
  for (std::size_t rank = 0; rank < ranks.size(); ++rank) ranks[by_lanes[rank]] = rank;

  const auto group = group_size(slots, entrants_.size(), room_);
  max_workers_ = std::max(min_worker_limit, static_cast<int>(2 * group));
  usual_.assign(slots.begin(), slots.end());
  std::ranges::stable_sort(usual_, {}, [&](const contest::Slot& slot) {
    const auto [first, last] =
        std::ranges::minmax(slot.entrants, {}, [&](auto id) { return ranks[id]; });
    const int part = room_.keeps_deals_apart ? slot.index_in_deal() : 0;
    return std::tuple(ranks[last] / group, ranks[first], ranks[last], part);
  });
}

bool Backlog::has_reduced_lanes(const contest::Slot& slot) const {
  return std::ranges::any_of(
      slot.entrants, [&](auto id) { return entrants_[id].lanes < entrants_[id].max_lanes; });
}

HeatPlan Backlog::take(Duration cpu_time) {
  if (!timed_out_.empty()) {
    HeatPlan heat{.slots = {timed_out_.front()}, .is_second_try = true};
    timed_out_.pop_front();
    return heat;
  }
  if (!suspects_.empty()) {
    HeatPlan heat{{suspects_.front()}};
    suspects_.pop_front();
    return heat;
  }
  auto heat = take_from(usual_, cpu_time);
  return heat.slots.empty() ? take_from(reduced_, cpu_time) : heat;
}

HeatPlan Backlog::take_from(std::deque<contest::Slot>& queue, Duration cpu_time) {
  HeatPlan heat;
  for (Load load(*this, cpu_time); !queue.empty() && heat.slots.size() < room_.games;
       queue.pop_front()) {
    const auto slot = queue.front();
    if (&queue == &usual_ && has_reduced_lanes(slot)) {
      reduced_.push_back(slot);
      continue;
    }
    bool fits = true;
    for (const auto id : slot.entrants) {
      fits &= load.add(id);
      fits &= load.add_to_deal(id, slot.deal());
    }
    if (!fits && !heat.slots.empty()) break;
    heat.slots.push_back(slot);
    heat.memory = load.all_memory();
    heat.is_memory_estimated = trusts_measured_memory_;
    for (const auto id : slot.entrants) {
      if (entrants_[id].lanes > 1) ++heat.shared_lanes[id];
    }
  }
  std::erase_if(heat.shared_lanes, [](const auto& worker) { return worker.second == 1; });
  return heat;
}

void Backlog::take_back_lost(const HeatPlan& heat) {
  trusts_measured_memory_ = false;
  reduced_.insert(reduced_.begin(), heat.slots.begin(), heat.slots.end());
}

// A bot's lanes are halved after a failure and doubled after a success. So about half of its
// workers survive, and a bot that fails in a few games still plays the others fast.
void Backlog::learn_from(const HeatPlan& heat, const HeatOutcome& outcome) {
  suspects_.insert(suspects_.end(), outcome.suspects.begin(), outcome.suspects.end());
  timed_out_.insert(timed_out_.end(), outcome.timed_out.begin(), outcome.timed_out.end());
  reduced_.insert(reduced_.begin(), outcome.undecided.begin(), outcome.undecided.end());
  for (const auto& [id, used] : heat.shared_lanes) {
    auto& entrant = entrants_[id];
    if (outcome.failed_sharing.contains(id)) {
      entrant.lanes =
          std::min<std::int64_t>(entrant.lanes, used >= min_lanes_to_halve ? used / 2 : 1);
    } else if (entrant.lanes > 1) {
      entrant.lanes =
          std::clamp<std::int64_t>(2 * std::int64_t{used}, entrant.lanes, entrant.max_lanes);
    }
  }
}

}  // namespace arena::referee
