#include "common/archives/zip.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <clocale>
#include <memory>

#include "base/error.hpp"

namespace arena::archives {

std::string zip_of(const std::string& prefix, const Files& files, Packing packing) {
  constexpr std::size_t overhead = 256;  // is enough for a file's headers, apart from its name
  std::size_t size = overhead;
  for (const auto& [path, bytes] : files)
    size += overhead + 2 * (prefix.size() + path.size()) + bytes.size() + bytes.size() / 100;
  std::string zip(size, 0);

  // libarchive marks the names as UTF-8 only if the thread's locale is UTF-8.
  static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const std::unique_ptr<std::remove_pointer_t<locale_t>, decltype(&uselocale)> restore(
      uselocale(utf8), uselocale);
  const std::unique_ptr<archive, decltype(&archive_write_free)> writer(archive_write_new(),
                                                                       archive_write_free);
  const auto check = [](la_ssize_t status) {
    if (status < 0) throw MachineError("libarchive cannot write a zip. Look at the free memory.");
  };
  check(writer ? archive_write_set_format_zip(writer.get()) : ARCHIVE_FATAL);
  if (packing == Packing::plain) check(archive_write_zip_set_compression_store(writer.get()));
  check(archive_write_set_bytes_in_last_block(writer.get(), 1));
  check(archive_write_open_memory(writer.get(), zip.data(), zip.size(), &size));
  for (const auto& [path, bytes] : files) {
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                              archive_entry_free);
    check(entry ? ARCHIVE_OK : ARCHIVE_FATAL);
    archive_entry_set_pathname(entry.get(), (prefix + path).c_str());
    const bool is_program = bytes.starts_with("#!") || bytes.starts_with("\177ELF");
    archive_entry_set_mode(entry.get(), AE_IFREG | (is_program ? 0755 : 0644));
    archive_entry_set_size(entry.get(), std::ssize(bytes));
    check(archive_write_header(writer.get(), entry.get()));
    check(archive_write_data(writer.get(), bytes.data(), bytes.size()));
  }
  check(archive_write_close(writer.get()));
  zip.resize(size);
  return zip;
}

}  // namespace arena::archives
