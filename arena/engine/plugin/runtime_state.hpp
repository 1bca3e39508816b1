#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <utility>

#include "engine/plugin/loaded_object.hpp"
#include "engine/plugin/surroundings.hpp"

namespace arena::plugin {

// In a Python worker, this is the interpreter. While a bot runs, CLOCK_MONOTONIC stands still for
// its code. jail/python/arena_worker/clocks.py says why.
inline LoadedObject interpreter{};

// The hidden state of rand(), random(), drand48() and strtok(), and what the system seems to say.
// Each seat of each game has its own, so these functions give the same results however many games
// share a process.
class RuntimeState {
 public:
  // The state at the start of a program.
  explicit RuntimeState(const Surroundings& surroundings) : surroundings_(surroundings) {}
  // Copies the state that a bot's global constructors left, but seeds rand() from the seat's
  // stream. `move` counts the seat's moves.
  RuntimeState(const RuntimeState& loaded, const arena_random& stream, const std::int64_t& move);
  RuntimeState(const RuntimeState&) = delete;
  RuntimeState& operator=(const RuntimeState&) = delete;

  // While it lives, this thread uses that state. Each call into a bot needs one.
  class Use {
   public:
    explicit Use(RuntimeState& state) : outer_(std::exchange(current_, &state)) {}
    Use(const Use&) = delete;
    Use& operator=(const Use&) = delete;
    ~Use() { current_ = outer_; }

   private:
    RuntimeState* outer_;
  };

  // Outside of a bot, this returns a state that belongs to the thread.
  static RuntimeState& current();
  // Returns null unless a bot runs on this thread.
  static Surroundings* surroundings_of_bot() {
    return current_ != nullptr ? &current_->surroundings_ : nullptr;
  }

  Surroundings& surroundings() { return surroundings_; }
  const Surroundings& surroundings() const { return surroundings_; }
  // Returns true if the bot has used rand(), a clock, or anything else here that differs from game
  // to game.
  bool has_given_chance() const {
    return !seed_ || surroundings_.is_used() || surroundings_.was_clock_read();
  }
  random_data* additive();
  drand48_data* congruential() { return &congruential_; }
  char** next_token() { return &next_token_; }

 private:
  static constinit inline thread_local RuntimeState* current_ = nullptr;

  // Seeding takes as long as 100 moves, so it waits for the first use.
  std::optional<unsigned> seed_ = 1;
  random_data additive_{};
  std::array<std::int32_t, 32> table_{};  // the C library's size, which gives the same numbers
  drand48_data congruential_{};
  char* next_token_ = nullptr;
  Surroundings surroundings_;
};

}  // namespace arena::plugin
