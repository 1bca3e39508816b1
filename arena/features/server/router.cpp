#include "features/server/router.hpp"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <unistd.h>

#include <array>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "features/server/answer_memory.hpp"
#include "features/server/incoming_body.hpp"
#include "features/server/limits.hpp"
#include "features/server/rate_limiter.hpp"
#include "features/server/tokens.hpp"

namespace arena::server {
namespace {

using For = Route::For;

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

// Throws HttpError if a page of another site made the request. Also throws if the Host header is
// not a name of this server, because any site can point its own name at our address. Following a
// link from another site is allowed.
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

// Returns the client's IP address. Behind a proxy on this machine, X-Forwarded-For gives it.
std::string client_address(const Request& request, bool behind_proxy) {
  if (!behind_proxy || !is_loopback(request.address)) return request.address;
  // The proxy adds the last address. The client could have made up the earlier ones.
  const auto chain = request.header("x-forwarded-for");
  const std::string last(trimmed(std::string_view(chain).substr(chain.rfind(',') + 1)));
  return is_ip_address(last) ? last : request.address;
}

const Route& route_for(std::string_view method, const std::string& path) {
  std::string_view other_method;
  for (const auto& routes : {public_routes(), team_routes(), organiser_routes(), finals_routes(),
                             practice_routes(), visitor_routes()}) {
    for (const auto& route : routes) {
      if (route.path != path) continue;
      if (route.method == method) return route;
      other_method = route.method;
    }
  }
  if (other_method.empty())
    throw HttpError(404, "There is no such page. Start from the front page.");
  throw HttpError(405, fmt::format("That address takes another method. Use {}.", other_method));
}

std::optional<Identity> authenticate(const Request& request, const ContestState& state) {
  const auto header = request.header("authorization");
  constexpr std::string_view scheme = "bearer ";
  if (!lower_case(header).starts_with(scheme)) return std::nullopt;
  const auto found = state.secrets.find(hash_secret(header.substr(scheme.size())));
  if (found != state.secrets.end() && found->second.role != Role::joiner) return found->second;
  throw HttpError(
      401,
      "That token is unknown, or has been revoked. Check it, or ask the organiser for a new one.");
}

void require_caller(For caller, const std::optional<Identity>& identity) {
  if (caller == For::anyone || caller == For::newcomer) return;
  if (!identity)
    throw HttpError(401, "This takes a token. Send it as `Authorization: Bearer TOKEN`.");
  if (caller == For::organiser && identity->role != Role::organiser)
    throw HttpError(403, "Only the organiser may do that. Use the admin link.");
  if (caller == For::uploader && identity->role != Role::team)
    throw HttpError(403, "Only a team can upload. Use a team's token.");
}

// Returns true if a browser will show the answer to a person.
bool is_for_page(const Request& request) {
  return request.method == "GET" && request.header("accept").starts_with("text/html");
}

// Returns the name under which the requests with a token are counted and queued.
std::string client_name(const Identity& identity) { return fmt::format("token {}", identity.team); }

class Router {
 public:
  Router(LiveContest& live, std::map<std::string, Response> files, Url url, bool behind_proxy)
      : live_(live), files_(std::move(files)), url_(std::move(url)), behind_proxy_(behind_proxy) {
    std::error_code ignored;
    std::filesystem::remove_all(incoming_, ignored);
  }

  // Throws HttpError.
  RequestHandler dispatch(const Request& request) try {
    return handler_for(request);
  } catch (const HttpError& error) {
    if (!is_for_page(request)) throw;
    return always(error_page(error, url_.path));
  }

 private:
  static RequestHandler always(Response response, std::uint64_t max_body_size = 0) {
    return {max_body_size, [answer = std::move(response)](const Request& /*request*/,
                                                          const auto& reply) { reply(answer); }};
  }

  // Makes every check that is possible before the body is read. Throws HttpError.
  RequestHandler handler_for(const Request& request) {
    const auto sender = client_address(request, behind_proxy_);
    count_request(request, sender);
    require_same_origin(request, url_);
    const auto method = request.method == "HEAD" ? "GET" : request.method;
    if (const auto file = files_.find(request.path); file != files_.end() && method == "GET")
      return always(file->second);
    // This comes before the token is looked up, because the request may have replaced it.
    if (auto known = answers_.answer_to(request))
      return always(std::move(*known), live_.context.settings.upload_size);

    const auto& route = route_for(method, request.path);
    const auto call = call_of(route, request);
    if (route.caller == For::newcomer && !joins_.try_acquire(sender)) {
      throw HttpError(
          429, fmt::format("Your address is past its limit of {} to join a minute. Wait a little.",
                           counted(max_joins_per_minute, "attempt")));
    }
    const bool is_upload = route.caller == For::uploader;
    const auto arriving = is_upload ? admit_upload(call.team()) : nullptr;
    const auto client = call.identity ? client_name(*call.identity) : sender;
    const auto body = std::make_shared<IncomingBody>(incoming_ / std::to_string(++bodies_));
    RequestHandler handler{is_upload ? live_.context.settings.upload_size : route.max_body_size};
    if (call.identity)
      handler.priority = is_upload || call.is_from_organiser() ? Priority::kept : Priority::team;
    if (route.method == "POST")
      handler.on_body = [body](std::string_view piece) { body->add(piece); };
    handler.handle = [this, &route, client, sender, arriving, body](
                         Request received, const std::function<void(Response)>& reply) {
      received.address = sender;
      if (route.work == Route::Work::none) return reply(answer(route, std::move(received), *body));
      if (threads_for(route.work)
              .add(client, [this, &route, whole = std::move(received), body, reply] {
                reply(answer(route, whole, *body));
              }))
        return;
      throw HttpError(429, fmt::format("You are at the limit of {}. Wait for their answers.",
                                       counted(max_waiting_requests, "waiting request")));
    };
    return handler;
  }

