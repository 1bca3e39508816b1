// A thin wrapper around SQLite that owns its handles and turns its errors into exceptions.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "base/hash.hpp"
#include "base/quantity.hpp"
#include "engine/store/file_format.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace arena {
class WriteLock;
}

namespace arena::store {

class FileAccess;
class Snapshot;

struct Blob {
  std::string_view bytes;
};

// Only one thread at a time may use it. It throws InputError if the file is damaged or read-only,
// and MachineError for other failures.
class Database {
 public:
  // Makes an empty database in memory.
  Database();
  // Opens a file for writing. `kind` is the file's name in messages.
  Database(const std::filesystem::path& path, std::unique_ptr<WriteLock> lock,
           const std::string& kind = "results file");
  // Opens a file that no other process writes.
  explicit Database(const std::filesystem::path& path);
  // Opens a file for reading, as it is now. Any process may be writing it.
  struct AsSnapshot {};
  Database(const std::filesystem::path& path, AsSnapshot);
  ~Database();

  // Call this before the first change. It marks an empty file with `format`, and makes changes go
  // to a write-ahead log. Closing then merges the log into the file, so that one file can be
  // copied. Before the call, closing changes nothing.
  void start_log(FileFormat format);

  void execute(const std::string& statements);
  // Runs `work` as one transaction.
  template <class Work>
  void transact(Work work) {
    execute("BEGIN IMMEDIATE");
    try {
      work();
      execute("COMMIT");
    } catch (...) {
      attempt("ROLLBACK");
      throw;
    }
  }
  [[noreturn]] void damaged(const std::string& reason) const;

 private:
  friend class Statement;
  void open(const std::string& name, int flags);
  void open_for_writing(const std::filesystem::path& path);
  [[noreturn]] void throw_in_use() const;
  void check(int status) const;
  // Ignores errors. It is meant for cleaning up.
  void attempt(const char* statements) noexcept;

  std::string name_;
  bool has_log_ = false;
  std::unique_ptr<WriteLock> lock_;
  std::unique_ptr<Snapshot> snapshot_;
  std::unique_ptr<FileAccess> access_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_{nullptr, nullptr};
};

// The value of a parameter or a column. It points to a text or a blob, and does not copy it.
class Value {
 public:
  Value() = default;  // NULL
  template <class Number>
  requires std::is_integral_v<Number> || std::is_enum_v<Number>
  explicit Value(Number number) : held_(static_cast<std::int64_t>(number)) {}
  explicit Value(Duration time) : Value(time.count()) {}
  explicit Value(std::string_view text) : held_(text) {}
  explicit Value(Blob blob) : held_(blob) {}
  explicit Value(const Hash& hash) : Value(Blob{bytes_of(hash)}) {}
  template <class Inner>
  explicit Value(const std::optional<Inner>& value) : Value(value ? Value(*value) : Value()) {}

 private:
  friend class Statement;
  void add_to(Hasher& seal) const;

  std::variant<std::monostate, std::int64_t, std::string_view, Blob> held_;
};

// A seal is a hash of a row's other columns. It shows accidental damage, but anybody can forge one.
class Statement {
 public:
  Statement(const Database& database, const char* sql);

  // Restarts the statement, with a value for each `?`.
  template <class... Values>
  Statement& with(const Values&... values) {
    bind({Value(values)...});
    return *this;
  }
  // Inserts a row of these values and their seal.
  template <class... Values>
  void insert_sealed(const Values&... values) {
    with(values..., seal_of({Value(values)...})).step();
  }
  // Returns true if there is a row to read.
  bool step();
  // Returns the first column of the first row, or 0 if there is no row.
  std::int64_t first_integer() { return step() ? integer(0) : 0; }
  // Returns true if the row's last column is the seal of the others.
  bool is_sealed() const;

  bool is_null(int column) const;
  std::int64_t integer(int column) const;
  std::string text(int column) const;
  Hash hash(int column) const;

 private:
  std::string_view bytes(int column) const;
  static std::int64_t seal_of(std::initializer_list<Value> values);
  void bind(std::initializer_list<Value> values);

  const Database& database_;
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> handle_;
};

}  // namespace arena::store
