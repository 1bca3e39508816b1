#include "features/debug/memory_cap.hpp"

#include <unistd.h>

#include <algorithm>

#include "base/quantity.hpp"
#include "engine/jail/process_status.hpp"

namespace arena::debug {
namespace {

void allow_data(rlim_t bytes) {
  rlimit limit{};
  getrlimit(RLIMIT_DATA, &limit);
  limit.rlim_cur = std::min(bytes, limit.rlim_max);
  setrlimit(RLIMIT_DATA, &limit);
}

// It takes memory to say that the bot has run out.
void refuse_but_leave_room() {
  std::set_new_handler(nullptr);
  rlimit limit{};
  getrlimit(RLIMIT_DATA, &limit);
  allow_data(limit.rlim_cur + 4 * mebibyte);
  throw std::bad_alloc();
}

}  // namespace

// Not RLIMIT_AS, which would count what malloc only reserves for a thread.
MemoryCap::MemoryCap(std::uint64_t growth) {
  getrlimit(RLIMIT_DATA, &before_);
  allow_data(std::min(before_.rlim_cur, jail::status_bytes(getpid(), "VmData:") + growth));
  std::set_new_handler(refuse_but_leave_room);
}

MemoryCap::~MemoryCap() {
  std::set_new_handler(nullptr);
  setrlimit(RLIMIT_DATA, &before_);
}

}  // namespace arena::debug
