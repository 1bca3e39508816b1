// What the server answers. All that is here throws Denial.
#pragma once

#include <span>

#include "features/server/event.hpp"
#include "features/server/json.hpp"
#include "features/server/url.hpp"

namespace arena::server {

struct Call {
  Event& event;
  const Url& url;  // as others reach the server
  const Request& request;
  std::shared_ptr<const Roll> roll;
  std::optional<Holder> holder;  // of its token

  bool is_organisers() const { return holder && holder->role == Role::organiser; }
  // The token's own, or for the organiser the one in the parameter `team`.
  const Team& team() const;
  const Team& team_named(const std::string& name) const;
  // A parameter that counts from 1.
  std::int64_t number(const std::string& name) const;
  // The body, which must be a JSON object.
  Json form() const;
};

std::string text_in(const Json& form, const std::string& field);

struct Route {
  enum class For { anyone, newcomer, team, uploader, organiser };
  // Only what takes no time is answered on the listener's thread.
  enum class Work { none, writing, reading, reporting };

  std::string_view method;
  std::string_view path;
  For caller;
  Work work;
  Response (*answer)(const Call& call);
};

std::span<const Route> watching_routes();
std::span<const Route> team_routes();
std::span<const Route> organiser_routes();

// The ladder or the finals, as the parameter `of` says.
std::shared_ptr<const Showing> showing_for(const Call& call);
std::shared_ptr<const Finals::Revealed> finals_shown(const Call& call);
// The game that the parameters `against` and `game` name, with its moves.
store::StoredGame shown_game(const Call& call, const Showing& showing, const Follower& follower,
                             const std::string& bot);
Json brief_of(const Upload& upload);

}  // namespace arena::server
