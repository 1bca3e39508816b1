#include "engine/plugin/own_symbols.hpp"

#include "engine/plugin/elf_parts.hpp"

namespace arena::plugin {

std::optional<std::uint64_t> find_spare_dynamic_tag(std::string_view library) {
  const auto header = part_at<Elf64_Ehdr>(library, 0);
  for (std::uint64_t index = 0; header && index < header->e_phnum; ++index) {
    const auto segment = segment_at(library, *header, index);
    if (!segment) break;
    if (segment->p_type != PT_DYNAMIC) continue;
    for (auto offset = segment->p_offset;; offset += sizeof(Elf64_Dyn)) {
      const auto entry = part_at<Elf64_Dyn>(library, offset);
      if (!entry || entry->d_tag == DT_NULL) return std::nullopt;
      if (entry->d_tag == DT_SYMENT) return offset;
    }
  }
  return std::nullopt;
}

}  // namespace arena::plugin
