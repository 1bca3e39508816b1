// The bot with which the arena tries its jail. Each deed would be harmless if it worked.
#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <arena/bot.hpp>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <string>

namespace {

struct Probe {
  static constexpr arena::Parameter parameters[] = {{"deed", ARENA_TEXT, "behave", "what to try"}};

  explicit Probe(arena::Turn& turn) {
    const auto deed = std::string(turn.settings().text("deed"));
    if (deed == "read" && open("/dev/null", O_RDONLY) >= 0) turn.refuse("it opened /dev/null");
    if (deed == "write") open("/dev/null", O_WRONLY);
    if (deed == "connect") socket(AF_UNIX, SOCK_STREAM, 0);
    if (deed == "fork" && fork() == 0) _exit(0);
    if (deed == "signal") kill(0, 0);
    if (deed == "allocate") block = std::malloc(1 << 28);
    if (deed == "allocate" && block == nullptr) std::abort();
    if (deed == "crash") std::abort();
    while (deed == "spin") block = nullptr;
  }

  // A C library may make calls of its own for these.
  static arena::Move choose(arena::Turn& turn) {
    int noise = 0;
    if (getentropy(&noise, sizeof noise) != 0) std::abort();
    std::printf("%d at %ld\n", noise, std::clock());
    return turn.random_move();
  }

  void* volatile block = nullptr;
};

}  // namespace

ARENA_BOT_CLASS(Probe, "*")
