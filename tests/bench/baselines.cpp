// Two referees with nothing to them but the way in which they reach their bots.
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdint>
#include <utility>

#include "base/descriptor.hpp"
#include "base/error.hpp"
#include "bench/bench.hpp"

namespace arena::bench {
namespace {

// SplitMix64 (Steele, Lea and Flood, 2014), scaled to three gestures.
int any_gesture(std::uint64_t* stream, int /*their_last*/) {
  auto bits = *stream += 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return static_cast<int>((bits >> 32) * 3 >> 32);
}

using Outcomes = std::array<std::int64_t, 3>;

void count_outcome(Outcomes* outcomes, int first, int second) {
  ++(*outcomes)[(3 + first - second) % 3];
}

// The compiler cannot see into a plugin either.
decltype(&any_gesture) volatile plugged_bot = any_gesture;
decltype(&count_outcome) volatile plugged_game = count_outcome;

class PipedBot {
 public:
  PipedBot(std::uint64_t stream, int rounds) : pid_(fork()) {
    if (pid_ < 0) throw_system_error("start a bot");
    if (pid_ > 0) return;
    for (int move = 0; rounds-- > 0;) {
      if (read(down_.read_end.get(), &move, sizeof move) != sizeof move) break;
      move = plugged_bot(&stream, move);
      if (write(up_.write_end.get(), &move, sizeof move) != sizeof move) break;
    }
    _exit(0);
  }
  PipedBot(const PipedBot&) = delete;
  PipedBot& operator=(const PipedBot&) = delete;
  ~PipedBot() {
    kill(pid_, SIGKILL);
    waitpid(pid_, nullptr, 0);
  }

  void tell(int move) const {
    if (write(down_.write_end.get(), &move, sizeof move) < 0) throw_system_error("ask a bot");
  }
  int answer() const {
    int move = 0;
    if (read(up_.read_end.get(), &move, sizeof move) < 0) throw_system_error("hear a bot");
    return move;
  }

 private:
  Pipe down_ = make_pipe();
  Pipe up_ = make_pipe();
  pid_t pid_;
};

}  // namespace

double direct_round() {
  constexpr int rounds = 50'000'000;
  std::array<std::uint64_t, 2> streams = {1, 2};
  Outcomes outcomes{};
  const auto play = [&] {
    for (int round = 0, first = 0, second = 0; round < rounds; ++round) {
      const int shown = std::exchange(first, plugged_bot(streams.data(), second));
      second = plugged_bot(&streams[1], shown);
      plugged_game(&outcomes, first, second);
    }
  };
  return seconds_for(play) / rounds;
}

double pipe_round() {
  constexpr int rounds = 40'000;
  const PipedBot first_bot(1, rounds);
  const PipedBot second_bot(2, rounds);
  Outcomes outcomes{};
  const auto play = [&] {
    for (int round = 0, first = 0, second = 0; round < rounds; ++round) {
      first_bot.tell(second);
      second_bot.tell(first);
      first = first_bot.answer();
      second = second_bot.answer();
      plugged_game(&outcomes, first, second);
    }
  };
  return seconds_for(play) / rounds;
}

}  // namespace arena::bench
