#include "features/server/route.hpp"

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "features/server/limits.hpp"

namespace arena::server {

const Team& Call::team() const {
  return is_organisers() ? team_named(request.parameter("team"))
                         : *roll->teams.at(holder.value().team);
}

const Team& Call::team_named(const std::string& name) const {
  if (const auto* found = roll->team_named(name)) return *found;
  throw Denial(404, "No team is named " + in_quotes(name) + ". Check the name.");
}

std::int64_t Call::number(const std::string& name) const {
  try {
    return parse_count(request.parameter(name), 1, INT32_MAX);
  } catch (const InputError&) {
    throw Denial(400, "The address lacks a number. Add one, as " + name + "=1.");
  }
}

Json Call::form() const {
  const auto keep_shallow = [](int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) {
    if (depth <= deepest_form) return true;
    throw Denial(400, "The JSON is nested deeper than the limit of " +
                          counted(deepest_form, "level") + ". Flatten it.");
  };
  auto parsed = Json::parse(request.body.empty() ? "{}" : request.body, keep_shallow,
                            /*allow_exceptions=*/false);
  if (!parsed.is_object()) throw Denial(400, "The body is no JSON object. Send one, in UTF-8.");
  return parsed;
}

std::string text_in(const Json& form, const std::string& field) {
  if (const auto found = form.find(field); found != form.end() && found->is_string()) return *found;
  throw Denial(400, "The JSON has no text named \"" + field + "\". Add it.");
}

std::shared_ptr<const Showing> showing_for(const Call& call) {
  const auto which = call.request.parameter("of");
  if (which.empty() || which == "ladder") return call.event.ladder->showing();
  if (which != "finals")
    throw Denial(400, "There is no " + in_quotes(which) + ". Ask of=ladder or of=finals.");
  return finals_shown(call);
}

std::shared_ptr<const Finals::Revealed> finals_shown(const Call& call) {
  auto revealed = call.event.finals->revealed();
  if (!call.roll->freeze || revealed->freeze < call.roll->freeze->number)
    throw Denial(404, "The finals have not begun. Ask again when they have.");
  return revealed;
}

store::StoredGame shown_game(const Call& call, const Showing& showing, const Follower& follower,
                             const std::string& bot) {
  // The ladder's field may have changed since it was shown.
  const auto pair_in = [&](const store::Setup& setup) {
    const auto* one = setup.entrant_named(bot);
    const auto* other = setup.entrant_named(call.request.parameter("against"));
    if (one == nullptr || other == nullptr)
      throw Denial(404, "Those two are not both in play. Check the names.");
    return contest::pair_of(static_cast<contest::EntrantId>(one - setup.field.data()),
                            static_cast<contest::EntrantId>(other - setup.field.data()));
  };
  const auto index = call.number("game") - 1;
  const auto meeting = showing.meetings.find(pair_in(showing.summary.setup));
  std::optional<store::StoredGame> found;
  if (const auto number =
          meeting != showing.meetings.end() ? meeting->second.number_of(index) : std::nullopt) {
    follower.results().for_each_game({pair_in(follower.results().setup()), *number, *number + 1},
                                     true,
                                     [&](store::StoredGame& game) { found = std::move(game); });
  }
  if (!found) throw Denial(404, "That game has not been played yet. Choose another, or wait.");
  return *found;
}

Json brief_of(const Upload& upload) {
  return {{"number", upload.number},
          {"received", moment_text(upload.received)},
          {"files", upload.label},
          {"verdict", upload.verdict.empty() ? Json() : Json(upload.verdict)},
          {"hash", upload.content ? Json(hex(*upload.content)) : Json()}};
}

}  // namespace arena::server
