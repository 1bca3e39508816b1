#include "features/server/route.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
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

contest::EntrantId id_in(const store::Setup& setup, const std::string& name) {
  const auto* entrant = setup.entrant_named(name);
  if (entrant == nullptr) throw HttpError(404, "Those two are not both in play. Check the names.");
  return static_cast<contest::EntrantId>(entrant - setup.field.data());
}

const Meeting& requested_meeting(const ApiCall& call, const ResultsView& view,
                                 const std::string& bot) {
  static const Meeting none;
  const auto& setup = view.summary.setup;
  const auto found = view.meetings.find(
      contest::pair_of(id_in(setup, bot), id_in(setup, call.request.parameter("against"))));
  return found != view.meetings.end() ? found->second : none;
}

// The ladder's entrants may have changed since the view was made, and with them their numbers.
contest::Match match_in(const ResultsReader& reader, const ResultsView& view,
                        contest::Match match) {
  for (const auto entrant : std::exchange(match.entrants, {}))
    match.entrants.push_back(
        id_in(reader.results().setup(), view.summary.setup.field[entrant].name));
  return match;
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

std::optional<std::int64_t> count_in(const Json& form, const std::string& field) {
  const auto count = form.value(field, Json());
  if (count.is_null()) return std::nullopt;
  if (!count.is_number_unsigned() || count > INT32_MAX)
    throw HttpError(400, fmt::format(R"("{0}" must be a whole number, as {{"{0}": 1}}.)", field));
  return count.get<std::int64_t>();
}

std::int64_t required_count(const Json& form, const std::string& field) {
  if (const auto count = count_in(form, field)) return *count;
  throw HttpError(400, fmt::format("The JSON has no number named \"{}\". Add it.", field));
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

void for_each_requested_game(const ApiCall& call, const ResultsView& view,
                             const ResultsReader& reader, const std::string& bot,
                             const GameVisitor& visit) {
  const auto& meeting = requested_meeting(call, view, bot);
  const auto round_of = [&](std::int64_t number) {
    for (const auto& part : meeting.parts) {
      number -= part.tallies[0].games();
      if (number <= 0 || &part == &meeting.parts.back()) return part.round;
    }
    return std::string();
  };
  std::int64_t before = 0;
  for (const auto& match : meeting.matches) {
    reader.results().for_each_game(match_in(reader, view, match), false, [&](const auto& game) {
      const auto number = before + std::min(game.slot.number - match.begin + 1, match.games());
      visit(number, round_of(number), game);
    });
    before += match.games();
  }
}

std::string version_of_pair(const ApiCall& call, const ResultsReader& reader,
                            const std::string& bot) {
  const auto& setup = reader.results().setup();
  Hasher hasher("pair");
  for (const auto& name : {bot, call.request.parameter("against")})
    hasher.hash(setup.field[id_in(setup, name)].content);
  return tag_of(hasher.text(reader.results().path().string()).finish());
}

store::StoredGame requested_game(const ApiCall& call, const ResultsView& view,
                                 const ResultsReader& reader, const std::string& bot) {
  const auto slot = requested_meeting(call, view, bot).slot_of(call.number("game") - 1);
  if (const auto known = call.request.parameter("version");
      !known.empty() && known != version_of_pair(call, reader, bot))
    throw HttpError(409, "One of the two bots has been replaced since. Choose the match again.");
  std::optional<store::StoredGame> found;
  if (slot) {
    reader.results().for_each_game(
        match_in(reader, view, {slot->entrants, slot->number, slot->number + 1}), true,
        [&](store::StoredGame& game) { found = std::move(game); });
  }
  if (!found) throw HttpError(404, "That game has not been played yet. Choose another, or wait.");
  return *found;
}

Upload good_upload(const ApiCall& call, std::int64_t number) {
  auto upload = call.live.database.upload(call.team().id, number);
  if (!upload || upload->verdict != name_of(sim::Verdict::ok)) {
    throw HttpError(
        409, fmt::format("Your team has no upload {} that has passed the check. Choose another.",
                         number));
  }
  return std::move(*upload);
}

Json upload_summary(const ContestState& state, const Upload& upload) {
  return {{"number", upload.number},
          {"received", timestamp_text(upload.received)},
          {"files", upload.label},
          {"verdict", upload.verdict.empty() ? Json() : Json(upload.verdict)},
          {"hash", upload.content ? Json(hex(*upload.content)) : Json()},
          {"after_freeze", state.is_late(upload)},
          {"outdated", upload.is_outdated},
          {"passed_before", upload.passed_before}};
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

Json add_teams(const ApiCall& call, const std::vector<std::string>& typed_names,
               const std::function<std::string()>& next_token) {
  require_room(call, std::ssize(typed_names));
  std::set<std::string> taken;
  for (const auto& [id, team] : call.state->teams) taken.insert(name_key(team->name));
  std::vector<NewTeam> teams;
  Json credentials = Json::array();
  for (const auto& typed : typed_names) {
    const auto name = team_name_of(typed);
    if (call.live.configured.has(name) || !taken.insert(name_key(name)).second)
      throw HttpError(409, fmt::format("The name {} is taken. Choose another.", in_quotes(name)));
    const auto token = next_token();
    teams.push_back({name, hash_secret(token)});
    credentials.push_back(credentials_json(call.url, name, token));
  }
  call.live.database.add_teams(teams);
  for (const auto& team : teams)
    call.live.log.note(fmt::format("A new team: {}", in_quotes(team.name)));
  return credentials;
}

Json credentials_json(const Url& url, const std::string& name, const std::string& token) {
  return {{"name", name},
          {"token", token},
          {"link", team_link(url, token)},
          {"token_tag", tag_of(hash_secret(token))}};
}

}  // namespace arena::server
