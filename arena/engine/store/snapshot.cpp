#include "engine/store/snapshot.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/quantity.hpp"
#include "base/unicode.hpp"
#include "engine/store/file_access.hpp"

namespace arena::store {
namespace {

constexpr std::size_t checked_block_size = 4096;  // SQLite's usual page
constexpr std::size_t chunk_size = mebibyte;
constexpr std::chrono::seconds time_to_get_a_snapshot(30);

// These come from SQLite's file format. The header of a log or a journal holds a random number,
// which changes whenever SQLite starts it again. That of the file counts the changes of its mode.
constexpr std::size_t log_header_size = 32;
constexpr std::size_t file_header_size = 100;

std::size_t checksum_of_block(std::string_view bytes) {
  return std::hash<std::string_view>()(bytes.substr(0, checked_block_size));
}

}  // namespace

Snapshot::Snapshot(const std::filesystem::path& path, std::string name) : name_(std::move(name)) {
  // The log lies beside the file that a link points to.
  std::error_code unreadable;
  path_ = std::filesystem::canonical(path, unreadable);
  if (unreadable) path_ = std::filesystem::absolute(path);
  const auto deadline = std::chrono::steady_clock::now() + time_to_get_a_snapshot;
  for (int tries = 1; !try_to_take(); ++tries) {
    if (tries < 3 || std::chrono::steady_clock::now() < deadline) continue;
    throw InputError(fmt::format(
        "{} is being written faster than it can be read here. Try again when the run has ended.",
        name_));
  }
}

// Returns an empty descriptor if a log or a journal does not exist.
Descriptor Snapshot::open_file(const std::string& suffix) const {
  const auto path = path_.string() + suffix;
  refresh_size(path);
  Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY));
  if (file || (!suffix.empty() && (errno == ENOENT || errno == ESTALE))) return file;
  const int error = errno;
  throw_if_machine_failed(("read " + name_).c_str(), error);
  throw InputError(printable(path),
                   fmt::format("it cannot be read ({}). Check the path and who may read it.",
                               system_reason(error)));
}

// The result is valid until the next call. It is shorter than `size` where the file ends.
std::string_view Snapshot::read_at(const Descriptor& file, std::int64_t offset,
                                   std::size_t size) const {
  if (buffer_.size() < size) buffer_.resize(size);
  std::size_t done = 0;
  while (file && done < size) {
    const auto got = pread(file.get(), &buffer_[done], size - done, offset + std::int64_t(done));
    // The last two mean that another machine has just deleted the file.
    if (got == 0 || (got < 0 && (errno == ESTALE || errno == ENOENT))) break;
    if (got < 0 && errno != EINTR) throw_system_error(("read " + name_).c_str());
    if (got > 0) done += got;
  }
  return {buffer_.data(), done};
}

// Everything is opened anew, because only then does NFS ask the server whether its cache is valid.
Snapshot::State Snapshot::current_state() const {
  const Descriptor folder(open(path_.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  State state;
  state.log_header = read_at(open_file("-wal"), 0, log_header_size);
  state.journal_header = read_at(open_file("-journal"), 0, log_header_size);
  if (state.log_header.size() == log_header_size) return state;
  const auto file = open_file("");
  struct stat status {};
  if (fstat(file.get(), &status) != 0) throw_system_error(("read " + name_).c_str());
  state.file_version = fmt::format("{} {}.{} {}", status.st_size, status.st_mtim.tv_sec,
                                   status.st_mtim.tv_nsec, read_at(file, 0, file_header_size));
  return state;
}

bool Snapshot::try_to_take() {
  copy_.reset();
  const auto state = current_state();
  if (state.log_header.empty() && state.journal_header.empty()) {
    file_ = open_file("");
    // A writer that sees this lock waits for us.
    if (try_lock_database(file_, F_RDLCK) != KernelLock::refused) {
      note_checksums();
      return current_state() == state;
    }
  }
  file_ = {};
  copy_.emplace("a copy of " + name_);
  // The order matters. A writer changes a page of the file only after the page is in the log, and
  // it stays there until the log gets a new header. So the log mends whatever was copied torn.
  return copy_file("", state) && copy_file("-wal", state) && copy_file("-journal", state) &&
         current_state() == state;
}

void Snapshot::note_checksums() {
  checksums_.clear();
  for (std::int64_t offset = 0;; offset += chunk_size) {
    const auto chunk = read_at(file_, offset, chunk_size);
    for (std::size_t at = 0; at < chunk.size(); at += checked_block_size)
      checksums_.push_back(checksum_of_block(chunk.substr(at)));
    if (chunk.size() < chunk_size) return;
  }
}

// Gives up early if the state changes. The next try then starts with a new log, and has most time.
bool Snapshot::copy_file(const std::string& suffix, const State& state) {
  const auto from = open_file(suffix);
  if (!from) return true;
  const Descriptor to(
      open((path().string() + suffix).c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
  for (std::int64_t offset = 0;; offset += chunk_size) {
    const auto chunk = read_at(from, offset, chunk_size);
    if (!to || !write_all(to.get(), chunk)) copy_->throw_write_error();
    if (chunk.size() < chunk_size) return true;
    if (offset > 0 && offset % (16 * chunk_size) == 0 && current_state() != state) return false;
  }
}

std::size_t Snapshot::read(std::int64_t offset, std::span<char> into) {
  const auto first = offset / checked_block_size;
  const auto end = (offset + into.size() + checked_block_size - 1) / checked_block_size;
  const auto start = static_cast<std::int64_t>(first * checked_block_size);
  const auto blocks = read_at(file_, start, (end - first) * checked_block_size);
  const auto from = [&](std::size_t at) { return blocks.substr(std::min(at, blocks.size())); };
  for (auto block = first; block < end; ++block) {
    const auto bytes = from((block - first) * checked_block_size);
    // A file that has grown has changed too.
    if (block < checksums_.size() ? checksum_of_block(bytes) == checksums_[block] : bytes.empty())
      continue;
    throw InputError(fmt::format(
        "{} is being written by a command that began after this one. Run this one again.", name_));
  }
  return from(offset - start).copy(into.data(), into.size());
}

}  // namespace arena::store
