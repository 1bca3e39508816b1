#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/error.hpp"
#include "engine/jail/lines/find_fields.hpp"
#include "engine/jail/lines/find_lines.hpp"
#include "engine/jail/native/tasks.hpp"
#include "engine/jail/worker/descriptors.hpp"
#include "engine/jail/worker/files.hpp"
#include "engine/jail/worker/trapped_calls.hpp"

namespace arena::jail {
namespace {

// Receives a Question, and answers with the text that the module's function writes about the
// library.
template <class Question, class Function>
Work prepare_to_ask(const std::string& module_path, const char* name) {
  void* module = dlopen(module_path.c_str(), RTLD_NOW);
  auto* const function =
      reinterpret_cast<Function*>(module != nullptr ? dlsym(module, name) : nullptr);
  if (function == nullptr) throw MachineError(dlerror());
  return [=](HostConnection& host) {
    phase = Phase::playing;
    // libdw looks for more debug information in other files.
    read_data_index();
    const auto question = host.receive().get<Question>();
    const auto size = static_cast<std::size_t>(lseek(bot_file, 0, SEEK_END));
    void* library = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE, bot_file, 0);
    std::string text;
    if (library != MAP_FAILED) function({static_cast<char*>(library), size}, question, text);
    host.reply().put_bytes(text);
    host.send(Frame::answers);
    _exit(0);
  };
}

}  // namespace

Work prepare_to_find_lines(const std::string& module_path) {
  return prepare_to_ask<Trace, decltype(arena_find_lines)>(module_path, "arena_find_lines");
}

Work prepare_to_find_fields(const std::string& module_path) {
  return prepare_to_ask<FieldsWanted, decltype(arena_find_fields)>(module_path,
                                                                   "arena_find_fields");
}

}  // namespace arena::jail
