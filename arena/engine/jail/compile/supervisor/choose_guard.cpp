#include "engine/jail/compile/supervisor/choose_guard.hpp"

#include <fmt/core.h>

#include <fstream>

#include "base/error.hpp"
#include "base/file.hpp"
#include "engine/jail/compile/messages.hpp"
#include "engine/jail/compile/supervisor/attempt.hpp"
#include "engine/jail/system_facts.hpp"

namespace arena::compile {
namespace {

// A guard may exist and still not work: on a 9p file system, Landlock denies what it has granted.
// `test -r` looks only at a file's permissions, so it passes over what the user cannot read anyway.
constexpr const char* trial_script = R"(
  for granted; do test ! -r "$granted" || true <"$granted" || exit; done
  true <. && true >../out/trial || exit
  if true 2>/dev/null <../hidden; then echo "it did not deny a file"; exit 1; fi)";

// Returns nothing if the guard works.
std::optional<std::string> failure_of(Guard guard, const Job& job) try {
  if (guard == Guard::landlock && jail::landlock_version() == 0) return system_reason();
  if (guard == Guard::bubblewrap && job.bubblewrap.empty()) return "bwrap is not on the PATH";
  Arguments command = {"/bin/sh", "-c", trial_script, "sh"};
  for (const auto& grant : job.grants) command.push_back(grant.path);
  // The organiser's limits are for the compiler alone.
  const Options usual;
  const Job trial{.folder = job.folder,
                  .grants = job.grants,
                  .time = usual.time,
                  .memory = usual.memory,
                  .bubblewrap = job.bubblewrap};
  const auto outcome = attempt(trial, guard, command, usual.time, false).outcome;
  std::filesystem::remove("../out/trial");
  if (outcome.status == Status::built) return std::nullopt;
  return outcome.messages.empty() ? "its trial was stopped" : first_errors(outcome.messages);
} catch (const MachineError& error) {
  return error.what();
}

std::string advice_on_broker() {
  if (!jail::kernel_is_at_least(5, 9)) return "It needs Linux 5.9.";
  if (jail::kernel_setting("kernel/yama/ptrace_scope") >= 2) {
    return "Ask the administrator to set kernel.yama.ptrace_scope to 1.";
  }
  return "It needs seccomp's notifications, which gVisor lacks and some containers keep for "
         "themselves.";
}

std::string advice_on_bubblewrap(const Job& job) {
  if (jail::kernel_setting("user/max_user_namespaces") == 0) {
    return "Ask the administrator to raise user.max_user_namespaces.";
  }
  if (jail::kernel_setting("kernel/unprivileged_userns_clone") == 0) {
    return "Ask the administrator to set kernel.unprivileged_userns_clone to 1.";
  }
  if (job.bubblewrap.empty()) {
    return "Install the package bubblewrap. Without root, you can get it from conda-forge.";
  }
  if (jail::kernel_setting("kernel/apparmor_restrict_unprivileged_userns") == 1) {
    return "Ask the administrator for an AppArmor profile that allows bwrap user namespaces.";
  }
  return jail::calls_are_filtered()
             ? "Start this container or service with a profile that allows user namespaces."
             : "It needs user namespaces, and the right to mount /proc in them.";
}

std::string advice_on(Guard guard, const Job& job) {
  if (guard == Guard::landlock) return jail::how_to_get_landlock();
  return guard == Guard::broker ? advice_on_broker() : advice_on_bubblewrap(job);
}

}  // namespace

Guard choose_guard(const Job& job) {
  if (!std::ofstream("../hidden")) throw_system_error("make a file to compile with");
  std::vector<std::pair<Guard, std::string>> failures;
  for (const auto guard : {Guard::landlock, Guard::broker, Guard::bubblewrap}) {
    const auto failure = failure_of(guard, job);
    if (!failure) return guard;
    failures.emplace_back(guard, *failure);
  }
  if (!job.needs_guard) return Guard::none;
  std::string message =
      "this machine has no way to keep a compiler from your files, so a source could read them. "
      "One of these must work:\n";
  for (const auto& [guard, failure] : failures) {
    message += fmt::format("- {} ({}).\n  {}\n", name_of(guard), failure, advice_on(guard, job));
  }
  throw MachineError(message +
                     "Bots that are already libraries can play safely. If you trust the sources, "
                     "add --allow-no-landlock.");
}

}  // namespace arena::compile
