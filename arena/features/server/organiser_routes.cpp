#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "features/server/route.hpp"
#include "features/server/tokens.hpp"

namespace arena::server {
namespace {

Response done() { return json_response(Json::object()); }

Response overview(const ApiCall& call) {
  std::set<TeamId> with_token;
  for (const auto& [digest, identity] : call.state->secrets) with_token.insert(identity.team);
  Json teams = Json::array();
  for (const auto& [id, team] : call.state->teams) {
    teams.push_back(
        {{"name", team->name},
         {"removed", team->removed},
         {"has_token", with_token.contains(id)},
         {"delayed", call.live.checkers->delayed(*team).size()},
         {"in_play", team->in_play ? upload_summary(*team->in_play) : Json()},
         {"latest", team->latest.empty() ? Json() : upload_summary(team->latest.front())}});
  }
  auto troubles = call.live.log.troubles();
  std::ranges::move(call.live.checkers->troubles(), std::back_inserter(troubles));
  return json_response(
      Json{{"teams", teams}, {"warnings", call.live.warnings}, {"troubles", troubles}});
}

Response add_named_teams(const ApiCall& call) {
  const auto names = call.form().value("names", Json());
  if (!names.is_array() || names.empty() ||
      !std::all_of(names.begin(), names.end(), std::mem_fn(&Json::is_string)))
    throw HttpError(400, R"(No team is named. Send {"names": ["one", "another"]}.)");
  return json_response(Json{{"teams", add_teams(call, names.get<std::vector<std::string>>())}},
                       201);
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

Response move_deadline(const ApiCall& call) {
  const auto form = call.form();
  std::optional<Timestamp> deadline;
  try {
    if (!form.value("deadline", Json("")).is_null())
      deadline = parse_timestamp(text_in(form, "deadline"));
  } catch (const InputError& error) {
    throw HttpError(400, error.what());
  }
  if (deadline && *deadline <= now())
    throw HttpError(400, "That time has passed. Give a later one, or freeze the entries now.");
  call.live.database.set_deadline(deadline);
  call.live.log.note(deadline ? fmt::format("The deadline is {}", timestamp_text(*deadline))
                              : "There is no deadline");
  return done();
}

std::optional<std::int64_t> count_in(const Json& form, const std::string& field) {
  const auto count = form.value(field, Json());
  if (count.is_null()) return std::nullopt;
  if (!count.is_number_unsigned() || count > INT32_MAX)
    throw HttpError(400, fmt::format(R"("{0}" must be a whole number, as {{"{0}": 1}}.)", field));
  return count.get<std::int64_t>();
}

[[noreturn]] void throw_outdated() {
  throw HttpError(
      409,
      "The finals have changed meanwhile, perhaps on another device, so nothing was done. "
      "Look at them, and try again.");
}

const Freeze& current_run(const ApiCall& call) {
  if (!call.state->freeze)
    throw HttpError(409, "There are no finals yet. Freeze the entries first.");
  return *call.state->freeze;
}

// Starts a run of the finals. If the request gives the new run's number, repeating it is harmless.
Response start_run(const ApiCall& call, bool keep_entries) {
  const auto number =
      count_in(call.form(), "number").value_or(call.state->freeze.value_or(Freeze()).number + 1);
  auto& database = call.live.database;
  if (!database.start_run(number, keep_entries)) {
    const auto latest = database.state()->freeze;
    if (!latest || latest->number != number) throw_outdated();
  }
  return json_response(Json{{"number", number}}, 202);
}

Response freeze_entries(const ApiCall& call) {
  const auto entries = std::ranges::count_if(call.state->teams, [](const auto& item) {
    const auto& team = *item.second;
    return !team.removed && (team.in_play || !team.waiting.empty());
  });
  if (entries + std::ssize(call.live.configured.finals.bots) < 2)
    throw HttpError(409, "Finals take at least two bots. Wait for more uploads.");
  return start_run(call, /*keep_entries=*/false);
}

Response play_finals_again(const ApiCall& call) {
  current_run(call);
  return start_run(call, /*keep_entries=*/true);
}

// Returns how many rounds should be visible. The request gives a total and not a step, so repeating
// it changes nothing. A page also sends what it was showing, because another device may have
// changed that in the meantime.
std::int64_t requested_rounds(const ApiCall& call) {
  const auto form = call.form();
  const auto rounds = count_in(form, "rounds");
  if (!rounds) throw HttpError(400, R"(Say how many rounds are to be seen, as {"rounds": 1}.)");
  const auto& run = current_run(call);
  const auto seen = count_in(form, "revealed").value_or(run.revealed);
  if (count_in(form, "number").value_or(run.number) != run.number ||
      (seen != run.revealed && *rounds != run.revealed))
    throw_outdated();
  return *rounds;
}

Response reveal_rounds(const ApiCall& call) {
  const auto rounds = requested_rounds(call);
  call.live.finals->reveal(std::max(rounds, current_run(call).revealed));
  call.live.database.set_projects_finals(true);
  return done();
}

Response hide_rounds(const ApiCall& call) {
  const auto rounds = requested_rounds(call);
  call.live.finals->reveal(std::min(rounds, current_run(call).revealed));
  return done();
}

Response choose_projection(const ApiCall& call) {
  const auto shown = text_in(call.form(), "show");
  if (shown != "ladder" && shown != "finals")
    throw HttpError(400, R"(Send {"show": "ladder"} or {"show": "finals"}.)");
  call.live.database.set_projects_finals(shown == "finals");
  return done();
}

Response finals_file(const ApiCall& call) {
  auto [name, bytes] = call.live.finals->copy_of_file();
  return download(name, shared(std::move(bytes)));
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
      {"POST", "/api/admin/deadline", organiser, writing, move_deadline},
      {"POST", "/api/admin/freeze", organiser, writing, freeze_entries},
      {"POST", "/api/admin/again", organiser, writing, play_finals_again},
      {"POST", "/api/admin/reveal", organiser, writing, reveal_rounds},
      {"POST", "/api/admin/hide", organiser, writing, hide_rounds},
      {"POST", "/api/admin/projector", organiser, writing, choose_projection},
      {"GET", "/api/admin/finals", organiser, reading, finals_file},
  };
  return routes;
}

}  // namespace arena::server
