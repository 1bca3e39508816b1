#include "engine/store/file_access.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sqlite3.h>

#include <algorithm>
#include <cstdarg>

#include "base/error.hpp"
#include "base/file.hpp"

namespace arena::store {
namespace {

// Grants every lock without asking the kernel.
int fcntl_without_locks(int descriptor, int command, ...) {
  std::va_list arguments;
  va_start(arguments, command);
  void* argument = va_arg(arguments, void*);
  va_end(arguments);
  if (command == F_GETLK) static_cast<struct flock*>(argument)->l_type = F_UNLCK;
  if (command == F_GETLK || command == F_SETLK || command == F_SETLKW) return 0;
  return fcntl(descriptor, command, argument);
}

// "unix-excl" keeps the index of the write-ahead log in this process's memory, and not in a file.
sqlite3_vfs& system_files() {
  static sqlite3_vfs* const files = [] {
    auto* found = sqlite3_vfs_find("unix-excl");
    const auto replacement = reinterpret_cast<sqlite3_syscall_ptr>(fcntl_without_locks);
    if (found == nullptr || found->xSetSystemCall == nullptr ||
        found->xSetSystemCall(found, "fcntl", replacement) != SQLITE_OK) {
      throw MachineError(
          "this build of SQLite does not let the arena do the locking. Use the arena's tarball, "
          "which brings its own.");
    }
    return found;
  }();
  return *files;
}

}  // namespace

// The bytes come from SQLite's file format.
KernelLock try_lock_database(const Descriptor& file, short type) {
  return try_lock_bytes(file, type, 0x40000000, 512);
}

struct FileAccess::Vfs : sqlite3_vfs {
  // Each open file has its own table of methods, in the memory after SQLite's part of the file.
  struct Methods : sqlite3_io_methods {
    const sqlite3_io_methods* original;
    Vfs* owner;
  };

  Hooks hooks;
  std::string name;
  std::exception_ptr failure;

  // No exception may pass through SQLite, which is written in C.
  template <class Action>
  int guarded(Action action) noexcept {
    try {
      if (hooks.before_use) hooks.before_use();
      return action();
    } catch (...) {
      failure = std::current_exception();
      return SQLITE_IOERR;
    }
  }

  static const Methods& methods_of(const sqlite3_file* file) {
    return *static_cast<const Methods*>(file->pMethods);
  }

  template <auto method, class... Arguments>
  static int forward(sqlite3_file* file, Arguments... arguments) {
    const auto& methods = methods_of(file);
    return methods.owner->guarded([&] { return (methods.original->*method)(file, arguments...); });
  }

  static int read_by_hook(sqlite3_file* file, void* into, int size, sqlite3_int64 offset) {
    auto& self = *methods_of(file).owner;
    return self.guarded([&] {
      const std::span bytes(static_cast<char*>(into), size);
      const auto missing = bytes.subspan(self.hooks.read(offset, bytes));
      std::ranges::fill(missing, 0);
      return missing.empty() ? SQLITE_OK : SQLITE_IOERR_SHORT_READ;
    });
  }

  static int open_file(sqlite3_vfs* vfs, const char* path, sqlite3_file* file, int flags,
                       int* granted) {
    auto& system = system_files();
    const int status = system.xOpen(&system, path, file, flags, granted);
    // A file without a path is a temporary one.
    if (status != SQLITE_OK || path == nullptr) return status;
    refresh_size(path);
    auto* self = static_cast<Vfs*>(vfs);
    auto* methods = new (reinterpret_cast<char*>(file) + system.szOsFile)
        Methods{*file->pMethods, file->pMethods, self};
    methods->xRead = forward<&sqlite3_io_methods::xRead>;
    if (self->hooks.read) methods->xRead = read_by_hook;
    methods->xWrite = forward<&sqlite3_io_methods::xWrite>;
    methods->xTruncate = forward<&sqlite3_io_methods::xTruncate>;
    file->pMethods = methods;
    return SQLITE_OK;
  }

  static int delete_file(sqlite3_vfs* vfs, const char* path, int syncs_folder) {
    auto& system = system_files();
    return static_cast<Vfs*>(vfs)->guarded(
        [&] { return system.xDelete(&system, path, syncs_folder); });
  }
};

FileAccess::FileAccess(Hooks hooks)
    : vfs_(new Vfs{system_files(), std::move(hooks), fmt::format("arena-{}", fmt::ptr(this)), {}}) {
  vfs_->zName = vfs_->name.c_str();
  vfs_->szOsFile += sizeof(Vfs::Methods);
  vfs_->xOpen = Vfs::open_file;
  vfs_->xDelete = Vfs::delete_file;
  sqlite3_vfs_register(vfs_.get(), 0);
}

FileAccess::~FileAccess() { sqlite3_vfs_unregister(vfs_.get()); }

const char* FileAccess::name() const { return vfs_->zName; }

void FileAccess::rethrow_failure() const {
  if (vfs_->failure) std::rethrow_exception(std::exchange(vfs_->failure, nullptr));
}

}  // namespace arena::store
