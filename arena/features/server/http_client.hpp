// Sends requests over HTTP or HTTPS. The helper program arena-http does the work, because linking
// libcurl into `arena` would add about 6 ms to the start of every command.
#pragma once

#include "base/file_tree.hpp"
#include "engine/jail/clean_process.hpp"
#include "features/server/url.hpp"

namespace arena::server {

struct HttpReply {
  long status = 0;  // 0 if the server did not answer; the body then says why
  std::string body;
};

class HttpClient {
 public:
  HttpClient(Url server, std::string token);

  // `path` is relative to the server's URL. With files, the request is a POST of a multipart form,
  // and without them a GET. Throws MachineError if libcurl is not installed.
  HttpReply request(const std::string& path, const Files& files = {});

 private:
  Url server_;
  std::string token_;
  jail::CleanProcess helper_;
};

}  // namespace arena::server
