#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/error.hpp"
#include "engine/jail/lines/find_lines.hpp"
#include "engine/jail/native/descriptors.hpp"
#include "engine/jail/native/files.hpp"
#include "engine/jail/native/serve.hpp"
#include "engine/jail/native/trapped_calls.hpp"

namespace arena::jail {

Work prepare_to_find_lines(const std::string& module_path) {
  void* module = dlopen(module_path.c_str(), RTLD_NOW);
  void* function = module != nullptr ? dlsym(module, "arena_find_lines") : nullptr;
  if (function == nullptr) throw MachineError(dlerror());
  const auto find_lines = reinterpret_cast<decltype(&arena_find_lines)>(function);
  return [=](HostConnection& host) {
    enter_phase(Phase::playing);
    // libdw looks for more debug information in other files.
    read_data_index();
    const auto trace = host.receive().get<Trace>();
    const auto size = static_cast<std::size_t>(lseek(bot_file, 0, SEEK_END));
    void* library = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE, bot_file, 0);
    std::string lines;
    if (library != MAP_FAILED) find_lines({static_cast<char*>(library), size}, trace, lines);
    host.reply().put_bytes(lines);
    host.send(Frame::answers);
    _exit(0);
  };
}

}  // namespace arena::jail
