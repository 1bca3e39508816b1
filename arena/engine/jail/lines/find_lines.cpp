#include "engine/jail/lines/find_lines.hpp"

#include <algorithm>
#include <filesystem>
#include <optional>
#include <vector>

#include "engine/jail/lines/debug_information.hpp"

namespace {

using arena::jail::number_of;

constexpr std::size_t max_places = 3;

struct Place {
  const char* file = nullptr;
  std::uint64_t line = 0;
  const char* function = nullptr;
};

// dwarf_addrdie would need .debug_aranges, which Clang does not write.
std::optional<Dwarf_Die> unit_at(Dwarf* debug, Dwarf_Addr address) {
  Dwarf_Die root;
  for (Dwarf_CU* unit = nullptr;
       dwarf_get_units(debug, unit, &unit, nullptr, nullptr, &root, nullptr) == 0;) {
    if (dwarf_haspc(&root, address) == 1) return root;
  }
  return std::nullopt;
}

bool is_function(Dwarf_Die& scope) {
  return dwarf_tag(&scope) == DW_TAG_subprogram || dwarf_tag(&scope) == DW_TAG_inlined_subroutine;
}

// Adds the functions that contain the address, outermost first. dwarf_getscopes would miss a method
// whose entry is nested in the entry of its class.
void add_functions_at(Dwarf_Die& scope, Dwarf_Addr address, std::vector<Dwarf_Die>& functions) {
  Dwarf_Die child;
  for (int end = dwarf_child(&scope, &child); end == 0; end = dwarf_siblingof(&child, &child)) {
    if (is_function(child) && dwarf_haspc(&child, address) == 1) functions.push_back(child);
    add_functions_at(child, address, functions);
  }
}

// Returns a place for the function that contains the address, and one for each function that it was
// inlined into.
std::vector<Place> places_at(Dwarf_Die& unit, Dwarf_Addr address) {
  Dwarf_Line* row = dwarf_getsrc_die(&unit, address);
  Dwarf_Files* files = nullptr;
  int line = 0;
  if (dwarf_lineno(row, &line) != 0 || dwarf_getsrcfiles(&unit, &files, nullptr) != 0) return {};

  std::vector<Place> places = {{dwarf_linesrc(row, nullptr, nullptr), static_cast<unsigned>(line)}};
  std::vector<Dwarf_Die> functions;
  add_functions_at(unit, address, functions);
  for (; !functions.empty(); functions.pop_back()) {
    auto& function = functions.back();
    places.back().function = dwarf_diename(&function);
    if (dwarf_tag(&function) != DW_TAG_inlined_subroutine) break;
    places.push_back({dwarf_filesrc(files, number_of(function, DW_AT_call_file), nullptr, nullptr),
                      number_of(function, DW_AT_call_line)});
  }
  return places;
}

// Returns false for the source files of the system, the compiler and the SDK.
bool is_authors_file(const std::filesystem::path& file) {
  const auto& text = file.native();
  const auto has = [&](const char* part) { return text.find(part) != std::string::npos; };
  const bool in_sdk = file.filename() == "arena.rs" ||
                      (file.parent_path().filename() == "arena" &&
                       file.extension().native().starts_with(".h") && has("include/arena/"));
  const auto in_system = {"/usr/include/", "/usr/lib/", "/usr/src/rustc-", "/rustc/",
                          "/rust/deps/"};
  return !in_sdk && !has("/include/c++/") &&
         std::ranges::none_of(in_system,
                              [&](const char* start) { return text.starts_with(start); });
}

}  // namespace

void arena_find_lines(std::span<char> library, std::span<const std::uint64_t> trace,
                      std::string& lines) {
  const arena::jail::DebugInformation debug(library);
  std::vector<std::string> found;
  for (const auto address : trace) {
    if (debug.get() == nullptr || address == 0 || found.size() == max_places) break;
    auto unit = unit_at(debug.get(), address);
    if (!unit) continue;
    // Relative paths start at the folder in which the code was compiled.
    Dwarf_Attribute attribute;
    const char* compiled_in = dwarf_formstring(dwarf_attr(&*unit, DW_AT_comp_dir, &attribute));
    const std::filesystem::path folder = compiled_in != nullptr ? compiled_in : "";
    for (const auto& place : places_at(*unit, address)) {
      if (place.file == nullptr || place.line == 0) continue;
      const auto path = (folder / place.file).lexically_normal();
      // Only the file's name is shown, because the folders may contain the author's name.
      auto text = path.filename().string() + ":" + std::to_string(place.line);
      if (place.function != nullptr) text += std::string(" in ") + place.function;
      if (is_authors_file(path) && std::ranges::count(found, text) == 0 &&
          found.size() < max_places) {
        lines += (found.empty() ? "" : "\n") + text;
        found.push_back(text);
      }
    }
  }
}
