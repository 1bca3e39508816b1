// The routes that need no token.
#include <fmt/format.h>

#include "engine/runner/record.hpp"
#include "features/server/route.hpp"
#include "features/server/tokens.hpp"
#include "views/pages/page.hpp"
#include "views/pages/replay.hpp"
#include "views/tally.hpp"

namespace arena::server {
namespace {

Json finals_state(const ApiCall& call) {
  const auto& freeze = call.state->freeze;
  if (!freeze) return {};
  Json state = {{"number", freeze->number},
                {"frozen_at", timestamp_text(freeze->time)},
                {"rounds", Json::array()},
                {"played", 0},
                {"revealed", 0},
                {"removed", Json::array()},
                {"too_few", false},
                {"revision", nullptr}};
  // The show is read first. Otherwise it could be at the summary of a round that counts as hidden.
  const auto show = call.live.show->state();
  const auto progress = call.live.finals->progress();
  const auto revealed = call.live.finals->revealed();
  state["too_few"] = progress->freeze == freeze->number && progress->has_too_few;
  if (progress->freeze != freeze->number || revealed->freeze != freeze->number) return state;
  const auto& rounds = progress->rounds;
  state.update({{"rounds", views::json_array(rounds, [](auto& round) { return round.title; })},
                {"stages", views::json_array(rounds, [](auto& round) { return round.stage; })},
                {"show", show},
                {"played", progress->played},
                {"revealed", revealed->rounds},
                {"removed", progress->removed},
                {"revision", revealed->revision}});
  return state;
}

Response contest_state(const ApiCall& call) {
  const auto& context = call.live.context;
  const auto& state = *call.state;
  const auto& limits = context.plan.limits;
  const auto deadline = state.deadline ? Json(timestamp_text(*state.deadline)) : Json();
  const bool has_passed = state.deadline_has_passed();
  const auto ladder = call.live.ladder->view();
  const auto code = state.secret_of({Role::joiner});
  return json_response(
      Json{{"name", context.plan.name},
           {"game", context.ladder.game.text()},
           {"game_in_kit", context.game_in_kit},
           {"url", call.url.text()},
           {"now", timestamp_text(now())},
           {"deadline", has_passed ? Json() : deadline},
           {"passed_deadline", has_passed && state.freeze ? deadline : Json()},
           {"joining", code.has_value()},
           {"code_tag", code ? Json(tag_of(*code)) : Json()},
           {"play", state.allows_play},
           {"seats", context.rules->seats()},
           {"by_score", context.ladder.game.ranking == contest::Ranking::by_score},
           {"started", call.live.started},
           {"limits",
            {{"move_time", duration_text(limits.move_time)},
             {"first_move_time", duration_text(limits.first_move_time())},
             {"game_time", duration_text(limits.game_time)},
             {"python_time_factor", static_cast<double>(limits.python_time_percent) / 100},
             {"memory", size_text(limits.memory)},
             {"work_budget", limits.work_budget},
             {"upload_bytes", context.settings.upload_size}}},
           {"projector", state.projects_finals ? "finals" : "ladder"},
           {"ladder",
            {{"games", ladder->summary.games},
             {"missing", ladder->summary.missing},
             {"revision", ladder->revision}}},
           {"finals", finals_state(call)}});
}

Response finals_standings(const ApiCall& call) {
  const auto shown = revealed_finals(call);
  auto answer = Json::parse(*shown->standings);
  answer["entries"] = Json::array();
  for (const auto& entrant : shown->summary.setup.field)
    answer["entries"].push_back({{"name", entrant.name}, {"hash", hex(entrant.content)}});
  return json_response(answer);
}

// The detail of a forfeit holds the bot's output and source lines, so only the bot's own team and
// the organiser get it.
Response matches_of_a_bot(const ApiCall& call) {
  const auto view = requested_view(call);
  const auto& field = view->summary.setup.field;
  const auto name = call.request.parameter("bot");
  const bool is_own = call.is_from_organiser() || (call.identity && call.team().name == name);
  const auto* bot = view->summary.setup.entrant_named(name);
  Json matches = Json::array();
  if (bot == nullptr) return json_response(matches);
  const auto id = static_cast<contest::EntrantId>(bot - field.data());
  for (const auto& opponent : view->summary.standings) {
    const auto found = view->meetings.find(contest::pair_of(id, opponent.entrant));
    if (found == view->meetings.end()) continue;
    const auto& meeting = found->second;
    const int side = id < opponent.entrant ? 0 : 1;
    if (meeting.parts.empty()) matches.push_back(views::tally_json(opponent.name, {}));
    for (const auto& [round, title, tallies] : meeting.parts) {
      auto& match = matches.emplace_back(views::tally_json(opponent.name, tallies[side]));
      match.update({{"round", round}, {"title", title}});
      if (const auto& forfeit = meeting.worst_forfeits[side];
          forfeit && is_own && tallies[side].forfeits > 0)
        match["forfeit"] = {{"verdict", forfeit->verdict}, {"detail", forfeit->detail}};
    }
  }
  return json_response(matches);
}

// Returns the GameList of web/site_types.js. It is read from the file, so it agrees with the
// replays.
Response games_of_a_pair(const ApiCall& call) {
  constexpr std::size_t max_listed = 10'000;
  const auto view = requested_view(call);
  const ResultsReader reader(view->file);
  const auto& setup = reader.results().setup();
  const auto bot = call.request.parameter("bot");
  Json games = Json::array();
  const auto add = [&](std::int64_t number, const std::string& round, const auto& game) {
    const auto seat_of = [&](const std::string& name) {
      return runner::telling_seat_of(runner::id_of(setup, name), game).value();
    };
    const int seat = seat_of(bot);
    const auto result =
        game.record.result_against(seat, seat_of(call.request.parameter("against")));
    if (games.size() == max_listed) return;
    games.push_back({{"number", number},
                     {"result", static_cast<int>(result)},
                     {"forfeit", game.record.faults[seat].has_value()},
                     {"round", round}});
  };
  for_each_requested_game(call, *view, reader, bot, add);
  return json_response(Json{{"version", version_of_pair(call, reader, bot)}, {"games", games}});
}

Response game_of_show(const ApiCall& call) {
  return json_response(call.live.show->replay(call.number("round") - 1, call.number("match") - 1));
}

// The organiser sees all secrets, and so does everybody in the finals, of which only revealed games
// are shown. On the ladder, a team sees what its seat knew.
arena_seats viewers_of(const ApiCall& call, const store::Setup& setup,
                       const store::StoredGame& game) {
  if (call.is_from_organiser() || call.request.parameter("of") == "finals") return ARENA_EVERYONE;
  for (int seat = 0; call.identity && seat < game.slot.seats(); ++seat) {
    const auto entrant = game.slot.entrant_at(seat);
    if (setup.field[entrant].name == call.team().name)
      return ARENA_SEAT(runner::telling_seat_of(entrant, game).value());
  }
  return ARENA_SPECTATORS;
}

Response replay_of_a_game(const ApiCall& call) {
  const auto view = requested_view(call);
  const ResultsReader reader(view->file);
  const auto game = requested_game(call, *view, reader, call.request.parameter("bot"));
  if (!game.has_moves) throw HttpError(404, "This contest records no moves, so it has no replays.");
  const auto viewers = viewers_of(call, reader.results().setup(), game);
  return json_response(
      shared(views::replay_json({reader.results(), view->rules}, {}, game, viewers)));
}

// Caches a report, which takes seconds to make. Not thread-safe.
class CachedPage {
 public:
  // `revealed` is the number of the finals' rounds, or none for the ladder.
  Response of(const ResultsView& view, std::optional<std::int64_t> revealed,
              std::chrono::seconds allowed_age) {
    const auto time = std::chrono::steady_clock::now();
    if (response_.body && (revision_ == view.revision || time < made_ + allowed_age))
      return response_;
    const ResultsReader reader(view.file);
    const runner::Replayer replayer(reader.results(), view.rules);
    // The file may be newer than the view. The page ranks it in the same way as the front page.
    const auto latest = view_of(reader.results(), view.rules, revealed);
    auto page = views::page_of(reader.results(), latest.summary, &replayer,
                               revealed ? ARENA_EVERYONE : ARENA_SPECTATORS,
                               views::default_page_bytes, {}, latest.averages);
    response_ = {
        200,
        "text/html; charset=utf-8",
        shared(std::move(page.html)),
        {{"Content-Security-Policy", fmt::format("{}; frame-ancestors 'none'", page.policy)}}};
    revision_ = view.revision;
    made_ = std::chrono::steady_clock::now();
    took_ = made_ - time;
    return response_;
  }

