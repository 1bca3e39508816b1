// Reads one archive for the host. Its bytes may be a student's, so libarchive runs in a jail.
#include <archive.h>
#include <archive_entry.h>
#include <seccomp.h>
#include <sys/resource.h>
#include <unistd.h>

#include <clocale>
#include <memory>

#include "base/error.hpp"
#include "common/archives/unpacker_wire.hpp"
#include "engine/jail/clean_process.hpp"
#include "engine/jail/handover.hpp"
#include "engine/jail/privileges.hpp"

namespace arena::archives {
namespace {

using jail::host_socket;

constexpr rlim_t max_memory = gibibyte;

// If the user's own limit is lower, this keeps it and returns false.
bool limit_to(int resource, rlim_t soft, rlim_t hard) {
  rlimit current{};
  getrlimit(resource, &current);
  const bool fits = current.rlim_max >= hard;
  const rlimit limit{fits ? soft : current.rlim_max, fits ? hard : current.rlim_max};
  if (setrlimit(resource, &limit) != 0) throw_system_error("limit the reader of archives");
  return fits;
}

bool has_all_its_memory = false;

void confine(const UnpackOrder& order) {
  // The soft limit sends SIGXCPU, so the host can tell a slow archive from a killed process.
  limit_to(RLIMIT_CPU, order.cpu_seconds, order.cpu_seconds + 1);
  has_all_its_memory = limit_to(RLIMIT_AS, max_memory, max_memory);
  has_all_its_memory &= limit_to(RLIMIT_DATA, max_memory, max_memory);
  jail::set_limit(RLIMIT_STACK, mebibyte, "give the reader of archives a stack (see ulimit -s)");
  jail::drop_privileges();
  // Other calls only fail, because the C library looks for a time zone and for character sets.
  const std::unique_ptr<void, decltype(&seccomp_release)> filter(
      seccomp_init(SCMP_ACT_ERRNO(EPERM)), seccomp_release);
  int result = filter ? 0 : -ENOMEM;
  for (const int call :
       {SCMP_SYS(read), SCMP_SYS(write), SCMP_SYS(lseek), SCMP_SYS(brk), SCMP_SYS(mmap),
        SCMP_SYS(munmap), SCMP_SYS(mremap), SCMP_SYS(exit_group)}) {
    if (result == 0) result = seccomp_rule_add(filter.get(), SCMP_ACT_ALLOW, call, 0);
  }
  if (result == 0) result = seccomp_load(filter.get());
  if (result != 0) throw_system_error("jail the reader of archives", -result);
}

void reply(UnpackReply::Kind kind, std::string_view text = {}, std::uint64_t member_size = 0) {
  text = text.substr(0, max_unpack_reply_bytes);
  const UnpackReply header{kind, member_size, text.size()};
  write_all(host_socket,
            std::string(reinterpret_cast<const char*>(&header), sizeof header).append(text));
}

class Unpacker {
 public:
  explicit Unpacker(int file) : file_(file) {
    // The seekable reader refuses a zip that is cut short, since the list of members is at its end.
    for (const auto support :
         {archive_read_support_format_zip_seekable, archive_read_support_format_tar,
          archive_read_support_format_7zip, archive_read_support_format_rar,
          archive_read_support_format_rar5, archive_read_support_format_raw,
          archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
          archive_read_support_filter_xz, archive_read_support_filter_zstd}) {
      support(archive_);
    }
    archive_read_set_callback_data(archive_, this);
    archive_read_set_read_callback(archive_, [](archive*, void* data, const void** bytes) {
      auto& self = *static_cast<Unpacker*>(data);
      *bytes = self.packed_.data();
      return read(self.file_, self.packed_.data(), self.packed_.size());
    });
    archive_read_set_seek_callback(
        archive_, [](archive*, void* data, la_int64_t offset, int from) -> la_int64_t {
          const auto reached = lseek(static_cast<Unpacker*>(data)->file_, offset, from);
          return reached < 0 ? ARCHIVE_FATAL : reached;
        });
    is_open_ = lseek(file_, 0, SEEK_SET) == 0 && archive_read_open1(archive_) == ARCHIVE_OK;
  }

  void next_member() {
    const int status = is_open_ ? archive_read_next_header(archive_, &entry_) : ARCHIVE_FATAL;
    if (status == ARCHIVE_EOF) return reply(UnpackReply::end);
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN) return report_failure();
    if (archive_format(archive_) == ARCHIVE_FORMAT_RAW) {
      if (archive_filter_count(archive_) > 1) return reply(UnpackReply::file);
      return reply(UnpackReply::failed, "it is cut short, or is no archive");
    }
    const char* path = archive_entry_pathname(entry_);
    if (path == nullptr || *path == 0)
      return reply(UnpackReply::failed, "a name in it cannot be read");
    const auto type =
        archive_entry_hardlink(entry_) != nullptr ? AE_IFLNK : archive_entry_filetype(entry_);
    reply(type == AE_IFREG   ? UnpackReply::file
          : type == AE_IFDIR ? UnpackReply::folder
                             : UnpackReply::link,
          path, archive_entry_size(entry_));
  }

  void more_bytes() {
    const auto size = archive_read_data(archive_, unpacked_.data(), unpacked_.size());
    if (size < 0) return report_failure();
    reply(UnpackReply::bytes, std::string_view(unpacked_).substr(0, size));
  }

 private:
  void report_failure() const {
    if (errno == EIO || (errno == ENOMEM && !has_all_its_memory)) {
      return reply(UnpackReply::machine_failed,
                   errno == EIO ? "cannot read an archive. Check the disk."
                                : "there is too little memory to read an archive. Raise `ulimit "
                                  "-v` and `ulimit -d`.");
    }
    if (entry_ != nullptr && archive_entry_is_encrypted(entry_) != 0)
      return reply(UnpackReply::locked);
    const char* reason = archive_error_string(archive_);
    reply(UnpackReply::failed, reason != nullptr ? reason : "it is damaged");
  }

  int file_;
  archive* archive_ = archive_read_new();  // it lasts as long as the process
  archive_entry* entry_ = nullptr;
  bool is_open_ = false;
  std::string packed_ = std::string(64 * kibibyte, 0);
  std::string unpacked_ = std::string(max_unpack_reply_bytes, 0);
};

void serve_archive() {
  UnpackOrder order;
  std::vector<Descriptor> files;
  if (!jail::receive_with_descriptors(host_socket, order, files)) return;
  // libarchive converts names to the locale's encoding, and loses those that do not fit.
  std::setlocale(LC_CTYPE, "C.UTF-8");
  confine(order);
  errno = 0;
  Unpacker unpacker(files.at(0).get());
  for (char request = 0; read_all(host_socket, &request, 1);) {
    if (static_cast<UnpackRequest>(request) == UnpackRequest::next_member) {
      unpacker.next_member();
    } else {
      unpacker.more_bytes();
    }
  }
}

}  // namespace
}  // namespace arena::archives

int main() try { arena::archives::serve_archive(); } catch (const std::exception& error) {
  arena::archives::reply(arena::archives::UnpackReply::machine_failed, error.what());
}
