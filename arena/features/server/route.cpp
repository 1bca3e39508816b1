#include "features/server/route.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "features/server/limits.hpp"
#include "features/server/tokens.hpp"

namespace arena::server {
namespace {

std::string team_name_of(const std::string& typed) {
  auto name = normalised(trimmed(typed).substr(0, 16 * max_team_name_length));
  if (name_key(name).empty()) throw HttpError(400, "The team has no name. Type one.");
  const auto characters =
      std::ranges::count_if(name, [](char byte) { return (byte & 0xC0) != 0x80; });
  if (std::cmp_greater(characters, max_team_name_length)) {
    throw HttpError(400, fmt::format("The name {} is longer than the limit of {}. Shorten it.",
                                     in_quotes(name), counted(max_team_name_length, "character")));
  }
  if (printable(name) != name)
    throw HttpError(400, fmt::format("The name {} holds a control character. Leave that out.",
                                     in_quotes(name)));
  return name;
}

}  // namespace

const Team& ApiCall::team() const {
  return is_from_organiser() ? team_named(request.parameter("team"))
                             : *state->teams.at(identity.value().team);
}

const Team& ApiCall::team_named(const std::string& name) const {
  if (const auto* found = state->team_named(name)) return *found;
  throw HttpError(404, fmt::format("No team is named {}. Check the name.", in_quotes(name)));
}

std::int64_t ApiCall::number(const std::string& name) const {
  try {
    return parse_count(request.parameter(name), 1, INT32_MAX);
  } catch (const InputError&) {
    throw HttpError(400, fmt::format("The address lacks a number. Add one, as {}=1.", name));
  }
}

Json ApiCall::form() const {
  const auto keep_shallow = [](int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) {
    if (depth <= max_form_depth) return true;
    throw HttpError(400, fmt::format("The JSON is nested deeper than the limit of {}. Flatten it.",
                                     counted(max_form_depth, "level")));
  };
  auto parsed = Json::parse(request.body.empty() ? "{}" : request.body, keep_shallow,
                            /*allow_exceptions=*/false);
  if (!parsed.is_object()) throw HttpError(400, "The body is no JSON object. Send one, in UTF-8.");
  return parsed;
}

std::string text_in(const Json& form, const std::string& field) {
  if (const auto found = form.find(field); found != form.end() && found->is_string()) return *found;
  throw HttpError(400, fmt::format("The JSON has no text named \"{}\". Add it.", field));
}

std::shared_ptr<const ResultsView> requested_view(const ApiCall& call) {
  const auto which = call.request.parameter("of");
  if (which.empty() || which == "ladder") return call.live.ladder->view();
  if (which != "finals")
    throw HttpError(400,
                    fmt::format("There is no {}. Ask of=ladder or of=finals.", in_quotes(which)));
  return revealed_finals(call);
}

std::shared_ptr<const Finals::Revealed> revealed_finals(const ApiCall& call) {
  auto revealed = call.live.finals->revealed();
  if (!call.state->freeze || revealed->freeze < call.state->freeze->number)
    throw HttpError(404, "The finals have not begun. Ask again when they have.");
  return revealed;
}

store::StoredGame requested_game(const ApiCall& call, const ResultsView& view,
                                 const ResultsReader& reader, const std::string& bot) {
  const auto id_in = [](const store::Setup& setup, const std::string& name) {
    const auto* entrant = setup.entrant_named(name);
    if (entrant == nullptr)
      throw HttpError(404, "Those two are not both in play. Check the names.");
    return static_cast<contest::EntrantId>(entrant - setup.field.data());
  };
  const auto index = call.number("game") - 1;
  const auto& viewed = view.summary.setup;
  const auto meeting = view.meetings.find(
      contest::pair_of(id_in(viewed, bot), id_in(viewed, call.request.parameter("against"))));
  std::optional<store::StoredGame> found;
  if (const auto slot =
          meeting != view.meetings.end() ? meeting->second.slot_of(index) : std::nullopt) {
    // The ladder's entrants may have changed since the view was made, and with them their numbers.
    contest::Match match{{}, slot->number, slot->number + 1};
    for (const auto entrant : slot->entrants)
      match.entrants.push_back(id_in(reader.results().setup(), viewed.field[entrant].name));
    reader.results().for_each_game(match, true,
                                   [&](store::StoredGame& game) { found = std::move(game); });
  }
  if (!found) throw HttpError(404, "That game has not been played yet. Choose another, or wait.");
  return *found;
}

Json upload_summary(const Upload& upload) {
  return {{"number", upload.number},
          {"received", timestamp_text(upload.received)},
          {"files", upload.label},
          {"verdict", upload.verdict.empty() ? Json() : Json(upload.verdict)},
          {"hash", upload.content ? Json(hex(*upload.content)) : Json()}};
}

void require_room(const ApiCall& call, std::int64_t more_teams) {
  const auto& teams = call.state->teams;
  const auto count = more_teams + std::ranges::count_if(teams, [](const auto& item) {
                       return !item.second->removed;
                     });
  if (count > max_teams || std::ssize(teams) + more_teams > max_teams_ever) {
    throw HttpError(409,
                    fmt::format("The contest is at its limit of {}. The organiser can remove some.",
                                counted(max_teams, "team")));
  }
  const auto& context = call.live.context;
  const auto& configured = call.live.configured;
  try {
    contest::check_size(context.ladder.stages, count + std::ssize(configured.ladder.bots), 0,
                        context.rules->seats());
    contest::check_size(context.finals.stages, count + std::ssize(configured.finals.bots),
                        std::ranges::count_if(configured.finals.bots,
                                              [](const auto& one) { return one.entrant.house; }),
                        context.rules->seats());
  } catch (const InputError&) {
    throw HttpError(
        409, fmt::format(
                 "With {} the contest would pass its limit of {}. The organiser can lower `games`.",
                 counted(count, "team"), counted(contest::max_games, "game")));
  }
}

Json add_teams(const ApiCall& call, const std::vector<std::string>& typed_names) {
  require_room(call, std::ssize(typed_names));
  std::set<std::string> taken;
  for (const auto& [id, team] : call.state->teams) taken.insert(name_key(team->name));
  std::vector<NewTeam> teams;
  Json credentials = Json::array();
  for (const auto& typed : typed_names) {
    const auto name = team_name_of(typed);
    if (call.live.configured.has(name) || !taken.insert(name_key(name)).second)
      throw HttpError(409, fmt::format("The name {} is taken. Choose another.", in_quotes(name)));
    const auto token = random_token();
    teams.push_back({name, hash_secret(token)});
    credentials.push_back(credentials_json(call.url, name, token));
  }
  call.live.database.add_teams(teams);
  for (const auto& team : teams)
    call.live.log.note(fmt::format("A new team: {}", in_quotes(team.name)));
  return credentials;
}

Json credentials_json(const Url& url, const std::string& name, const std::string& token) {
  return {{"name", name}, {"token", token}, {"link", team_link(url, token)}};
}

}  // namespace arena::server
