// The routes for teams. The token says which team is calling, so no team can name another.
#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "common/archives/zip.hpp"
#include "engine/runner/record.hpp"
#include "features/server/multipart.hpp"
#include "features/server/route.hpp"
#include "features/server/tokens.hpp"

namespace arena::server {
namespace {

Response join(const ApiCall& call) {
  const auto form = call.form();
  if (!call.state->has_secret(Role::joiner))
    throw HttpError(403, "Joining is closed. Ask the organiser for a team's link.");
  const auto found = call.state->secrets.find(hash_secret(text_in(form, "code")));
  if (found == call.state->secrets.end() || found->second.role != Role::joiner)
    throw HttpError(403, "That is not the join code. Check it, or ask the organiser.");
  return json_response(add_teams(call, {text_in(form, "name")}).front(), 201);
}

Response team_state(const ApiCall& call) {
  const auto& team = call.team();
  Json uploads = Json::array();
  for (const auto& upload : team.latest) uploads.push_back(upload_summary(upload));
  return json_response(Json{{"name", team.name},
                            {"in_play", team.in_play ? upload_summary(*team.in_play) : Json()},
                            {"uploads", uploads},
                            {"delayed", call.live.checkers->delayed(team).size()}});
}

Json upload_details(const ApiCall& call, const Upload& upload) {
  const auto& team = call.team();
  auto details = upload_summary(upload);
  details.update({{"name", team.name},
                  {"detail", upload.detail},
                  {"compiler_warnings", upload.compiler_warnings},
                  {"has_record", upload.has_record},
                  {"number_in_play", team.in_play ? Json(team.in_play->number) : Json()},
                  {"after_freeze", call.state->is_late(upload)},
                  {"failed_checks", call.live.checkers->failed_checks(upload.id)}});
  return details;
}

Response receive_upload(const ApiCall& call) {
  const auto files = files_of_form(call.request.header("content-type"), call.request.body);
  return json_response(upload_details(call, call.live.database.add_upload(call.team().id, files)),
                       202);
}

[[noreturn]] void throw_unknown_upload() {
  throw HttpError(404, "There is no upload with that number. /api/team lists them.");
}

// Answers from memory, because `arena submit` polls this route.
Response upload_state(const ApiCall& call) {
  const auto& team = call.team();
  const auto number = call.number("number");
  const auto found = std::ranges::find(team.latest, number, &Upload::number);
  if (found != team.latest.end()) return json_response(upload_details(call, *found));
  if (!team.in_play || team.in_play->number != number) throw_unknown_upload();
  return json_response(upload_details(call, *team.in_play));
}

Upload named_upload(const ApiCall& call) {
  const auto upload = call.live.database.upload(call.team().id, call.number("number"));
  if (!upload) throw_unknown_upload();
  return *upload;
}

Response files_of_upload(const ApiCall& call) {
  const auto upload = named_upload(call);
  const auto name = fmt::format("upload-{}", upload.number);
  return download(name + ".zip",
                  shared(archives::zip_of(name + "/", call.live.database.files_of(upload.id))));
}

Response record_of_upload(const ApiCall& call) {
  const auto upload = named_upload(call);
  if (!upload.has_record)
    throw HttpError(404, "That upload failed no test game, so it has no record.");
  return download("record.txt", shared(call.live.database.record_of(upload.id)));
}

Response record_of_game(const ApiCall& call) {
  const auto view = requested_view(call);
  const ResultsReader reader(view->file);
  const auto& results = reader.results();
  const auto& name = call.team().name;
  const auto game = requested_game(call, *view, reader, name);
  const int seat = runner::telling_seat_of(runner::id_of(results.setup(), name), game).value();
  try {
    const auto record = runner::record_of(results, *view->rules, {{{}, game}, seat},
                                          [&] { return call.live.context.machine; });
    return download("record.txt", shared(store::text_of(record)));
  } catch (const InputError&) {
    throw HttpError(
        409, "That game is too long for a record, or cannot be played again. Choose another.");
  }
}

}  // namespace

std::span<const Route> team_routes() {
  using enum Route::For;
  using enum Route::Work;
  static constexpr Route routes[] = {
      {"POST", "/api/join", newcomer, writing, join},
      {"GET", "/api/team", team, none, team_state},
      {"POST", "/api/upload", uploader, writing, receive_upload},
      {"GET", "/api/upload", team, none, upload_state},
      {"GET", "/api/upload/files", team, reading, files_of_upload},
      {"GET", "/api/upload/record", team, reading, record_of_upload},
      {"GET", "/api/record", team, reading, record_of_game},
  };
  return routes;
}

}  // namespace arena::server
