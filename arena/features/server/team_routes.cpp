// The routes for teams. The token says which team is calling, so no team can name another.
#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/archives/limits.hpp"
#include "common/archives/needed_files.hpp"
#include "common/archives/zip.hpp"
#include "engine/runner/record.hpp"
#include "features/server/answer_memory.hpp"
#include "features/server/multipart.hpp"
#include "features/server/route.hpp"
#include "features/server/tokens.hpp"
#include "views/tally.hpp"

namespace arena::server {
namespace {

Response join(const ApiCall& call) {
  const auto form = call.form();
  // A page's token follows from its request's id. So if the answer is lost, the same request gets
  // the same token, even after a restart.
  const auto id = id_of(call.request);
  auto token = id.empty() ? random_token() : token_from(id);
  if (const auto known = call.state->secrets.find(hash_secret(token));
      known != call.state->secrets.end()) {
    return json_response(
        credentials_json(call.url, call.state->teams.at(known->second.team)->name, token), 201);
  }
  if (!call.state->secret_of({Role::joiner}))
    throw HttpError(403, "Joining is closed. Ask the organiser for a team's link.");
  const auto found = call.state->secrets.find(hash_secret(text_in(form, "code")));
  if (found == call.state->secrets.end() || found->second.role != Role::joiner)
    throw HttpError(403, "That is not the join code. Check it, or ask the organiser.");
  return json_response(add_teams(call, {text_in(form, "name")}, [&] { return token; }).front(),
                       201);
}

// Returns null until the ladder has the upload that is in play.
Json place_on_ladder(const ResultsView& ladder, const Team& team) {
  const auto& standings = ladder.summary.standings;
  const auto own = std::ranges::find(standings, team.name, &store::Standing::name);
  if (own == standings.end() || !team.in_play ||
      ladder.summary.setup.field[own->entrant].content != team.in_play->content)
    return {};
  auto place = views::tally_json(own->name, own->tally);
  place.update({{"rank", own->rank},
                {"best_rank", own->best_rank},
                {"worst_rank", own->worst_rank},
                {"entrants", standings.size()},
                {"missing", ladder.forecasts[own->entrant].missing}});
  return place;
}

Response team_state(const ApiCall& call) {
  const auto& team = call.team();
  const auto summary_of = [&](const Upload& upload) { return upload_summary(*call.state, upload); };
  return json_response(Json{{"name", team.name},
                            {"in_play", team.in_play ? summary_of(*team.in_play) : Json()},
                            {"in_finals", team.entry ? summary_of(*team.entry) : Json()},
                            {"uploads", views::json_array(team.latest, summary_of)},
                            {"delayed", call.live.checkers->delayed(team).size()},
                            {"place", place_on_ladder(*call.live.ladder->view(), team)}});
}

Json upload_details(const ApiCall& call, const Upload& upload) {
  const auto& team = call.team();
  auto details = upload_summary(*call.state, upload);
  details.update({{"name", team.name},
                  {"detail", upload.detail},
                  {"compiler_warnings", upload.compiler_warnings},
                  {"has_record", upload.has_record},
                  {"number_in_play", team.in_play ? Json(team.in_play->number) : Json()},
                  {"failed_checks", call.live.checkers->failed_checks(upload.id)}});
  return details;
}

Response receive_upload(const ApiCall& call) {
  const auto files = files_of_form(call.request.header("content-type"), call.request.body);
  return json_response(upload_details(call, call.live.database.add_upload(call.team().id, files)),
                       202);
}

Response repeat_upload(const ApiCall& call) {
  const auto earlier = good_upload(call, required_count(call.form(), "number"));
  const auto upload = call.live.database.repeat_upload(call.team().id, earlier);
  auto later = call;
  later.state = call.live.database.state();
  return json_response(upload_details(later, upload), 202);
}

// A page sends the listing of what was chosen, and then uploads only the files in the answer.
Response files_wanted(const ApiCall& call) {
  archives::Listing listing;
  try {
    for (const auto& file : call.form().at("files").get<std::vector<Json>>()) {
      const auto path = file.at(0).get<std::string>();
      if (path.size() <= archives::max_member_path_length) listing[path] = file.at(1);
    }
  } catch (const Json::exception&) {
    throw HttpError(400, "The listing of the files is damaged. Reload the page.");
  }
  const auto needed = archives::needed_files(listing);
  if (needed.empty()) throw HttpError(400, "There is no file of a bot in that. Choose another.");
  double size = 0;
  for (const auto& file : needed) size += static_cast<double>(file.second);
  const auto limit = call.live.context.settings.upload_size;
  if (size > static_cast<double>(limit) || needed.size() > max_files_per_upload) {
    const auto largest =
        std::ranges::max_element(needed, {}, [](auto& file) { return file.second; });
    throw HttpError(413, fmt::format("An upload may have {} in {}, and this has more. Its largest "
                                     "file is {}. Take out what the bot does not need.",
                                     size_text(limit), counted(max_files_per_upload, "file"),
                                     in_quotes(largest->first.string())));
  }
  return json_response(views::json_array(needed, [](auto& file) { return file.first.string(); }));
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
  return download(fmt::format("upload-{}-failed.txt", upload.number),
                  shared(call.live.database.record_of(upload.id)));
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
    return download(fmt::format("game-{}.txt", call.number("game")),
                    shared(store::text_of(record)));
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
      {"POST", "/api/upload/again", uploader, writing, repeat_upload},
      {"POST", "/view/wanted", team, reading, files_wanted, max_listing_size},
      {"GET", "/api/upload", team, none, upload_state},
      {"GET", "/api/upload/files", team, reading, files_of_upload},
      {"GET", "/api/upload/record", team, reading, record_of_upload},
      {"GET", "/api/record", team, reading, record_of_game},
  };
  return routes;
}

}  // namespace arena::server
