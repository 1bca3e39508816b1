#include "engine/plugin/thread_state.hpp"

#include <algorithm>
#include <string_view>

#include "engine/plugin/loaded_object.hpp"

namespace arena::plugin {
namespace {

// On ARM64, one register holds the mode of all arithmetic.
#if defined(__x86_64__)
constexpr bool has_own_vector_mode = true;
#else
constexpr bool has_own_vector_mode = false;
#endif

// Looks for fxrstor, ldmxcsr, vldmxcsr or xrstor at any offset. Each has the opcode 0xAE after 0x0F
// or a VEX prefix, with 1, 2 or 5 in bits 3 to 5 of the next byte.
bool may_load_mxcsr(std::string_view code) {
  for (auto at = code.find('\xAE', 1); at < code.size() - 1; at = code.find('\xAE', at + 1)) {
    const int kind = code[at + 1] >> 3 & 7;
    const bool has_prefix = code[at - 1] == 0x0F || (code[at - 1] & 0x7F) == 0x78;
    if (has_prefix && (kind == 1 || kind == 2 || kind == 5)) return true;
  }
  return false;
}

}  // namespace

bool may_set_vector_mode(std::string_view path) {
  if (!has_own_vector_mode) return false;
  const auto library = object_loaded_from(path);
  return library.segments.empty() || std::ranges::any_of(library.segments, [&](const auto& part) {
           if (part.p_type != PT_LOAD || (part.p_flags & PF_X) == 0) return false;
           // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers
           const auto* code = reinterpret_cast<const char*>(library.base + part.p_vaddr);
           return (part.p_flags & PF_R) == 0 || may_load_mxcsr({code, part.p_filesz});
         });
}

}  // namespace arena::plugin
