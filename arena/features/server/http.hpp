// Requests and answers as plain values, so that only the listener includes Boost.Beast.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>

namespace arena::server {

// A request that is not carried out. The message names the cause and the next step.
class Denial : public std::runtime_error {
 public:
  Denial(int status, const std::string& message) : std::runtime_error(message), status_(status) {}
  int status() const { return status_; }

 private:
  int status_;
};

struct Request {
  std::string method;
  std::string path;
  std::map<std::string, std::string> query{};
  std::map<std::string, std::string> headers{};  // by their names in lower case
  std::string address{};                         // of whoever connected
  std::string body{};

  // These are empty if there is none.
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
  std::map<std::string, std::string> headers{};  // beyond the usual ones, or in their place
};

Response response_to(const Denial& denial);
// `name` is one of ours, and never a user's text.
Response download(const std::string& name, Bytes bytes);
// With those that every answer has.
std::map<std::string, std::string> headers_of(const Response& response);

// Whose connection goes first when the server needs room for another.
enum class Priority { viewer, team, kept };

// What to do with a request whose heading has been accepted.
struct Errand {
  std::uint64_t largest_body = 0;
  // Calls `reply` once, from any thread, unless it throws Denial.
  std::function<void(Request request, std::function<void(Response)> reply)> carry_out{};
  // Is given the body piece by piece, before that. Without it the body is dropped. Throws Denial.
  std::function<void(std::string_view piece)> take_body{};
  Priority priority = Priority::viewer;
};

}  // namespace arena::server
