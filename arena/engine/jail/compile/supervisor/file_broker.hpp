// Keeps a compiler away from files without Landlock. Seccomp stops each call that opens or changes
// a file, and the supervisor makes that call on the compiler's behalf, if a grant allows it. The
// compiler never gets to use a path itself, so it gains nothing by changing one after the check.
#pragma once

#include <linux/seccomp.h>

#include <filesystem>
#include <span>
#include <vector>

#include "base/descriptor.hpp"
#include "engine/jail/landlock.hpp"

namespace arena::compile {

// Makes this process and its children wait for a FileBroker in each of those calls. Returns the
// descriptor that the broker needs. Throws MachineError.
Descriptor divert_file_calls();

class FileBroker {
 public:
  FileBroker(Descriptor listener, std::span<const jail::Grant> grants);

  // It is readable while a call waits.
  int descriptor() const { return listener_.get(); }
  // Throws MachineError if this machine does not let a broker work.
  void answer_one_call() const;

 private:
  // A path that the compiler gave, and the folder from which it starts.
  struct Place {
    Descriptor start;
    std::string path;
  };
  struct NameInFolder {
    Descriptor folder;
    std::string name;
  };

  // These throw Denial.
  void require_grant(const Descriptor& file, jail::Grant::Use use) const;
  Place place_in(const seccomp_notif& call, int index, bool has_folder) const;
  NameInFolder writable_name(const Place& place) const;
  Descriptor open_for_compiler(const Place& place, int flags) const;
  int hand_over(const seccomp_notif& call, const Descriptor& file, int flags) const;
  seccomp_notif_resp perform(const seccomp_notif& call) const;

  Descriptor listener_;
  std::vector<jail::Grant> grants_;  // their paths have no links
};

}  // namespace arena::compile
