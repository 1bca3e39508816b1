// Requests and responses as plain values, so that only the listener includes Boost.Beast.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>

#include "views/json.hpp"

namespace arena::server {

using views::Json;

// Is thrown to refuse a request. The message tells the client the cause and what to do next.
class HttpError : public std::runtime_error {
 public:
  HttpError(int status, const std::string& message)
      : std::runtime_error(message), status_(status) {}
  int status() const { return status_; }

 private:
  int status_;
};

struct Request {
  std::string method;
  std::string path;
  std::map<std::string, std::string> query{};
  std::map<std::string, std::string> headers{};  // the names are in lower case
  std::string address{};                         // the IP address of the peer
  std::string body{};

  // These return an empty string if the request has no such header or query parameter.
  std::string header(const std::string& name) const;
  std::string parameter(const std::string& name) const;
};

using Bytes = std::shared_ptr<const std::string>;

inline Bytes shared(std::string bytes) {
  return std::make_shared<const std::string>(std::move(bytes));
}

struct Response {
  int status = 200;
  std::string type;
  Bytes body;
  std::map<std::string, std::string> headers{};  // add to the default headers, or replace them
};

// Returns the JSON as one line, with a line break at its end.
std::string json_line(const Json& json);
Response json_response(const Json& json, int status = 200);
inline Response json_response(Bytes text) { return {200, "application/json", std::move(text)}; }
Response error_response(const HttpError& error);
// The same for a person. `home` is the path of the front page.
Response error_page(const HttpError& error, const std::string& home);
// Returns a response that the browser saves as a file. `name` is not escaped, so it must never be a
// user's text.
Response download(const std::string& name, Bytes bytes);
// Returns the response's own headers, together with the defaults that every response has.
std::map<std::string, std::string> headers_of(const Response& response);

// When the server needs room, it closes viewers' connections first. It never closes one that is
// `kept`: an upload, or a request of the organiser.
enum class Priority { viewer, team, kept };

// Says how to handle a request whose headers have been accepted.
struct RequestHandler {
  std::uint64_t max_body_size = 0;
  // Is called when the whole request has arrived. Either calls `reply` once, from any thread, or
  // throws HttpError.
  std::function<void(Request request, std::function<void(Response)> reply)> handle{};
  // Gets the body piece by piece, before `handle`. If it is not set, the body is discarded. Throws
  // HttpError.
  std::function<void(std::string_view piece)> on_body{};
  Priority priority = Priority::viewer;
};

}  // namespace arena::server
