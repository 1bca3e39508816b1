#pragma once

#include "features/server/background.hpp"
#include "features/server/context.hpp"
#include "features/server/url.hpp"

namespace arena::server {

struct Whereabouts {
  std::string address = "127.0.0.1";
  int port = 8080;
  std::optional<Url> url{};  // if others reach it otherwise, as through a proxy
};

struct Opening {
  std::string url;
  std::string admin_link;
  std::filesystem::path folder;
  std::vector<std::string> warnings;
};

std::string opening_text(const Opening& opening);
// On one line, for a program that reads on while the server runs.
std::string opening_json(const Opening& opening);

// Until SIGINT or SIGTERM. `opened` is called once requests are taken. Throws InputError.
void serve_contest(const ServerContext& context, const Whereabouts& whereabouts,
                   const Log::Writer& log, const runner::Progress& progress,
                   const std::function<void(const Opening&)>& opened);

}  // namespace arena::server
