#include "common/archives/archive.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/saved_text.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/archives/limits.hpp"
#include "common/archives/unpacker_wire.hpp"
#include "engine/jail/clean_process.hpp"
#include "engine/jail/compile/entry_files.hpp"
#include "engine/jail/handover.hpp"

namespace arena::archives {
namespace {

namespace fs = std::filesystem;

class PackedArchive : public Archive {
 public:
  PackedArchive(const fs::path& unpacker, const Descriptor& file, const fs::path& name,
                std::uint64_t cpu_seconds)
      : process_({unpacker}, SOCK_STREAM),
        single_file_name_(name.stem()),
        cpu_seconds_(cpu_seconds) {
    const timeval timeout{static_cast<time_t>(10 * cpu_seconds), 0};
    setsockopt(process_.socket(), SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
    jail::send_with_descriptors(process_.socket(), UnpackOrder{cpu_seconds},
                                std::array{file.get()});
  }

  std::optional<Member> next() override {
    const auto [reply, path] = ask(UnpackRequest::next_member);
    if (reply.kind == UnpackReply::end) return std::nullopt;
    Member member{member_path(path.empty() ? single_file_name_ : path), Member::Kind::link,
                  reply.member_size};
    if (reply.kind == UnpackReply::file) member.kind = Member::Kind::file;
    if (reply.kind == UnpackReply::folder || member.path.ends_with('/'))
      member.kind = Member::Kind::folder;
    return member;
  }

  std::optional<std::string> read(std::uint64_t limit) override {
    std::string bytes;
    while (bytes.size() <= limit) {
      const auto piece = ask(UnpackRequest::more_bytes).second;
      if (piece.empty()) return bytes;
      bytes += piece;
    }
    return std::nullopt;
  }

 private:
  std::pair<UnpackReply, std::string> ask(UnpackRequest request) {
    const int socket = process_.socket();
    write_all(socket, std::string(1, static_cast<char>(request)));
    UnpackReply reply;
    if (!read_all(socket, reinterpret_cast<char*>(&reply), sizeof reply)) explain_missing_reply();
    if (reply.length > max_unpack_reply_bytes) blame_archive();
    std::string text(reply.length, 0);
    if (!read_all(socket, text.data(), text.size())) explain_missing_reply();
    if (reply.kind == UnpackReply::machine_failed) throw MachineError(text);
    if (reply.kind == UnpackReply::locked) throw InputError("it is locked with a password");
    if (reply.kind == UnpackReply::failed)
      throw InputError(cut_to_width(printable(trimmed(text)), 200));
    return {reply, std::move(text)};
  }

  [[noreturn]] void blame_archive() const {
    throw InputError(fmt::format("it is damaged, or takes more than the limit of {} to unpack",
                                 counted(static_cast<std::int64_t>(cpu_seconds_), "second")));
  }

  // The archive is to blame if the unpacker crashed or ran out of time. Otherwise the machine is.
  [[noreturn]] void explain_missing_reply() {
    if (!wait_status_) wait_status_ = process_.stop();
    const int signal = WIFSIGNALED(*wait_status_) ? WTERMSIG(*wait_status_) : 0;
    constexpr std::array archive_faults = {SIGXCPU, SIGSEGV, SIGBUS, SIGABRT,
                                           SIGFPE,  SIGILL,  SIGTRAP};
    if (std::ranges::count(archive_faults, signal) > 0) blame_archive();
    throw MachineError(
        "the process that reads archives was killed, or could not run. No submission is to "
        "blame.\nLook at `ulimit -a` and at the free memory. Then run the command again.");
  }

  jail::CleanProcess process_;
  std::optional<int> wait_status_;
  std::string single_file_name_;
  std::uint64_t cpu_seconds_;
};

class UnpackedFolder : public Archive {
 public:
  explicit UnpackedFolder(fs::path folder) : folder_(std::move(folder)) { enter(""); }
  // Gives only that file of the folder.
  UnpackedFolder(fs::path folder, const fs::path& file)
      : folder_(std::move(folder)), pending_{file} {}

