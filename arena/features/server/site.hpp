// From a request to the route that answers it, past every guard. On the listener's thread.
#pragma once

#include "features/server/allowance.hpp"
#include "features/server/incoming_body.hpp"
#include "features/server/route.hpp"

namespace arena::server {

class Site {
 public:
  Site(Event& event, std::map<std::string, Response> files, Url url, bool behind_proxy);

  // Decides all that it can before the body is read. Throws Denial.
  Errand receive(const Request& heading);

 private:
  void count_request(const Request& heading, const std::string& sender);
  Call call_of(const Route& route, const Request& request) const;
  Response answer(const Route& route, Request request, const IncomingBody& body) const;
  // The upload counts as arriving while the result lives.
  std::shared_ptr<void> admit_upload(const Team& team);
  ThreadPool& threads_for(Route::Work work);

  Event& event_;
  std::map<std::string, Response> files_;
  Url url_;
  bool behind_proxy_;
  std::filesystem::path incoming_;  // a folder for bodies that are still arriving
  std::int64_t bodies_ = 0;         // so far, which gives each its file's name
  Allowance requests_;
  Allowance joins_;
  Allowance uploads_;
  std::map<TeamId, std::shared_ptr<void>> arriving_;
  // One writes, so what it has read of the teams still holds when it changes them.
  ThreadPool writers_{1, Urgency::pages};
  ThreadPool readers_{2, Urgency::checks};
  ThreadPool reporters_{1, Urgency::ladder};
};

}  // namespace arena::server
