// Tries each layer of the jail on this machine, with a bot that misbehaves on request.
#include <fmt/core.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>

#include "base/error.hpp"
#include "common/cli/command_line.hpp"
#include "engine/jail/jailed_player.hpp"
#include "engine/jail/landlock.hpp"
#include "engine/jail/source_lines.hpp"
#include "features/contest/feature.hpp"
#include "views/findings.hpp"

namespace arena::contests {
namespace {

using sim::Verdict;

constexpr contest::Limits probe_limits{.memory = 16 * mebibyte};

struct Layer {
  std::string name;
  bool ok = false;
  std::string detail;  // what was tried; or what is missing, and how to get it
  bool is_needed = true;
};

// Runs the bot that misbehaves, and checks that it gets the expected verdict.
class Probe {
 public:
  explicit Probe(const admission::Catalogue& catalogue)
      : jail_(catalogue.worker_program(), true),
        launcher_(jail_),
        // It makes no move, so any game will do.
        rules_(catalogue.load_rules({catalogue.names(admission::Kind::game).at(0), ""})),
        library_(std::make_shared<const plugin::Snapshot>(catalogue.probe())) {}

  sim::Fault expect(const std::string& action, Verdict verdict) {
    jail::JailedPlayer player(launcher_, {library_, {{"deed", action, {}}}}, *rules_, probe_limits,
                              jail::Role::solo);
    auto fault =
        sim::fault_on_creation(player).value_or(sim::Fault{Verdict::ok, "Nothing stopped it."});
    if (fault.verdict == verdict) return fault;
    throw MachineError(fmt::format("a bot that was told to {} got the verdict {}. {}", action,
                                   name_of(fault.verdict), fault.detail));
  }

  std::string line_of_a_crash() {
    const auto trace = expect("crash", Verdict::crash).trace;
    const auto places = jail::SourceLines(launcher_).look_up(*library_, trace);
    if (places.empty()) throw MachineError("no line was found for a crash.");
    return places.front();
  }

 private:
  jail::Jail jail_;
  jail::Launcher launcher_;
  std::unique_ptr<const plugin::Rules> rules_;
  std::shared_ptr<const plugin::Snapshot> library_;
};

// `test` returns a sentence about what it did, or throws.
Layer try_layer(const char* name, const std::string& advice,
                const std::function<std::string()>& test) try {
  return {name, true, test()};
} catch (const std::exception& error) {
  return {name, false, fmt::format("Failed: {}\n{}", error.what(), advice)};
}

Layer try_landlock() {
  const int version = jail::landlock_version();
  const int reason = errno;
  const std::string advice =
      version == 0 && reason == EOPNOTSUPP
          ? "The kernel has it, turned off. Add landlock to the lsm= list on the kernel's command "
            "line, and reboot."
          : "It needs Linux 5.13 or later. In a container, the seccomp profile must allow the "
            "landlock_* calls, as those of current Docker and Podman do.";
  return try_layer("landlock", advice + "\nTo do without it, add --allow-no-landlock.", [&] {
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

std::vector<Layer> try_layers(const admission::Catalogue& catalogue, bool allow_no_landlock) {
  std::vector<Layer> layers;
  std::optional<Probe> started;
  layers.push_back(
      try_layer("workers",
                "They need /proc mounted, vm.memfd_noexec below 2, room under `ulimit -a`, and "
                "seccomp. lib/arena must be whole.",
                [&] {
                  started.emplace(catalogue).expect("behave", Verdict::ok);
                  return "A bot was loaded from sealed memory, in a process without privileges.";
                }));
  const auto probe = [&]() -> Probe& {
    if (!layers.front().ok) throw MachineError("it cannot be tried without workers.");
    return *started;
  };
  layers.push_back(
      try_layer("seccomp",
                "It needs a kernel built with CONFIG_SECCOMP_FILTER, as those of all the usual "
                "distributions and of WSL 2 are. WSL 1 and qemu-user have none.",
                [&] {
                  require_seccomp_filters();
                  for (const char* action : {"read", "connect", "fork", "signal"}) {
                    probe().expect(action, Verdict::forbidden);
                  }
                  return "A bot could not open a file or a socket, start a process or signal one.";
                }));
  layers.push_back(try_landlock());
  layers.back().is_needed = !allow_no_landlock;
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
  return layers;
}

cli::ExitStatus run_doctor(cli::Context& context) {
  bool ready = true;
  auto json = views::Json::array();
  std::string text;
  for (const auto& [name, ok, detail, is_needed] :
       try_layers(admission::Catalogue::beside_program(), context.allow_no_landlock)) {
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
  auto& command = line.add("doctor", "Try each layer of the bots' jail on this machine",
                           "Example:\n  arena doctor");
  command.runs(run_doctor);
}

}  // namespace arena::contests
