#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <optional>

namespace arena::plugin {

// The hidden state of rand(), random(), drand48() and strtok(). Each seat of each game has its own,
// so these functions give the same results however many games share a process.
class RuntimeState {
 public:
  // The state at the start of a program.
  RuntimeState() = default;
  // Copies the state that a bot's global constructors left, but with a new seed for rand().
  RuntimeState(const RuntimeState& loaded, unsigned seed);
  RuntimeState(const RuntimeState&) = delete;
  RuntimeState& operator=(const RuntimeState&) = delete;
  ~RuntimeState() {
    if (current_ == this) current_ = nullptr;
  }

  // Makes this thread use this state. Call it before each call into the bot.
  void make_current() { current_ = this; }
  static RuntimeState& current();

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
};

}  // namespace arena::plugin
