#include "features/server/door.hpp"

#include <algorithm>
#include <set>
#include <vector>

#include "features/server/limits.hpp"
#include "features/server/url.hpp"

namespace arena::server {
namespace {

// For this long, a connection keeps its place even if a newcomer is waiting for one.
constexpr auto time_for_a_viewer = std::chrono::seconds(2);
constexpr auto time_for_a_team = std::chrono::seconds(5);
constexpr auto time_to_close = std::chrono::milliseconds(200);

bool is_crowd(std::int64_t count, int limit) { return count >= limit / 2; }

}  // namespace

int connections_within(std::uint64_t descriptors, int jobs) {
  const auto limit = static_cast<std::int64_t>(std::min<std::uint64_t>(descriptors, INT32_MAX));
  // The ladder and the finals each hold every team's library, and play with up to 64 workers a job,
  // which take two pipes each. The rest is for the checks and the databases.
  const std::int64_t for_work = 2 * (most_teams + 160 * std::int64_t{jobs}) + 384;
  // A lower limit is enough only for a smaller contest, which gets nearly all of it.
  return static_cast<int>(
      std::clamp<std::int64_t>(std::max(limit - for_work, limit / 8), 1, most_connections));
}

Door::Place::Place(Door& door, std::string address, std::function<void()> hang_up)
    : door_(door),
      address_(std::move(address)),
      hang_up_(std::move(hang_up)),
      entry_(door.places_.insert(door.places_.end(), this)) {
  ++door_.by_address_[address_];
  note_idle();
}

void Door::Place::leave() {
  if (!entry_) return;
  door_.places_.erase(*std::exchange(entry_, std::nullopt));
  if (--door_.by_address_[address_] == 0) door_.by_address_.erase(address_);
}

void Door::Place::turn_out() {
  leave();
  hang_up_();
}

int Door::Place::others_of_address() const {
  const bool is_proxy = door_.behind_proxy_ && is_loopback(address_);
  return is_proxy || !entry_ ? 0 : door_.by_address_.at(address_) - 1;
}

bool Door::Place::is_within_limit_of_address() const {
  return others_of_address() < most_connections_an_address;
}

bool Door::Place::may_stay() const {
  return !is_crowd(std::ssize(door_.places_), door_.capacity_) &&
         !is_crowd(others_of_address(), most_connections_an_address);
}

void Door::Place::note_idle(Clock::duration so_far) {
  large_answer_ = {};
  safe_until_ =
      Clock::now() - so_far + (priority_ == Priority::viewer ? time_for_a_viewer : time_for_a_team);
}

void Door::Place::note_request(Priority priority) {
  priority_ = priority;
  note_idle();
  if (priority == Priority::kept) safe_until_ = Clock::time_point::max();
}

void Door::Place::note_closing() {
  large_answer_ = {};
  safe_until_ = Clock::now() + time_to_close;
}

void Door::Place::note_answer(const std::string& body) {
  if (!entry_ || body.size() <= largest_small_answer || priority_ == Priority::kept) return;
  large_answer_ = body;
  door_.places_.splice(door_.places_.begin(), door_.places_, *entry_);
  door_.make_room_for_answer(*this);
}

bool Door::make_room() {
  const auto first = std::ranges::min_element(places_, {}, &Place::safe_until_);
  if (first == places_.end() || (*first)->safe_until_ > Clock::now()) return false;
  (*first)->turn_out();
  return true;
}

// Those who have been reading for longest go. Many may share one body, which then counts once.
void Door::make_room_for_answer(const Place& newest) {
  std::set<const char*> counted{newest.large_answer_.data()};
  std::uint64_t bytes = newest.large_answer_.size();
  std::vector<Place*> too_many;
  for (auto* place : places_) {
    const auto answer = place->large_answer_;
    if (answer.empty() || counted.contains(answer.data())) continue;
    if (bytes + answer.size() > memory_for_answers) {
      too_many.push_back(place);
    } else {
      bytes += answer.size();
      counted.insert(answer.data());
    }
  }
  for (auto* place : too_many) place->turn_out();
}

}  // namespace arena::server
