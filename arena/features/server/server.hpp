#pragma once

#include "features/server/context.hpp"
#include "features/server/log.hpp"
#include "features/server/url.hpp"

namespace arena::server {

struct ListenOptions {
  std::string address = "127.0.0.1";
  int port = 8080;
  std::optional<Url> url{};  // the public URL, if the server is behind a proxy
};

struct StartupInfo {
  std::string url;
  std::string admin_link;
  std::filesystem::path folder;
  std::vector<std::string> warnings;
};

std::string startup_text(const StartupInfo& info);
// Returns one line, so that a program can parse it while the server keeps running.
std::string startup_json(const StartupInfo& info);

// Runs the server until SIGINT or SIGTERM arrives. Calls `on_start` when it is ready for requests.
// Throws InputError.
void serve_contest(const ServerContext& context, const ListenOptions& options,
                   const Log::Writer& log, const runner::Progress& progress,
                   const std::function<void(const StartupInfo&)>& on_start);

}  // namespace arena::server
