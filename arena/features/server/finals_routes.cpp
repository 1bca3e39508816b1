// The organiser's routes for the deadline, the finals and their show.
#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "features/server/route.hpp"

namespace arena::server {
namespace {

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

// The page says which run it shows and how much of that is revealed, as for `reveal`.
Response play_round(const ApiCall& call) {
  const auto form = call.form();
  const auto& run = current_run(call);
  if (required_count(form, "number") != run.number ||
      required_count(form, "revealed") != run.revealed)
    throw_outdated();
  const auto round = required_count(form, "round");
  // A second device's tap must not start the show again.
  if (const auto match = call.live.show->state()["match"];
      match.is_null() || match["round"] != round)
    call.live.show->play(round);
  call.live.database.set_projects_finals(true);
  return done();
}

Response control_show(const ApiCall& call) {
  const auto form = call.form();
  const auto action = text_in(form, "action");
  auto& show = *call.live.show;
  if (action == "pause" || action == "resume") {
    show.set_paused(action == "pause");
  } else if (action == "speed") {
    show.set_speed(
        static_cast<double>(std::clamp<std::int64_t>(required_count(form, "percent"), 10, 800)) /
        100);
  } else if (action == "skip") {
    show.skip(text_in(form, "scene"));
  } else if (action == "rewind") {
    show.rewind();
  } else if (action == "stop") {
    show.stop();
  } else {
    throw HttpError(400, "The show has no such action. Reload the page.");
  }
  return done();
}

}  // namespace

std::span<const Route> finals_routes() {
  using enum Route::For;
  using enum Route::Work;
  static constexpr Route routes[] = {
      {"POST", "/api/admin/deadline", organiser, writing, move_deadline},
      {"POST", "/api/admin/freeze", organiser, writing, freeze_entries},
      {"POST", "/api/admin/again", organiser, writing, play_finals_again},
      {"POST", "/api/admin/reveal", organiser, writing, reveal_rounds},
      {"POST", "/api/admin/hide", organiser, writing, hide_rounds},
      {"POST", "/api/admin/projector", organiser, writing, choose_projection},
      {"GET", "/api/admin/finals", organiser, reading, finals_file},
      {"POST", "/view/show/play", organiser, writing, play_round},
      {"POST", "/view/show", organiser, writing, control_show},
  };
  return routes;
}

}  // namespace arena::server
