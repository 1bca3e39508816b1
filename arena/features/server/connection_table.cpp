#include "features/server/connection_table.hpp"

#include <algorithm>
#include <set>
#include <vector>

#include "features/server/limits.hpp"
#include "features/server/url.hpp"

namespace arena::server {
namespace {

// For this long, a connection is not closed, even if a new one is waiting for room.
constexpr auto viewer_grace_period = std::chrono::seconds(2);
constexpr auto team_grace_period = std::chrono::seconds(5);
constexpr auto closing_grace_period = std::chrono::milliseconds(200);

bool is_half_full(std::int64_t count, int limit) { return count >= limit / 2; }

}  // namespace

int connection_capacity(std::int64_t descriptors) {
  return static_cast<int>(std::clamp<std::int64_t>(descriptors / 2 - 24, 1, max_connections));
}

ConnectionTable::Entry::Entry(ConnectionTable& table, std::string address,
                              std::function<void()> close)
    : table_(table),
      address_(std::move(address)),
      close_(std::move(close)),
      position_(table.entries_.insert(table.entries_.end(), this)) {
  ++table_.by_address_[address_];
  note_idle();
}

void ConnectionTable::Entry::remove() {
  if (!position_) return;
  table_.entries_.erase(*std::exchange(position_, std::nullopt));
  if (--table_.by_address_[address_] == 0) table_.by_address_.erase(address_);
}

void ConnectionTable::Entry::evict() {
  remove();
  close_();
}

int ConnectionTable::Entry::others_at_address() const {
  const bool is_proxy = table_.behind_proxy_ && is_loopback(address_);
  return is_proxy || !position_ ? 0 : table_.by_address_.at(address_) - 1;
}

bool ConnectionTable::Entry::is_within_limit_of_address() const {
  return others_at_address() < max_connections_per_address;
}

bool ConnectionTable::Entry::may_keep_alive() const {
  return !is_half_full(std::ssize(table_.entries_), table_.capacity_) &&
         !is_half_full(others_at_address(), max_connections_per_address);
}

void ConnectionTable::Entry::note_idle(Clock::duration so_far) {
  large_response_ = {};
  grace_ends_ = Clock::now() - so_far +
                (priority_ == Priority::viewer ? viewer_grace_period : team_grace_period);
}

void ConnectionTable::Entry::note_request(Priority priority) {
  priority_ = priority;
  note_idle();
  if (priority == Priority::kept) grace_ends_ = Clock::time_point::max();
}

void ConnectionTable::Entry::note_closing() {
  large_response_ = {};
  grace_ends_ = Clock::now() + closing_grace_period;
}

void ConnectionTable::Entry::note_response(const std::string& body) {
  if (!position_ || body.size() <= max_small_response_size || priority_ == Priority::kept) return;
  large_response_ = body;
  table_.entries_.splice(table_.entries_.begin(), table_.entries_, *position_);
  table_.make_room_for_response(*this);
}

bool ConnectionTable::make_room() {
  const auto first = std::ranges::min_element(entries_, {}, &Entry::grace_ends_);
  if (first == entries_.end() || (*first)->grace_ends_ > Clock::now()) return false;
  (*first)->evict();
  return true;
}

// Closes the connections whose large responses began earliest, until the rest fit into the memory
// limit. A body that several connections share counts once.
void ConnectionTable::make_room_for_response(const Entry& newest) {
  std::set<const char*> counted{newest.large_response_.data()};
  std::uint64_t bytes = newest.large_response_.size();
  std::vector<Entry*> too_many;
  for (auto* entry : entries_) {
    const auto response = entry->large_response_;
    if (response.empty() || counted.contains(response.data())) continue;
    if (bytes + response.size() > memory_for_responses) {
      too_many.push_back(entry);
    } else {
      bytes += response.size();
      counted.insert(response.data());
    }
  }
  for (auto* entry : too_many) entry->evict();
}

}  // namespace arena::server
