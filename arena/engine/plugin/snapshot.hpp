#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "base/descriptor.hpp"
#include "base/hash.hpp"
#include "base/quantity.hpp"
#include "engine/plugin/data_files.hpp"
#include "engine/plugin/imports.hpp"

namespace arena::plugin {

constexpr std::uint64_t max_plugin_size = 256 * mebibyte;

// A sealed copy of a library and its data files, in memory. A library that is overwritten while it
// is mapped raises SIGBUS, and one that changes during a contest would make its results
// meaningless.
class Snapshot {
 public:
  // Throws Refusal if the file is not a library for this machine.
  explicit Snapshot(const std::filesystem::path& path);
  // The bytes may also be the package of a Python bot.
  static Snapshot of_bytes(std::string bytes);

  // Returns the file to load. It is patched, so that it shares no symbols with other libraries.
  // Where descriptors are scarce, each call makes a new file, so do not keep it longer than needed.
  std::shared_ptr<const Descriptor> file() const;
  // Returns another copy. A process that loads both gets two sets of global variables.
  Descriptor separate_file() const;
  // These describe the original file, without the patches.
  const Hash& hash() const { return hash_; }
  std::string bytes() const;
  bool has_debug_information() const { return has_debug_information_; }
  const Imports& imports() const { return imports_; }
  const DataIndex& data() const { return data_; }
  // For a Python bot: the place of its main file among the items of `data`.
  std::size_t main_file() const { return main_file_; }
  // Returns the memory that the code and the static variables need.
  std::uint64_t loaded_size() const { return loaded_size_; }

 private:
  Snapshot() = default;
  void read_library(std::string& bytes);
  void read_python_package(std::string_view bytes);
  void seal(std::string bytes);
  std::string patched_bytes() const;

  std::shared_ptr<const Descriptor> file_;
  std::string bytes_;  // patched; used instead of `file_` where descriptors are scarce
  Hash hash_{};
  bool has_debug_information_ = false;
  Imports imports_;
  DataIndex data_;
  std::size_t main_file_ = 0;
  std::uint64_t loaded_size_ = 0;
  std::vector<std::pair<std::uint64_t, char>> patches_;  // offsets, and the original bytes
};

}  // namespace arena::plugin
