// Memory that the host shares with one worker, for messages to a reader that is still awake. Going
// to sleep on a pipe and being woken costs twice as much as giving up the core for a moment.
//
// The worker can write all of it at any time. So the host reads each part once, and trusts none.
#pragma once

#include <sched.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <optional>
#include <string_view>

#include "base/quantity.hpp"

namespace arena::jail {

// Carries one message in one direction. Each message goes either through here or through the pipe.
class Tray {
 public:
  // The reader calls this before the message can come, and `take` afterwards.
  void expect() { state_.store(expecting, std::memory_order_release); }

  bool is_awaited() const { return state_.load(std::memory_order_acquire) == expecting; }
  // Returns the message, which stays valid until the next `expect`. Returns nothing if it has to be
  // read from the pipe. Meanwhile it lets the other processes run a few times.
  std::optional<std::string_view> take() {
    for (int turn = 0; turn < max_turns && is_awaited(); ++turn) sched_yield();
    if (state_.exchange(closed, std::memory_order_acquire) != filled) return std::nullopt;
    return std::string_view(
        bytes_.data(), std::min<std::size_t>(size_.load(std::memory_order_relaxed), bytes_.size()));
  }

  // Returns false if the writer must use the pipe.
  bool put(std::string_view message) {
    if (!is_awaited()) return false;
    if (message.size() > bytes_.size()) {
      decline();
      return false;
    }
    message.copy(bytes_.data(), message.size());
    size_.store(static_cast<std::uint32_t>(message.size()), std::memory_order_relaxed);
    std::uint32_t before = expecting;
    return state_.compare_exchange_strong(before, filled, std::memory_order_release);
  }
  // The writer tells the reader to turn to the pipe.
  void decline() { state_.store(closed, std::memory_order_release); }

 private:
  enum : std::uint32_t { closed, expecting, filled };
  // These take a few microseconds in all, which is less than a bot is allowed for each message.
  static constexpr int max_turns = 6;

  std::atomic<std::uint32_t> state_;
  std::atomic<std::uint32_t> size_;
  std::array<char, 64 * kibibyte - 8> bytes_;
};

struct Mailbox {
  Tray events;
  Tray answers;
};

}  // namespace arena::jail
