#pragma once

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <new>

#include "base/quantity.hpp"
#include "engine/jail/process_status.hpp"

namespace arena::debug {

// While it lives, this process can grow by only about `growth` bytes. So a bot that allocates
// without end fails as it did in its jail, and does not use up the machine's memory.
class MemoryCap {
 public:
  // RLIMIT_AS would also count the address space that malloc only reserves for a thread.
  explicit MemoryCap(std::uint64_t growth) {
    set_limit(std::min(before_.rlim_cur, jail::status_bytes(getpid(), "VmData:") + growth));
    std::set_new_handler(on_out_of_memory);
  }
  MemoryCap(const MemoryCap&) = delete;
  MemoryCap& operator=(const MemoryCap&) = delete;
  ~MemoryCap() {
    std::set_new_handler(nullptr);
    setrlimit(RLIMIT_DATA, &before_);
  }

 private:
  static rlimit current_limit() {
    rlimit limit{};
    getrlimit(RLIMIT_DATA, &limit);
    return limit;
  }

  static void set_limit(rlim_t bytes) {
    auto limit = current_limit();
    limit.rlim_cur = std::min(bytes, limit.rlim_max);
    setrlimit(RLIMIT_DATA, &limit);
  }

  // Raises the limit a little, because reporting the failure needs memory too.
  static void on_out_of_memory() {
    std::set_new_handler(nullptr);
    set_limit(current_limit().rlim_cur + 4 * mebibyte);
    throw std::bad_alloc();
  }

  rlimit before_ = current_limit();
};

}  // namespace arena::debug
