#pragma once

#include <dwarf.h>
#include <elfutils/libdw.h>

#include <memory>
#include <span>

namespace arena::jail {

// The DWARF of a library that is in memory.
class DebugInformation {
 public:
  explicit DebugInformation(std::span<char> library)
      : file_((elf_version(EV_CURRENT), elf_memory(library.data(), library.size())), elf_end),
        debug_(dwarf_begin_elf(file_.get(), DWARF_C_READ, nullptr), dwarf_end) {}

  // Returns null if the library has none.
  Dwarf* get() const { return debug_.get(); }

 private:
  std::unique_ptr<Elf, decltype(&elf_end)> file_;
  std::unique_ptr<Dwarf, decltype(&dwarf_end)> debug_;
};

// Returns 0 if the entry has no such attribute.
inline Dwarf_Word number_of(Dwarf_Die& entry, unsigned name) {
  Dwarf_Attribute attribute;
  Dwarf_Word number = 0;
  dwarf_formudata(dwarf_attr(&entry, name, &attribute), &number);
  return number;
}

}  // namespace arena::jail
