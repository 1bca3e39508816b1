#include "store/database.hpp"

#include <sqlite3.h>

#include "base/error.hpp"
#include "base/unicode.hpp"

namespace arena::store {

Database::Database(const std::filesystem::path& path)
    : name_(in_quotes(path.string())), handle_(nullptr, sqlite3_close) {
  sqlite3* opened = nullptr;
  // Absolute, so that a name such as ":memory:" or "file:x" is only a name.
  const int status = sqlite3_open_v2(std::filesystem::absolute(path).c_str(), &opened,
                                     SQLITE_OPEN_READWRITE, nullptr);
  handle_.reset(opened);
  check(status);
  sqlite3_busy_timeout(opened, 10'000);
  execute("PRAGMA trusted_schema = OFF");
}

void Database::execute(const std::string& statements) {
  check(sqlite3_exec(handle_.get(), statements.c_str(), nullptr, nullptr, nullptr));
}

void Database::attempt(const char* statements) noexcept {
  sqlite3_exec(handle_.get(), statements, nullptr, nullptr, nullptr);
}

void Database::damaged(const std::string& reason) const {
  throw InputError("the results file " + name_ + " is damaged (" + reason +
                   "). Restore it from a copy, or choose another --out.");
}

void Database::check(int status) const {
  if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE) return;
  const std::string reason = sqlite3_errmsg(handle_.get());
  // Our own statements fail with SQLITE_ERROR only on a schema that is not ours.
  if (status == SQLITE_CORRUPT || status == SQLITE_NOTADB || status == SQLITE_ERROR)
    damaged(reason);
  const auto message = "cannot write the results file " + name_ + " (" + reason + "). ";
  if (status == SQLITE_CANTOPEN) {
    throw_if_machine_failed("write the results file", sqlite3_system_errno(handle_.get()));
  }
  if (status == SQLITE_READONLY || status == SQLITE_CANTOPEN) {
    throw InputError(message + "Choose an --out in a folder that you may write to.");
  }
  throw MachineError(message + "Finished games are kept: make room, and run the command again.");
}

Statement::Statement(const Database& database, const char* sql)
    : database_(database), handle_(nullptr, sqlite3_finalize) {
  sqlite3_stmt* prepared = nullptr;
  database.check(sqlite3_prepare_v2(database.handle_.get(), sql, -1, &prepared, nullptr));
  handle_.reset(prepared);
}

void Statement::reset() {
  sqlite3_reset(handle_.get());
  sqlite3_clear_bindings(handle_.get());
}

void Statement::bind(int index, std::int64_t value) {
  database_.check(sqlite3_bind_int64(handle_.get(), index, value));
}

void Statement::bind(int index, const std::string& value) {
  database_.check(sqlite3_bind_text64(handle_.get(), index, value.data(), value.size(),
                                      SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Statement::bind(int index, Blob value) {
  database_.check(sqlite3_bind_blob64(handle_.get(), index, value.bytes.data(), value.bytes.size(),
                                      SQLITE_TRANSIENT));
}

bool Statement::step() {
  const int status = sqlite3_step(handle_.get());
  database_.check(status);
  return status == SQLITE_ROW;
}

bool Statement::is_null(int column) const {
  return sqlite3_column_type(handle_.get(), column) == SQLITE_NULL;
}

std::int64_t Statement::integer(int column) const {
  return sqlite3_column_int64(handle_.get(), column);
}

std::string Statement::text(int column) const {
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(handle_.get(), column));
  return {bytes, bytes + sqlite3_column_bytes(handle_.get(), column)};
}

Hash Statement::hash(int column) const {
  Hash value{};
  const auto bytes = text(column);
  if (bytes.size() != value.size()) database_.damaged("a hash has the wrong length");
  std::copy(bytes.begin(), bytes.end(), value.begin());
  return value;
}

}  // namespace arena::store
