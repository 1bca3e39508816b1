// Parses URLs, with uriparser.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace arena::server {

// The address of a server.
struct Url {
  std::string scheme;  // "http" or "https"
  std::string host;    // in lower case; an IPv6 address has no brackets
  std::string port;    // may be empty
  std::string path;    // begins and ends with a slash

  // For example "https://arena.example.org:8443".
  std::string origin() const;
  std::string text() const { return origin() + path; }
};

// Reads an address as people type or paste it: "http://" may be missing, and a query or a fragment
// is dropped. Throws InputError.
Url parse_url(std::string_view text);

// Returns the URL by which others on the network reach a server that listens on this address.
Url url_of_listener(const std::string& address, int port);

// Returns the host in a Host header such as "localhost:8080", or all of the header if it is
// invalid.
std::string host_in_header(const std::string& header);

// Returns the decoded parameters of a request target such as "/view/matches?bot=ann". Throws
// HttpError.
std::map<std::string, std::string> query_parameters(std::string_view target);

bool is_loopback(std::string_view host);

}  // namespace arena::server
