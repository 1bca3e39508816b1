// Lets only one process write a file, also if the machines that share its folder cannot see each
// other's locks, or have none.
//
// The lock of cup.db is the folder .cup.db.lock, which holds one empty file: the token. The holder
// renames its token every second. Another process takes the lock over by renaming a token that has
// kept its name for ten seconds. Only one rename of a name can succeed, on any file system, so a
// holder that was merely paused finds out before it writes again. On the holder's own machine, the
// kernel's lock or the process number tells at once that the holder has died.
#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <mutex>
#include <thread>

#include "base/descriptor.hpp"

namespace arena {

class WriteLock {
 public:
  // `file` is the open file at `path`, or a folder for which `path` stands. Returns null if another
  // process holds the lock.
  static std::unique_ptr<WriteLock> try_take(Descriptor file, const std::filesystem::path& path);
  ~WriteLock();

  const Descriptor& file() const { return file_; }
  // Call this before each write, from any thread. Throws InputError if the lock has been lost.
  void require_held();

 private:
  WriteLock(Descriptor file, const std::filesystem::path& path);
  bool take();
  int make_folder();
  bool take_over(const std::string& token, bool is_dead);
  int rename_token(const std::string& from);
  void start_renewing();

  Descriptor file_;
  std::filesystem::path path_;
  std::filesystem::path folder_path_;
  Descriptor folder_;   // is empty if we may not write in the file's folder
  std::string holder_;  // starts each of our tokens

  std::mutex mutex_;
  std::string token_;
  std::chrono::system_clock::time_point renewed_;
  std::jthread renewer_;
};

// Asks the kernel to lock bytes of a file until the descriptor closes. `type` is F_RDLCK or
// F_WRLCK.
enum class KernelLock { taken, refused, unsupported };
KernelLock try_lock_bytes(const Descriptor& file, short type, std::int64_t start,
                          std::int64_t length);

}  // namespace arena
