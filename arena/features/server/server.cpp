#include "features/server/server.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "features/server/door.hpp"
#include "features/server/enrolling.hpp"
#include "features/server/fixed_files.hpp"
#include "features/server/listener.hpp"
#include "features/server/own_site.hpp"
#include "features/server/site.hpp"
#include "features/server/tokens.hpp"

namespace arena::server {
namespace {

constexpr int few_connections = 256;

std::uint64_t descriptor_limit() {
  rlimit files{};
  if (getrlimit(RLIMIT_NOFILE, &files) != 0) throw_system_error("read `ulimit -n`");
  return files.rlim_cur;
}

// A check cannot be interrupted, and nothing is lost with it: its upload still waits.
void end_soon_in_any_case() {
  std::signal(SIGALRM, [](int /*signal*/) { _exit(0); });
  alarm(5);
}

}  // namespace

std::string opening_text(const Opening& opening) {
  return "Ladder     " + opening.url + "\nProjector  " + opening.url + "projector\nAdmin      " +
         opening.admin_link + "\nData       " + printable(opening.folder.string()) +
         "\n\nOpen the admin link to let teams in, and keep it secret. Ctrl-C stops the server, "
         "and "
         "loses nothing.\n";
}

std::string opening_json(const Opening& opening) {
  return views::json_text({{"url", opening.url},
                           {"admin_link", opening.admin_link},
                           {"data", opening.folder.string()}},
                          views::JsonStyle::compact) +
         "\n";
}

void serve_contest(const ServerContext& context, const Whereabouts& whereabouts,
                   const Log::Writer& log, const runner::Progress& progress,
                   const std::function<void(const Opening&)>& opened) {
  const bool behind_proxy = whereabouts.url.has_value();
  const int capacity = connections_within(descriptor_limit(), context.machine.pace.jobs);
  Listener listener(whereabouts.address, whereabouts.port, behind_proxy, capacity);
  const auto url = whereabouts.url.value_or(url_of_listener(whereabouts.address, listener.port()));
  auto files = fixed_files(context);
  Event event(
      context, [&](const std::string& note) { log(moment_text(now()) + " " + note); }, progress);
  if (url.scheme == "http" && !is_loopback(url.host)) {
    event.warnings.emplace_back(
        "tokens and sources cross the network unencrypted.\nUnless you trust all who are on it, "
        "put "
        "the server behind a TLS proxy.");
  }
  if (capacity < few_connections) {
    event.warnings.push_back(
        fmt::format("`ulimit -n` leaves room for only {} connections at a time, so pages may be "
                    "slow in a full room.\nRaise it, for instance to 8192.",
                    capacity));
  }
  Site site(event, std::move(files), url, behind_proxy);
  // Only its digest is kept, so an earlier link cannot be shown again. It stays good.
  const auto token = draw_token();
  event.ledger.add_admin_token(digest_of_secret(token));
  event.log.without_notes([&] {
    opened({url.text(), admin_link(url, token), context.folder, event.warnings});
  });
  listener.serve([&](const Request& heading) { return site.receive(heading); });
  end_soon_in_any_case();
}

}  // namespace arena::server
