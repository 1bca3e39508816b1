#include "engine/jail/compile/commands.hpp"

#include <algorithm>

#include "base/file.hpp"
#include "base/words.hpp"
#include "engine/jail/compile/entry_files.hpp"
#include "engine/jail/compile/no_compiler.hpp"
#include "engine/jail/compile/toolchain.hpp"

namespace arena::compile {
namespace {

namespace fs = std::filesystem;

void append(Words& words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
}

class JobWriter {
 public:
  JobWriter(const Sources& sources, const Terms& terms, const fs::path& sdk, const fs::path& folder)
      : sources_(sources),
        terms_(terms),
        sdk_(sdk),
        job_{folder, sources.files, {}, {}, {{sdk / "include"}}, terms.time, terms.memory} {}

  Job write() {
    if (sources_.units.front().language == Language::rust) {
      add_rust(sources_.units.front());
      return job_;
    }
    Words objects;
    for (const auto& unit : sources_.units) {
      objects.push_back(output_folder + std::to_string(objects.size()) + ".o");
      add_compiling(unit, objects.back());
    }
    add_linking(objects);
    return job_;
  }

 private:
  Words compiler_for(Language language) {
    const auto& toolchain = toolchain_for(language);
    if (!toolchain) throw NoCompiler(language, sources_.folder / sources_.units.front().name);
    if (std::ranges::count(used_, language) == 0) {
      used_.push_back(language);
      job_.grants.insert(job_.grants.end(), toolchain->grants.begin(), toolchain->grants.end());
      job_.search_path += (job_.search_path.empty() ? "" : ":") + toolchain->search_path;
    }
    return toolchain->command;
  }

  // As a word that the compiler takes for neither a flag nor a file of flags.
  std::string operand_for(const Unit& unit) {
    fs::path path = unit.name;
    if (path.filename().native().starts_with('@')) {
      path.replace_filename("_" + path.filename().native());
      job_.files[path] = sources_.files.at(unit.name);
    }
    return path.native().starts_with('-') || path.native().starts_with('@') ? "." / path : path;
  }

  // "FROM=TO", for the folder that debugging information names.
  std::string renaming_of_entry() const {
    const auto home = terms_.for_debugger
                          ? fs::weakly_canonical(fs::absolute(sources_.folder / "."))
                          : fs::path(".");
    return job_.folder + "/entry=" + home.string();
  }

  void add_compiling(const Unit& unit, const std::string& object) {
    const bool is_c = unit.language == Language::c;
    auto command = compiler_for(unit.language);
    append(command, {is_c ? "-std=gnu17" : "-std=gnu++20", "-Wall", "-fPIC", "-fvisibility=hidden",
                     "-ffunction-sections", "-ffp-contract=off", "-I", sdk_ / "include",
                     "-idirafter", ".", "-ffile-prefix-map=" + renaming_of_entry()});
    append(command, terms_.for_debugger
                        ? Words{"-O0", "-g"}
                        : Words{"-O2", "-g1", "-ffile-prefix-map=" + sdk_.string() + "=sdk"});
    for (const auto& folder : sources_.header_folders)
      append(command, {"-idirafter", "./" + folder});
    // C has no body for a plain inline function unless it is optimised.
    if (is_c && terms_.for_debugger) command.emplace_back("-fgnu89-inline");
    if (unit.hides_main) {
      append(command,
             {"-Dmain=main_of_unit_" + fs::path(object).stem().string(), "-Wno-return-type"});
    }
    append(command, terms_.flags_for(unit.language));
    append(command, {"-c", "-x", is_c ? "c" : "c++", operand_for(unit), "-o", object});
    job_.commands.push_back(command);
  }

  void add_linking(const Words& objects) {
    const auto language =
        std::ranges::count(used_, Language::cpp) > 0 ? Language::cpp : Language::c;
    auto command = compiler_for(language);
    // A leftover main() is dropped with all that it calls.
    append(command, {"-shared", "-Wl,--gc-sections", "-Wl,--as-needed", "-o", library_file});
    // A missing function is then an error with a line. But a sanitizer's runtime may come later.
    command.emplace_back("-Wl,-z,defs");
    if (terms_.for_debugger) append(command, {"-Wl,--warn-unresolved-symbols", "-Wl,-z,muldefs"});
    append(command, objects);
    append(command, terms_.flags_for(language));
    command.emplace_back("-lm");
    job_.commands.push_back(command);
  }

  void add_rust(const Unit& root) {
    const auto folder = fs::path(root.name).parent_path();
    if (const auto module = folder / "arena.rs"; !job_.files.contains(folder / "arena/mod.rs")) {
      job_.files.try_emplace(module, read_file(sdk_ / "rust/arena.rs", largest_sources));
    }
    auto command = compiler_for(Language::rust);
    append(command, {"--crate-type", "cdylib", "--crate-name", "bot", "--remap-path-prefix",
                     renaming_of_entry(), "-C", "linker=" + compiler_for(Language::c).front()});
    // rustc refuses these twice.
    const auto add_unless = [&](const char* given, const Words& flags) {
      if (joined(terms_.rust_flags, " ").find(given) == std::string::npos) append(command, flags);
    };
    add_unless("--edition", {"--edition", "2021"});
    if (!terms_.for_debugger) add_unless("-O", {"-C", "opt-level=2"});
    add_unless("-g", {"-C", terms_.for_debugger ? "debuginfo=2" : "debuginfo=1"});
    append(command, terms_.rust_flags);
    append(command, {operand_for(root), "-o", library_file});
    job_.commands.push_back(command);
  }

  const Sources& sources_;
  const Terms& terms_;
  const fs::path& sdk_;
  Job job_;
  std::vector<Language> used_;
};

}  // namespace

Job job_for(const Sources& sources, const Terms& terms, const fs::path& sdk,
            const fs::path& folder) {
  return JobWriter(sources, terms, sdk, folder).write();
}

}  // namespace arena::compile
