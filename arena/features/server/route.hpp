// The server's routes, and what their handlers share. All functions here may throw HttpError.
#pragma once

#include <span>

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
};

std::span<const Route> public_routes();
std::span<const Route> team_routes();
std::span<const Route> organiser_routes();

// Returns the files in web/, which the build embeds in the program.
std::span<const views::WebFile> web_files();
// Returns the responses for the pages, their scripts and styles, and the starter kits, by URL path.
std::map<std::string, Response> static_files(const ServerContext& context);

// Returns the view of the ladder or of the finals, as the query parameter `of` says.
std::shared_ptr<const ResultsView> requested_view(const ApiCall& call);
std::shared_ptr<const Finals::Revealed> revealed_finals(const ApiCall& call);
// Returns the game of `bot` that the query parameters `against` and `game` name, with its moves.
store::StoredGame requested_game(const ApiCall& call, const ResultsView& view,
                                 const ResultsReader& reader, const std::string& bot);
Json upload_summary(const Upload& upload);

// Refuses the request if the contest has no room for that many more teams.
void require_room(const ApiCall& call, std::int64_t more_teams);
// Adds all the teams or none, and returns their credentials. Only routes for `writing` may call it.
Json add_teams(const ApiCall& call, const std::vector<std::string>& typed_names);
Json credentials_json(const Url& url, const std::string& name, const std::string& token);

}  // namespace arena::server
