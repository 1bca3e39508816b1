#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/quantity.hpp"
#include "engine/plugin/loaded_object.hpp"

namespace arena::jail {

// Gives each lane of a shared worker its own copy of the bot's global, static and thread-local
// variables, of what it allocated while loading, and of the standard streams' settings. The
// variables start out read-only. A page that the bot
// writes to is from then on swapped with each change of lane, so constant tables cost nothing.
// A bot that writes to too much of them ends the worker, and plays solo.
class LaneVariables {
 public:
  // Past this, swapping costs as much as a message to a worker of the lane's own.
  static constexpr std::size_t most_swapped = 64 * kibibyte;

  // There can be one, once the bot is loaded.
  LaneVariables(const plugin::LoadedObject& bot, std::span<char> load_heap, bool uses_streams);
  LaneVariables(const LaneVariables&) = delete;
  LaneVariables& operator=(const LaneVariables&) = delete;

  static bool is_swapping() { return size_ > 0; }
  // From `lane_in_play`. Before each call into the bot, once it is swapping.
  void swap_to(std::uint32_t lane);

  // Ends the worker if the bot has written past the end of its variables, where lanes would meet.
  void check_bounds() const;

  // For a signal handler. False if that address is in none of the read-only variables.
  static bool allow_write(std::uintptr_t address);

 private:
  // The rest of a page in which variables end. The loader leaves other bytes of the file there.
  struct Margin {
    std::string_view now;
    std::string as_loaded;
  };

  void start_swapping(std::span<char> piece);

  static inline std::size_t size_ = 0;  // of all pieces
  std::vector<std::span<char>> watched_;
  std::vector<Margin> margins_;
  // These two have their room reserved, because a signal handler adds to them.
  std::vector<std::span<char>> pieces_;
  std::vector<char> as_loaded_;
  // By lane. Like `as_loaded_`, the pieces one after another: those that were known at the time.
  std::vector<std::vector<char>> copies_;
};

}  // namespace arena::jail
