#include "engine/jail/worker/files.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>

#include "engine/jail/worker/descriptors.hpp"
#include "engine/jail/worker/failure_report.hpp"
#include "engine/jail/worker/host_connection.hpp"
#include "engine/jail/worker/kind.hpp"
#include "engine/jail/worker/load_heap.hpp"
#include "engine/jail/worker/open_file.hpp"
#include "engine/jail/worker/trapped_calls.hpp"

namespace arena::jail {
namespace {

std::optional<plugin::DataIndex> data_index;
std::array<std::optional<OpenFile>, 256> open_files;

std::optional<OpenFile>* open_file_with(int descriptor) {
  const auto index = static_cast<std::size_t>(descriptor) - kind::first_bot_descriptor();
  return index < open_files.size() && open_files[index] ? &open_files[index] : nullptr;
}

// The standard libraries look for files there by themselves, even inside malloc, and work without
// them.
bool is_system_path(std::string_view path) {
  constexpr std::array starts = {"/dev/", "/etc/", "/lib/", "/proc/", "/sys/", "/usr/"};
  return std::ranges::any_of(starts, [&](auto start) { return path.starts_with(start); });
}

// A relative path starts at the open folder `from`, or else at the bot's own.
const OpenFile::Item* look_up(int from, std::string_view path) {
  const bool is_random = plugin::RandomFile::has_path(path);
  if (!is_random && is_system_path(path)) return nullptr;
  if (!data_index) die(Cause::file, 0, path);
  if (is_random) return &OpenFile::random_device();
  const auto* folder = open_file_with(from);
  const auto* item = data_index->find(path, folder != nullptr ? (*folder)->item().path : "");
  static bool has_told = false;
  if (item == nullptr && clock_source != nullptr && kind::is_worth_reporting(path) &&
      !std::exchange(has_told, true))
    send_remark(Frame::missing_file, path.substr(0, plugin::max_data_path_size));
  return item;
}

long keep_open(const OpenFile& file) {
  auto* const unused =
      std::ranges::find(open_files, false, [](auto& place) { return place.has_value(); });
  if (unused == open_files.end()) return -EMFILE;
  *unused = file;
  return kind::first_bot_descriptor() + (unused - open_files.begin());
}

// std::fstream asks to read and write even if it only reads, so only a real write is forbidden.
std::optional<long> open_path(int from, std::string_view path, int flags) {
  if ((flags & O_ACCMODE) == O_WRONLY || (flags & (O_CREAT | O_TRUNC)) != 0) return std::nullopt;
  const auto* item = look_up(from, path);
  if (item == nullptr) return -ENOENT;
  if ((flags & O_DIRECTORY) != 0 && !item->is_folder) return -ENOTDIR;
  // The lanes would share the descriptors. A Python worker reads its sources before any of them
  // runs.
  if (is_shared_worker && (phase == Phase::playing || is_load_heap_open())) abandon_sharing();
  if (item != &OpenFile::random_device()) return keep_open(OpenFile(*item));
  return keep_open(OpenFile(plugin::RandomFile(plugin::RuntimeState::current().surroundings())));
}

std::optional<long> answer_path_call(int call, const Registers& registers, std::string_view path) {
  // Calls `answer` if the file exists.
  const auto if_found = [&](int from, auto answer) -> long {
    const auto* item = look_up(from, path);
    return item != nullptr ? answer(*item) : -ENOENT;
  };
  const auto status_into = [&](int argument) {
    return [&registers, argument](auto& item) {
      return OpenFile::describe(item, *registers.pointer<struct stat>(argument));
    };
  };
  const auto access_for = [](int mode) {
    return [mode](auto& /*item*/) { return (mode & W_OK) != 0 ? -EROFS : 0; };
  };
  const auto no_link = [](auto& /*item*/) { return -EINVAL; };
  switch (call) {
    case SYS_openat:
      return open_path(registers.integer(0), path, registers.integer(2));
    case SYS_newfstatat:
      return if_found(registers.integer(0), status_into(2));
    case SYS_faccessat:
    case SYS_faccessat2:
      return if_found(registers.integer(0), access_for(registers.integer(2)));
    case SYS_readlinkat:
      return if_found(registers.integer(0), no_link);
#if defined(__x86_64__)
    case SYS_open:
      return open_path(AT_FDCWD, path, registers.integer(1));
    case SYS_stat:
    case SYS_lstat:
      return if_found(AT_FDCWD, status_into(1));
    case SYS_access:
      return if_found(AT_FDCWD, access_for(registers.integer(1)));
    case SYS_readlink:
      return if_found(AT_FDCWD, no_link);
#endif
    default:
      return std::nullopt;
  }
}

long read_pieces(OpenFile& file, std::span<const iovec> pieces) {
  long total = 0;
  for (const auto& piece : pieces) {
    const long count = file.read({static_cast<char*>(piece.iov_base), piece.iov_len});
    if (count < 0) return count;
    total += count;
  }
  return total;
}

std::optional<long> answer_descriptor_call(int call, const Registers& registers,
                                           std::optional<OpenFile>& file) {
  const auto count = static_cast<std::size_t>(registers.argument(2));
  const auto bytes = [&] { return std::span(registers.pointer<char>(1), count); };
  switch (call) {
    case SYS_read:
      return file->read(bytes());
    case SYS_readv:
      return read_pieces(*file, {registers.pointer<const iovec>(1), count});
    case SYS_pread64:
      return file->read_at(registers.argument(3), bytes());
    case SYS_lseek:
      return file->seek(registers.argument(1), registers.integer(2));
    case SYS_fstat:
      return OpenFile::describe(file->item(), *registers.pointer<struct stat>(1));
    case SYS_getdents64:
      return file->list(*data_index, bytes());
    case SYS_fcntl:
      // NumPy reads a file through a copy of its descriptor, and sets the position of both itself.
      if (registers.integer(1) == F_DUPFD_CLOEXEC) return keep_open(*file);
      return registers.integer(1) >= F_GETFD && registers.integer(1) <= F_SETFL ? 0 : -EINVAL;
    case SYS_close:
      file.reset();
      return 0;
    case SYS_write:
    case SYS_writev:
    case SYS_pwrite64:
      die(Cause::system_call, call, file->item().path);
    default:
      return std::nullopt;
  }
}

// The descriptor is none that the bot has opened.
std::optional<long> answer_without_file(int call, int descriptor) {
  const bool reads = call == SYS_read || call == SYS_readv;
  if (reads && descriptor == STDIN_FILENO) {
    static bool has_told = false;
    if (!std::exchange(has_told, true)) send_remark(Frame::read_input);
    return 0;
  }
  // A fallback may well close the -1 that open() has returned.
  const bool is_unused = descriptor < 0 || descriptor >= kind::first_bot_descriptor();
  if (reads || call == SYS_pread64 || call == SYS_lseek || call == SYS_fstat ||
      call == SYS_getdents64 || (call == SYS_close && is_unused)) {
    return -EBADF;
  }
  return std::nullopt;
}

long write_working_folder(std::span<char> bytes) {
  if (bytes.size() <= plugin::bot_folder.size()) return -ERANGE;
  bytes[plugin::bot_folder.copy(bytes.data(), bytes.size())] = 0;
  return std::ssize(plugin::bot_folder) + 1;
}

}  // namespace

const plugin::DataIndex& read_data_index() {
  const auto read_at = [](std::uint64_t offset, std::uint64_t size) {
    std::string bytes(size, 0);
    bytes.resize(std::max(pread(data_file, bytes.data(), size, static_cast<off_t>(offset)), 0L));
    return bytes;
  };
  // The C library's fstat would be trapped.
  struct stat status {};
  syscall(SYS_fstat, bot_file, &status);
  return data_index.emplace(status.st_size, read_at);
}

std::optional<long> answer_file_call(int call, const Registers& registers, std::string_view path) {
  if (call == SYS_getcwd) {
    return write_working_folder(
        {registers.pointer<char>(0), static_cast<std::size_t>(registers.argument(1))});
  }
  if (const auto result = answer_path_call(call, registers, path)) return result;
  auto* const file = open_file_with(registers.integer(0));
  return file != nullptr ? answer_descriptor_call(call, registers, *file)
                         : answer_without_file(call, registers.integer(0));
}

std::optional<void*> map_open_file(void* address, std::size_t size, int access, int flags, int file,
                                   off_t offset) {
  auto* const opened = open_file_with(file);
  if (opened == nullptr || (flags & MAP_ANONYMOUS) != 0) return std::nullopt;
  void* copy = mmap(address, size, PROT_READ | PROT_WRITE,
                    MAP_PRIVATE | MAP_ANONYMOUS | (flags & MAP_FIXED), -1, 0);
  if (copy == MAP_FAILED) return copy;
  (*opened)->read_at(offset, {static_cast<char*>(copy), size});
  mprotect(copy, size, access);
  return copy;
}

}  // namespace arena::jail
