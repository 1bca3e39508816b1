#pragma once

#include <array>
#include <iostream>
#include <span>

namespace arena::plugin {

// Returns the bytes of std::cout, std::cerr and std::clog, which hold their flags and precision.
// A copy of them stays valid unless something calls sync_with_stdio.
inline std::array<std::span<char>, 3> standard_streams() {
  const auto bytes_of = [](std::ostream& stream) {
    return std::span(reinterpret_cast<char*>(&stream), sizeof stream);
  };
  return {bytes_of(std::cout), bytes_of(std::cerr), bytes_of(std::clog)};
}

}  // namespace arena::plugin
