// The server's routes, and what their handlers share. All functions here may throw HttpError.
#pragma once

#include <span>

#include "features/server/limits.hpp"
#include "features/server/live_contest.hpp"
#include "features/server/url.hpp"
#include "views/pages/web_files.hpp"

namespace arena::server {

struct ApiCall {
  LiveContest& live;
  const Url& url;  // the server's public URL
  const Request& request;
  std::shared_ptr<const ContestState> state;
  std::optional<Identity> identity;  // who the request's token belongs to, if it has one

  bool is_from_organiser() const { return identity && identity->role == Role::organiser; }
  // Returns the token's team. For the organiser, returns the team in the query parameter `team`.
  const Team& team() const;
  const Team& team_named(const std::string& name) const;
  // Returns a query parameter, which must be a positive number.
  std::int64_t number(const std::string& name) const;
  // Parses the body, which must be a JSON object.
  Json form() const;
};

std::string text_in(const Json& form, const std::string& field);
// These two read a whole number that is not negative.
std::optional<std::int64_t> count_in(const Json& form, const std::string& field);
std::int64_t required_count(const Json& form, const std::string& field);

inline Response done() { return json_response(Json::object()); }

struct Route {
  enum class For { anyone, newcomer, team, uploader, organiser };
  // Chooses the thread pool for a route. `none` runs on the listener's thread, so it must not
  // block.
  enum class Work { none, writing, reading, reporting };

  std::string_view method;
  std::string_view path;
  For caller;
  Work work;
  Response (*answer)(const ApiCall& call);
  std::uint64_t max_body_size = max_form_size;  // except for an uploader
};

std::span<const Route> public_routes();
std::span<const Route> team_routes();
std::span<const Route> organiser_routes();
std::span<const Route> finals_routes();
std::span<const Route> practice_routes();
std::span<const Route> visitor_routes();

// Returns the files in web/, which the build embeds in the program.
std::span<const views::WebFile> web_files();
// Returns the responses for the pages, their scripts and styles, the starter kits and the rules, by
// URL path.
std::map<std::string, Response> static_files(const LiveContest& live);

// Returns the view of the ladder or of the finals, as the query parameter `of` says.
std::shared_ptr<const ResultsView> requested_view(const ApiCall& call);
std::shared_ptr<const Finals::Revealed> revealed_finals(const ApiCall& call);
// A pair's games are numbered from 1, and the ladder's may have gaps. See Meeting::Part for
// `round`.
using GameVisitor = std::function<void(std::int64_t number, const std::string& round,
                                       const store::StoredGame& game)>;
// Visits the games of `bot` against the bot in the query parameter `against`, without their moves.
void for_each_requested_game(const ApiCall& call, const ResultsView& view,
                             const ResultsReader& reader, const std::string& bot,
                             const GameVisitor& visit);
// Returns a text that changes when `bot` or that opponent is replaced.
std::string version_of_pair(const ApiCall& call, const ResultsReader& reader,
                            const std::string& bot);
// Returns the game of `bot` that the query parameters `against` and `game` name, with its moves.
store::StoredGame requested_game(const ApiCall& call, const ResultsView& view,
                                 const ResultsReader& reader, const std::string& bot);
Json upload_summary(const ContestState& state, const Upload& upload);
// Returns an upload of the calling team that has passed its check.
Upload good_upload(const ApiCall& call, std::int64_t number);

// Refuses the request if the contest has no room for that many more teams.
void require_room(const ApiCall& call, std::int64_t more_teams);
// Adds all the teams or none, and returns their credentials. Only routes for `writing` may call it.
Json add_teams(const ApiCall& call, const std::vector<std::string>& typed_names,
               const std::function<std::string()>& next_token);
Json credentials_json(const Url& url, const std::string& name, const std::string& token);

}  // namespace arena::server
