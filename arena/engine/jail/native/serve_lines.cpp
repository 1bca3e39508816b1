#include "engine/jail/native/serve_lines.hpp"

#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/error.hpp"
#include "engine/jail/native/descriptors.hpp"
#include "engine/jail/native/host_connection.hpp"
#include "engine/jail/native/trapped_calls.hpp"

namespace arena::jail {

LineFinder load_line_finder(const std::string& path) {
  void* module = dlopen(path.c_str(), RTLD_NOW);
  void* function = module != nullptr ? dlsym(module, "arena_find_lines") : nullptr;
  if (function == nullptr) throw MachineError(dlerror());
  return reinterpret_cast<LineFinder>(function);
}

void serve_lines(LineFinder find_lines) {
  enter_phase(Phase::finding_lines);
  HostConnection host;
  host.send(Frame::jailed);
  const auto trace = host.receive().get<Trace>();
  const auto size = static_cast<std::size_t>(lseek(bot_file, 0, SEEK_END));
  void* library = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE, bot_file, 0);
  std::string lines;
  if (library != MAP_FAILED) find_lines({static_cast<char*>(library), size}, trace, lines);
  host.reply().put_bytes(lines);
  host.send(Frame::answers);
  _exit(0);
}

}  // namespace arena::jail
