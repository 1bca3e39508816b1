#include <fmt/format.h>

#include <algorithm>

#include "base/unicode.hpp"
#include "features/server/route.hpp"
#include "features/server/tokens.hpp"

namespace arena::server {
namespace {

Response overview(const ApiCall& call) {
  std::map<TeamId, Hash> tokens;
  for (const auto& [digest, identity] : call.state->secrets) tokens[identity.team] = digest;
  const auto summary_of = [&](const std::optional<Upload>& upload) {
    return upload ? upload_summary(*call.state, *upload) : Json();
  };
  Json teams = Json::array();
  for (const auto& [id, team] : call.state->teams) {
    teams.push_back({{"name", team->name},
                     {"removed", team->removed},
                     {"has_token", tokens.contains(id)},
                     {"token_tag", tokens.contains(id) ? Json(tag_of(tokens[id])) : Json()},
                     {"delayed", call.live.checkers->delayed(*team).size()},
                     {"in_play", summary_of(team->in_play)},
                     {"latest", team->latest.empty() ? Json() : summary_of(team->latest.front())},
                     {"in_finals", summary_of(team->entry)},
                     {"awaited", summary_of(team->awaited)}});
  }
  const auto code = call.live.join_code.get();
  const bool knows_code = call.state->secret_of({Role::joiner}) == hash_secret(*code);
  auto troubles = call.live.log.troubles();
  std::ranges::move(call.live.checkers->troubles(), std::back_inserter(troubles));
  return json_response(
      Json{{"teams", teams},
           {"warnings", call.live.warnings},
           {"troubles", troubles},
           {"join_code",
            knows_code ? Json{{"code", *code}, {"tag", tag_of(hash_secret(*code))}} : Json()}});
}

Response add_named_teams(const ApiCall& call) {
  const auto names = call.form().value("names", Json());
  if (!names.is_array() || names.empty() ||
      !std::all_of(names.begin(), names.end(), std::mem_fn(&Json::is_string)))
    throw HttpError(400, R"(No team is named. Send {"names": ["one", "another"]}.)");
  return json_response(
      Json{{"teams", add_teams(call, names.get<std::vector<std::string>>(), random_token)}}, 201);
}

const Team& team_in_form(const ApiCall& call) {
  return call.team_named(text_in(call.form(), "name"));
}

Response renew_team(const ApiCall& call) {
  const auto& team = team_in_form(call);
  if (team.removed) require_room(call, 1);
  const auto token = random_token();
  call.live.database.set_team(team.id, /*removed=*/false, hash_secret(token));
  call.live.finals->await_removals();
  call.live.log.note(fmt::format("A new token for {}", in_quotes(team.name)));
  return json_response(credentials_json(call.url, team.name, token));
}

Response revoke_team(const ApiCall& call) {
  const auto& team = team_in_form(call);
  call.live.database.set_team(team.id, team.removed, std::nullopt);
  call.live.log.note(fmt::format("The token of {} is revoked", in_quotes(team.name)));
  return done();
}

Response remove_team(const ApiCall& call) {
  const auto& team = team_in_form(call);
  call.live.database.set_team(team.id, /*removed=*/true, std::nullopt);
  call.live.finals->await_removals();
  call.live.log.note(fmt::format("{} is removed", in_quotes(team.name)));
  return done();
}

Response skip_uploads(const ApiCall& call) {
  const auto& team = team_in_form(call);
  const auto delayed = call.live.checkers->delayed(team);
  if (delayed.empty())
    throw HttpError(409, "The server has failed at none of that team's waiting uploads.");
  call.live.database.skip_uploads(team.id, delayed);
  call.live.log.note(fmt::format("The delayed uploads of {} are skipped", in_quotes(team.name)));
  return done();
}

Response open_joining(const ApiCall& call) {
  const auto code = random_join_code();
  call.live.database.replace_secrets(Role::joiner, hash_secret(code));
  call.live.join_code.set(code);
  return json_response(Json{{"code", code}, {"link", call.url.text() + "team#code=" + code}});
}

Response close_joining(const ApiCall& call) {
  call.live.database.replace_secrets(Role::joiner, std::nullopt);
  return done();
}

Response renew_admin_link(const ApiCall& call) {
  const auto token = random_token();
  call.live.database.replace_secrets(Role::organiser, hash_secret(token));
  call.live.log.note("A new admin link replaces all others");
  return json_response(Json{{"token", token}, {"link", admin_link(call.url, token)}});
}

Response allow_play(const ApiCall& call) {
  const auto is_allowed = call.form().value("allowed", Json());
  if (!is_allowed.is_boolean())
    throw HttpError(400, R"(Send {"allowed": true} or {"allowed": false}.)");
  call.live.database.set_allows_play(is_allowed);
  if (!is_allowed) call.live.visitor_games->abandon_all();
  return done();
}

}  // namespace

std::span<const Route> organiser_routes() {
  using enum Route::For;
  using enum Route::Work;
  static constexpr Route routes[] = {
      {"GET", "/api/admin", organiser, none, overview},
      {"POST", "/api/admin/teams", organiser, writing, add_named_teams},
      {"POST", "/api/admin/renew", organiser, writing, renew_team},
      {"POST", "/api/admin/revoke", organiser, writing, revoke_team},
      {"POST", "/api/admin/remove", organiser, writing, remove_team},
      {"POST", "/api/admin/skip", organiser, writing, skip_uploads},
      {"POST", "/api/admin/open", organiser, writing, open_joining},
      {"POST", "/api/admin/close", organiser, writing, close_joining},
      {"POST", "/api/admin/link", organiser, writing, renew_admin_link},
      {"POST", "/api/admin/play", organiser, writing, allow_play},
  };
  return routes;
}

}  // namespace arena::server
