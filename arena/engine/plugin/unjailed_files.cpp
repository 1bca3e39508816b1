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

bool has_mode(int flags) { return (flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE; }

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

// These replace the C library's functions. Each calls the original of its own name, because a
// preloaded library may implement one with the other. The names differ in C++, because the C
// library's headers may define these functions inline.
#define ARENA_REPLACE_OPEN(name)                                                                \
  int name##_replacement(const char* path, int flags, ...) __asm__(#name);                      \
  int name##_replacement(const char* path, int flags, ...) {                                    \
    static auto* const original = original_function<int(const char*, int, ...)>(#name);         \
    va_list rest;                                                                               \
    va_start(rest, flags);                                                                      \
    const mode_t mode = has_mode(flags) ? va_arg(rest, mode_t) : 0;                             \
    va_end(rest);                                                                               \
    return open_for_bot(path, [&](const char* meant) { return original(meant, flags, mode); }); \
  }

#define ARENA_REPLACE_FOPEN(name)                                                            \
  FILE* name##_replacement(const char* path, const char* mode) __asm__(#name);               \
  FILE* name##_replacement(const char* path, const char* mode) {                             \
    static auto* const original = original_function<FILE*(const char*, const char*)>(#name); \
    return open_for_bot(path, [&](const char* meant) { return original(meant, mode); });     \
  }

extern "C" {
ARENA_REPLACE_OPEN(open)
ARENA_REPLACE_OPEN(open64)
ARENA_REPLACE_FOPEN(fopen)
ARENA_REPLACE_FOPEN(fopen64)
}

}  // namespace arena::plugin
