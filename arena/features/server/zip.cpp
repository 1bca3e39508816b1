// The layout is that of PKWARE's APPNOTE, 4.3. libarchive could write it, but it would bring a
// dozen libraries into the start of every command.
#include "features/server/zip.hpp"

#include <boost/crc.hpp>

namespace arena::server {
namespace {

std::string little_endian(std::size_t value, int width) {
  std::string bytes;
  for (int index = 0; index < width; ++index) bytes += static_cast<char>(value >> (8 * index));
  return bytes;
}

// What a file's two headers have in common.
std::string description_of(const std::string& name, const std::string& bytes) {
  constexpr std::size_t version = 20;
  constexpr std::size_t names_are_utf8 = 1 << 11;
  constexpr std::size_t new_year_of_1980 = 1 << 5 | 1;
  boost::crc_32_type sum;
  sum.process_bytes(bytes.data(), bytes.size());
  const auto size = little_endian(bytes.size(), 4);
  return little_endian(version, 2) + little_endian(names_are_utf8, 2) + little_endian(0, 4) +
         little_endian(new_year_of_1980, 2) + little_endian(sum.checksum(), 4) + size + size +
         little_endian(name.size(), 2) + little_endian(0, 2);
}

}  // namespace

std::string zip_of(const std::string& folder, const Files& files) {
  constexpr std::size_t made_on_unix = 3 << 8 | 20;
  constexpr std::size_t ordinary_file = 0100644;
  std::string members;
  std::string directory;
  for (const auto& [path, bytes] : files) {
    const auto name = folder + "/" + path;
    const auto description = description_of(name, bytes);
    directory += "PK\1\2" + little_endian(made_on_unix, 2) + description + little_endian(0, 8) +
                 little_endian(ordinary_file, 2) + little_endian(members.size(), 4) + name;
    members += "PK\3\4" + description + name + bytes;
  }
  const auto count = little_endian(files.size(), 2);
  return members + directory + "PK\5\6" + little_endian(0, 4) + count + count +
         little_endian(directory.size(), 4) + little_endian(members.size(), 4) +
         little_endian(0, 2);
}

}  // namespace arena::server
