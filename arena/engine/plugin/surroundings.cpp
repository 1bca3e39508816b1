#include "engine/plugin/surroundings.hpp"

namespace arena::plugin {
namespace {

using namespace std::chrono_literals;

// The finaliser of SplitMix64, by Steele, Lea and Flood.
std::uint64_t scrambled(std::uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return bits ^ bits >> 31;
}

Duration below(Duration bound, std::uint64_t number) {
  return Duration(number % static_cast<std::uint64_t>(bound.count()));
}

}  // namespace

Surroundings::Surroundings(const Surroundings& loaded, const arena_random& stream,
                           const std::int64_t& move)
    : Surroundings(loaded) {
  stream_ = stream;
  move_ = &move;
}

// The bot knows its stream, so this need not hide it.
std::uint64_t Surroundings::number_for(Purpose purpose, std::uint64_t part) {
  is_used_ = true;
  std::uint64_t number = scrambled(part << 8 | (purpose + 1U));
  for (const auto word : stream_.words) number = scrambled(number + word);
  return number;
}

// The times fit into an int, for a bot that keeps time() or clock() in one. A second begins just
// before the start, so that time() stays the same throughout the game of a quick bot. A variation
// adds a prime number of seconds, so that the time changes modulo any small number.
Duration Surroundings::start_of(Purpose clock) {
  const auto shift = variation_.clock_start;
  if (clock == cpu_clock) return 1ms + below(2ms, number_for(clock)) + shift * (1s + 234'571'891ns);
  const auto start = clock == calendar ? 1'000'000'000s + below(600'000'000s, number_for(clock))
                                       : 1000s + below(1'000'000s, number_for(clock));
  return std::chrono::floor<std::chrono::seconds>(start) + below(10ms, number_for(clock, 1)) +
         shift * (1'000'003s + 123'456'791ns);
}

// Each clock starts when it is first read, so that a seed from it owes nothing to the machine.
Duration Surroundings::now(clockid_t clock) {
  const auto kind =
      clock == CLOCK_PROCESS_CPUTIME_ID || clock == CLOCK_THREAD_CPUTIME_ID             ? cpu_clock
      : clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE || clock == CLOCK_TAI ? calendar
                                                                                        : uptime;
  const auto reading = clock_.now(*move_);
  auto& origin = origins_[kind];
  if (!origin) [[unlikely]]
    origin = {start_of(kind), reading};
  const int speed = kind == cpu_clock ? variation_.cpu_clock_speed : variation_.wall_clock_speed;
  return origin->start + speed * (reading - origin->first_reading);
}

Duration Surroundings::time_left() { return clock_.time_left(*move_, variation_.cpu_clock_speed); }

pid_t Surroundings::process_id() {
  return static_cast<pid_t>(1000 + number_for(process) % 2'000'000 + 4099 * variation_.process_id);
}

std::uint64_t Surroundings::random_bits() {
  if (!entropy_) {
    auto part = std::uint64_t{variation_.entropy} * 4;
    for (auto& word : entropy_.emplace().words) word = number_for(entropy, part++);
  }
  return arena_random_next(&*entropy_);
}

void Surroundings::fill_with_entropy(std::span<unsigned char> bytes) {
  for (auto& byte : bytes) byte = static_cast<unsigned char>(random_bits());
}

}  // namespace arena::plugin
