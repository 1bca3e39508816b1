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
// variables, of the memory that it allocated while loading, and of the standard streams' settings.
//
// The variables start out read-only. Once the bot writes to a page, that page is swapped at each
// change of lane. So constant tables cost nothing. If the bot writes to too many pages, the worker
// ends.
class LaneVariables {
 public:
  // Create at most one, after the bot is loaded.
  LaneVariables(const plugin::LoadedObject& bot, std::span<char> load_heap, bool uses_streams,
                std::size_t max_size);
  LaneVariables(const LaneVariables&) = delete;
  LaneVariables& operator=(const LaneVariables&) = delete;

  static bool is_swapping() { return size_ > 0; }
  // Saves the variables of `current_lane`, and restores those of `lane`. If `is_swapping()`, call
  // this before each call into the bot.
  void swap_to(std::uint32_t lane);

  // Ends the worker if the bot has written past the end of its variables. All lanes share that
  // memory.
  void check_bounds() const;

  // Called by the SIGSEGV handler. Makes the page writable and starts swapping it. Returns false if
  // the address is not in the bot's read-only variables.
  static bool allow_write(std::uintptr_t address);

 private:
  // The rest of the page after the last variable. The loader leaves other bytes of the file there.
  struct Margin {
    std::string_view now;
    std::string as_loaded;
  };

  void start_swapping(std::span<char> piece);

  static inline std::size_t size_ = 0;  // the total size of all pieces
  std::size_t max_size_;
  std::vector<std::span<char>> watched_;
  std::vector<Margin> margins_;
  // The capacity of these two is reserved in advance, because a signal handler adds to them.
  std::vector<std::span<char>> pieces_;
  std::vector<char> as_loaded_;
  // One copy for each lane. Like `as_loaded_`, it holds the pieces one after another, but only
  // those that were known when it was saved.
  std::vector<std::vector<char>> copies_;
};

}  // namespace arena::jail
