// Reads the file of a library without loading it. All of these functions are safe on any bytes.
// The loader ignores section headers, so what is read from them is only a hint.
#pragma once

#include <elf.h>

#include <cstdint>
#include <cstring>
#include <functional>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace arena::plugin {

// Returns the structure at that offset, or nothing if the bytes end too soon.
template <class Part>
std::optional<Part> part_at(std::string_view bytes, std::uint64_t offset) {
  if (offset > bytes.size() || bytes.size() - offset < sizeof(Part)) return std::nullopt;
  Part part;
  std::memcpy(&part, bytes.data() + offset, sizeof part);
  return part;
}

std::optional<Elf64_Phdr> segment_at(std::string_view library, std::uint64_t index);

// Returns false if the library has no symbol table.
bool for_each_import(std::string_view library, const std::function<void(std::string_view)>& visit);
// Returns the names in `wanted` that the library imports.
std::set<std::string> imports_among(std::string_view library,
                                    std::span<const std::string_view> wanted);
bool exports(std::string_view library, std::string_view wanted);
// Returns the names of the libraries that it is linked with.
std::vector<std::string> needed_libraries(std::string_view library);
std::uint64_t size_when_loaded(std::string_view library);
bool has_debug_sections(std::string_view library);

// Returns the offset of `st_info` in each unique symbol. GCC makes such symbols for the static
// variables of inline functions and templates. The loader always shares them between libraries,
// and never unloads a library that has one.
std::vector<std::uint64_t> find_unique_bindings(std::string_view library);

// Returns the offset of the DT_SYMENT tag, which every library has and the loader never reads.
std::optional<std::uint64_t> find_spare_dynamic_tag(std::string_view library);

}  // namespace arena::plugin
