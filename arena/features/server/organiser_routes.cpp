#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "features/server/enrolling.hpp"
#include "features/server/tokens.hpp"

namespace arena::server {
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
                     {"delayed", call.event.checkers->delayed(*team).size()},
                     {"in_play", team->in_play ? brief_of(*team->in_play) : Json()},
                     {"latest", team->latest.empty() ? Json() : brief_of(team->latest.front())}});
  }
  auto troubles = call.event.log.troubles();
  for (auto& trouble : call.event.checkers->troubles()) troubles.push_back(std::move(trouble));
  return json_response(
      Json{{"teams", teams}, {"warnings", call.event.warnings}, {"troubles", troubles}});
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
  call.event.finals->await_removals();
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
  call.event.finals->await_removals();
  call.event.log.note(in_quotes(team.name) + " is removed");
  return done();
}

Response skip_uploads(const Call& call) {
  const auto& team = team_in_form(call);
  const auto delayed = call.event.checkers->delayed(team);
  if (delayed.empty())
    throw Denial(409, "The server has failed at none of that team's waiting uploads.");
  call.event.ledger.skip_uploads(team.id, delayed);
  call.event.log.note(fmt::format("The delayed uploads of {} are skipped", in_quotes(team.name)));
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

std::optional<std::int64_t> count_in(const Json& form, const std::string& field) {
  const auto count = form.value(field, Json());
  if (count.is_null()) return std::nullopt;
  if (!count.is_number_unsigned() || count > INT32_MAX)
    throw Denial(400, fmt::format(R"("{0}" must be a whole number, as {{"{0}": 1}}.)", field));
  return count.get<std::int64_t>();
}

[[noreturn]] void deny_outdated() {
  throw Denial(409,
               "The finals have changed meanwhile, perhaps on another device, so nothing was done. "
               "Look at them, and try again.");
}

const Freeze& present_run(const Call& call) {
  if (!call.roll->freeze) throw Denial(409, "There are no finals yet. Freeze the entries first.");
  return *call.roll->freeze;
}

// A request that names the new run's number can be repeated, and starts only that run.
Response start_run(const Call& call, bool (Ledger::*start)(std::int64_t)) {
  const auto number =
      count_in(call.form(), "number").value_or(call.roll->freeze.value_or(Freeze()).number + 1);
  auto& ledger = call.event.ledger;
  if (!(ledger.*start)(number)) {
    const auto latest = ledger.roll()->freeze;
    if (!latest || latest->number != number) deny_outdated();
  }
  return json_response(Json{{"number", number}}, 202);
}

Response freeze_entries(const Call& call) {
  const auto entries = std::ranges::count_if(call.roll->teams, [](const auto& item) {
    const auto& team = *item.second;
    return !team.removed && (team.in_play || !team.waiting.empty());
  });
  if (entries + std::ssize(call.event.residents.finals.contenders) < 2)
    throw Denial(409, "Finals take at least two bots. Wait for more uploads.");
  return start_run(call, &Ledger::freeze);
}

Response play_finals_again(const Call& call) {
  present_run(call);
  return start_run(call, &Ledger::play_again);
}

// It is a total and not a step, so that a repeated request changes nothing. A page also says what
// it was showing, because another device may have been quicker.
std::int64_t rounds_to_be_seen(const Call& call) {
  const auto form = call.form();
  const auto rounds = count_in(form, "rounds");
  if (!rounds) throw Denial(400, R"(Say how many rounds are to be seen, as {"rounds": 1}.)");
  const auto& run = present_run(call);
  const auto seen = count_in(form, "revealed").value_or(run.revealed);
  if (count_in(form, "number").value_or(run.number) != run.number ||
      (seen != run.revealed && *rounds != run.revealed))
    deny_outdated();
  return *rounds;
}

Response reveal_rounds(const Call& call) {
  const auto rounds = rounds_to_be_seen(call);
  call.event.finals->reveal(std::max(rounds, present_run(call).revealed));
  call.event.ledger.set_projects_finals(true);
  return done();
}

Response hide_rounds(const Call& call) {
  const auto rounds = rounds_to_be_seen(call);
  call.event.finals->reveal(std::min(rounds, present_run(call).revealed));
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
  auto [name, bytes] = call.event.finals->copy_of_file();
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
