#pragma once

#include <dlfcn.h>

namespace arena::plugin {

// Returns the C library's own function of that name, which this program has replaced.
template <class Function>
Function* original_function(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

}  // namespace arena::plugin
