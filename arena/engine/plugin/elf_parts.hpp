#pragma once

#include <elf.h>

#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>

namespace arena::plugin {

// The structure at that offset of an untrusted file, if all of it is there.
template <class Part>
std::optional<Part> part_at(std::string_view bytes, std::uint64_t offset) {
  if (offset > bytes.size() || bytes.size() - offset < sizeof(Part)) return std::nullopt;
  Part part;
  std::memcpy(&part, bytes.data() + offset, sizeof part);
  return part;
}

inline std::optional<Elf64_Phdr> segment_at(std::string_view bytes, const Elf64_Ehdr& header,
                                            std::uint64_t index) {
  return part_at<Elf64_Phdr>(bytes, header.e_phoff + index * sizeof(Elf64_Phdr));
}

}  // namespace arena::plugin
