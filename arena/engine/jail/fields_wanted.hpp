#pragma once

#include <cstdint>

namespace arena::jail {

// The sizes in bytes of a game's view and of one of its orders. Each is 0 if it has no such thing.
struct FieldsWanted {
  std::uint64_t view_size = 0;
  std::uint64_t order_size = 0;
};

}  // namespace arena::jail
