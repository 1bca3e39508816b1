#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <optional>

namespace arena::plugin {

// What the C library remembers for one seat of one game: the state behind rand(), random(),
// drand48() and strtok(). With it they are as repeatable as the seat's own stream, however many
// games a process holds.
class RuntimeState {
 public:
  // As a program starts with it.
  RuntimeState() = default;
  // Goes on from where a bot's load-time constructors left off, but with its own seed for rand().
  RuntimeState(const RuntimeState& loaded, unsigned seed);
  RuntimeState(const RuntimeState&) = delete;
  RuntimeState& operator=(const RuntimeState&) = delete;
  ~RuntimeState() {
    if (current_ == this) current_ = nullptr;
  }

  // For this thread. Call it before each call into the bot.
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
  std::array<std::int32_t, 32> table_{};  // the C library's usual size, for its usual sequence
  drand48_data congruential_{};
  char* next_token_ = nullptr;
};

}  // namespace arena::plugin
