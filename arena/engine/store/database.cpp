#include "engine/store/database.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sqlite3.h>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/write_lock.hpp"
#include "engine/store/file_access.hpp"
#include "engine/store/snapshot.hpp"

namespace arena::store {
namespace {

constexpr std::chrono::milliseconds time_to_wait_for_others(10'000);

std::string name_in_messages(const std::filesystem::path& path,
                             const std::string& kind = "results file") {
  return fmt::format("the {} {}", kind, in_quotes(path.string()));
}

// With this address, SQLite looks for no log and changes nothing.
std::string immutable_uri(const std::filesystem::path& path) {
  std::string uri = "file:";
  for (const unsigned char byte : path.string()) uri += fmt::format("%{:02X}", byte);
  return uri + "?immutable=1";
}

// A Snapshot must copy the whole file before the log starts again. So the log may grow to a quarter
// of a large file, and not only to SQLite's usual 1000 pages.
int merge_log_if_long(void* /*unused*/, sqlite3* handle, const char* schema, int pages_in_log) {
  if (pages_in_log < 1000) return SQLITE_OK;
  sqlite3_file* file = nullptr;
  sqlite3_int64 size = 0;
  sqlite3_file_control(handle, schema, SQLITE_FCNTL_FILE_POINTER, static_cast<void*>(&file));
  file->pMethods->xFileSize(file, &size);
  if (pages_in_log >= size / 4096 / 4) sqlite3_wal_checkpoint(handle, schema);
  return SQLITE_OK;
}

}  // namespace

Database::Database() : access_(std::make_unique<FileAccess>(FileAccess::Hooks())) {
  open(":memory:", SQLITE_OPEN_READWRITE);
}

Database::Database(const std::filesystem::path& path, std::unique_ptr<WriteLock> lock,
                   const std::string& kind)
    : name_(name_in_messages(path, kind)), lock_(std::move(lock)) {
  const auto deadline = std::chrono::steady_clock::now() + time_to_wait_for_others;
  while (try_lock_database(lock_->file(), F_WRLCK) == KernelLock::refused) {
    if (std::chrono::steady_clock::now() > deadline) throw_in_use();
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  open_for_writing(path);
}

Database::Database(const std::filesystem::path& path) : name_(name_in_messages(path)) {
  open_for_writing(path);
}

Database::Database(const std::filesystem::path& path, AsSnapshot /*unused*/)
    : name_(name_in_messages(path)), snapshot_(std::make_unique<Snapshot>(path, name_)) {
  if (snapshot_->is_copy()) {
    open_for_writing(snapshot_->path());
    execute("PRAGMA schema_version");  // The first read recovers the copy.
    snapshot_->unlink_copy();
  } else {
    access_ = std::make_unique<FileAccess>(
        FileAccess::Hooks{.read = std::bind_front(&Snapshot::read, snapshot_.get())});
    open(immutable_uri(snapshot_->path()), SQLITE_OPEN_READONLY | SQLITE_OPEN_URI);
  }
}

void Database::open_for_writing(const std::filesystem::path& path) {
  FileAccess::Hooks hooks;
  if (lock_) hooks.before_use = [this] { lock_->require_held(); };
  access_ = std::make_unique<FileAccess>(std::move(hooks));
  // The path is made absolute, so that SQLite gives ":memory:" or "file:x" no special meaning.
  open(std::filesystem::absolute(path), SQLITE_OPEN_READWRITE);
}

void Database::open(const std::string& name, int flags) {
  sqlite3* opened = nullptr;
  const int status =
      sqlite3_open_v2(name.c_str(), &opened, flags | SQLITE_OPEN_NOMUTEX, access_->name());
  handle_ = {opened, sqlite3_close};
  check(status);
  sqlite3_busy_timeout(opened, time_to_wait_for_others.count());
  sqlite3_db_config(opened, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
  // A stranger's file must not get to run queries of its own.
  for (const int feature : {SQLITE_DBCONFIG_TRUSTED_SCHEMA, SQLITE_DBCONFIG_ENABLE_VIEW,
                            SQLITE_DBCONFIG_ENABLE_TRIGGER}) {
    sqlite3_db_config(opened, feature, 0, nullptr);
  }
  execute("PRAGMA cell_size_check = ON; PRAGMA ignore_check_constraints = ON");
}

Database::~Database() {
  if (!has_log_) return;
  sqlite3_db_config(handle_.get(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, nullptr);
  attempt("ROLLBACK");
  // This fails, as it should, if another connection is still open.
  attempt("PRAGMA busy_timeout = 0; PRAGMA journal_mode = MEMORY");
}

// Starting and ending the log changes only the file's header. That is one write, and needs no
// journal on the disk.
void Database::start_log(FileFormat format) {
  if (has_log_) return;
  const auto has_old_log = [&] {
    Statement mode(*this, "PRAGMA journal_mode");
    return mode.step() && mode.text(0) == "wal";
  };
  if (!has_old_log()) execute("PRAGMA journal_mode = MEMORY");
  if (Statement(*this, "PRAGMA application_id").first_integer() == 0)
    transact([&] { execute(format.marking()); });
  execute("PRAGMA journal_mode = WAL");
  sqlite3_wal_hook(handle_.get(), merge_log_if_long, nullptr);
  has_log_ = true;
  // An interrupted run of release 0.1.0 leaves the log's index in a file.
  std::error_code absent;
  std::filesystem::remove(sqlite3_db_filename(handle_.get(), "main") + std::string("-shm"), absent);
}

void Database::execute(const std::string& statements) {
  check(sqlite3_exec(handle_.get(), statements.c_str(), nullptr, nullptr, nullptr));
}

void Database::attempt(const char* statements) noexcept {
  sqlite3_exec(handle_.get(), statements, nullptr, nullptr, nullptr);
}

void Database::throw_in_use() const {
  throw InputError(
      fmt::format("{} is in use by another command. Wait for it, and run this one again.", name_));
}

void Database::damaged(const std::string& reason) const {
  access_->rethrow_failure();  // SQLite's own check takes a failed read for damage.
  // Some network folders, such as those of sshfs, may show an old state of a file that is changing.
  if (snapshot_ && snapshot_->is_copy()) {
    throw InputError(fmt::format(
        "{} is being written or was interrupted, and its parts do not fit together ({}). Try "
        "again when the run has ended, or continue the run.",
        name_, printable(reason)));
  }
  throw InputError(
      fmt::format("{} is damaged ({}), and is left as it is. Restore it from a copy, or play the "
                  "contest into a new file.",
                  name_, printable(reason)));
}

void Database::check(int status) const {
  if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE) return;
  access_->rethrow_failure();
  const std::string reason = sqlite3_errmsg(handle_.get());
  // Our own statements fail in these ways only on a schema that is not ours.
  if (status == SQLITE_CORRUPT || status == SQLITE_NOTADB || status == SQLITE_ERROR ||
      status == SQLITE_CONSTRAINT || status == SQLITE_TOOBIG) {
    damaged(reason);
  }
  if (status == SQLITE_BUSY) throw_in_use();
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
