#include "support/packing.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <memory>
#include <stdexcept>

namespace arena::test {

std::string packed(const std::string& extension, const std::vector<Packed>& members,
                   const std::string& options) {
  std::string bytes;
  const std::unique_ptr<archive, decltype(&archive_write_free)> writer(archive_write_new(),
                                                                       archive_write_free);
  const auto require = [&](la_ssize_t status) {
    if (status < ARCHIVE_WARN) throw std::runtime_error(archive_error_string(writer.get()));
  };
  require(archive_write_set_format_filter_by_ext(writer.get(), ("a" + extension).c_str()));
  require(archive_write_set_options(writer.get(), options.c_str()));
  require(archive_write_set_passphrase(writer.get(), "if the options ask for one"));
  require(archive_write_set_bytes_in_last_block(writer.get(), 1));
  const auto append = [](archive*, void* all, const void* part, std::size_t size) {
    static_cast<std::string*>(all)->append(static_cast<const char*>(part), size);
    return static_cast<la_ssize_t>(size);
  };
  require(archive_write_open(writer.get(), &bytes, nullptr, append, nullptr));
  for (const auto& [path, content, kind] : members) {
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                              archive_entry_free);
    const bool is_file = kind == Packed::Kind::file;
    archive_entry_set_pathname(entry.get(), path.c_str());
    archive_entry_set_mode(entry.get(),
                           0644 | (kind == Packed::Kind::symbolic_link ? AE_IFLNK : AE_IFREG));
    archive_entry_set_size(entry.get(), is_file ? std::ssize(content) : 0);
    if (kind == Packed::Kind::symbolic_link)
      archive_entry_set_symlink(entry.get(), content.c_str());
    if (kind == Packed::Kind::hard_link) archive_entry_set_hardlink(entry.get(), content.c_str());
    require(archive_write_header(writer.get(), entry.get()));
    if (is_file) require(archive_write_data(writer.get(), content.data(), content.size()));
  }
  require(archive_write_close(writer.get()));
  return bytes;
}

}  // namespace arena::test
