#include "engine/store/file_claim.hpp"

#include <arpa/inet.h>
#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>

namespace arena::store {

std::string FileFormat::marking() const {
  return "PRAGMA application_id = " + std::to_string(application_id) +
         "; PRAGMA user_version = " + std::to_string(version) + ";";
}

// Read by hand, because SQLite may write to a database just to open it. The offsets are those of
// its file format, and the numbers are big-endian.
std::optional<std::uint32_t> version_of(const Descriptor& file, FileFormat format) {
  std::array<std::uint32_t, 25> header{};
  const auto length = pread(file.get(), header.data(), sizeof header, 0);
  if (length == 0) return format.version;
  const auto version = ntohl(header[60 / 4]);
  const bool is_ours = length == sizeof header && ntohl(header[68 / 4]) == format.application_id;
  return is_ours && version != 0 ? std::optional(version) : std::nullopt;
}

// One byte that SQLite does not lock. flock() would not do: on NFS it locks all bytes, against
// SQLite too.
bool is_claimed_by_another(const Descriptor& file) {
  struct flock first_byte {};
  first_byte.l_type = F_WRLCK;
  first_byte.l_len = 1;
  return fcntl(file.get(), F_OFD_SETLK, &first_byte) != 0 && (errno == EAGAIN || errno == EACCES);
}

}  // namespace arena::store
