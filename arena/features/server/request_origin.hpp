// Checks where a request comes from, against cross-site requests and DNS rebinding.
#pragma once

#include "features/server/http.hpp"
#include "features/server/url.hpp"

namespace arena::server {

// Throws HttpError if a page of another site made the request. Also throws if the Host header is
// not a name of this server, because any site can point its own name at our address. Following a
// link from another site is allowed.
void require_same_origin(const Request& request, const Url& url);

// Returns the client's IP address. Behind a proxy on this machine, X-Forwarded-For gives it.
std::string client_address(const Request& request, bool behind_proxy);

// Returns the URL by which others on the network reach a server that listens on this address.
Url url_of_listener(const std::string& address, int port);

}  // namespace arena::server
