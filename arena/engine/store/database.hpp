// SQLite, with owners for its handles and exceptions for its errors.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/hash.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace arena::store {

struct Blob {
  std::string_view bytes;
};

// For one thread at a time. Throws InputError if the file is damaged or not ours to write, and
// MachineError otherwise.
class Database {
 public:
  // An empty one, in memory.
  Database();
  // `kind` is what messages call it.
  explicit Database(const std::filesystem::path& path, const std::string& kind = "results file");
  ~Database();

  // Whoever closes last then ends a write-ahead log. That leaves one file, which can be copied, and
  // read from a read-only folder. Until this is called, closing leaves log and file as they are.
  void tidy_on_close() { tidies_ = true; }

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
  void open(const char* name);
  void check(int status) const;
  // For clean-up, where a failure changes nothing.
  void attempt(const char* statements) noexcept;

  std::string name_;
  bool tidies_ = false;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_{nullptr, nullptr};
};

// Finds accidental damage in a row. Anybody can make a new one.
class Seal {
 public:
  void add(std::int64_t value) { hasher_.number(1).number(value); }
  void add(std::string_view bytes) { hasher_.number(2).text(bytes); }
  void add(Blob value) { add(value.bytes); }
  void add(const Hash& value) { add(bytes_of(value)); }
  void add_null() { hasher_.number(0); }
  template <class Value>
  void add(const std::optional<Value>& value) {
    if (value) {
      add(*value);
    } else {
      add_null();
    }
  }
  std::int64_t finish();

 private:
  Hasher hasher_{"seal"};
};

class Statement {
 public:
  Statement(const Database& database, const char* sql);

  // Starts the statement afresh, with a value for each `?`.
  template <class... Values>
  Statement& with(const Values&... values) {
    reset();
    [[maybe_unused]] int index = 0;
    (bind(++index, values), ...);
    return *this;
  }
  // Inserts a row of these values and their seal.
  template <class... Values>
  void put_sealed(const Values&... values) {
    Seal seal;
    (seal.add(values), ...);
    with(values..., seal.finish()).step();
  }
  // True if there is a row to read.
  bool step();
  // The first column of the first row, or 0.
  std::int64_t only_integer() { return step() ? integer(0) : 0; }
  // Whether the row's last column is the seal of the others.
  bool is_sealed() const;

  bool is_null(int column) const;
  std::int64_t integer(int column) const;
  std::string text(int column) const;
  Hash hash(int column) const;

 private:
  std::string_view bytes(int column) const;
  void reset();
  void bind(int index, std::int64_t value);
  void bind(int index, const std::string& value);
  void bind(int index, Blob value);
  void bind(int index, const Hash& value) { bind(index, Blob{bytes_of(value)}); }
  // A value that is not bound is NULL.
  template <class Value>
  void bind(int index, const std::optional<Value>& value) {
    if (value) bind(index, *value);
  }

  const Database& database_;
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> handle_;
};

}  // namespace arena::store
