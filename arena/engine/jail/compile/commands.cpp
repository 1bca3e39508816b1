#include "engine/jail/compile/commands.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/file.hpp"
#include "base/words.hpp"
#include "engine/jail/compile/entry_files.hpp"
#include "engine/jail/compile/portable_flags.hpp"
#include "engine/jail/compile/toolchain.hpp"

namespace arena::compile {
namespace {

namespace fs = std::filesystem;

void append(Arguments& words, const Arguments& more) {
  words.insert(words.end(), more.begin(), more.end());
}

class JobBuilder {
 public:
  JobBuilder(const Sources& sources, const Options& options, const fs::path& sdk,
             const fs::path& folder)
      : sources_(sources),
        options_(options),
        sdk_(sdk),
        job_{folder, sources.files, {}, {}, system_grants(), options.time, options.memory} {
    job_.grants.push_back({sdk / "include"});
  }

  Job build() {
    if (sources_.units.empty()) return job_;
    if (sources_.units.front().language == Language::rust) {
      add_rust_command(sources_.units.front());
      return job_;
    }
    Arguments objects;
    for (const auto& unit : sources_.units) {
      objects.push_back(fmt::format("{}{}.o", output_folder, objects.size()));
      add_compile_command(unit, objects.back());
    }
    add_link_command(objects);
    return job_;
  }

 private:
  Arguments compiler_for(Language language) {
    const auto& toolchain = toolchain_for(language);
    if (!toolchain) throw NoCompiler(language, sources_.folder / sources_.units.front().name);
    if (std::ranges::count(used_, language) == 0) {
      used_.push_back(language);
      job_.grants.insert(job_.grants.end(), toolchain->grants.begin(), toolchain->grants.end());
      job_.search_path += (job_.search_path.empty() ? "" : ":") + toolchain->search_path;
    }
    return toolchain->command;
  }

  // Returns the unit's path in a form that the compiler cannot mistake for a flag ("-") or a
  // response file ("@").
  std::string operand_for(const Unit& unit) {
    fs::path path = unit.name;
    if (path.filename().native().starts_with('@')) {
      path.replace_filename("_" + path.filename().native());
      job_.files[path] = sources_.files.at(unit.name);
    }
    return path.native().starts_with('-') || path.native().starts_with('@') ? "." / path : path;
  }

  // Returns "FROM=TO", which replaces the job's temporary folder in the debug information.
  std::string path_mapping() const {
    const auto shown_folder = options_.for_debugger
                                  ? fs::weakly_canonical(fs::absolute(sources_.folder / "."))
                                  : fs::path(".");
    return fmt::format("{}/entry={}", job_.folder, shown_folder.string());
  }

  void add_compile_command(const Unit& unit, const std::string& object) {
    const bool is_c = unit.language == Language::c;
    auto command = compiler_for(unit.language);
    append(command, {is_c ? "-std=gnu17" : "-std=gnu++20", "-Wall", "-fPIC", "-fvisibility=hidden",
                     "-ffunction-sections", "-ffp-contract=off", "-I", sdk_ / "include",
                     "-idirafter", ".", "-ffile-prefix-map=" + path_mapping()});
    // Python bots get the fields of a game's view from its debug information.
    const char* debug_level = sources_.wanted == Wanted::bot ? "-g1" : "-g";
    append(command, options_.for_debugger
                        ? Arguments{"-O0", "-g"}
                        : Arguments{"-O2", debug_level,
                                    fmt::format("-ffile-prefix-map={}=sdk", sdk_.string())});
    append(command, portable_flags(unit.language, options_));
    if (!is_c && sources_.adds_usual_headers) {
      for (const char* header : usual_headers) append(command, {"-include", header});
    }
    for (const auto& folder : sources_.header_folders)
      append(command, {"-idirafter", "./" + folder});
    // In C, a plain inline function has no body to link to unless the code is optimised.
    if (is_c && options_.for_debugger) command.emplace_back("-fgnu89-inline");
    if (unit.hides_main) {
      append(command,
             {"-Dmain=main_of_unit_" + fs::path(object).stem().string(), "-Wno-return-type"});
    }
    append(command, options_.flags_for(unit.language));
    append(command, {"-c", "-x", is_c ? "c" : "c++", operand_for(unit), "-o", object});
    job_.commands.push_back(command);
  }

  void add_link_command(const Arguments& objects) {
    const auto language =
        std::ranges::count(used_, Language::cpp) > 0 ? Language::cpp : Language::c;
    auto command = compiler_for(language);
    // With --gc-sections, an unused main() is dropped together with everything that it calls.
    append(command, {"-shared", "-Wl,--gc-sections", "-Wl,--as-needed", "-o", library_file});
    // This makes a missing function a link error with a line number. For debugging it is only a
    // warning, because a sanitizer's runtime may be loaded later.
    command.emplace_back("-Wl,-z,defs");
    if (options_.for_debugger) append(command, {"-Wl,--warn-unresolved-symbols", "-Wl,-z,muldefs"});
    append(command, objects);
    append(command, options_.flags_for(language));
    command.emplace_back("-lm");
    job_.commands.push_back(command);
  }

  void add_rust_command(const Unit& root) {
    const auto folder = fs::path(root.name).parent_path();
    if (const auto module = folder / "arena.rs"; !job_.files.contains(folder / "arena/mod.rs")) {
      job_.files.try_emplace(module, read_file(sdk_ / "rust/arena.rs", max_sources_size));
    }
    auto command = compiler_for(Language::rust);
    append(command, {"--crate-type", "cdylib", "--crate-name", "bot", "--remap-path-prefix",
                     path_mapping(), "-C", "linker=" + compiler_for(Language::c).front()});
    // rustc refuses these flags if they are given twice.
    const auto add_unless = [&](const char* given, const Arguments& flags) {
      if (joined(options_.rust_flags, " ").find(given) == std::string::npos) append(command, flags);
    };
    add_unless("--edition", {"--edition", "2021"});
    if (!options_.for_debugger) add_unless("-O", {"-C", "opt-level=2"});
    add_unless("-g", {"-C", options_.for_debugger ? "debuginfo=2" : "debuginfo=1"});
    append(command, options_.rust_flags);
    append(command, {operand_for(root), "-o", library_file});
    job_.commands.push_back(command);
  }

  const Sources& sources_;
  const Options& options_;
  const fs::path& sdk_;
  Job job_;
  std::vector<Language> used_;
};

}  // namespace

Job job_for(const Sources& sources, const Options& options, const fs::path& sdk,
            const fs::path& folder) {
  return JobBuilder(sources, options, sdk, folder).build();
}

}  // namespace arena::compile
