#include "engine/jail/python/interpreter_files.hpp"

#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>

#include "engine/jail/handover.hpp"
#include "engine/jail/python/broker.hpp"
#include "engine/jail/worker/descriptors.hpp"
#include "engine/jail/worker/trapped_calls.hpp"

namespace arena::jail::python {
namespace {

// Returns a descriptor, 0 or a negative error, as the system call would.
long ask_broker(FileRequest request, const std::string& path, struct stat* status = nullptr) {
  FileReply reply;
  std::vector<Descriptor> files;
  if (path.size() >= PATH_MAX) return -ENAMETOOLONG;
  if (!write_all(broker_socket, std::string(1, static_cast<char>(request)).append(path)))
    return -EIO;
  if (!receive_with_descriptors(broker_socket, reply, files)) return -EMFILE;
  if (reply.error != 0) return -reply.error;
  if (status != nullptr) *status = reply.status;
  return files.empty() ? 0 : files.front().release();
}

// A call that would write is left to the jail, which forbids it.
std::optional<long> open_brokered(const std::string& path, int flags) {
  if ((flags & O_ACCMODE) != O_RDONLY || (flags & (O_CREAT | O_TRUNC)) != 0) return std::nullopt;
  return ask_broker(FileRequest::open, path);
}

std::optional<long> answer_brokered(int call, const Registers& registers, const std::string& path) {
  const auto status_into = [&](int argument) {
    return ask_broker(FileRequest::status, path, registers.pointer<struct stat>(argument));
  };
  const auto if_found = [&](long result) {
    const long error = ask_broker(FileRequest::status, path);
    return error != 0 ? error : result;
  };
  const auto access_for = [&](int mode) { return if_found((mode & W_OK) != 0 ? -EROFS : 0); };
  switch (call) {
    case SYS_openat:
      return open_brokered(path, registers.integer(2));
    case SYS_newfstatat:
      return status_into(2);
    case SYS_faccessat:
    case SYS_faccessat2:
      return access_for(registers.integer(2));
    case SYS_readlinkat:
      return if_found(-EINVAL);
#if defined(__x86_64__)
    case SYS_open:
      return open_brokered(path, registers.integer(1));
    case SYS_stat:
    case SYS_lstat:
      return status_into(1);
    case SYS_access:
      return access_for(registers.integer(1));
    case SYS_readlink:
      return if_found(-EINVAL);
#endif
    default:
      return std::nullopt;
  }
}

}  // namespace

std::optional<long> answer_for_interpreter(int call, const Registers& registers,
                                           std::string_view path) {
  if (call == SYS_fcntl && registers.integer(0) > broker_socket &&
      registers.integer(0) < brokered_files_end)
    return registers.integer(1) >= F_GETFD && registers.integer(1) <= F_SETFL ? 0 : -EINVAL;
  if (path.empty()) return std::nullopt;
  const bool is_loader = is_from_the_loader(registers);
  if (!is_loader && !readable.has_module_path(path)) return std::nullopt;
  return answer_brokered(call, registers, std::filesystem::path(path).lexically_normal());
}

}  // namespace arena::jail::python
