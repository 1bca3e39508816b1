#include "features/server/request_origin.hpp"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <unistd.h>

#include <array>

#include "base/unicode.hpp"
#include "base/words.hpp"

namespace arena::server {
namespace {

bool is_ip_address(const std::string& host) {
  in6_addr number{};
  return inet_pton(AF_INET, host.c_str(), &number) == 1 ||
         inet_pton(AF_INET6, host.c_str(), &number) == 1;
}

bool is_this_machine(const std::string& host) {
  static const auto own = [] {
    std::array<char, 256> name{};
    gethostname(name.data(), name.size() - 1);
    return lower_case(name.data());
  }();
  return host == "localhost" || host == own || host == own + ".local" || is_ip_address(host);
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

void require_same_origin(const Request& request, const Url& url) {
  const auto authority = lower_case(request.header("host"));
  if (const auto host = host_in_header(authority); host != url.host && !is_this_machine(host)) {
    throw HttpError(421, fmt::format("This server does not go by the name {}. Use its address, or "
                                     "have the organiser start it with --url.",
                                     in_quotes(host)));
  }
  const auto origin = lower_case(request.header("origin"));
  const auto site = request.header("sec-fetch-site");
  const bool is_link = request.method == "GET" && request.header("sec-fetch-dest") == "document";
  const bool is_own_origin =
      origin.empty() || origin == url.origin() || origin == "http://" + authority;
  if (!is_own_origin || (!site.empty() && site != "same-origin" && site != "none" && !is_link)) {
    throw HttpError(
        403, fmt::format("The request comes from another site's page. Use the server's own, at {}",
                         url.text()));
  }
}

std::string client_address(const Request& request, bool behind_proxy) {
  if (!behind_proxy || !is_loopback(request.address)) return request.address;
  // The proxy adds the last address. The client could have made up the earlier ones.
  const auto chain = request.header("x-forwarded-for");
  const std::string last(trimmed(std::string_view(chain).substr(chain.rfind(',') + 1)));
  return is_ip_address(last) ? last : request.address;
}

Url url_of_listener(const std::string& address, int port) {
  const auto host = address == "0.0.0.0" || address == "::" ? address_on_the_network() : address;
  return {"http", lower_case(host), std::to_string(port), "/"};
}

}  // namespace arena::server
