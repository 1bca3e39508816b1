#include "engine/jail/worker/stream_watch.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <csignal>
#include <new>

namespace arena::jail::stream_watch {
namespace {

constexpr std::size_t stream_begin = offsetof(arena_turn, random);
constexpr std::size_t stream_end = stream_begin + sizeof(arena_random);
constexpr std::int64_t touches_per_move = 256;

char* watched_page = nullptr;
std::uintptr_t watched_turn = 0;
volatile bool is_watching = false;
volatile bool is_stepping = false;
volatile std::int64_t touches_left = 4 * touches_per_move;

bool set_access(int access) { return mprotect(watched_page, getpagesize(), access) == 0; }

}  // namespace

void* allocate(std::size_t size) {
  const std::size_t page = getpagesize();
  void* pages =
      mmap(nullptr, page + size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) throw std::bad_alloc();
  watched_page = static_cast<char*>(pages);
  return watched_page + page - stream_end;
}

void start(arena_turn& turn) {
  watched_turn = reinterpret_cast<std::uintptr_t>(&turn);
  const bool is_in_place =
      reinterpret_cast<char*>(&turn) + stream_end == watched_page + getpagesize();
  is_watching = Registers::can_step && is_in_place && set_access(PROT_NONE);
}

void allow_for_a_move() { touches_left = touches_left + touches_per_move; }

bool finish() {
  const bool has_lasted = is_watching;
  is_watching = false;
  set_access(PROT_READ | PROT_WRITE);
  return has_lasted;
}

bool handle(int signal, std::uintptr_t address, Registers& registers) {
  if (signal == SIGTRAP && is_stepping) {
    is_stepping = false;
    registers.set_stepping(false);
    if (is_watching) is_watching = set_access(PROT_NONE);
    return true;
  }
  const auto offset = address - watched_turn;
  if (signal != SIGSEGV || !is_watching || offset >= stream_end) return false;
  touches_left = touches_left - 1;
  // One wide instruction may copy the stream together with the first field.
  if (offset == 0 || offset >= stream_begin || touches_left < 0) return finish();
  is_stepping = true;
  registers.set_stepping(true);
  return set_access(PROT_READ | PROT_WRITE);
}

}  // namespace arena::jail::stream_watch
