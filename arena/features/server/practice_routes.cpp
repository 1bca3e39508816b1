// The routes of the teams' practice games. They are only for the server's own pages.
#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "base/unicode.hpp"
#include "features/server/route.hpp"

namespace arena::server {
namespace {

PracticeBot own_upload(const ApiCall& call, std::int64_t number) {
  return {fmt::format("upload {}", number), good_upload(call, number).id};
}

PracticeBot house_bot(const ApiCall& call, const std::string& name) {
  return {name, 0, call.live.house_bots->named(name)};
}

PracticeBot opponent_in(const ApiCall& call, const Json& form) {
  if (form.contains("house")) return house_bot(call, text_in(form, "house"));
  if (!form.contains("team")) return own_upload(call, required_count(form, "other"));
  const auto& rival = call.team_named(text_in(form, "team"));
  if (!rival.in_play || rival.removed) {
    throw HttpError(409,
                    fmt::format("{} has no bot in play. Choose another.", in_quotes(rival.name)));
  }
  return {rival.name, rival.in_play->id};
}

// Returns the other entrants of the ladder in a random order, or the house bots if there are none.
std::vector<PracticeBot> rivals_of(const ApiCall& call) {
  std::vector<PracticeBot> rivals;
  for (const auto& [id, team] : call.state->teams) {
    if (team->in_play && !team->removed && id != call.team().id)
      rivals.push_back({team->name, team->in_play->id});
  }
  for (const auto& bot : call.live.configured.ladder.bots)
    rivals.push_back({bot.entrant.name, 0, bot.contestant.program});
  std::ranges::shuffle(rivals, std::mt19937(std::random_device{}()));
  if (!rivals.empty()) return rivals;
  for (const auto& name : call.live.house_bots->names()) rivals.push_back(house_bot(call, name));
  if (rivals.empty())
    throw HttpError(409, "There is no opponent yet. Wait for another team's bot.");
  return rivals;
}

Response start_game(const ApiCall& call) {
  const auto form = call.form();
  const auto number = required_count(form, "upload");
  const auto game =
      slot_with_seat(call.live.context.rules->seats(), count_in(form, "seat").value_or(0));
  call.live.practice->add(
      call.team().id, {number, own_upload(call, number), opponent_in(call, form), {}, game.number});
  return done();
}

Response start_comparison(const ApiCall& call) {
  const auto form = call.form();
  const auto number = required_count(form, "upload");
  call.live.practice->add(call.team().id,
                          {number, own_upload(call, number),
                           own_upload(call, required_count(form, "other")), rivals_of(call)});
  return done();
}

Response cancel_comparison(const ApiCall& call) {
  call.live.practice->cancel_comparison(call.team().id);
  return done();
}

PracticeGame stored_game(const ApiCall& call) {
  auto game = call.live.database.practice_game(call.team().id, call.number("id"));
  if (!game || game->replay.empty())
    throw HttpError(404, "That practice game is no longer kept. Play another.");
  return std::move(*game);
}

Response record_of_practice(const ApiCall& call) {
  auto record = stored_game(call).record;
  if (record.empty()) throw HttpError(409, "That game is too long for a record. Choose another.");
  return download(fmt::format("practice-{}.txt", call.number("id")), shared(std::move(record)));
}

}  // namespace

std::span<const Route> practice_routes() {
  using enum Route::For;
  using enum Route::Work;
  static constexpr Route routes[] = {
      {"GET", "/view/practice", team, none,
       [](const ApiCall& call) { return json_response(call.live.practice->state(call.team())); }},
      {"POST", "/view/practice/game", team, writing, start_game},
      {"POST", "/view/practice/compare", team, writing, start_comparison},
      {"POST", "/view/practice/cancel", team, writing, cancel_comparison},
      {"GET", "/view/practice/replay", team, reading,
       [](const ApiCall& call) { return json_response(shared(stored_game(call).replay)); }},
      {"GET", "/view/practice/record", team, reading, record_of_practice},
  };
  return routes;
}

}  // namespace arena::server
