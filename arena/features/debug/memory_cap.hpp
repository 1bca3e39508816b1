#pragma once

#include <sys/resource.h>

#include <cstdint>
#include <new>

namespace arena::debug {

// While one lives, this process is refused memory once it has grown by about that much. So a bot
// that allocates without end fails as it did in its jail, and leaves the machine alone.
class MemoryCap {
 public:
  explicit MemoryCap(std::uint64_t growth);
  MemoryCap(const MemoryCap&) = delete;
  MemoryCap& operator=(const MemoryCap&) = delete;
  ~MemoryCap();

 private:
  rlimit before_{};
};

}  // namespace arena::debug
