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

// Throws InputError if the file is damaged or not ours to write, and MachineError otherwise.
class Database {
 public:
  explicit Database(const std::filesystem::path& path);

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
  // For clean-up, where a failure changes nothing.
  void attempt(const char* statements) noexcept;
  [[noreturn]] void damaged(const std::string& reason) const;

 private:
  friend class Statement;
  void check(int status) const;

  std::string name_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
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
  // True if there is a row to read.
  bool step();

  bool is_null(int column) const;
  std::int64_t integer(int column) const;
  std::string text(int column) const;
  Hash hash(int column) const;

 private:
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