  // Keeps the time spent on making reports to a sixth, however often the results change.
  std::chrono::seconds max_age() const {
    return std::chrono::duration_cast<std::chrono::seconds>(5 * took_);
  }

 private:
  Response response_;
  std::string revision_;
  std::chrono::steady_clock::time_point made_;
  Duration took_{};
};

Response ladder_page(const ApiCall& call) {
  thread_local CachedPage cache;
  return cache.of(*call.live.ladder->view(), std::nullopt, cache.max_age());
}

Response finals_page(const ApiCall& call) {
  thread_local CachedPage cache;
  const auto shown = revealed_finals(call);
  if (!shown->is_whole)
    throw HttpError(409, "The finals' report comes when their last round has been revealed.");
  return cache.of(*shown, shown->rounds, {});
}

}  // namespace

std::span<const Route> public_routes() {
  using enum Route::For;
  using enum Route::Work;
  static constexpr Route routes[] = {
      {"GET", "/api/contest", anyone, none, contest_state},
      {"GET", "/api/ladder", anyone, none,
       [](const ApiCall& call) { return json_response(call.live.ladder->view()->standings); }},
      {"GET", "/api/finals", anyone, reading, finals_standings},
      {"GET", "/ladder.html", anyone, reporting, ladder_page},
      {"GET", "/finals.html", anyone, reporting, finals_page},
      {"GET", "/view/board", anyone, none,
       [](const ApiCall& call) { return json_response(requested_view(call)->board); }},
      {"GET", "/view/matches", anyone, none, matches_of_a_bot},
      {"GET", "/view/games", anyone, reading, games_of_a_pair},
      {"GET", "/view/show", anyone, none, game_of_show},
      {"GET", "/view/replay", anyone, reading, replay_of_a_game},
  };
  return routes;
}

}  // namespace arena::server
