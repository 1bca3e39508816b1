#pragma once

#include <filesystem>
#include <optional>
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
  static Snapshot of_bytes(std::string bytes);

  // To be loaded. It differs from the original in one byte: see own_symbols.hpp.
  const Descriptor& file() const { return file_; }
  // Another, which a process can load beside that one, with variables of its own.
  Descriptor separate_file() const;
  // Of the original.
  const Hash& hash() const { return hash_; }
  std::string bytes() const;
  bool has_debug_information() const { return has_debug_information_; }

 private:
  Snapshot() = default;
  void seal(std::string bytes);

  Descriptor file_;
  Hash hash_{};
  bool has_debug_information_ = false;
  std::optional<std::uint64_t> changed_tag_;
};

}  // namespace arena::plugin
