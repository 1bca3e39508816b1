#include "base/file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/descriptor.hpp"
#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/quantity.hpp"
#include "base/words.hpp"

namespace arena {

std::string read_file(const std::filesystem::path& path, std::uint64_t limit) {
  // Without O_NONBLOCK, opening a named pipe would wait for a writer.
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY));
  if (!file) throw_if_machine_failed("open a file");
  struct stat status {};
  if (!file || fstat(file.get(), &status) != 0) {
    throw InputError(fmt::format("it cannot be read ({}). Check the path and who may read it.",
                                 system_reason()));
  }
  if (S_ISDIR(status.st_mode)) throw InputError("it is a folder. Name a file.");
  if (!S_ISREG(status.st_mode))
    throw InputError("it is a pipe or a device. Name an ordinary file.");
  const auto size = static_cast<std::uint64_t>(status.st_size);
  if (size > limit) {
    throw InputError(fmt::format(
        "it is larger than the limit of {}. Check that it is the right file.", size_text(limit)));
  }
  std::string bytes(size, '\0');
  errno = 0;
  if (!read_all(file.get(), bytes.data(), size)) {
    throw_if_machine_failed("read a file");
    throw InputError("it changed while it was being read. Try again.");
  }
  return bytes;
}

void replace_file(const std::filesystem::path& path, std::string_view bytes) {
  const auto temporary = path.parent_path() / (".arena-" + hex(random_hash()).substr(0, 16));
  const int file = open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  int code = file >= 0 && write_all(file, bytes) ? 0 : errno;
  // NFS may report a full disk only at closing, and a folder on Windows cannot rename an open file.
  if (file >= 0 && close(file) != 0 && code == 0) code = errno;
  if (code == 0 && rename(temporary.c_str(), path.c_str()) != 0) code = errno;
  if (code == 0) return;
  if (file >= 0) unlink(temporary.c_str());
  throw_if_machine_failed("write a file", code);
  throw InputError(fmt::format("it cannot be written ({}). Check the path and who may write there.",
                               system_reason(code)));
}

void refresh_size(const std::filesystem::path& path) {
  struct statx ignored {};
  statx(AT_FDCWD, path.c_str(), AT_STATX_FORCE_SYNC, STATX_SIZE | STATX_MTIME, &ignored);
}

bool is_folder(const std::filesystem::path& path) {
  std::error_code unreadable;
  return std::filesystem::is_directory(path, unreadable);
}

std::string extension_of(const std::filesystem::path& path) {
  return lower_case(path.extension().string());
}

}  // namespace arena
