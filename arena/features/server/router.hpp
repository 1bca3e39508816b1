// Checks each request's origin, token and rate limits, and passes it to its route. Only the
// listener's thread may call it.
#pragma once

#include "features/server/incoming_body.hpp"
#include "features/server/rate_limiter.hpp"
#include "features/server/route.hpp"

namespace arena::server {

class Router {
 public:
  Router(LiveContest& live, std::map<std::string, Response> files, Url url, bool behind_proxy);

  // Makes every check that is possible before the body is read. Throws HttpError.
  RequestHandler dispatch(const Request& request);

 private:
  void count_request(const Request& request, const std::string& sender);
  ApiCall call_of(const Route& route, const Request& request) const;
  Response answer(const Route& route, Request request, const IncomingBody& body) const;
  // Checks the team's upload limits. The upload counts as arriving until the result is destroyed.
  std::shared_ptr<void> admit_upload(const Team& team);
  ThreadPool& threads_for(Route::Work work);

  LiveContest& live_;
  std::map<std::string, Response> files_;
  Url url_;
  bool behind_proxy_;
  std::filesystem::path incoming_;  // a folder for bodies that are still arriving
  std::int64_t bodies_ = 0;         // counts the bodies, to give each file a new name
  RateLimiter requests_;
  RateLimiter joins_;
  RateLimiter uploads_;
  std::map<TeamId, std::shared_ptr<void>> arriving_;
  // There is only one writer, so the teams cannot change between its reading and its writing.
  ThreadPool writers_{1, Niceness::pages};
  ThreadPool readers_{2, Niceness::checks};
  ThreadPool reporters_{1, Niceness::ladder};
};

}  // namespace arena::server
