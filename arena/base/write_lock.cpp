#include "base/write_lock.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <condition_variable>
#include <csignal>
#include <fstream>
#include <sstream>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/hash.hpp"
#include "base/unicode.hpp"

namespace arena {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::seconds time_between_renewals(1);
constexpr std::chrono::seconds silence_before_takeover(10);
constexpr std::chrono::milliseconds time_to_trust_a_renewal(200);
constexpr std::string_view token_prefix = "held_";

// On Windows shares a lock also blocks reading, so this byte is in the page that SQLite leaves
// unused. It comes right after the bytes of SQLite's own locks.
constexpr std::int64_t writers_byte = 0x40000200;

std::string random_name() { return hex(random_hash()).substr(0, 16); }

KernelLock outcome_of_locking(int result) {
  if (result == 0) return KernelLock::taken;
  return errno == EAGAIN || errno == EACCES ? KernelLock::refused : KernelLock::unsupported;
}

KernelLock lock_in_kernel(const Descriptor& file, bool is_folder) {
  return is_folder ? outcome_of_locking(flock(file.get(), LOCK_EX | LOCK_NB))
                   : try_lock_bytes(file, F_WRLCK, writers_byte, 1);
}

// Some file systems grant every lock.
bool keeps_others_out(const Descriptor& locked, bool is_folder) {
  const Descriptor other(open(locked.path().c_str(), (is_folder ? O_RDONLY : O_RDWR) | O_CLOEXEC));
  return other && lock_in_kernel(other, is_folder) == KernelLock::refused;
}

constexpr std::string_view unknown_name = "unknown";

// Names something that the running kernel has numbered. No other machine gives the same name.
std::string name_in_this_kernel(std::uint64_t number) {
  std::string boot;
  if (!(std::ifstream("/proc/sys/kernel/random/boot_id") >> boot)) return std::string(unknown_name);
  return hex(Hasher("lock's holder").text(boot).number(static_cast<std::int64_t>(number)).finish())
      .substr(0, 16);
}

// What a token says about its process.
struct Holder {
  std::string mount{unknown_name};      // on which it has the kernel's lock
  std::string container{unknown_name};  // in which it has the number `process`
  pid_t process = 0;

  static Holder of_token(std::string token) {
    std::ranges::replace(token, '_', ' ');
    Holder holder;
    std::istringstream(token) >> token >> holder.mount >> holder.container >> holder.process;
    return holder;
  }

  bool knows_the_death_of(const Holder& other) const {
    if (mount != unknown_name && mount == other.mount) return true;
    return container != unknown_name && container == other.container && other.process > 0 &&
           kill(other.process, 0) != 0 && errno == ESRCH;
  }
};

// Without a token, a stray file such as .DS_Store stands in for it, as it keeps the folder there.
std::string token_in(const fs::path& folder) {
  std::string first;
  std::error_code error;
  for (fs::directory_iterator item(folder, error), end; item != end; item.increment(error)) {
    auto name = item->path().filename().string();
    if (name.starts_with(token_prefix)) return name;
    if (first.empty() || name < first) first = name;
  }
  throw_if_machine_failed("read a lock", error.value());
  return first;
}

}  // namespace

KernelLock try_lock_bytes(const Descriptor& file, short type, std::int64_t start,
                          std::int64_t length) {
  struct flock bytes {};
  bytes.l_type = type;
  bytes.l_start = start;
  bytes.l_len = length;
  return outcome_of_locking(fcntl(file.get(), F_OFD_SETLK, &bytes));
}

WriteLock::WriteLock(Descriptor file, const fs::path& path) : file_(std::move(file)), path_(path) {
  std::error_code unreadable;
  auto real = fs::weakly_canonical(fs::absolute(path), unreadable);
  if (unreadable) real = path;
  folder_path_ = real.parent_path() / fmt::format(".{}.lock", real.filename().string());
}

std::unique_ptr<WriteLock> WriteLock::try_take(Descriptor file, const fs::path& path) {
  std::unique_ptr<WriteLock> lock(new WriteLock(std::move(file), path));
  if (!lock->take()) return nullptr;
  refresh_size(path);
  if (lock->folder_) lock->start_renewing();
  return lock;
}

WriteLock::~WriteLock() {
  renewer_ = {};
  if (token_.empty() || unlinkat(folder_.get(), token_.c_str(), 0) != 0) return;
  folder_ = {};
  rmdir(folder_path_.c_str());
}

