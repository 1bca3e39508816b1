// For a team. None takes a team's name or number from it: its token says who it is.
#include <algorithm>

#include "base/error.hpp"
#include "engine/runner/record.hpp"
#include "features/server/enrolling.hpp"
#include "features/server/multipart.hpp"
#include "features/server/tokens.hpp"
#include "features/server/zip.hpp"

namespace arena::server {
namespace {

Response join(const Call& call) {
  const auto form = call.form();
  if (!call.roll->has_secret(Role::joiner))
    throw Denial(403, "Joining is closed. Ask the organiser for a team's link.");
  const auto found = call.roll->secrets.find(digest_of_secret(text_in(form, "code")));
  if (found == call.roll->secrets.end() || found->second.role != Role::joiner)
    throw Denial(403, "That is not the join code. Check it, or ask the organiser.");
  return json_response(add_teams(call, {text_in(form, "name")}).front(), 201);
}

Response team_state(const Call& call) {
  const auto& team = call.team();
  Json uploads = Json::array();
  for (const auto& upload : team.latest) uploads.push_back(brief_of(upload));
  return json_response(Json{{"name", team.name},
                            {"in_play", team.in_play ? brief_of(*team.in_play) : Json()},
                            {"uploads", uploads},
                            {"delayed", call.event.checkers->delayed(team).size()}});
}

Json account_of(const Call& call, const Upload& upload) {
  const auto& team = call.team();
  auto account = brief_of(upload);
  account.update({{"name", team.name},
                  {"detail", upload.detail},
                  {"compiler_warnings", upload.compiler_warnings},
                  {"has_record", upload.has_record},
                  {"number_in_play", team.in_play ? Json(team.in_play->number) : Json()},
                  {"after_freeze", call.roll->is_late(upload)},
                  {"failed_checks", call.event.checkers->failed_checks(upload.id)}});
  return account;
}

Response take_upload(const Call& call) {
  const auto files = files_of_form(call.request.header("content-type"), call.request.body);
  return json_response(account_of(call, call.event.ledger.add_upload(call.team().id, files)), 202);
}

[[noreturn]] void deny_unknown_upload() {
  throw Denial(404, "There is no upload with that number. /api/team lists them.");
}

// From memory, because `arena submit` asks again and again.
Response upload_state(const Call& call) {
  const auto& team = call.team();
  const auto number = call.number("number");
  const auto found = std::ranges::find(team.latest, number, &Upload::number);
  if (found != team.latest.end()) return json_response(account_of(call, *found));
  if (!team.in_play || team.in_play->number != number) deny_unknown_upload();
  return json_response(account_of(call, *team.in_play));
}

Upload named_upload(const Call& call) {
  const auto upload = call.event.ledger.upload(call.team().id, call.number("number"));
  if (!upload) deny_unknown_upload();
  return *upload;
}

Response files_of_upload(const Call& call) {
  const auto upload = named_upload(call);
  const auto name = "upload-" + std::to_string(upload.number);
  return download(name + ".zip", shared(zip_of(name, call.event.ledger.files_of(upload.id))));
}

Response record_of_upload(const Call& call) {
  const auto upload = named_upload(call);
  if (!upload.has_record)
    throw Denial(404, "That upload failed no test game, so it has no record.");
  return download("record.txt", shared(call.event.ledger.record_of(upload.id)));
}

Response record_of_game(const Call& call) {
  const auto showing = showing_for(call);
  const Follower follower(showing->file);
  const auto& results = follower.results();
  const auto& name = call.team().name;
  const auto game = shown_game(call, *showing, follower, name);
  const int seat = results.setup().names_in(game.slot)[0] == name ? 0 : 1;
  try {
    const auto record = runner::record_of(results, *showing->rules, {{{}, game}, seat},
                                          [&] { return call.event.context.machine; });
    return download("record.txt", shared(store::text_of(record)));
  } catch (const InputError&) {
    throw Denial(409,
                 "That game is too long for a record, or cannot be played again. Choose another.");
  }
}

}  // namespace

std::span<const Route> team_routes() {
  using enum Route::For;
  using enum Route::Work;
  static constexpr Route routes[] = {
      {"POST", "/api/join", newcomer, writing, join},
      {"GET", "/api/team", team, none, team_state},
      {"POST", "/api/upload", uploader, writing, take_upload},
      {"GET", "/api/upload", team, none, upload_state},
      {"GET", "/api/upload/files", team, reading, files_of_upload},
      {"GET", "/api/upload/record", team, reading, record_of_upload},
      {"GET", "/api/record", team, reading, record_of_game},
  };
  return routes;
}

}  // namespace arena::server
