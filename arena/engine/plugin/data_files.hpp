// The files that a bot may read. They are packed behind its library, where the loader ignores them.
// So whatever holds a library holds its data too.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/file_tree.hpp"
#include "base/quantity.hpp"

namespace arena::plugin {

constexpr std::uint64_t max_data_size = 64 * mebibyte;
constexpr std::size_t max_data_files = 1000;
constexpr std::size_t max_data_path_size = 1024;

// The folder in which a bot seems to run. No machine needs to have it.
constexpr std::string_view bot_folder = "/bot";

void append_data(std::string& library, const Files& data);

// Says where in a library's file each of its data files is.
class DataIndex {
 public:
  struct Item {
    std::string path;  // within the bot's folder; empty for that folder itself
    bool is_folder = false;
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
  };

  // Returns the bytes at that offset, or fewer.
  using Read = std::function<std::string(std::uint64_t offset, std::uint64_t size)>;

  // These two are safe on any bytes. A damaged list counts as no data.
  DataIndex(std::uint64_t file_size, const Read& read);
  explicit DataIndex(std::string_view file = {});

  bool has_files() const { return items_.size() > 1; }
  // Returns the size of the file without the data.
  std::uint64_t library_size() const { return library_size_; }
  // Sorted by path, with every folder.
  const std::vector<Item>& items() const { return items_; }
  // Returns null if there is no such file or folder. A relative path starts at the folder `from`.
  // As on Windows, it may have backslashes, or letters in the wrong case. Its first folders may be
  // left out if only one file fits, because a bot is often handed in inside one more folder.
  const Item* find(std::string_view path, std::string_view from = {}) const;

 private:
  std::uint64_t library_size_;
  std::vector<Item> items_ = {{"", true}};
};

}  // namespace arena::plugin
