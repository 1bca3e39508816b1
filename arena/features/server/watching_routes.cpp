// For anybody who can reach the server.
#include "base/words.hpp"
#include "features/server/route.hpp"
#include "views/pages/page.hpp"
#include "views/tally.hpp"

namespace arena::server {
namespace {

Json finals_state(const Call& call) {
  const auto& freeze = call.roll->freeze;
  if (!freeze) return {};
  Json state = {{"number", freeze->number},
                {"frozen_at", moment_text(freeze->time)},
                {"rounds", Json::array()},
                {"played", 0},
                {"revealed", 0},
                {"removed", Json::array()},
                {"revision", nullptr}};
  const auto course = call.event.finals->course();
  const auto revealed = call.event.finals->revealed();
  if (course->freeze != freeze->number || revealed->freeze != freeze->number) return state;
  state.update({{"rounds", course->rounds},
                {"played", course->played},
                {"revealed", revealed->rounds},
                {"removed", course->removed},
                {"revision", revealed->revision}});
  return state;
}

Response contest_state(const Call& call) {
  const auto& context = call.event.context;
  const auto& roll = *call.roll;
  const auto& limits = context.plan.limits;
  const auto deadline = roll.deadline ? Json(moment_text(*roll.deadline)) : Json();
  const bool has_passed = roll.deadline_has_passed();
  const auto ladder = call.event.ladder->showing();
  return json_response(Json{{"name", context.plan.name},
                            {"game", context.ladder.game.text()},
                            {"game_in_kit", context.game_in_kit},
                            {"url", call.url.text()},
                            {"now", moment_text(now())},
                            {"deadline", has_passed ? Json() : deadline},
                            {"passed_deadline", has_passed && roll.freeze ? deadline : Json()},
                            {"joining", roll.has_secret(Role::joiner)},
                            {"limits",
                             {{"move_time", duration_text(limits.move_time)},
                              {"game_time", duration_text(limits.game_time)},
                              {"memory", size_text(limits.memory)},
                              {"work_budget", limits.work_budget},
                              {"upload_bytes", context.settings.upload_size}}},
                            {"projector", roll.projects_finals ? "finals" : "ladder"},
                            {"ladder",
                             {{"games", ladder->summary.games},
                              {"missing", ladder->summary.missing},
                              {"revision", ladder->revision}}},
                            {"finals", finals_state(call)}});
}

Response finals_standings(const Call& call) {
  const auto shown = finals_shown(call);
  auto answer = Json::parse(*shown->standings);
  answer["entries"] = Json::array();
  for (const auto& entrant : shown->summary.setup.field)
    answer["entries"].push_back({{"name", entrant.name}, {"hash", hex(entrant.content)}});
  return json_response(answer);
}

// A forfeit's words hold the bot's output and source lines, so only its own team gets them.
Response matches_of_a_bot(const Call& call) {
  const auto showing = showing_for(call);
  const auto& field = showing->summary.setup.field;
  const auto name = call.request.parameter("bot");
  const bool is_own = call.is_organisers() || (call.holder && call.team().name == name);
  const auto* bot = showing->summary.setup.entrant_named(name);
  Json matches = Json::array();
  if (bot == nullptr) return json_response(matches);
  const auto id = static_cast<contest::EntrantId>(bot - field.data());
  for (const auto& opponent : showing->summary.standings) {
    const auto found = showing->meetings.find(contest::pair_of(id, opponent.entrant));
    if (found == showing->meetings.end()) continue;
    const auto& meeting = found->second;
    const int member = id < opponent.entrant ? 0 : 1;
    auto& match =
        matches.emplace_back(views::tally_json(opponent.name, meeting.tally.tally(member)));
    if (const auto lost = meeting.tally.worst_game(member))
      match["lost_game"] = meeting.index_of(*lost) + 1;
    if (const auto& forfeit = meeting.first_forfeits[member]; forfeit && is_own)
      match["forfeit"] = {{"verdict", forfeit->verdict}, {"detail", forfeit->detail}};
  }
  return json_response(matches);
}

Response replay_of_a_game(const Call& call) {
  const auto showing = showing_for(call);
  const Follower follower(showing->file);
  const auto game = shown_game(call, *showing, follower, call.request.parameter("bot"));
  if (!game.has_moves) throw Denial(404, "This contest records no moves, so it has no replays.");
  return json_response(shared(views::replay_json({follower.results(), showing->rules}, {}, game)));
}

// A page takes seconds to make, so the last one serves for a while. On one thread alone.
class KeptPage {
 public:
  Response of(const Showing& showing, std::chrono::seconds good_for) {
    const auto time = std::chrono::steady_clock::now();
    if (response_.body && (revision_ == showing.revision || time < made_ + good_for))
      return response_;
    const Follower follower(showing.file);
    const runner::Replayer replayer(follower.results(), showing.rules);
    auto page = views::page_of(follower.results(), store::summarise(follower.results()), &replayer);
    response_ = {200,
                 "text/html; charset=utf-8",
                 shared(std::move(page.html)),
                 {{"Content-Security-Policy", page.policy + "; frame-ancestors 'none'"}}};
    revision_ = showing.revision;
    made_ = std::chrono::steady_clock::now();
    took_ = made_ - time;
    return response_;
  }

  std::chrono::seconds five_times_its_making() const {
    return std::chrono::duration_cast<std::chrono::seconds>(5 * took_);
  }

 private:
  Response response_;
  std::string revision_;
  std::chrono::steady_clock::time_point made_;
  Duration took_{};
};

Response ladder_page(const Call& call) {
  thread_local KeptPage kept;
  return kept.of(*call.event.ladder->showing(), kept.five_times_its_making());
}

Response finals_page(const Call& call) {
  thread_local KeptPage kept;
  const auto shown = finals_shown(call);
  if (!shown->is_whole)
    throw Denial(409, "The finals' report comes when their last round has been revealed.");
  return kept.of(*shown, {});
}

}  // namespace

std::span<const Route> watching_routes() {
  using enum Route::For;
  using enum Route::Work;
  static constexpr Route routes[] = {
      {"GET", "/api/contest", anyone, none, contest_state},
      {"GET", "/api/ladder", anyone, none,
       [](const Call& call) { return json_response(call.event.ladder->showing()->standings); }},
      {"GET", "/api/finals", anyone, reading, finals_standings},
      {"GET", "/ladder.html", anyone, reporting, ladder_page},
      {"GET", "/finals.html", anyone, reporting, finals_page},
      {"GET", "/view/board", anyone, none,
       [](const Call& call) { return json_response(showing_for(call)->board); }},
      {"GET", "/view/matches", anyone, none, matches_of_a_bot},
      {"GET", "/view/replay", anyone, reading, replay_of_a_game},
  };
  return routes;
}

}  // namespace arena::server
