#include "features/server/registration.hpp"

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
    contest::check_size(context.ladder.stages, count + std::ssize(configured.ladder.bots));
    contest::check_size(context.finals.stages, count + std::ssize(configured.finals.bots),
                        std::ranges::count_if(configured.finals.bots,
                                              [](const auto& one) { return one.entrant.house; }));
  } catch (const InputError&) {
    throw HttpError(
        409, fmt::format(
                 "With {} the contest would pass its limit of {}. The organiser can lower `games`.",
                 counted(count, "team"), counted(contest::most_games, "game")));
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
  return {{"name", name}, {"token", token}, {"link", url.text() + "team#token=" + token}};
}

std::string admin_link(const Url& url, const std::string& token) {
  return url.text() + "admin#token=" + token;
}

}  // namespace arena::server
