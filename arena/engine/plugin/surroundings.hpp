#pragma once

#include <arena/random.h>
#include <sys/types.h>

#include <array>
#include <ctime>
#include <optional>
#include <span>

#include "engine/plugin/bot_clock.hpp"

namespace arena::plugin {

// How a check changes the surroundings, to find out what a bot's moves depend on. The defaults are
// those of a contest.
struct Variation {
  std::uint32_t clock_start = 0;
  std::uint32_t entropy = 0;
  std::uint32_t process_id = 0;
  int cpu_clock_speed = 1;
  int wall_clock_speed = 1;
};

// What one seat of one game gets when it asks the system for the time, random numbers or its
// process id. All of it follows from the seat's random stream and from its clock's corrections.
class Surroundings {
 public:
  explicit Surroundings(ClockSource& source, const arena_random& stream = {},
                        Variation variation = {})
      : clock_(source), stream_(stream), variation_(variation) {}
  // Continues from the surroundings in which the library was loaded. If `is_used`, they must have
  // had the same stream. `move` counts the seat's moves, and must outlive this object.
  Surroundings(const Surroundings& loaded, const arena_random& stream, const std::int64_t& move);

  // Returns true if the bot has asked for anything that depends on the stream.
  bool is_used() const { return is_used_; }
  bool was_clock_read() const { return clock_.was_read(); }

  Duration now(clockid_t clock);
  Duration time_left();
  pid_t process_id();
  std::uint64_t random_bits();
  void fill_with_entropy(std::span<unsigned char> bytes);

 private:
  enum Purpose { cpu_clock, calendar, uptime, entropy, process };

  std::uint64_t number_for(Purpose purpose, std::uint64_t part = 0);
  Duration start_of(Purpose clock);

  struct Origin {
    Duration start;
    Duration first_reading;
  };

  static constexpr std::int64_t loading = 0;

  BotClock clock_;
  const std::int64_t* move_ = &loading;
  arena_random stream_;
  Variation variation_;
  bool is_used_ = false;
  std::array<std::optional<Origin>, 3> origins_;  // by Purpose
  std::optional<arena_random> entropy_;
};

}  // namespace arena::plugin
