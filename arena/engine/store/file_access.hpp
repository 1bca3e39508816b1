// Stands between SQLite and the files of one database. SQLite then takes no lock of the kernel and
// maps no shared memory, because shared folders may lack both. Connections within this process
// still keep out of each other's way. Other processes are the job of WriteLock and Snapshot.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>

#include "base/write_lock.hpp"

namespace arena::store {

// Takes the lock that SQLite would take, which other programs that use SQLite respect too.
KernelLock try_lock_database(const Descriptor& file, short type);

// In SQLite's words, this is a VFS. It must outlive the connection that uses it.
class FileAccess {
 public:
  // Both are optional. If one throws, SQLite sees an I/O error.
  struct Hooks {
    // Is called before a file is read, changed or deleted.
    std::function<void()> before_use{};
    // Replaces reading, and returns the number of bytes that were there.
    std::function<std::size_t(std::int64_t offset, std::span<char> into)> read{};
  };

  explicit FileAccess(Hooks hooks);
  ~FileAccess();

  // Returns the name by which SQLite knows it.
  const char* name() const;
  // Throws what a hook has thrown since the last call, if anything.
  void rethrow_failure() const;

 private:
  struct Vfs;
  std::unique_ptr<Vfs> vfs_;
};

}  // namespace arena::store