bool WriteLock::take() {
  struct stat status {};
  if (fstat(file_.get(), &status) != 0) throw_system_error("look at a file");
  const bool is_folder = S_ISDIR(status.st_mode);
  const auto in_kernel = lock_in_kernel(file_, is_folder);
  if (in_kernel == KernelLock::refused) return false;
  Holder self{.process = getpid()};
  if (in_kernel == KernelLock::taken && keeps_others_out(file_, is_folder))
    self.mount = name_in_this_kernel(status.st_dev);
  if (stat("/proc/self/ns/pid", &status) == 0) self.container = name_in_this_kernel(status.st_ino);
  holder_ = fmt::format("{}{}_{}_{}_", token_prefix, self.mount, self.container, self.process);

  // A holder may leave at any moment, and a listing may miss a token that is being renamed.
  for (int tries = 0; tries < 3; ++tries) {
    if (const auto token = token_in(folder_path_); !token.empty()) {
      if (take_over(token, self.knows_the_death_of(Holder::of_token(token)))) return true;
      if (!token_in(folder_path_).empty()) return false;
    }
    const int error = make_folder();
    if (error == 0) return true;
    throw_if_machine_failed("lock a file", error);
    // Where we cannot make the folder, the kernel's lock must do.
    if (std::error_code unreadable;
        !is_directory(folder_path_, unreadable) && error != ENOTEMPTY && error != EEXIST) {
      return true;
    }
  }
  return false;
}

// The folder gets its name when the token is already in it, and no rename replaces a folder that
// holds a file. Returns 0 or the error.
int WriteLock::make_folder() {
  const auto draft = folder_path_.parent_path() / (".arena-" + random_name());
  const auto token = holder_ + random_name();
  if (mkdir(draft.c_str(), 0777) != 0) return errno;
  rmdir(folder_path_.c_str());  // Windows does not even replace an empty folder.
  renewed_ = std::chrono::system_clock::now();
  const bool has_token = static_cast<bool>(
      Descriptor(open((draft / token).c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666)));
  if (!has_token || rename(draft.c_str(), folder_path_.c_str()) != 0) {
    const int error = errno;
    unlink((draft / token).c_str());
    rmdir(draft.c_str());
    return error;
  }
  folder_ = Descriptor::checked(open(folder_path_.c_str(), O_PATH | O_CLOEXEC), "lock a file");
  token_ = token;
  return 0;
}

// Returns false if the token has changed or gone.
bool WriteLock::take_over(const std::string& token, bool is_dead) {
  const auto deadline = std::chrono::steady_clock::now() + silence_before_takeover;
  while (!is_dead && std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    if (token_in(folder_path_) != token) return false;
  }
  folder_ = Descriptor(open(folder_path_.c_str(), O_PATH | O_CLOEXEC));
  const int error = folder_ ? rename_token(token) : errno;
  if (error == 0) return true;
  folder_ = {};
  if (error == ENOENT || error == ESTALE) return false;
  throw_if_machine_failed("lock a file", error);
  throw InputError(
      printable(folder_path_.string()),
      fmt::format("an interrupted command left this lock, and it cannot be changed ({}). Ask its "
                  "owner to remove it.",
                  system_reason(error)));
}

// Returns 0 or the error.
int WriteLock::rename_token(const std::string& from) {
  const auto now = std::chrono::system_clock::now();
  const auto next = holder_ + random_name();
  if (renameat(folder_.get(), from.c_str(), folder_.get(), next.c_str()) != 0) {
    const int error = errno;
    // If the server's answer is lost, NFS asks again, and reports that the second rename failed.
    if (faccessat(folder_.get(), next.c_str(), F_OK, 0) != 0) return error;
  }
  token_ = next;
  renewed_ = now;
  return 0;
}

void WriteLock::require_held() {
  const std::scoped_lock guard(mutex_);
  // Unlike the steady clock, this one goes on while a laptop sleeps.
  const auto age = std::chrono::abs(std::chrono::system_clock::now() - renewed_);
  if (!folder_ || age < time_to_trust_a_renewal) return;
  const int error = rename_token(token_);
  if (error == 0) return;
  if (error != ENOENT && error != ESTALE) throw_system_error("keep a file locked", error);
  throw InputError(
      printable(path_.string()),
      fmt::format("another command took it over while this one was paused, or the folder {} was "
                  "removed. When no other command is using it, run this one again.",
                  in_quotes(folder_path_.filename().string())));
}

void WriteLock::start_renewing() {
  const auto renew = [this](const std::stop_token& stop) {
    std::condition_variable_any pause;
    std::unique_lock guard(mutex_);
    while (!pause.wait_for(guard, stop, time_between_renewals,
                           [&] { return stop.stop_requested(); })) {
      rename_token(token_);  // The next write reports a failure.
    }
  };
  // The thread inherits this mask, so that it takes no signal that the command waits for.
  sigset_t all;
  sigset_t usual;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &usual);
  try {
    renewer_ = std::jthread(renew);
  } catch (const std::system_error&) {
    // At the limit on processes, only writes renew the lock. The file is still safe.
  }
  pthread_sigmask(SIG_SETMASK, &usual, nullptr);
}

}  // namespace arena
