#include "features/server/http_client.hpp"

#include <sys/socket.h>

#include "base/error.hpp"
#include "engine/admission/catalogue.hpp"
#include "features/server/http_helper/messages.hpp"

namespace arena::server {

// The helper is trusted with the environment, in which libcurl finds the user's proxy.
HttpClient::HttpClient(Url server, std::string token)
    : server_(std::move(server)),
      token_(std::move(token)),
      helper_(admission::Catalogue::beside_program().unpacker().replace_filename("arena-http"),
              SOCK_STREAM, /*trusted=*/true) {}

HttpReply HttpClient::request(const std::string& path, const Files& files) {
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

}  // namespace arena::server
