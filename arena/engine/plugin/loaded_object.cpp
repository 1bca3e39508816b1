#include "engine/plugin/loaded_object.hpp"

#include <sys/auxv.h>
#include <unistd.h>

#include <algorithm>
#include <array>

// Part of the ELF ABI for thread-local storage. It takes a module and an offset.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" void* __tls_get_addr(const std::size_t* place);

namespace arena::plugin {
namespace {

template <class Test>
LoadedObject find_object(Test is_wanted) {
  struct Search {
    Test test;
    LoadedObject found{};
  } search{is_wanted};
  dl_iterate_phdr(
      [](dl_phdr_info* info, std::size_t /*size*/, void* data) {
        auto& [test, found] = *static_cast<Search*>(data);
        const LoadedObject object{
            info->dlpi_addr, {info->dlpi_phdr, info->dlpi_phnum}, info->dlpi_tls_modid};
        if (!test(object, info->dlpi_name)) return 0;
        found = object;
        return 1;
      },
      &search);
  return search.found;
}

// Returns an empty segment if there is none.
ElfW(Phdr) segment_of_type(const LoadedObject& object, std::uint32_t type) {
  const auto found = std::ranges::find(object.segments, type, &ElfW(Phdr)::p_type);
  return found != object.segments.end() ? *found : ElfW(Phdr){};
}

}  // namespace

bool LoadedObject::holds(std::uintptr_t address) const {
  return std::ranges::any_of(segments, [&](const auto& segment) {
    return segment.p_type == PT_LOAD && address - base - segment.p_vaddr < segment.p_memsz;
  });
}

std::vector<std::span<char>> LoadedObject::variables() const {
  // The RELRO part is at the start of a segment. The loader makes its whole pages read-only.
  const auto relro = segment_of_type(*this, PT_GNU_RELRO);
  const auto relro_end = (relro.p_vaddr + relro.p_memsz) / getpagesize() * getpagesize();
  std::vector<std::span<char>> found;
  for (const auto& segment : segments) {
    if (segment.p_type != PT_LOAD || (segment.p_flags & PF_W) == 0) continue;
    const auto start =
        segment.p_vaddr == relro.p_vaddr ? std::max(segment.p_vaddr, relro_end) : segment.p_vaddr;
    const auto end = segment.p_vaddr + segment.p_memsz;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers
    if (start < end) found.emplace_back(reinterpret_cast<char*>(base + start), end - start);
  }
  return found;
}

std::span<char> LoadedObject::thread_local_variables() const {
  if (thread_local_module == 0) return {};
  const std::array<std::size_t, 2> start = {thread_local_module, 0};
  return {static_cast<char*>(__tls_get_addr(start.data())), segment_of_type(*this, PT_TLS).p_memsz};
}

LoadedObject object_loaded_from(std::string_view path) {
  return find_object(
      [=](const LoadedObject& /*object*/, const char* name) { return name == path; });
}

LoadedObject the_loader() {
  return find_object([](const LoadedObject& object, const char* /*name*/) {
    return object.base == getauxval(AT_BASE);
  });
}

LoadedObject object_holding(std::uintptr_t address) {
  const auto holds_it = [=](const LoadedObject& object, const char* /*name*/) {
    return object.holds(address);
  };
  return find_object(holds_it);
}

std::string_view margin_after(std::span<char> bytes) {
  const char* end = bytes.data() + bytes.size();
  return {end, -reinterpret_cast<std::uintptr_t>(end) % getpagesize()};
}

}  // namespace arena::plugin
