// Speaks HTTP/1.1, and keeps the limits on connections, sizes and slow clients.
#pragma once

#include "features/server/http.hpp"

namespace arena::server {

class Listener {
 public:
  // Is given a request without its body. Throws Denial.
  using Reception = std::function<Errand(const Request& heading)>;

  // Port 0 is any that is free. Behind a proxy, this machine's own address stands for many.
  // It never holds more than `capacity` connections. Throws InputError.
  Listener(const std::string& address, int port, bool behind_proxy, int capacity);
  ~Listener();

  int port() const;
  // On this thread, until SIGINT or SIGTERM.
  void serve(const Reception& reception);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace arena::server
