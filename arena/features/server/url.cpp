#include "features/server/url.hpp"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <uriparser/Uri.h>

#include <algorithm>
#include <array>
#include <optional>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "features/server/http.hpp"

namespace arena::server {
namespace {

std::string text_of(const UriTextRangeA& range) { return {range.first, range.afterLast}; }

// Returns nothing unless the text is a valid URL with a host, and without a user name.
std::optional<Url> split_url(const std::string& text) {
  UriUriA uri{};
  if (uriParseSingleUriExA(&uri, text.data(), text.data() + text.size(), nullptr) != URI_SUCCESS)
    return std::nullopt;
  const std::unique_ptr<UriUriA, decltype(&uriFreeUriMembersA)> owner(&uri, uriFreeUriMembersA);
  Url url{lower_case(text_of(uri.scheme)), lower_case(text_of(uri.hostText)), text_of(uri.portText),
          ""};
  for (const auto* segment = uri.pathHead; segment != nullptr; segment = segment->next)
    url.path += "/" + text_of(segment->text);
  if (url.host.empty() || text.find('@') != text.npos) return std::nullopt;
  return url;
}

std::string address_on_the_network() {
  ifaddrs* first = nullptr;
  if (getifaddrs(&first) != 0) return "127.0.0.1";
  const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owner(first, freeifaddrs);
  for (const auto* one = first; one != nullptr; one = one->ifa_next) {
    if (one->ifa_addr == nullptr || one->ifa_addr->sa_family != AF_INET) continue;
    if ((one->ifa_flags & (IFF_LOOPBACK | IFF_RUNNING)) != IFF_RUNNING) continue;
    std::array<char, INET_ADDRSTRLEN> text{};
    const auto* address = reinterpret_cast<const sockaddr_in*>(one->ifa_addr);
    return inet_ntop(AF_INET, &address->sin_addr, text.data(), text.size());
  }
  return "127.0.0.1";
}

}  // namespace

std::string Url::origin() const {
  const bool is_ipv6 = host.find(':') != host.npos;
  return scheme + "://" + (is_ipv6 ? "[" + host + "]" : host) + (port.empty() ? "" : ":" + port);
}

Url parse_url(std::string_view text) {
  text = trimmed(text);
  // The fragment may hold a token, which must not appear in the error message.
  const std::string address(text.substr(0, text.find_first_of("#?")));
  auto url = split_url(address.find("://") == address.npos ? "http://" + address : address);
  if (!url || (url->scheme != "http" && url->scheme != "https")) {
    throw InputError(
        fmt::format("{} is not the address of a server. Write it as https://arena.example.org/.",
                    in_quotes(address)));
  }
  if (url->port == (url->scheme == "http" ? "80" : "443")) url->port.clear();
  if (!url->path.ends_with('/')) url->path += '/';
  return *url;
}

Url url_of_listener(const std::string& address, int port) {
  const auto host = address == "0.0.0.0" || address == "::" ? address_on_the_network() : address;
  return {"http", lower_case(host), std::to_string(port), "/"};
}

std::string host_in_header(const std::string& header) {
  const auto url = split_url("//" + header + "/");
  return url && url->path == "/" ? url->host : header;
}

// uriDissectQueryMalloc is not used, because it accepts a stray % and cuts a value at %00.
std::map<std::string, std::string> query_parameters(std::string_view target) {
  std::map<std::string, std::string> parameters;
  const auto mark = target.find('?');
  if (mark == target.npos) return parameters;
  for (const auto& item : split(target.substr(mark + 1), '&')) {
    const auto sign = item.find('=');
    if (sign == item.npos) continue;
    auto& value = parameters[item.substr(0, sign)] = item.substr(sign + 1);
    // Each valid escape, such as %41, shrinks from three bytes to one.
    const auto size = std::ssize(value) - 2 * std::ranges::count(value, '%');
    const char* end =
        uriUnescapeInPlaceExA(value.data(), /*plusToSpace=*/URI_TRUE, URI_BR_DONT_TOUCH);
    if (end - value.data() != size)
      throw HttpError(400, "The address has a stray %. Write that as %25.");
    value.resize(size);
  }
  return parameters;
}

bool is_loopback(std::string_view host) {
  if (host.starts_with("::ffff:")) host.remove_prefix(7);
  in_addr number{};
  if (inet_pton(AF_INET, std::string(host).c_str(), &number) == 1)
    return ntohl(number.s_addr) >> 24 == 127;
  return host == "localhost" || host == "::1";
}

}  // namespace arena::server
