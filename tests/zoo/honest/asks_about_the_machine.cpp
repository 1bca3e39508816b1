// Verdict: ok
#include <sys/resource.h>

#include <clocale>
#include <thread>

#include "zoo.h"

EACH_MOVE {
  setlocale(LC_ALL, "en_US.UTF-8");
  rlimit stack{};
  getrlimit(RLIMIT_STACK, &stack);
  printf("%d %d %s\n", isatty(1), getuid(), getenv("HOME") ? "home" : "away");
  return std::thread::hardware_concurrency() == 1 ? 0 : -1;
}
