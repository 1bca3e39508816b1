// Sends requests over HTTP or HTTPS. The helper program arena-http does the work, because linking
// libcurl into `arena` would add about 6 ms to the start of every command.
#pragma once

#include <sys/socket.h>

#include "base/error.hpp"
#include "base/file_tree.hpp"
#include "engine/admission/catalogue.hpp"
#include "engine/jail/clean_process.hpp"
#include "features/server/http_helper/messages.hpp"
#include "features/server/url.hpp"

namespace arena::server {

struct HttpReply {
  long status = 0;  // 0 if the server did not answer; the body then says why
  std::string body;
};

class HttpClient {
 public:
  // The helper is trusted with the environment, in which libcurl finds the user's proxy.
  HttpClient(Url server, std::string token)
      : server_(std::move(server)),
        token_(std::move(token)),
        helper_({admission::Catalogue::beside_program().unpacker().replace_filename("arena-http")},
                SOCK_STREAM, jail::Inherits::environment) {}

  // `path` is relative to the server's URL. With files, the request is a POST of a multipart form,
  // and without them a GET. Throws MachineError if libcurl is not installed.
  HttpReply request(const std::string& path, const Files& files = {}) {
    HelperMessage request = {{"url", server_.text() + path}, {"token", token_}};
    if (is_loopback(server_.host)) request["no_proxy"] = "*";
    HelperMessage reply;
    const int socket = helper_.socket();
    if (!send_message(socket, request) || !send_message(socket, files) ||
        !receive_message(socket, reply)) {
      throw MachineError(
          "this takes libcurl, which is not installed. Install curl, or upload in the browser.");
    }
    return {std::stol(reply["status"]), reply["body"]};
  }

 private:
  Url server_;
  std::string token_;
  jail::CleanProcess helper_;
};

}  // namespace arena::server
