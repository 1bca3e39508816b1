#include "engine/store/database.hpp"

#include <sqlite3.h>

#include "base/error.hpp"
#include "base/unicode.hpp"

namespace arena::store {

Database::Database() { open(":memory:"); }

// Absolute, so that a name such as ":memory:" or "file:x" is only a name.
Database::Database(const std::filesystem::path& path, const std::string& kind)
    : name_("the " + kind + " " + in_quotes(path.string())) {
  open(std::filesystem::absolute(path).c_str());
}

void Database::open(const char* name) {
  sqlite3* opened = nullptr;
  // A file that may not be written is opened for reading all the same.
  const int status =
      sqlite3_open_v2(name, &opened, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
  handle_ = {opened, sqlite3_close};
  check(status);
  sqlite3_busy_timeout(opened, 10'000);
  sqlite3_db_config(opened, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
  // A stranger's file must not get to run queries of its own.
  for (const int feature : {SQLITE_DBCONFIG_TRUSTED_SCHEMA, SQLITE_DBCONFIG_ENABLE_VIEW,
                            SQLITE_DBCONFIG_ENABLE_TRIGGER}) {
    sqlite3_db_config(opened, feature, 0, nullptr);
  }
  execute("PRAGMA cell_size_check = ON; PRAGMA ignore_check_constraints = ON");
}

Database::~Database() {
  if (!tidies_) return;
  sqlite3_db_config(handle_.get(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, nullptr);
  attempt("ROLLBACK");
  // This fails, as it should, unless we are the last to leave.
  attempt("PRAGMA query_only = OFF; PRAGMA busy_timeout = 0; PRAGMA journal_mode = DELETE");
}

void Database::execute(const std::string& statements) {
  check(sqlite3_exec(handle_.get(), statements.c_str(), nullptr, nullptr, nullptr));
}

void Database::attempt(const char* statements) noexcept {
  sqlite3_exec(handle_.get(), statements, nullptr, nullptr, nullptr);
}

void Database::damaged(const std::string& reason) const {
  throw InputError(
      name_ + " is damaged (" + printable(reason) +
      "), and is left as it is. Restore it from a copy, or play the contest into a new file.");
}

void Database::check(int status) const {
  if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE) return;
  const std::string reason = sqlite3_errmsg(handle_.get());
  // Our own statements fail in these ways only on a schema that is not ours.
  if (status == SQLITE_CORRUPT || status == SQLITE_NOTADB || status == SQLITE_ERROR ||
      status == SQLITE_CONSTRAINT || status == SQLITE_TOOBIG) {
    damaged(reason);
  }
  if (status == SQLITE_BUSY) {
    throw InputError(name_ + " is in use by another command. Wait for it, and run this one again.");
  }
  const auto message = "cannot write " + name_ + " (" + reason + "). ";
  if (status == SQLITE_CANTOPEN) {
    throw_if_machine_failed(("write " + name_).c_str(), sqlite3_system_errno(handle_.get()));
  }
  if (status == SQLITE_READONLY || status == SQLITE_CANTOPEN) {
    throw InputError(message + "Keep it in a folder that you may write to.");
  }
  throw MachineError(message + "Finished games are kept: make room, and run the command again.");
}

std::int64_t Seal::finish() { return number_from(hasher_.finish()); }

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
  // A null pointer would bind NULL.
  const char* bytes = value.bytes.empty() ? "" : value.bytes.data();
  database_.check(
      sqlite3_bind_blob64(handle_.get(), index, bytes, value.bytes.size(), SQLITE_TRANSIENT));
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

std::string_view Statement::bytes(int column) const {
  const auto* start = static_cast<const char*>(sqlite3_column_blob(handle_.get(), column));
  return {start, static_cast<std::size_t>(sqlite3_column_bytes(handle_.get(), column))};
}

std::string Statement::text(int column) const { return std::string(bytes(column)); }

bool Statement::is_sealed() const {
  const int last = sqlite3_column_count(handle_.get()) - 1;
  Seal seal;
  for (int column = 0; column < last; ++column) {
    const int type = sqlite3_column_type(handle_.get(), column);
    if (type == SQLITE_NULL) {
      seal.add_null();
    } else if (type == SQLITE_INTEGER) {
      seal.add(integer(column));
    } else {
      seal.add(bytes(column));
    }
  }
  return seal.finish() == integer(last);
}

Hash Statement::hash(int column) const {
  Hash value{};
  const auto stored = bytes(column);
  if (stored.size() != value.size()) database_.damaged("a hash has the wrong length");
  std::copy(stored.begin(), stored.end(), value.begin());
  return value;
}

}  // namespace arena::store
