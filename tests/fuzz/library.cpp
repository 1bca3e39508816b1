// Everything that the host itself reads in a stranger's library.
#include <array>
#include <cstdlib>

#include "engine/plugin/data_files.hpp"
#include "engine/plugin/elf_file.hpp"
#include "engine/plugin/file_kind.hpp"
#include "engine/plugin/imports.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace arena::plugin;
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  if (!why_not_a_library(bytes) && !bytes.starts_with(ELFMAG)) std::abort();
  // A snapshot writes at these offsets.
  for (const auto offset : find_unique_bindings(bytes)) {
    if (offset >= size || ELF64_ST_BIND(data[offset]) != STB_GNU_UNIQUE) std::abort();
  }
  const auto tag = find_spare_dynamic_tag(bytes);
  if (tag && (*tag >= size || bytes[*tag] != DT_SYMENT)) std::abort();
  constexpr std::array<std::string_view, 2> wanted = {"__cxa_finalize", "time"};
  for (const auto& name : imports_among(bytes, wanted)) {
    if (bytes.find(name) == std::string_view::npos) std::abort();
  }
  if (has_debug_sections(bytes) && bytes.find("debug_line") == std::string_view::npos) std::abort();
  if (imports_of(bytes).standard_streams && bytes.find("_ZSt4c") == std::string_view::npos) {
    std::abort();
  }
  const DataIndex index(bytes);
  for (const auto& item : index.items()) {
    if (item.offset + item.size > size || item.path.starts_with('/')) std::abort();
  }
  return 0;
}