  // A token has a rate limit of its own, so that viewers at the same address cannot use up a
  // team's.
  void count_request(const Request& request, const std::string& sender) {
    if (requests_.try_acquire(sender)) return;
    const auto identity = authenticate(request, *live_.database.state());
    if (identity && requests_.try_acquire(client_name(*identity))) return;
    throw HttpError(429, fmt::format("Your address is past its limit of {} a second. Slow down.",
                                     counted(max_requests_per_second, "request")));
  }

  ApiCall call_of(const Route& route, const Request& request) const {
    const auto state = live_.database.state();
    const auto identity = authenticate(request, *state);
    require_caller(route.caller, identity);
    return {live_, url_, request, state, identity};
  }

  // The token is looked up again: it may have been revoked while the body arrived.
  Response answer(const Route& route, Request request, const IncomingBody& body) {
    try {
      // The first of two equal requests may have been answered while this one waited.
      if (auto known = answers_.answer_to(request)) return std::move(*known);
      request.body = body.whole();
      auto response = route.answer(call_of(route, request));
      // A join is safe to repeat by itself, and must not give a token that has been revoked since.
      if (route.work == Route::Work::writing && route.caller != For::newcomer)
        answers_.remember(request, response);
      return response;
    } catch (const HttpError& error) {
      return is_for_page(request) ? error_page(error, url_.path) : error_response(error);
    } catch (const std::exception& error) {
      live_.log.note(fmt::format("Answering {} failed: {}", route.path, error.what()));
      return error_response(
          {500,
           "The server failed at this, and has logged why. Try again, or tell the organiser."});
    }
  }

  // Checks the team's upload limits. The upload counts as arriving until the result is destroyed.
  std::shared_ptr<void> admit_upload(const Team& team) {
    const auto& settings = live_.context.settings;
    auto& arriving = arriving_[team.id];
    if (!arriving) arriving = std::make_shared<char>();
    // An upload that the server has failed to check must not keep its team from sending another.
    const auto queued = std::ssize(team.waiting) - std::ssize(live_.checkers->delayed(team));
    if (arriving.use_count() - 1 + queued >= max_pending_uploads) {
      throw HttpError(
          429, fmt::format("Your team is at its limit of {} without a verdict. Wait for one.",
                           counted(max_pending_uploads, "upload")));
    }
    if (const auto quota = std::max(min_team_quota, quota_in_uploads * settings.upload_size);
        team.stored_bytes >= quota) {
      throw HttpError(413, fmt::format("Your team's uploads have filled its limit of {}. The "
                                       "organiser can raise upload_size.",
                                       size_text(quota)));
    }
    if (!uploads_.try_acquire(std::to_string(team.id))) {
      throw HttpError(429, fmt::format("Your team is past its limit of {} a minute. Wait a little.",
                                       counted(settings.uploads_a_minute, "upload")));
    }
    return arriving;
  }

  ThreadPool& threads_for(Route::Work work) {
    if (work == Route::Work::writing) return writers_;
    return work == Route::Work::reading ? readers_ : reporters_;
  }

  LiveContest& live_;
  std::map<std::string, Response> files_;
  Url url_;
  bool behind_proxy_;
  // A folder for the bodies that are still arriving.
  std::filesystem::path incoming_ = live_.context.folder / ".incoming";
  std::int64_t bodies_ = 0;  // counts the bodies, to give each file a new name
  AnswerMemory answers_;
  RateLimiter requests_{max_requests_per_second, std::chrono::seconds(1)};
  RateLimiter joins_{max_joins_per_minute, std::chrono::minutes(1)};
  RateLimiter uploads_{live_.context.settings.uploads_a_minute, std::chrono::minutes(1)};
  std::map<TeamId, std::shared_ptr<void>> arriving_;
  // There is only one writer, so the teams cannot change between its reading and its writing.
  ThreadPool writers_{1, Niceness::pages};
  ThreadPool readers_{2, Niceness::checks};
  ThreadPool reporters_{1, Niceness::ladder};
};

}  // namespace

Listener::Dispatcher make_router(LiveContest& live, std::map<std::string, Response> files, Url url,
                                 bool behind_proxy) {
  return std::bind_front(&Router::dispatch, std::make_shared<Router>(live, std::move(files),
                                                                     std::move(url), behind_proxy));
}

}  // namespace arena::server
