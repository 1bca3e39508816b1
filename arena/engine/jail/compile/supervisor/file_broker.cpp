#include "engine/jail/compile/supervisor/file_broker.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>
#include <memory>

#include "base/error.hpp"

namespace arena::compile {
namespace {

using jail::Grant;

enum class Operation { open, make_folder, remove, remove_folder, rename, execute };

struct DivertedCall {
  int number;  // negative if this processor lacks the call
  Operation operation;
  bool has_folder;  // a folder's descriptor comes before each path
};

// The compiler's own filter refuses all other calls that open or change a file by its path.
constexpr std::array<DivertedCall, 11> diverted_calls = {{
    {SCMP_SYS(open), Operation::open, false},
    {SCMP_SYS(openat), Operation::open, true},
    {SCMP_SYS(mkdir), Operation::make_folder, false},
    {SCMP_SYS(mkdirat), Operation::make_folder, true},
    {SCMP_SYS(unlink), Operation::remove, false},
    {SCMP_SYS(unlinkat), Operation::remove, true},
    {SCMP_SYS(rmdir), Operation::remove_folder, false},
    {SCMP_SYS(rename), Operation::rename, false},
    {SCMP_SYS(renameat), Operation::rename, true},
    {SCMP_SYS(renameat2), Operation::rename, true},
    {SCMP_SYS(execve), Operation::execute, false},
}};

// The error that the compiler gets.
struct Denial {
  int error;
};

int or_denial(int result) {
  if (result < 0) throw Denial{errno};
  return result;
}

// O_PATH finds a file without opening it, so this is harmless for any path.
Descriptor look_up(int start, const std::string& path, int flags = 0) {
  return Descriptor(openat(start, path.c_str(), O_PATH | O_CLOEXEC | flags));
}

Descriptor existing(Descriptor file) {
  or_denial(file.get());
  return file;
}

std::string path_at(pid_t process, std::uint64_t address) {
  const Descriptor memory(open(fmt::format("/proc/{}/mem", process).c_str(), O_RDONLY | O_CLOEXEC));
  if (!memory && errno != ENOENT && errno != ESRCH) {
    throw_system_error("read which file the compiler wants");
  }
  std::string path(PATH_MAX, '\0');
  const auto size = pread(memory.get(), path.data(), path.size(), static_cast<off_t>(address));
  if (size <= 0) throw Denial{EFAULT};
  const auto end = path.find('\0');
  if (end >= static_cast<std::size_t>(size)) throw Denial{ENAMETOOLONG};
  path.resize(end);
  return path;
}

}  // namespace

Descriptor divert_file_calls() {
  const std::unique_ptr<void, decltype(&seccomp_release)> filter(seccomp_init(SCMP_ACT_ALLOW),
                                                                 &seccomp_release);
  int result = filter ? seccomp_attr_set(filter.get(), SCMP_FLTATR_API_SYSRAWRC, 1) : -ENOMEM;
  for (const auto& call : diverted_calls) {
    if (result < 0 || call.number < 0) continue;
    result = seccomp_rule_add(filter.get(), SCMP_ACT_NOTIFY, call.number, 0);
  }
  if (result >= 0) result = seccomp_load(filter.get());
  if (result >= 0) result = seccomp_notify_fd(filter.get());
  if (result < 0) throw_system_error("get notifications from seccomp", -result);
  return Descriptor(result);
}

FileBroker::FileBroker(Descriptor listener, std::span<const Grant> grants)
    : listener_(std::move(listener)) {
  for (const auto& [path, use] : grants) {
    std::error_code not_there;
    const auto real = std::filesystem::canonical(path, not_there);
    if (!not_there) grants_.push_back({real / "", use});
  }
}

void FileBroker::require_grant(const Descriptor& file, Grant::Use use) const {
  std::error_code too_long;
  const std::string real = std::filesystem::read_symlink(file.path(), too_long) / "";
  const auto allows = [&](const Grant& grant) {
    return real.starts_with(grant.path) && (use == Grant::read || use == grant.use);
  };
  if (std::ranges::none_of(grants_, allows)) throw Denial{EACCES};
}

FileBroker::Place FileBroker::place_in(const seccomp_notif& call, int index,
                                       bool has_folder) const {
  const auto process = static_cast<pid_t>(call.pid);
  const int folder = has_folder ? static_cast<int>(call.data.args[index]) : AT_FDCWD;
  Place place{{}, path_at(process, call.data.args[index + (has_folder ? 1 : 0)])};
  if (!place.path.starts_with('/')) {
    place.start = existing(look_up(AT_FDCWD, folder == AT_FDCWD
                                                 ? fmt::format("/proc/{}/cwd", process)
                                                 : fmt::format("/proc/{}/fd/{}", process, folder)));
  }
  // If the process has died, its id may now be another's.
  auto id = call.id;
  or_denial(ioctl(listener_.get(), SECCOMP_IOCTL_NOTIF_ID_VALID, &id));
  return place;
}

FileBroker::NameInFolder FileBroker::writable_name(const Place& place) const {
  const std::filesystem::path path = place.path.substr(0, place.path.find_last_not_of('/') + 1);
  auto folder = existing(
      look_up(place.start.get(), path.has_parent_path() ? path.parent_path() : ".", O_DIRECTORY));
  require_grant(folder, Grant::write);
  return {std::move(folder), path.filename()};
}

Descriptor FileBroker::open_for_compiler(const Place& place, int flags) const {
  const auto found = look_up(place.start.get(), place.path, flags & (O_NOFOLLOW | O_DIRECTORY));
  // The kernel hands over no O_PATH descriptor, so the compiler gets one for reading.
  flags = (flags & ~(O_PATH | O_NOFOLLOW)) | O_CLOEXEC;
  if (!found) {
    if (errno != ENOENT || (flags & O_CREAT) == 0) throw Denial{errno};
    const auto [folder, name] = writable_name(place);
    return existing(Descriptor(openat(folder.get(), name.c_str(), flags | O_NOFOLLOW, 0600)));
  }
  const bool writes = (flags & (O_ACCMODE | O_CREAT | O_TRUNC)) != O_RDONLY;
  require_grant(found, writes ? Grant::write : Grant::read);
  return existing(Descriptor(open(found.path().c_str(), flags, 0600)));
}

int FileBroker::hand_over(const seccomp_notif& call, const Descriptor& file, int flags) const {
  seccomp_notif_addfd gift{};
  gift.id = call.id;
  gift.srcfd = file.get();
  gift.newfd_flags = flags & O_CLOEXEC;
  const int number = ioctl(listener_.get(), SECCOMP_IOCTL_NOTIF_ADDFD, &gift);
  if (number < 0 && errno == EINVAL) throw_system_error("hand a file to the compiler");
  return or_denial(number);
}

seccomp_notif_resp FileBroker::perform(const seccomp_notif& call) const {
  const auto [number, operation, has_folder] =
      *std::ranges::find(diverted_calls, call.data.nr, &DivertedCall::number);
  const auto place = place_in(call, 0, has_folder);
  const int next = has_folder ? 2 : 1;
  const auto flags = static_cast<int>(call.data.args[next]);
  seccomp_notif_resp answer{call.id, 0, 0, 0};
  if (operation == Operation::open) {
    answer.val = hand_over(call, open_for_compiler(place, flags), flags);
  } else if (operation == Operation::execute) {
    // Only the process itself can make this call, so a compiler that was taken over could swap the
    // path. But whatever it starts is in the same jail, and no file that it wrote is executable.
    require_grant(existing(look_up(place.start.get(), place.path)), Grant::run);
    answer.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
  } else if (const auto [folder, name] = writable_name(place); operation == Operation::rename) {
    if (number == SCMP_SYS(renameat2) && call.data.args[4] != 0) throw Denial{EINVAL};
    const auto to = writable_name(place_in(call, next, has_folder));
    or_denial(renameat(folder.get(), name.c_str(), to.folder.get(), to.name.c_str()));
  } else if (operation == Operation::make_folder) {
    or_denial(mkdirat(folder.get(), name.c_str(), 0700));
  } else {
    const int kind = operation == Operation::remove_folder ? AT_REMOVEDIR : 0;
    or_denial(unlinkat(folder.get(), name.c_str(), has_folder ? flags : kind));
  }
  return answer;
}

void FileBroker::answer_one_call() const {
  seccomp_notif call{};
  // Both of these ioctls fail if a signal has interrupted the compiler's call.
  if (ioctl(listener_.get(), SECCOMP_IOCTL_NOTIF_RECV, &call) != 0) return;
  seccomp_notif_resp answer{call.id, 0, 0, 0};
  try {
    answer = perform(call);
  } catch (const Denial& denial) {
    answer.error = -denial.error;
  }
  if (ioctl(listener_.get(), SECCOMP_IOCTL_NOTIF_SEND, &answer) != 0 && errno != ENOENT) {
    throw_system_error("answer the compiler");
  }
}

}  // namespace arena::compile
