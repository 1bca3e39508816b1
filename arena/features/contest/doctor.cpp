#include "features/contest/doctor.hpp"

#include <linux/seccomp.h>
#include <sys/prctl.h>

#include <functional>

#include "base/error.hpp"
#include "engine/jail/jailed_player.hpp"
#include "engine/jail/landlock.hpp"
#include "engine/jail/source_lines.hpp"

namespace arena::contests {
namespace {

using sim::Verdict;

constexpr contest::Limits probe_limits{.memory = 16 * mebibyte};

// The probe in a jail, where its faults are the expected outcome.
class Probe {
 public:
  explicit Probe(const admission::Catalogue& catalogue)
      : jail_(catalogue.worker_program(), true),
        launcher_(jail_),
        // It makes no move, so any game will do.
        rules_(catalogue.load_rules({catalogue.names(admission::Kind::game).at(0), ""})),
        library_(std::make_shared<const plugin::Snapshot>(catalogue.probe())) {}

  sim::Fault expect(const std::string& deed, Verdict verdict) {
    jail::JailedPlayer player(launcher_, {library_, {{"deed", deed, {}}}}, *rules_, probe_limits,
                              jail::Role::solo);
    auto fault =
        sim::fault_on_creation(player).value_or(sim::Fault{Verdict::ok, "Nothing stopped it."});
    if (fault.verdict == verdict) return fault;
    throw MachineError("a bot that was told to " + deed + " got the verdict " +
                       std::string(name_of(fault.verdict)) + ". " + fault.detail);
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

// `trial` says what it did, or throws.
LayerFinding try_layer(const char* name, const std::string& remedy,
                       const std::function<std::string()>& trial) try {
  return {name, true, trial()};
} catch (const std::exception& error) {
  return {name, false, std::string("Failed: ") + error.what() + "\n" + remedy};
}

LayerFinding try_landlock() {
  const int version = jail::landlock_version();
  const int reason = errno;
  const std::string remedy =
      version == 0 && reason == EOPNOTSUPP
          ? "The kernel has it, turned off. Add landlock to the lsm= list on the kernel's command "
            "line, and reboot."
          : "It needs Linux 5.13 or later. In a container, the seccomp profile must allow the "
            "landlock_* calls, as those of current Docker and Podman do.";
  return try_layer("landlock", remedy + "\nTo do without it, add --allow-no-landlock.", [&] {
    if (version == 0) throw_system_error("use Landlock", reason);
    if (!jail::landlock_denies_files(version)) throw MachineError("it did not deny a file.");
    return "ABI " + std::to_string(version) + " denied a file by itself.";
  });
}

// A kernel that has filters gets as far as reading the one that is not there.
void require_seccomp_filters() {
  if (prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, nullptr) != 0 && errno != EFAULT) {
    throw_system_error("use seccomp filters");
  }
}

}  // namespace

Diagnosis diagnose(const admission::Catalogue& catalogue, bool allow_no_landlock) {
  Diagnosis diagnosis;
  const auto add = [&](LayerFinding layer, bool needed = true) {
    diagnosis.ready = diagnosis.ready && (layer.ok || !needed);
    diagnosis.layers.push_back(std::move(layer));
  };
  std::optional<Probe> started;
  add(try_layer("workers",
                "They need /proc mounted, vm.memfd_noexec below 2, room under `ulimit -a`, and "
                "seccomp. lib/arena must be whole.",
                [&] {
                  started.emplace(catalogue).expect("behave", Verdict::ok);
                  return "A bot was loaded from sealed memory, in a process without privileges.";
                }));
  const auto probe = [&]() -> Probe& {
    if (!diagnosis.layers.front().ok) throw MachineError("it cannot be tried without workers.");
    return *started;
  };
  add(try_layer("seccomp",
                "It needs a kernel built with CONFIG_SECCOMP_FILTER, as those of all the usual "
                "distributions and of WSL 2 are. WSL 1 and qemu-user have none.",
                [&] {
                  require_seccomp_filters();
                  for (const char* deed : {"read", "connect", "fork", "signal"}) {
                    probe().expect(deed, Verdict::forbidden);
                  }
                  return "A bot could not open a file or a socket, start a process or signal one.";
                }));
  add(try_landlock(), !allow_no_landlock);
  add(try_layer("memory limit", "It needs a kernel that enforces RLIMIT_AS.", [&] {
    probe().expect("allocate", Verdict::memory);
    return "A bot was refused memory past its limit.";
  }));
  add(try_layer("time limit", "It needs /proc, and the CPU clocks of other processes.", [&] {
    probe().expect("spin", Verdict::timeout);
    return "An endless loop was stopped by its CPU clock.";
  }));
  add(try_layer("source lines",
                "Crashes will be explained without them. They need libdw (Debian's libdw1).",
                [&] { return "A crash was traced to " + probe().line_of_a_crash() + "."; }),
      false);
  return diagnosis;
}

}  // namespace arena::contests
