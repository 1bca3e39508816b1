#pragma once

#include <sys/stat.h>

#include <optional>
#include <span>

#include "engine/plugin/data_files.hpp"
#include "engine/plugin/unjailed_files.hpp"

namespace arena::jail {

// A file or folder that a jailed bot has opened. The functions return what the system calls would.
class OpenFile {
 public:
  using Item = plugin::DataIndex::Item;

  explicit OpenFile(const Item& item) : item_(&item) {}
  explicit OpenFile(plugin::RandomFile random) : item_(&random_device()), random_(random) {}

  static const Item& random_device();
  static long describe(const Item& item, struct stat& status);

  const Item& item() const { return *item_; }
  long read(std::span<char> bytes);
  long read_at(std::int64_t position, std::span<char> bytes);
  long seek(std::int64_t offset, int from);
  // Writes the folder's next entries as getdents64 does.
  long list(const plugin::DataIndex& index, std::span<char> bytes);

 private:
  const Item* item_;
  std::optional<plugin::RandomFile> random_;
  std::int64_t position_ = 0;  // in a folder, an index among all items
};

}  // namespace arena::jail
