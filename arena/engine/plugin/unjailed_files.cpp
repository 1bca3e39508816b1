#include "engine/plugin/unjailed_files.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdarg>
#include <cstdio>

#include "base/descriptor.hpp"
#include "base/error.hpp"
#include "engine/plugin/original_function.hpp"
#include "engine/plugin/runtime_state.hpp"

namespace arena::plugin {
namespace {

constexpr std::size_t random_file_size = 256 * kibibyte;

bool is_left_to_the_jail = false;
const DataIndex* unpacked_data = nullptr;

// Calls `open_path` with the path that a bot means.
auto open_for_bot(const char* path, auto open_path) {
  auto* const bot = RuntimeState::surroundings_of_bot();
  if (bot == nullptr || is_left_to_the_jail || path == nullptr) return open_path(path);
  if (RandomFile::has_path(path)) {
    std::string bytes(random_file_size, 0);
    RandomFile(*bot).read(bytes);
    const Descriptor file(memfd_create("random", MFD_CLOEXEC));
    write_all(file.get(), bytes);
    return open_path(file.path().c_str());
  }
  const auto* item = unpacked_data != nullptr ? unpacked_data->find(path) : nullptr;
  return open_path(item != nullptr && !item->is_folder ? item->path.c_str() : path);
}

}  // namespace

void enter_data_folder(const std::filesystem::path& folder, DataIndex data) {
  if (chdir(folder.c_str()) != 0) throw_system_error("enter the folder of a bot's data");
  static DataIndex kept;
  unpacked_data = &(kept = std::move(data));
}

void leave_files_to_the_jail() { is_left_to_the_jail = true; }

// These replace the C library's functions. With 64 bits, both names of each are the same function.
// The names differ in C++, because the C library's headers may define these functions inline.
extern "C" {

int open_replacement(const char* path, int flags, ...) __asm__("open");
int open_replacement(const char* path, int flags, ...) {
  static auto* const original = original_function<int(const char*, int, ...)>("open");
  mode_t mode = 0;
  if ((flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE) {
    va_list rest;
    va_start(rest, flags);
    mode = va_arg(rest, mode_t);
    va_end(rest);
  }
  return open_for_bot(path, [&](const char* meant) { return original(meant, flags, mode); });
}
[[gnu::alias("open")]] int open64_replacement(const char* path, int flags, ...) __asm__("open64");

FILE* fopen_replacement(const char* path, const char* mode) __asm__("fopen");
FILE* fopen_replacement(const char* path, const char* mode) {
  static auto* const original = original_function<FILE*(const char*, const char*)>("fopen");
  return open_for_bot(path, [&](const char* meant) { return original(meant, mode); });
}
[[gnu::alias("fopen")]] FILE* fopen64_replacement(const char* path,
                                                  const char* mode) __asm__("fopen64");
}

}  // namespace arena::plugin
