#include "features/server/server.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "features/server/connection_table.hpp"
#include "features/server/listener.hpp"
#include "features/server/registration.hpp"
#include "features/server/request_origin.hpp"
#include "features/server/router.hpp"
#include "features/server/static_files.hpp"
#include "features/server/tokens.hpp"

namespace arena::server {
namespace {

constexpr int few_connections = 256;

std::uint64_t descriptor_limit() {
  rlimit files{};
  if (getrlimit(RLIMIT_NOFILE, &files) != 0) throw_system_error("read `ulimit -n`");
  return files.rlim_cur;
}

// A running check cannot be interrupted, so the process exits after five seconds in any case.
// Nothing is lost: the upload is checked at the next start.
void force_exit_soon() {
  std::signal(SIGALRM, [](int /*signal*/) { _exit(0); });
  alarm(5);
}

}  // namespace

std::string startup_text(const StartupInfo& info) {
  return fmt::format(
      "Ladder     {}\nProjector  {}projector\nAdmin      {}\nData       {}\n\nOpen the admin link "
      "to let teams in, and keep it secret. Ctrl-C stops the server, and loses nothing.\n",
      info.url, info.url, info.admin_link, printable(info.folder.string()));
}

std::string startup_json(const StartupInfo& info) {
  return views::json_text(
             {{"url", info.url}, {"admin_link", info.admin_link}, {"data", info.folder.string()}},
             views::JsonStyle::compact) +
         "\n";
}

void serve_contest(const ServerContext& context, const ListenOptions& options,
                   const Log::Writer& log, const runner::Progress& progress,
                   const std::function<void(const StartupInfo&)>& on_start) {
  const bool behind_proxy = options.url.has_value();
  const int capacity = connection_capacity(descriptor_limit(), context.machine.pace.jobs);
  Listener listener(options.address, options.port, behind_proxy, capacity);
  const auto url = options.url.value_or(url_of_listener(options.address, listener.port()));
  auto files = static_files(context);
  LiveContest live(
      context, [&](const std::string& note) { log(timestamp_text(now()) + " " + note); }, progress);
  if (url.scheme == "http" && !is_loopback(url.host)) {
    live.warnings.emplace_back(
        "tokens and sources cross the network unencrypted.\nUnless you trust all who are on it, "
        "put "
        "the server behind a TLS proxy.");
  }
  if (capacity < few_connections) {
    live.warnings.push_back(
        fmt::format("`ulimit -n` leaves room for only {} connections at a time, so pages may be "
                    "slow in a full room.\nRaise it, for instance to 8192.",
                    capacity));
  }
  Router router(live, std::move(files), url, behind_proxy);
  // Only the hash of a token is stored, so an earlier admin link cannot be printed again. Each
  // start makes a new link, and the earlier ones stay valid.
  const auto token = random_token();
  live.database.add_admin_token(hash_secret(token));
  live.log.write_exclusively([&] {
    on_start({url.text(), admin_link(url, token), context.folder, live.warnings});
  });
  listener.serve([&](const Request& request) { return router.dispatch(request); });
  force_exit_soon();
}

}  // namespace arena::server
