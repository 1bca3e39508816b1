// The built-in module `_arena`, through which the package arena_worker runs the launcher and its
// workers. _arena.pyi describes its functions.
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cstdio>
#include <unordered_set>

#include "engine/jail/clean_process.hpp"
#include "engine/jail/python/bot.hpp"
#include "engine/jail/python/broker.hpp"
#include "engine/jail/python/position.hpp"
#include "engine/jail/python/trace.hpp"
#include "engine/jail/python/turn.hpp"
#include "engine/jail/worker/failure_report.hpp"
#include "engine/jail/worker/launch.hpp"
#include "engine/jail/worker/output.hpp"
#include "engine/plugin/python_package.hpp"
#include "engine/plugin/verdict.hpp"

namespace arena::jail::python {
namespace {

// The objects that all lanes of a shared worker can reach.
std::unordered_set<const PyObject*> common_objects;

// Returns false once the host has ended. A request with descriptors starts a worker.
bool serve_host(const SyscallFilter& filter, std::vector<Descriptor>& workers) {
  LaunchRequest request;
  std::vector<Descriptor> descriptors;
  if (!receive_with_descriptors(host_socket, request, descriptors)) return false;
  std::array ends = {-1, -1};
  if (!descriptors.empty()) {
    if (socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends.data()) != 0) return false;
    workers.emplace_back(ends[0]);
  }
  const Descriptor far_end(ends[1]);
  return handle_request(request, std::move(descriptors), filter, far_end.get());
}

[[noreturn]] void launch_until_the_host_ends() {
  buffer_output();
  const auto filter = build_syscall_filter(/*has_broker=*/true);
  std::vector<Descriptor> workers;
  std::vector<pollfd> sockets;
  for (;;) {
    sockets.assign(1, {host_socket, POLLIN, 0});
    for (const auto& worker : workers) sockets.push_back({worker.get(), POLLIN, 0});
    if (poll(sockets.data(), sockets.size(), -1) < 0 && errno != EINTR) _exit(1);
    for (std::size_t index = 0; index < workers.size(); ++index) {
      if (sockets[index + 1].revents != 0 && !answer_file_request(workers[index]))
        workers[index] = {};
    }
    std::erase_if(workers, [](const Descriptor& worker) { return !worker; });
    if (sockets.front().revents != 0 && !serve_host(filter, workers)) _exit(0);
  }
}

std::vector<std::string> byte_strings_in(PyObject* list) {
  std::vector<std::string> strings;
  for_each_item(list, [&](const Object& item) { strings.emplace_back(bytes_in(item.get())); });
  return strings;
}

Object launch(PyObject* /*module*/, Arguments arguments) {
  const auto [program_type, modules, libraries, signal] =
      arguments.named({"program", "module_folders", "library_folders", "dump_signal"});
  prepare_bots(Object::borrowed(program_type));
  readable = {byte_strings_in(modules), byte_strings_in(libraries)};
  plugin::interpreter = plugin::object_holding(reinterpret_cast<std::uintptr_t>(&PyEval_EvalCode));
  adopt_stack_dumper(small_integer_in(signal));
  launch_until_the_host_ends();
}

Object name_files(PyObject* /*module*/, Arguments arguments) {
  set_file_names(byte_strings_in(arguments.named({"names"})[0]));
  return none();
}

Object print(PyObject* /*module*/, Arguments arguments) {
  const Object data(PyBytes_FromObject(arguments.named({"data"})[0]));
  const auto printed = bytes_in(data.get());
  std::fwrite(printed.data(), 1, printed.size(), stdout);
  return integer(std::ssize(printed));
}

Object fail(PyObject* /*module*/, Arguments arguments) {
  const auto [name, detail, places] = arguments.named({"verdict", "detail", "places"});
  Trace trace{};
  std::size_t count = 0;
  for_each_item(places, [&](const Object& place) {
    if (count < trace.size())
      trace[count++] = plugin::python_place(integer_in(place["file"].get()),
                                            small_integer_in(place["line"].get()));
  });
  fix_trace(trace);
  const auto verdict = plugin::verdict_named(text_in(name)).value_or(plugin::Verdict::crash);
  if (verdict == plugin::Verdict::memory) give_up(ARENA_OUT_OF_MEMORY, "");
  die(Cause::refused, static_cast<int>(verdict), text_in(detail));
}

Object stop_sharing(PyObject* /*module*/, Arguments arguments) {
  abandon_sharing(text_in(arguments.named({"reason"})[0]));
}

Object mark_as_common(PyObject* /*module*/, Arguments arguments) {
  for_each_item(arguments.named({"objects"})[0], [](Object object) {
    // It is never freed, because another object could then get its address.
    common_objects.insert(object.release());
  });
  return none();
}

Object own(PyObject* /*module*/, Arguments arguments) {
  auto* const object = arguments.named({"target"})[0];
  if (common_objects.contains(object))
    abandon_sharing("it changes or looks into a module, class or function that is not its own");
  return Object::borrowed(object);
}

Object make_module() {
  static std::array functions = {method<launch>("launch"),
                                 method<name_files>("name_files"),
                                 method<print>("write"),
                                 method<fail>("fail"),
                                 method<stop_sharing>("stop_sharing"),
                                 method<mark_as_common>("mark_as_common"),
                                 method<own>("own"),
                                 PyMethodDef{}};
  static PyModuleDef definition{PyModuleDef_HEAD_INIT,
                                "_arena",
                                nullptr,
                                -1,
                                functions.data(),
                                nullptr,
                                nullptr,
                                nullptr,
                                nullptr};
  Object module(PyModule_Create(&definition));
  add_turn_types(module);
  add_position_types(module);
  common_objects.insert(turn_object().get());
  PyModule_AddIntConstant(module.get(), "STACK_DUMP_DESCRIPTOR", stack_dump_descriptor);
  return module;
}

// Before 3.12, the hash of None is its address. A set of tuples with None in them would then have
// another order in each process. This gives None the constant hash that it has in later versions.
void make_hash_of_none_constant() {
  // The stable ABI hides a type's fields, but tp_hash has been the 16th word in all these versions.
  auto* const hash = reinterpret_cast<hashfunc*>(Py_TYPE(Py_None)) + 15;
  if (*hash == nullptr) *hash = [](PyObject* /*none*/) -> Py_hash_t { return 0xFCA86420; };
}

// This library is preloaded, so this runs before Python starts.
[[gnu::constructor]] void add_module() {
  make_hash_of_none_constant();
  PyImport_AppendInittab("_arena", [] { return for_python(make_module); });
}

}  // namespace
}  // namespace arena::jail::python
