#include "engine/plugin/sections.hpp"

#include <algorithm>

#include "engine/plugin/elf_parts.hpp"

namespace arena::plugin {
namespace {

class Sections {
 public:
  explicit Sections(std::string_view library)
      : library_(library), header_(part_at<Elf64_Ehdr>(library, 0).value_or(Elf64_Ehdr{})) {}

  // One that is not there is empty.
  Elf64_Shdr at(std::uint64_t index) const {
    return part_at<Elf64_Shdr>(library_, header_.e_shoff + index * sizeof(Elf64_Shdr))
        .value_or(Elf64_Shdr{});
  }

  std::string_view bytes_of(const Elf64_Shdr& section) const {
    return library_.substr(std::min<std::uint64_t>(section.sh_offset, library_.size()),
                           section.sh_size);
  }

  std::string_view names() const { return bytes_of(at(header_.e_shstrndx)); }

  template <class Test>
  std::optional<Elf64_Shdr> find(Test test) const {
    const auto count = std::min<std::size_t>(header_.e_shnum, library_.size() / sizeof(Elf64_Shdr));
    for (std::uint64_t index = 0; index < count; ++index) {
      if (test(at(index))) return at(index);
    }
    return std::nullopt;
  }

 private:
  std::string_view library_;
  Elf64_Ehdr header_;
};

// Cut short if it is long, so that a file of many long names takes no longer to read.
std::string_view name_at(std::string_view names, std::uint64_t offset) {
  const auto start = names.substr(std::min<std::uint64_t>(offset, names.size()), 100);
  return start.substr(0, start.find('\0'));
}

// Those that the loader sees, each with its name and its offset in the file.
template <class Visit>
void for_each_symbol(std::string_view library, Visit visit) {
  const Sections sections(library);
  const auto table = sections.find([](const auto& part) { return part.sh_type == SHT_DYNSYM; });
  if (!table) return;
  const auto symbols = sections.bytes_of(*table);
  const auto names = sections.bytes_of(sections.at(table->sh_link));
  for (std::uint64_t offset = 0; const auto symbol = part_at<Elf64_Sym>(symbols, offset);
       offset += sizeof(Elf64_Sym)) {
    visit(*symbol, name_at(names, symbol->st_name), table->sh_offset + offset);
  }
}

}  // namespace

std::set<std::string> imports_among(std::string_view library,
                                    std::span<const std::string_view> wanted) {
  std::set<std::string> found;
  for_each_symbol(library,
                  [&](const Elf64_Sym& symbol, std::string_view name, std::uint64_t /*at*/) {
                    if (symbol.st_shndx == SHN_UNDEF && std::ranges::count(wanted, name) > 0)
                      found.emplace(name);
                  });
  return found;
}

bool for_each_import(std::string_view library, const std::function<void(std::string_view)>& visit) {
  bool has_symbols = false;
  for_each_symbol(library,
                  [&](const Elf64_Sym& symbol, std::string_view name, std::uint64_t /*at*/) {
                    has_symbols = true;
                    if (symbol.st_shndx == SHN_UNDEF && !name.empty()) visit(name);
                  });
  return has_symbols;
}

bool exports(std::string_view library, std::string_view wanted) {
  bool found = false;
  for_each_symbol(library,
                  [&](const Elf64_Sym& symbol, std::string_view name, std::uint64_t /*at*/) {
                    found = found || (symbol.st_shndx != SHN_UNDEF && name == wanted);
                  });
  return found;
}

std::vector<std::string> needed_libraries(std::string_view library) {
  const Sections sections(library);
  const auto table = sections.find([](const auto& part) { return part.sh_type == SHT_DYNAMIC; });
  if (!table) return {};
  const auto entries = sections.bytes_of(*table);
  const auto names = sections.bytes_of(sections.at(table->sh_link));
  std::vector<std::string> needed;
  for (std::uint64_t offset = 0; const auto entry = part_at<Elf64_Dyn>(entries, offset);
       offset += sizeof(Elf64_Dyn)) {
    if (entry->d_tag == DT_NEEDED) needed.emplace_back(name_at(names, entry->d_un.d_val));
  }
  return needed;
}

std::vector<std::uint64_t> find_unique_bindings(std::string_view library) {
  std::vector<std::uint64_t> offsets;
  for_each_symbol(library,
                  [&](const Elf64_Sym& symbol, std::string_view /*name*/, std::uint64_t at) {
                    if (ELF64_ST_BIND(symbol.st_info) != STB_GNU_UNIQUE) return;
                    offsets.push_back(at + offsetof(Elf64_Sym, st_info));
                  });
  return offsets;
}

bool has_debug_sections(std::string_view library) {
  const Sections sections(library);
  const auto holds_lines = [names = sections.names()](const Elf64_Shdr& section) {
    return name_at(names, section.sh_name).ends_with("debug_line");
  };
  return sections.find(holds_lines).has_value();
}

}  // namespace arena::plugin
