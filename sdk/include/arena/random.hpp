// Random numbers, for bots and games that are written as classes. C++17 or later.
#ifndef ARENA_RANDOM_HPP
#define ARENA_RANDOM_HPP

#include <arena/random.h>

#include <cstdint>

namespace arena {

// The seat's random stream, as a generator for <random> and std::shuffle. Copies share the stream.
class Random {
 public:
  using result_type = std::uint64_t;

  explicit Random(arena_random* stream) : stream_(stream) {}

  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return UINT64_MAX; }
  result_type operator()() { return arena_random_next(stream_); }

  // Unlike the distributions of <random>, these two give the same numbers with every compiler.
  std::int32_t below(std::int32_t bound) { return arena_random_next_below(stream_, bound); }
  // From 0 up to, but not including, 1.
  double fraction() { return static_cast<double>((*this)() >> 11) * 0x1p-53; }

 private:
  arena_random* stream_;
};

}  // namespace arena

#endif
