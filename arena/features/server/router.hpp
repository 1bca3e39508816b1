#pragma once

#include "features/server/listener.hpp"
#include "features/server/route.hpp"

namespace arena::server {

// Returns a function that checks each request's origin, token and rate limits, and passes it to its
// route. Only the listener's thread may call that function.
Listener::Dispatcher make_router(LiveContest& live, std::map<std::string, Response> files, Url url,
                                 bool behind_proxy);

}  // namespace arena::server
