#include "engine/store/file_format.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <unistd.h>

#include <array>

namespace arena::store {

std::string FileFormat::marking() const {
  return fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {};", application_id,
                     version);
}

// The header is read by hand, because SQLite may write to a database just to open it. The offsets
// come from SQLite's file format, and the numbers are big-endian.
std::optional<std::uint32_t> version_of(const Descriptor& file, FileFormat format) {
  std::array<std::uint32_t, 25> header{};
  const auto length = pread(file.get(), header.data(), sizeof header, 0);
  if (length == 0) return format.version;
  const auto version = ntohl(header[60 / 4]);
  const bool is_ours = length == sizeof header && ntohl(header[68 / 4]) == format.application_id;
  return is_ours && version != 0 ? std::optional(version) : std::nullopt;
}

}  // namespace arena::store
