#pragma once

#include <filesystem>
#include <string>

#include "base/descriptor.hpp"
#include "base/hash.hpp"
#include "base/quantity.hpp"

namespace arena::plugin {

constexpr std::uint64_t largest_library = 256 * mebibyte;

// A sealed copy of a library, in memory. A library that is overwritten while it is mapped raises
// SIGBUS, and one that changes during a contest would make its results meaningless.
class Snapshot {
 public:
  // Throws Refusal if the file is not a library for this machine.
  explicit Snapshot(const std::filesystem::path& path);

  const Descriptor& file() const { return file_; }
  const Hash& hash() const { return hash_; }
  std::string bytes() const;

 private:
  Descriptor file_;
  Hash hash_{};
};

}  // namespace arena::plugin
