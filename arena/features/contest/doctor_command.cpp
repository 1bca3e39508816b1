// Tries each layer of the jail on this machine, and each compiler.
#include <fmt/core.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>

#include "base/error.hpp"
#include "base/room_shares.hpp"
#include "common/cli/options.hpp"
#include "engine/admission/machine_proof.hpp"
#include "engine/jail/compile/toolchain.hpp"
#include "engine/jail/landlock.hpp"
#include "engine/jail/system_facts.hpp"
#include "features/contest/feature.hpp"
#include "views/findings.hpp"

namespace arena::contests {
namespace {

using admission::Prover;
using sim::Verdict;

struct Layer {
  std::string name;
  bool ok = false;
  std::string detail;  // what was tried; or what is missing, and how to get it
  bool is_needed = true;
};

// `test` returns a sentence about what it did, or throws.
Layer try_layer(const char* name, const std::string& advice,
                const std::function<std::string()>& test) try {
  return {name, true, test()};
} catch (const std::exception& error) {
  return {name, false,
          fmt::format("Failed: {}{}{}", error.what(), advice.empty() ? "" : "\n", advice)};
}

Layer try_landlock() {
  const int version = jail::landlock_version();
  const int reason = errno;
  const auto advice =
      "The arena is safe without it, if the other layers work.\n" + jail::how_to_get_landlock();
  return try_layer("landlock", advice, [&] {
    if (version == 0) throw_system_error("use Landlock", reason);
    if (!jail::landlock_denies_files(version)) throw MachineError("it did not deny a file.");
    return fmt::format("ABI {} denied a file by itself.", version);
  });
}

// A kernel that supports filters tries to read the null filter, and fails with EFAULT.
void require_seccomp_filters() {
  if (prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, nullptr) != 0 && errno != EFAULT) {
    throw_system_error("use seccomp filters");
  }
}

std::string guard_text(compile::Guard guard) {
  return fmt::format("{} kept a compiler from a file that is not its own.", name_of(guard));
}

// A machine without a compiler is still ready for bots in the other languages.
Layer try_compiler(compile::Language language, const std::function<void()>& prove) {
  bool is_installed = true;
  auto layer = try_layer(name_of(language), "", [&] {
    const auto& toolchain = compile::toolchain_for(language);
    is_installed = toolchain && (language != compile::Language::rust ||
                                 compile::toolchain_for(compile::Language::c));
    if (!is_installed) return std::string();
    prove();
    return fmt::format("A bot was built with {}, and played a game.", toolchain->command.front());
  });
  if (is_installed) return layer;
  // Rust needs the C compiler for linking.
  const auto lacked = compile::toolchain_for(language) ? compile::Language::c : language;
  return {layer.name, false,
          fmt::format("Sources in {} cannot play, as this machine has no {} compiler.\n{}",
                      layer.name, name_of(lacked), compile::how_to_get(lacked)),
          false};
}

Layer try_python(const compile::Compiler& compiler, const std::function<Prover&()>& prover) {
  std::shared_ptr<const jail::Interpreter> python;
  try {
    python = compiler.python("");
  } catch (const compile::NoCompiler& missing) {
    const auto& detail = missing.detail();
    return {"Python", false, "Python bots cannot play." + detail.substr(detail.find('\n')), false};
  }
  return try_layer("Python", "", [&] {
    prover().prove(compiler, compile::Language::python, true);
    return fmt::format("A bot played a game in the jail. It ran in {}, at {}.", python->text(),
                       python->program.string());
  });
}

std::vector<Layer> try_layers(const admission::Catalogue& catalogue, compile::Options options,
                              bool allow_no_landlock) {
  std::vector<Layer> layers;
  const jail::Jail jail(catalogue.worker_program());
  std::optional<Prover> started;
  layers.push_back(
      try_layer("workers",
                "They need /proc mounted, vm.memfd_noexec below 2, room under `ulimit -a`, and "
                "seccomp. lib/arena must be whole.",
                [&] {
                  started.emplace(jail).play_probe();
                  return "A bot was loaded from sealed memory, in a process without privileges.";
                }));
  const auto probe = [&]() -> Prover& {
    if (!layers.front().ok) throw MachineError("it cannot be tried without workers.");
    return *started;
  };
  layers.push_back(
      try_layer("seccomp",
                "It needs a kernel built with CONFIG_SECCOMP_FILTER, as those of all the usual "
                "distributions and of WSL 2 are. WSL 1 and qemu-user have none.",
                [&] {
                  require_seccomp_filters();
                  probe().expect("read", Verdict::ok);
                  for (const char* action : {"write", "connect", "fork", "signal"}) {
                    probe().expect(action, Verdict::forbidden);
                  }
                  return "A bot could not open a file or a socket, start a process or signal one.";
                }));
  layers.push_back(try_landlock());
  layers.back().is_needed = false;
  layers.push_back(try_layer("memory limit", "It needs a kernel that enforces RLIMIT_AS.", [&] {
    probe().expect("allocate", Verdict::memory);
    return "A bot was refused memory past its limit.";
  }));
  layers.push_back(
      try_layer("time limit", "It needs /proc, and the CPU clocks of other processes.", [&] {
        probe().expect("spin", Verdict::timeout);
        return "An endless loop was stopped by its CPU clock.";
      }));
  layers.push_back(try_layer(
      "source lines", "Crashes will be explained without them. They need libdw (Debian's libdw1).",
      [&] { return fmt::format("A crash was traced to {}.", probe().line_of_a_crash()); }));
  layers.back().is_needed = false;
  layers.push_back(try_layer("room", "", [] {
    const auto room = find_room();
    divide_room(room, std::nullopt);
    return room_text(room);
  }));
  layers.push_back(try_layer("compiler's jail", "",
                             [&] { return guard_text(catalogue.compiler({}, true).guard()); }));
  layers.back().is_needed = !allow_no_landlock;
  for (const auto language : compile::compiled_languages) {
    layers.push_back(try_compiler(
        language, [&] { probe().prove(catalogue.trusting_compiler(), language, true); }));
  }
  layers.push_back(try_python(catalogue.trusting_compiler(std::move(options)), probe));
  return layers;
}

cli::ExitStatus run_doctor(const cli::PlanOptions& options, cli::Context& context) {
  bool ready = true;
  auto json = views::Json::array();
  std::string text;
  for (const auto& [name, ok, detail, is_needed] :
       try_layers(admission::Catalogue::beside_program(), cli::plan_without_game(options).compiling,
                  context.allow_no_landlock)) {
    if (is_needed && !ok) ready = false;
    json.push_back({{"name", name}, {"ok", ok}, {"detail", detail}});
    text += views::finding_text({name, ok ? "ok" : "missing", detail}, context.console.palette());
  }
  text += fmt::format("\nThis machine is {} for a contest.\n", ready ? "ready" : "not ready");
  context.print({{"ready", ready}, {"layers", json}}, text);
  return ready ? cli::ExitStatus::done : cli::ExitStatus::machine_fault;
}

}  // namespace

void add_doctor_command(cli::CommandLine& line) {
  auto& command = line.add("doctor", "Try the bots' jail, the compilers and Python on this machine",
                           "Example:\n  arena doctor");
  cli::add_key_option(command, command.runs(run_doctor), "python", "PATH",
                      "The virtual environment or interpreter to try (default: python3)");
}

}  // namespace arena::contests
