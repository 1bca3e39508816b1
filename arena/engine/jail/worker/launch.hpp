// The part of a launcher that starts and stops its workers.
#pragma once

#include <vector>

#include "engine/jail/launch_request.hpp"
#include "engine/jail/worker/confine.hpp"

namespace arena::jail {

// Carries out a request, and sends the reply to the host. Returns false if the host has ended. A
// new worker gets `broker` as its broker_socket, unless that is -1.
bool handle_request(const LaunchRequest& request, std::vector<Descriptor> descriptors,
                    const SyscallFilter& filter, int broker = -1);

}  // namespace arena::jail
