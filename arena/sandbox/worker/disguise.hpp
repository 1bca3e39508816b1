#pragma once

#include <cstdint>

namespace arena::sandbox {

// Playing twice does not show that a bot reads the clock: both plays may fall in one second. So a
// retrace runs with its clocks shifted and new memory dirtied, differently for each number. 0 is no
// disguise.
void wear_disguise(std::uint32_t number);

}  // namespace arena::sandbox
