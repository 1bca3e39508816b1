#include "engine/jail/worker/open_file.hpp"

#include <dirent.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "engine/jail/worker/descriptors.hpp"

namespace arena::jail {
namespace {

// The number depends only on the path, so that it is the same in every run.
ino_t inode_of(const OpenFile::Item& item) { return std::hash<std::string>()(item.path) | 1; }

// Returns an empty name unless `item` is directly inside the folder.
std::string_view name_within(std::string_view folder, std::string_view item) {
  const auto slash = item.rfind('/');
  if (slash == item.npos) return folder.empty() ? item : "";
  return item.substr(0, slash) == folder ? item.substr(slash + 1) : "";
}

}  // namespace

const OpenFile::Item& OpenFile::random_device() {
  static const Item device{"/dev/urandom"};
  return device;
}

long OpenFile::describe(const Item& item, struct stat& status) {
  status = {};
  status.st_ino = inode_of(item);
  status.st_mode =
      item.is_folder ? S_IFDIR | 0555 : (&item == &random_device() ? S_IFCHR : S_IFREG) | 0444;
  status.st_nlink = 1;
  status.st_size = static_cast<off_t>(item.size);
  status.st_blksize = BUFSIZ;
  status.st_blocks = (status.st_size + 511) / 512;
  return 0;
}

long OpenFile::read(std::span<char> bytes) {
  const long count = read_at(position_, bytes);
  position_ += std::max(count, 0L);
  return count;
}

long OpenFile::read_at(std::int64_t position, std::span<char> bytes) {
  if (random_) {
    random_->read(bytes);
    return std::ssize(bytes);
  }
  if (item_->is_folder) return -EISDIR;
  if (position < 0) return -EINVAL;
  const auto start = std::min<std::uint64_t>(position, item_->size);
  const auto count = pread(data_file, bytes.data(), std::min(bytes.size(), item_->size - start),
                           static_cast<off_t>(item_->offset + start));
  return count >= 0 ? count : -errno;
}

long OpenFile::seek(std::int64_t offset, int from) {
  const auto size = static_cast<std::int64_t>(item_->size);
  std::int64_t position = 0;
  if (from < SEEK_SET || from > SEEK_END ||
      __builtin_add_overflow(offset,
                             from == SEEK_SET   ? 0
                             : from == SEEK_CUR ? position_
                                                : size,
                             &position) ||
      position < 0) {
    return -EINVAL;
  }
  return position_ = position;
}

long OpenFile::list(const plugin::DataIndex& index, std::span<char> bytes) {
  if (!item_->is_folder) return -ENOTDIR;
  std::size_t filled = 0;
  for (; position_ < std::ssize(index.items()); ++position_) {
    const auto& item = index.items()[position_];
    const auto name = name_within(item_->path, item.path);
    if (name.empty()) continue;
    const unsigned char type = item.is_folder ? DT_DIR : DT_REG;
    dirent64 entry{inode_of(item), position_ + 1, 0, type, {}};
    const auto name_size = name.copy(entry.d_name, sizeof entry.d_name - 1);
    entry.d_reclen =
        static_cast<std::uint16_t>((offsetof(dirent64, d_name) + name_size + 8) / 8 * 8);
    if (entry.d_reclen > bytes.size() - filled)
      return filled > 0 ? static_cast<long>(filled) : -EINVAL;
    std::memcpy(&bytes[filled], &entry, entry.d_reclen);
    filled += entry.d_reclen;
  }
  return static_cast<long>(filled);
}

}  // namespace arena::jail
