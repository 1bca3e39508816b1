#include "engine/jail/worker/output.hpp"

#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <iostream>
#include <span>

#include "engine/jail/worker/descriptors.hpp"
#include "engine/jail/worker/host_connection.hpp"

namespace arena::jail {
namespace {

std::array<char, max_printed_per_move> ring;
std::uint64_t printed = 0;

void keep(std::string_view bytes) {
  const auto lost = bytes.size() - std::min(bytes.size(), ring.size());
  printed += lost;
  for (bytes.remove_prefix(lost); !bytes.empty();) {
    const auto at = printed % ring.size();
    const auto copied = bytes.copy(&ring[at], ring.size() - at);
    bytes.remove_prefix(copied);
    printed += copied;
  }
}

}  // namespace

void buffer_output() {
  static std::array<char, 64 * kibibyte> buffer;
  std::setvbuf(stdout, buffer.data(), _IOFBF, buffer.size());
}

void flush_output() {
  // After sync_with_stdio(false), these have buffers of their own.
  for (auto* buffer : {std::cout.rdbuf(), std::clog.rdbuf()}) {
    if (buffer != nullptr) buffer->pubsync();
  }
  std::fflush(stdout);
}

std::optional<long> answer_write(int call, const Registers& registers) {
  if (call != SYS_write && call != SYS_writev) return std::nullopt;
  const int descriptor = registers.integer(0);
  const auto count = static_cast<std::size_t>(registers.argument(2));
  if (descriptor == to_host && call == SYS_write)
    return write_to_host({registers.pointer<const char>(1), count}) ? static_cast<long>(count)
                                                                    : -errno;
  if (descriptor != STDOUT_FILENO && descriptor != STDERR_FILENO) return -EBADF;
  if (descriptor == STDERR_FILENO) std::fflush(stdout);  // keeps stdout and stderr in order
  const iovec whole{registers.pointer<void>(1), count};
  const auto before = printed;
  for (const auto& piece : call == SYS_write
                               ? std::span(&whole, 1)
                               : std::span(registers.pointer<const iovec>(1), count)) {
    keep({static_cast<const char*>(piece.iov_base), piece.iov_len});
  }
  return printed - before;
}

std::uint64_t printed_size() { return printed; }

std::array<std::string_view, 2> last_printed(std::uint64_t max_size) {
  const std::string_view all(ring.data(), ring.size());
  const auto size = std::min({max_size, printed, all.size()});
  const auto older = all.substr((printed - size) % all.size(), size);
  return {older, all.substr(0, size - older.size())};
}

}  // namespace arena::jail
