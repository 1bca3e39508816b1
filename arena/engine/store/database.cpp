#include "engine/store/database.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include "base/error.hpp"
#include "base/unicode.hpp"

namespace arena::store {

Database::Database() { open(":memory:"); }

// The path is made absolute, so that SQLite gives ":memory:" or "file:x" no special meaning.
Database::Database(const std::filesystem::path& path, const std::string& kind)
    : name_(fmt::format("the {} {}", kind, in_quotes(path.string()))) {
  open(std::filesystem::absolute(path).c_str());
}

void Database::open(const char* name) {
  sqlite3* opened = nullptr;
  // SQLite opens a read-only file for reading, in spite of this flag.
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
  // This fails, as it should, if another connection is still open.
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
      fmt::format("{} is damaged ({}), and is left as it is. Restore it from a copy, or play the "
                  "contest into a new file.",
                  name_, printable(reason)));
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
    throw InputError(fmt::format(
        "{} is in use by another command. Wait for it, and run this one again.", name_));
  }
  const auto message = fmt::format("cannot write {} ({}). ", name_, reason);
  if (status == SQLITE_CANTOPEN) {
    throw_if_machine_failed(("write " + name_).c_str(), sqlite3_system_errno(handle_.get()));
  }
  if (status == SQLITE_READONLY || status == SQLITE_CANTOPEN) {
    throw InputError(message + "Keep it in a folder that you may write to.");
  }
  throw MachineError(message + "Finished games are kept: make room, and run the command again.");
}

void Value::add_to(Hasher& seal) const {
  if (const auto* number = std::get_if<std::int64_t>(&held_)) {
    seal.number(1).number(*number);
  } else if (const auto* text = std::get_if<std::string_view>(&held_)) {
    seal.number(2).text(*text);
  } else if (const auto* blob = std::get_if<Blob>(&held_)) {
    seal.number(2).text(blob->bytes);
  } else {
    seal.number(0);
  }
}

Statement::Statement(const Database& database, const char* sql)
    : database_(database), handle_(nullptr, sqlite3_finalize) {
  sqlite3_stmt* prepared = nullptr;
  database.check(sqlite3_prepare_v2(database.handle_.get(), sql, -1, &prepared, nullptr));
  handle_.reset(prepared);
}

std::int64_t Statement::seal_of(std::initializer_list<Value> values) {
  Hasher seal("seal");
  for (const auto& value : values) value.add_to(seal);
  return hash_to_number(seal.finish());
}

void Statement::bind(std::initializer_list<Value> values) {
  auto* handle = handle_.get();
  sqlite3_reset(handle);
  sqlite3_clear_bindings(handle);  // every parameter is now NULL
  // SQLite would take a null pointer for NULL, and not for an empty value.
  const auto start_of = [](std::string_view bytes) { return bytes.empty() ? "" : bytes.data(); };
  int index = 0;
  for (const auto& value : values) {
    ++index;
    if (const auto* number = std::get_if<std::int64_t>(&value.held_)) {
      database_.check(sqlite3_bind_int64(handle, index, *number));
    } else if (const auto* text = std::get_if<std::string_view>(&value.held_)) {
      database_.check(sqlite3_bind_text64(handle, index, start_of(*text), text->size(),
                                          SQLITE_TRANSIENT, SQLITE_UTF8));
    } else if (const auto* blob = std::get_if<Blob>(&value.held_)) {
      database_.check(sqlite3_bind_blob64(handle, index, start_of(blob->bytes), blob->bytes.size(),
                                          SQLITE_TRANSIENT));
    }
  }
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
  Hasher seal("seal");
  for (int column = 0; column < last; ++column) {
    const int type = sqlite3_column_type(handle_.get(), column);
    Value value;
    if (type != SQLITE_NULL)
      value = type == SQLITE_INTEGER ? Value(integer(column)) : Value(bytes(column));
    value.add_to(seal);
  }
  return hash_to_number(seal.finish()) == integer(last);
}

Hash Statement::hash(int column) const {
  Hash value{};
  const auto stored = bytes(column);
  if (stored.size() != value.size()) database_.damaged("a hash has the wrong length");
  std::copy(stored.begin(), stored.end(), value.begin());
  return value;
}

}  // namespace arena::store
