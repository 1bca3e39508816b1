#include "engine/jail/native/library_copies.hpp"

#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "engine/jail/worker/descriptors.hpp"

namespace arena::jail {
namespace {

// The loader knows a library by its path and by its inode, so each copy gets new ones.
std::uint64_t copies = 0;
std::string path_of_copy;  // empty unless one is being loaded
off_t read_so_far = 0;

long describe_copy(struct stat& status) {
  status = {};
  status.st_ino = copies;
  status.st_mode = S_IFREG | S_IRUSR;
  return 0;
}

}  // namespace

const plugin::Bot& load_copy(const plugin::Surroundings& surroundings) {
  path_of_copy = bot_path + ("." + std::to_string(++copies));
  read_so_far = 0;
  const auto* copy = new plugin::Bot(path_of_copy, surroundings);
  path_of_copy.clear();
  return *copy;
}

std::optional<long> answer_for_copy(int call, const Registers& registers, std::string_view path) {
  if (path_of_copy.empty()) return std::nullopt;
  if (call == SYS_openat && path == path_of_copy) return data_file;
  if (!path.empty() || registers.integer(0) != data_file) return std::nullopt;
  switch (call) {
    case SYS_read: {
      const auto got =
          pread(data_file, registers.pointer<void>(1), registers.argument(2), read_so_far);
      read_so_far += std::max(got, 0L);
      return got < 0 ? -errno : got;
    }
    case SYS_fstat:
      return describe_copy(*registers.pointer<struct stat>(1));
    case SYS_newfstatat:
      return describe_copy(*registers.pointer<struct stat>(2));
    case SYS_close:
      return 0;
    default:
      return std::nullopt;
  }
}

}  // namespace arena::jail
