#include "engine/plugin/file_kind.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/file.hpp"
#include "engine/plugin/elf_file.hpp"

namespace arena::plugin {
namespace {

using namespace std::string_view_literals;

#if defined(__x86_64__)
constexpr int this_machine = EM_X86_64;
#elif defined(__aarch64__)
constexpr int this_machine = EM_AARCH64;
#else
#error "the arena runs on x86-64 and ARM64"
#endif

std::string processor_name(int machine) {
  static const std::map<int, std::string> names = {{EM_X86_64, "x86-64"},
                                                   {EM_386, "32-bit x86 (i386)"},
                                                   {EM_AARCH64, "ARM64 (AArch64)"},
                                                   {EM_ARM, "32-bit ARM"},
                                                   {EM_RISCV, "RISC-V"},
                                                   {EM_PPC64, "PowerPC"},
                                                   {EM_S390, "IBM Z"},
                                                   {EM_MIPS, "MIPS"}};
  return names.contains(machine) ? names.at(machine) : fmt::format("processor type {}", machine);
}

bool is_text(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return true;
  return std::ranges::none_of(bytes.substr(0, 4096), [](unsigned char byte) {
    return byte < ' ' && "\t\n\r\f"sv.find(static_cast<char>(byte)) == std::string_view::npos;
  });
}

std::string kind_of_other_file(std::string_view bytes) {
  const auto starts = [&](auto... marks) { return (bytes.starts_with(marks) || ...); };
  if (bytes.empty()) return "an empty file";
  if (starts("!<arch>\n")) return "a static library";
  if (is_text(bytes) && !starts("%PDF")) return "a text file";
  if (starts("MZ")) return "a Windows binary (DLL or EXE)";
  if (starts("\xCF\xFA\xED\xFE", "\xCE\xFA\xED\xFE", "\xFE\xED\xFA", "\xCA\xFE\xBA\xBE")) {
    return "a macOS binary (Mach-O)";
  }
  if (starts("PK\x03\x04", "\x1F\x8B", "7z\xBC\xAF", "Rar!")) return "a compressed archive";
  if (starts("\0asm"sv)) return "a WebAssembly module";
  if (starts("%PDF")) return "a PDF document";
  return "a file of an unknown kind";
}

int machine_of(const Elf64_Ehdr& header) {
  const bool swapped = header.e_ident[EI_DATA] == ELFDATA2MSB;
  return swapped ? __builtin_bswap16(header.e_machine) : header.e_machine;
}

std::optional<std::string> kind_of_unusable_elf(std::string_view bytes) {
  constexpr const char* damaged = "a library that is damaged or cut short";
  const auto header = part_at<Elf64_Ehdr>(bytes, 0);
  if (!header) return damaged;
  const int machine = machine_of(*header);
  if (machine != this_machine || header->e_ident[EI_CLASS] == ELFCLASS32) {
    return fmt::format("a binary for another architecture, {}",
                       machine == this_machine ? "32-bit" : processor_name(machine));
  }
  if (header->e_type == ET_REL) return "an object file, compiled with -c";
  if (header->e_type != ET_DYN) return "an executable program";
  for (std::uint64_t index = 0; index < header->e_phnum; ++index) {
    const auto segment = segment_at(bytes, index);
    if (!segment) return damaged;
    if (segment->p_type == PT_INTERP) return "an executable program";
    // The loader would map such a segment without complaint, and then die of SIGBUS.
    if (segment->p_type == PT_LOAD && segment->p_filesz > 0 &&
        (segment->p_offset > bytes.size() ||
         segment->p_filesz > bytes.size() - segment->p_offset)) {
      return damaged;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> why_not_a_library(std::string_view bytes) {
  const auto kind =
      bytes.starts_with(ELFMAG) ? kind_of_unusable_elf(bytes) : kind_of_other_file(bytes);
  if (!kind) return std::nullopt;
  return fmt::format(
      "It is {}. The arena needs a shared library for Linux on {}.\n"
      "Hand in the source instead, or make one there with `arena build`.",
      *kind, processor_name(this_machine));
}

std::optional<std::string> why_for_another_machine(std::string_view library) {
  const auto header = part_at<Elf64_Ehdr>(library, 0);
  if (!library.starts_with(ELFMAG) || !header || machine_of(*header) == this_machine) {
    return std::nullopt;
  }
  return fmt::format(
      "was compiled for {0}, and this machine is {1}. Run this command on a machine with {0}.",
      processor_name(machine_of(*header)), processor_name(this_machine));
}

bool is_library_name(const std::filesystem::path& path) {
  const auto extension = extension_of(path);
  return extension == ".so" || extension == ".dll" || extension == ".dylib";
}

bool is_source_name(const std::filesystem::path& path) {
  const auto extension = extension_of(path);
  return extension == ".c" || extension == ".cpp" || extension == ".cc" || extension == ".cxx" ||
         extension == ".c++" || extension == ".rs" || is_python_name(path);
}

bool is_python_name(const std::filesystem::path& path) { return extension_of(path) == ".py"; }

}  // namespace arena::plugin
