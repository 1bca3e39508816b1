// The routes by which anybody plays a house bot. They are only for the server's own pages.
#include "features/server/route.hpp"

namespace arena::server {
namespace {

// This keeps a long text from being folded on the listener's thread.
constexpr std::size_t max_typed_move = 4096;

Response start_visitors_game(const ApiCall& call) {
  if (!call.state->allows_play)
    throw HttpError(403, "The organiser has switched off playing in the browser.");
  const auto form = call.form();
  const auto name = text_in(form, "bot");
  const auto seat = count_in(form, "seat").value_or(0) % call.live.context.rules->seats();
  auto& games = *call.live.visitor_games;
  if (form.contains("instead_of")) games.abandon(text_in(form, "instead_of"));
  return json_response(
      Json{{"id", games.start(call.request.address, {name, call.live.house_bots->named(name)},
                              static_cast<int>(seat))}});
}

// A page says which version it has, because a game's state can be large.
Response visitors_game(const ApiCall& call) {
  const auto state = call.live.visitor_games->named(call.request.parameter("id"))->state();
  const bool is_known = call.request.parameter("known") == std::to_string(state->version);
  return is_known ? json_response(Json()) : json_response(state->json);
}

Response take_visitors_move(const ApiCall& call) {
  const auto form = call.form();
  const auto move = text_in(form, "move");
  if (move.size() > max_typed_move)
    throw HttpError(400, "That is too long for a move. Shorten it.");
  call.live.visitor_games->named(text_in(form, "id"))
      ->take_move(required_count(form, "number"), move);
  return done();
}

}  // namespace

std::span<const Route> visitor_routes() {
  using enum Route::For;
  using enum Route::Work;
  static constexpr Route routes[] = {
      {"POST", "/view/play", anyone, writing, start_visitors_game},
      {"GET", "/view/play", anyone, none, visitors_game},
      {"POST", "/view/play/move", anyone, none, take_visitors_move},
  };
  return routes;
}

}  // namespace arena::server