  std::optional<Member> next() override {
    if (pending_.empty()) return std::nullopt;
    current_ = std::move(pending_.back());
    pending_.pop_back();
    Member member{member_path(current_.string()), Member::Kind::link};
    struct stat status {};
    if (lstat((folder_ / current_).c_str(), &status) != 0) return member;
    if (S_ISDIR(status.st_mode) && enter(current_)) member.kind = Member::Kind::folder;
    if (S_ISREG(status.st_mode))
      member = {member.path, Member::Kind::file, static_cast<std::uint64_t>(status.st_size)};
    return member;
  }

  std::optional<std::string> read(std::uint64_t limit) override {
    std::error_code unreadable;
    if (const auto size = fs::file_size(folder_ / current_, unreadable);
        !unreadable && size > limit)
      return std::nullopt;
    try {
      return read_file(folder_ / current_, limit);
    } catch (const InputError&) {
      throw InputError("you may not read it, or it is being changed");
    }
  }

 private:
  // Adds the folder's files to those that are pending. Returns false if it cannot be listed.
  bool enter(const fs::path& inner) {
    std::error_code error;
    const auto first = std::ssize(pending_);
    for (const auto& file : fs::directory_iterator(folder_ / inner, error))
      pending_.push_back(inner / file.path().filename());
    throw_if_machine_failed("read a folder", error.value());
    if (error && inner.empty()) throw InputError(error.message());
    std::sort(pending_.begin() + first, pending_.end(), std::greater());
    return !error;
  }

  fs::path folder_;
  std::vector<fs::path> pending_;  // in reverse order
  fs::path current_;
};

}  // namespace

std::unique_ptr<Archive> open_archive(const fs::path& unpacker, const fs::path& path) {
  if (is_folder(path)) return std::make_unique<UnpackedFolder>(path);
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY));
  if (!file) throw_if_machine_failed("open the archive");
  struct stat status {};
  if (!file || fstat(file.get(), &status) != 0) throw InputError(system_reason());
  if (!S_ISREG(status.st_mode)) throw InputError("it is a pipe or a device");
  if (status.st_size == 0) throw InputError("it is empty");
  return std::make_unique<PackedArchive>(unpacker, file, path, max_class_archive_seconds);
}

std::unique_ptr<Archive> open_files(const fs::path& path) {
  if (is_folder(path)) return std::make_unique<UnpackedFolder>(path);
  // The user has named this file, so a link to it is followed.
  std::error_code error;
  const auto file = fs::canonical(path, error);
  if (error) throw InputError(error.message());
  return std::make_unique<UnpackedFolder>(file.parent_path(), file.filename());
}

std::unique_ptr<Archive> open_inner_archive(const fs::path& unpacker, const fs::path& name,
                                            std::string_view bytes) {
  const auto file = Descriptor::checked(memfd_create("archive", MFD_CLOEXEC), "hold an archive");
  if (!write_all(file.get(), bytes)) throw_system_error("hold an archive");
  return std::make_unique<PackedArchive>(unpacker, file, name, max_inner_archive_seconds);
}

bool is_archive_name(const fs::path& path) {
  static const auto extensions = split(".zip .tar .gz .tgz .bz2 .tbz2 .xz .txz .zst .7z .rar", ' ');
  return std::ranges::count(extensions, extension_of(path)) > 0;
}

std::string member_path(std::string_view bytes) {
  auto path = decode_file_name(bytes);
  // Only after decoding, because the byte of a backslash can be half of a GBK character.
  std::ranges::replace(path, '\\', '/');
  return normalised(path);
}

std::vector<std::string> parts_of_path(const std::string& path) {
  auto parts = split(path, '/');
  std::erase_if(parts, [](const auto& part) { return part.empty() || part == "."; });
  return parts;
}

bool leaves_folder(const std::string& path) {
  const bool has_drive = path.size() > 2 && path.compare(1, 2, ":/") == 0;
  return path.starts_with('/') || has_drive || std::ranges::count(parts_of_path(path), "..") > 0;
}

bool is_clutter_path(const std::string& path) {
  return std::ranges::any_of(parts_of_path(path),
                             [](const auto& part) { return compile::is_clutter(part); });
}

}  // namespace arena::archives
