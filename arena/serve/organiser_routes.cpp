#include <algorithm>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/unicode.hpp"
#include "serve/enrolling.hpp"
#include "serve/tokens.hpp"

namespace arena::serve {
namespace {

Response done() { return json_response(Json::object()); }

Response overview(const Call& call) {
  std::set<TeamId> with_token;
  for (const auto& [digest, holder] : call.roll->secrets) with_token.insert(holder.team);
  Json teams = Json::array();
  for (const auto& [id, team] : call.roll->teams) {
    teams.push_back({{"name", team->name},
                     {"removed", team->removed},
                     {"has_token", with_token.contains(id)},
                     {"in_play", team->in_play ? brief_of(*team->in_play) : Json()},
                     {"latest", team->latest.empty() ? Json() : brief_of(team->latest.front())}});
  }
  return json_response(Json{{"teams", teams},
                            {"warnings", call.event.warnings},
                            {"troubles", call.event.log.troubles()}});
}

Response add_named_teams(const Call& call) {
  const auto names = call.form().value("names", Json());
  if (!names.is_array() || names.empty() ||
      !std::all_of(names.begin(), names.end(), std::mem_fn(&Json::is_string)))
    throw Denial(400, R"(No team is named. Send {"names": ["one", "another"]}.)");
  return json_response(Json{{"teams", add_teams(call, names.get<std::vector<std::string>>())}},
                       201);
}

const Team& team_in_form(const Call& call) { return call.team_named(text_in(call.form(), "name")); }

Response renew_team(const Call& call) {
  const auto& team = team_in_form(call);
  if (team.removed) require_room(call, 1);
  const auto token = draw_token();
  call.event.ledger.set_team(team.id, /*removed=*/false, digest_of_secret(token));
  call.event.log.note("A new token for " + in_quotes(team.name));
  return json_response(ticket_of(call.url, team.name, token));
}

Response revoke_team(const Call& call) {
  const auto& team = team_in_form(call);
  call.event.ledger.set_team(team.id, team.removed, std::nullopt);
  call.event.log.note("The token of " + in_quotes(team.name) + " is revoked");
  return done();
}

Response remove_team(const Call& call) {
  const auto& team = team_in_form(call);
  call.event.ledger.set_team(team.id, /*removed=*/true, std::nullopt);
  call.event.log.note(in_quotes(team.name) + " is removed");
  return done();
}

Response open_joining(const Call& call) {
  const auto code = draw_join_code();
  call.event.ledger.replace_secrets(Role::joiner, digest_of_secret(code));
  return json_response(Json{{"code", code}, {"link", call.url.text() + "team#code=" + code}});
}

Response close_joining(const Call& call) {
  call.event.ledger.replace_secrets(Role::joiner, std::nullopt);
  return done();
}

Response renew_admin_link(const Call& call) {
  const auto token = draw_token();
  call.event.ledger.replace_secrets(Role::organiser, digest_of_secret(token));
  call.event.log.note("A new admin link replaces all others");
  return json_response(Json{{"token", token}, {"link", admin_link(call.url, token)}});
}

Response move_deadline(const Call& call) {
  const auto form = call.form();
  std::optional<Moment> deadline;
  try {
    if (!form.value("deadline", Json("")).is_null())
      deadline = parse_moment(text_in(form, "deadline"));
  } catch (const InputError& error) {
    throw Denial(400, error.what());
  }
  if (deadline && *deadline <= now())
    throw Denial(400, "That time has passed. Give a later one, or freeze the entries now.");
  call.event.ledger.set_deadline(deadline);
  call.event.log.note(deadline ? "The deadline is " + moment_text(*deadline)
                               : "There is no deadline");
  return done();
}

Response freeze_entries(const Call& call) {
  const auto entries = std::ranges::count_if(call.roll->teams, [](const auto& item) {
    const auto& team = *item.second;
    return !team.removed && (team.in_play || !team.waiting.empty());
  });
  if (entries + std::ssize(call.event.residents.finals.contenders) < 2)
    throw Denial(409, "Finals take at least two bots. Wait for more uploads.");
  call.event.ledger.freeze_now();
  return json_response(Json{{"number", call.event.ledger.roll()->freeze.value().number}}, 202);
}

// It takes a total and not a step, so that a double click reveals one round.
Response reveal_rounds(const Call& call) {
  const auto rounds = call.form().value("rounds", Json());
  if (!rounds.is_number_unsigned() || rounds > INT32_MAX)
    throw Denial(400, R"(Say how many rounds are to be seen, as {"rounds": 1}.)");
  call.event.finals->reveal(rounds);
  return done();
}

Response choose_projection(const Call& call) {
  const auto shown = text_in(call.form(), "show");
  if (shown != "ladder" && shown != "finals")
    throw Denial(400, R"(Send {"show": "ladder"} or {"show": "finals"}.)");
  call.event.ledger.set_projects_finals(shown == "finals");
  return done();
}

Response finals_file(const Call& call) {
  const auto course = call.event.finals->course();
  if (!course->is_over || course->freeze < call.roll->freeze.value_or(Freeze()).number)
    throw Denial(409, "The finals have not been played yet. Wait for that.");
  return download(course->file.filename(), shared(read_file(course->file, 4 * gibibyte)));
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
      {"POST", "/api/admin/open", organiser, writing, open_joining},
      {"POST", "/api/admin/close", organiser, writing, close_joining},
      {"POST", "/api/admin/link", organiser, writing, renew_admin_link},
      {"POST", "/api/admin/deadline", organiser, writing, move_deadline},
      {"POST", "/api/admin/freeze", organiser, writing, freeze_entries},
      {"POST", "/api/admin/reveal", organiser, writing, reveal_rounds},
      {"POST", "/api/admin/projector", organiser, writing, choose_projection},
      {"GET", "/api/admin/finals", organiser, reading, finals_file},
  };
  return routes;
}

}  // namespace arena::serve
