#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace arena::plugin {

// The loader binds a library's own `int step` or `advance()` to the C library's symbol of that
// name, unless the library has a DT_SYMBOLIC entry. Authors link with a plain `cc -shared`, so the
// arena gives its copy one, in place of DT_SYMENT: every library has that, and the loader never
// reads it. (RTLD_DEEPBIND would also take away the worker's rand, malloc and clocks.)
//
// Gives the offset of that entry's tag. Safe on any bytes.
std::optional<std::uint64_t> find_spare_dynamic_tag(std::string_view library);

}  // namespace arena::plugin
