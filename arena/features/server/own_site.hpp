// Tells the server's own pages from other sites'.
#pragma once

#include "features/server/http.hpp"
#include "features/server/url.hpp"

namespace arena::server {

// Throws Denial for a request that another site's page has made, or one under a name that is not
// the server's: a site can point its own name at any address. A link from anywhere may be followed.
void require_own_site(const Request& request, const Url& url);

// Whoever sent it. Behind a proxy on this machine, that is whom the proxy names.
std::string sender_of(const Request& request, bool behind_proxy);

// By which others on the network reach a server that listens there.
Url url_of_listener(const std::string& address, int port);

}  // namespace arena::server
