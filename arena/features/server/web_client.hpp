// Asks a server, over HTTP or HTTPS.
#pragma once

#include <memory>
#include <optional>

#include "base/file_tree.hpp"
#include "features/server/settings.hpp"

namespace arena::server {

struct Answer {
  long status = 0;  // 0 if none came; the body then says why
  std::string body;
};

class WebClient {
 public:
  // Throws MachineError without libcurl.
  WebClient(Url server, std::string token);
  ~WebClient();

  // `path` starts from the server's own.
  Answer get(const std::string& path) { return ask(path, nullptr); }
  Answer post(const std::string& path, const Files& files) { return ask(path, &files); }

 private:
  struct Curl;

  Answer ask(const std::string& path, const Files* files);

  Url server_;
  std::string token_;
  std::unique_ptr<Curl> curl_;
};

}  // namespace arena::server
