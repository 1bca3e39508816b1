#include "engine/plugin/elf_file.hpp"

#include <algorithm>

namespace arena::plugin {
namespace {

// A header or section that is missing from the file is read as all zeros.
Elf64_Ehdr header_of(std::string_view library) {
  return part_at<Elf64_Ehdr>(library, 0).value_or(Elf64_Ehdr{});
}

Elf64_Shdr section_at(std::string_view library, std::uint64_t index) {
  return part_at<Elf64_Shdr>(library, header_of(library).e_shoff + index * sizeof(Elf64_Shdr))
      .value_or(Elf64_Shdr{});
}

std::string_view contents_of(std::string_view library, const Elf64_Shdr& section) {
  return library.substr(std::min(section.sh_offset, library.size()), section.sh_size);
}

template <class Test>
std::optional<Elf64_Shdr> find_section(std::string_view library, Test test) {
  const auto max_count = library.size() / sizeof(Elf64_Shdr);
  const auto count = std::min<std::size_t>(header_of(library).e_shnum, max_count);
  for (std::uint64_t index = 0; index < count; ++index) {
    if (const auto section = section_at(library, index); test(section)) return section;
  }
  return std::nullopt;
}

// A long name is cut short, so that a file with many long names is still read quickly.
std::string_view name_at(std::string_view names, std::uint64_t offset) {
  const auto start = names.substr(std::min(offset, names.size()), 100);
  return start.substr(0, start.find('\0'));
}

// Calls `visit(entry, names, offset)` for each entry in the section of that type. `names` is the
// section's string table, and `offset` is where the entry is in the file.
template <class Entry, class Visit>
void for_each_entry(std::string_view library, std::uint32_t type, Visit visit) {
  const auto table = find_section(library, [&](const auto& part) { return part.sh_type == type; });
  if (!table) return;
  const auto entries = contents_of(library, *table);
  const auto names = contents_of(library, section_at(library, table->sh_link));
  for (std::uint64_t at = 0; const auto entry = part_at<Entry>(entries, at); at += sizeof(Entry)) {
    visit(*entry, names, table->sh_offset + at);
  }
}

}  // namespace

std::optional<Elf64_Phdr> segment_at(std::string_view library, std::uint64_t index) {
  return part_at<Elf64_Phdr>(library, header_of(library).e_phoff + index * sizeof(Elf64_Phdr));
}

std::uint64_t size_when_loaded(std::string_view library) {
  std::uint64_t end = 0;
  for (int index = 0; index < header_of(library).e_phnum; ++index) {
    const auto segment = segment_at(library, index);
    if (segment && segment->p_type == PT_LOAD)
      end = std::max(end, segment->p_vaddr + segment->p_memsz);
  }
  return end;
}

bool for_each_import(std::string_view library, const std::function<void(std::string_view)>& visit) {
  bool has_symbols = false;
  for_each_entry<Elf64_Sym>(library, SHT_DYNSYM, [&](auto symbol, auto names, auto /*offset*/) {
    has_symbols = true;
    const auto name = name_at(names, symbol.st_name);
    if (symbol.st_shndx == SHN_UNDEF && !name.empty()) visit(name);
  });
  return has_symbols;
}

std::set<std::string> imports_among(std::string_view library,
                                    std::span<const std::string_view> wanted) {
  std::set<std::string> found;
  for_each_import(library, [&](std::string_view name) {
    if (std::ranges::count(wanted, name) > 0) found.emplace(name);
  });
  return found;
}

bool exports(std::string_view library, std::string_view wanted) {
  bool found = false;
  for_each_entry<Elf64_Sym>(library, SHT_DYNSYM, [&](auto symbol, auto names, auto /*offset*/) {
    found |= symbol.st_shndx != SHN_UNDEF && name_at(names, symbol.st_name) == wanted;
  });
  return found;
}

std::vector<std::string> needed_libraries(std::string_view library) {
  std::vector<std::string> needed;
  for_each_entry<Elf64_Dyn>(library, SHT_DYNAMIC, [&](auto entry, auto names, auto /*offset*/) {
    if (entry.d_tag == DT_NEEDED) needed.emplace_back(name_at(names, entry.d_un.d_val));
  });
  return needed;
}

bool has_debug_sections(std::string_view library) {
  const auto names = contents_of(library, section_at(library, header_of(library).e_shstrndx));
  const auto has_lines = [&](const Elf64_Shdr& section) {
    return name_at(names, section.sh_name).ends_with("debug_line");
  };
  return find_section(library, has_lines).has_value();
}

std::vector<std::uint64_t> find_unique_bindings(std::string_view library) {
  std::vector<std::uint64_t> offsets;
  for_each_entry<Elf64_Sym>(library, SHT_DYNSYM, [&](auto symbol, auto /*names*/, auto offset) {
    if (ELF64_ST_BIND(symbol.st_info) != STB_GNU_UNIQUE) return;
    offsets.push_back(offset + offsetof(Elf64_Sym, st_info));
  });
  return offsets;
}

std::optional<std::uint64_t> find_spare_dynamic_tag(std::string_view library) {
  for (std::uint64_t index = 0; index < header_of(library).e_phnum; ++index) {
    const auto segment = segment_at(library, index);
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
