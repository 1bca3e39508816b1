// Accepts connections and speaks HTTP/1.1. Enforces the limits on connections, sizes and slow
// clients.
#pragma once

#include "features/server/http.hpp"

namespace arena::server {

class Listener {
 public:
  // Gets a request whose body has not been read yet, and says how to handle it. Throws HttpError.
  using Dispatcher = std::function<RequestHandler(const Request& request)>;

  // Port 0 picks any free port. Behind a proxy, the loopback address has no limit of its own,
  // because all clients come from it. At most `capacity` connections are open at once. Throws
  // InputError.
  Listener(const std::string& address, int port, bool behind_proxy, int capacity);
  ~Listener();

  int port() const;
  // Serves on the calling thread until SIGINT or SIGTERM arrives.
  void serve(const Dispatcher& dispatch);

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace arena::server
