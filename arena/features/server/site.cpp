#include "features/server/site.hpp"

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "features/server/limits.hpp"
#include "features/server/own_site.hpp"
#include "features/server/tokens.hpp"

namespace arena::server {
namespace {

using For = Route::For;

const Route& route_for(std::string_view method, const std::string& path) {
  std::string_view other_method;
  for (const auto& routes : {watching_routes(), team_routes(), organiser_routes()}) {
    for (const auto& route : routes) {
      if (route.path != path) continue;
      if (route.method == method) return route;
      other_method = route.method;
    }
  }
  if (other_method.empty()) throw Denial(404, "There is no such page. Start from the front page.");
  throw Denial(405, "That address takes another method. Use " + std::string(other_method) + ".");
}

std::optional<Holder> holder_of(const Request& request, const Roll& roll) {
  const auto header = request.header("authorization");
  constexpr std::string_view scheme = "bearer ";
  if (!lower_case(header).starts_with(scheme)) return std::nullopt;
  const auto found = roll.secrets.find(digest_of_secret(header.substr(scheme.size())));
  if (found != roll.secrets.end() && found->second.role != Role::joiner) return found->second;
  throw Denial(
      401,
      "That token is unknown, or has been revoked. Check it, or ask the organiser for a new one.");
}

void require_caller(For caller, const std::optional<Holder>& holder) {
  if (caller == For::anyone || caller == For::newcomer) return;
  if (!holder) throw Denial(401, "This takes a token. Send it as `Authorization: Bearer TOKEN`.");
  if (caller == For::organiser && holder->role != Role::organiser)
    throw Denial(403, "Only the organiser may do that. Use the admin link.");
  if (caller == For::uploader && holder->role != Role::team)
    throw Denial(403, "Only a team can upload. Use a team's token.");
}

std::string limit_text(double deeds, const char* noun) {
  return counted(static_cast<std::int64_t>(deeds), noun);
}

}  // namespace

Site::Site(Event& event, std::map<std::string, Response> files, Url url, bool behind_proxy)
    : event_(event),
      files_(std::move(files)),
      url_(std::move(url)),
      behind_proxy_(behind_proxy),
      incoming_(event.context.folder / ".incoming"),
      requests_(most_requests_a_second, std::chrono::seconds(1)),
      joins_(most_joins_a_minute, std::chrono::minutes(1)),
      uploads_(static_cast<double>(event.context.settings.uploads_a_minute),
               std::chrono::minutes(1)) {
  std::error_code left;
  std::filesystem::remove_all(incoming_, left);
}

Errand Site::receive(const Request& heading) {
  const auto sender = sender_of(heading, behind_proxy_);
  count_request(heading, sender);
  require_own_site(heading, url_);
  const auto method = heading.method == "HEAD" ? "GET" : heading.method;
  if (const auto file = files_.find(heading.path); file != files_.end() && method == "GET")
    return {0, [file](const Request& /*request*/, const auto& reply) { reply(file->second); }};

  const auto& route = route_for(method, heading.path);
  const auto call = call_of(route, heading);
  if (route.caller == For::newcomer && !joins_.spend(sender)) {
    throw Denial(429, "Your address is past its limit of " +
                          limit_text(most_joins_a_minute, "attempt") +
                          " to join a minute. Wait a little.");
  }
  const bool is_upload = route.caller == For::uploader;
  const auto arriving = is_upload ? admit_upload(call.team()) : nullptr;
  const auto client = call.holder ? "token " + std::to_string(call.holder->team) : sender;
  const auto body = std::make_shared<IncomingBody>(incoming_ / std::to_string(++bodies_));
  Errand errand{is_upload ? event_.context.settings.upload_size : largest_form};
  if (call.holder)
    errand.priority = is_upload || call.is_organisers() ? Priority::kept : Priority::team;
  if (route.method == "POST")
    errand.take_body = [body](std::string_view piece) { body->add(piece); };
  errand.carry_out = [this, &route, client, arriving, body](
                         Request request, const std::function<void(Response)>& reply) {
    if (route.work == Route::Work::none) return reply(answer(route, std::move(request), *body));
    if (threads_for(route.work)
            .add(client, [this, &route, whole = std::move(request), body, reply] {
              reply(answer(route, whole, *body));
            }))
      return;
    throw Denial(429, "You are at the limit of " +
                          counted(most_waiting_requests, "waiting request") +
                          ". Wait for their answers.");
  };
  return errand;
}

// A token has an allowance of its own, so that viewers in the same room cannot use up a team's.
void Site::count_request(const Request& heading, const std::string& sender) {
  if (requests_.spend(sender)) return;
  const auto holder = holder_of(heading, *event_.ledger.roll());
  if (holder && requests_.spend("token " + std::to_string(holder->team))) return;
  throw Denial(429, "Your address is past its limit of " +
                        limit_text(most_requests_a_second, "request") + " a second. Slow down.");
}

Call Site::call_of(const Route& route, const Request& request) const {
  const auto roll = event_.ledger.roll();
  const auto holder = holder_of(request, *roll);
  require_caller(route.caller, holder);
  return {event_, url_, request, roll, holder};
}

// The token is looked up again: it may have been revoked while the body arrived.
Response Site::answer(const Route& route, Request request, const IncomingBody& body) const {
  try {
    request.body = body.whole();
    return route.answer(call_of(route, request));
  } catch (const Denial& denial) {
    return response_to(denial);
  } catch (const std::exception& error) {
    event_.log.note("Answering " + std::string(route.path) + " failed: " + error.what());
    return response_to(
        {500, "The server failed at this, and has logged why. Try again, or tell the organiser."});
  }
}

std::shared_ptr<void> Site::admit_upload(const Team& team) {
  const auto& settings = event_.context.settings;
  auto& arriving = arriving_[team.id];
  if (!arriving) arriving = std::make_shared<char>();
  // A delayed upload must not keep its team from sending another.
  const auto queued = std::ssize(team.waiting) - std::ssize(event_.checkers->delayed(team));
  if (arriving.use_count() - 1 + queued >= most_uploads_under_way) {
    throw Denial(429, "Your team is at its limit of " + counted(most_uploads_under_way, "upload") +
                          " without a verdict. Wait for one.");
  }
  if (const auto room = std::max(least_room_a_team, uploads_of_room * settings.upload_size);
      team.stored_bytes >= room) {
    throw Denial(413, "Your team's uploads have filled its limit of " + size_text(room) +
                          ". The organiser can raise upload_size.");
  }
  if (!uploads_.spend(std::to_string(team.id))) {
    throw Denial(429, "Your team is past its limit of " +
                          counted(settings.uploads_a_minute, "upload") +
                          " a minute. Wait a little.");
  }
  return arriving;
}

ThreadPool& Site::threads_for(Route::Work work) {
  if (work == Route::Work::writing) return writers_;
  return work == Route::Work::reading ? readers_ : reporters_;
}

}  // namespace arena::server
