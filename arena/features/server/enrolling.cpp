#include "features/server/enrolling.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "features/server/limits.hpp"
#include "features/server/tokens.hpp"

namespace arena::server {
namespace {

std::string team_name_of(const std::string& typed) {
  auto name = normalised(trimmed(typed).substr(0, 16 * longest_team_name));
  if (likeness_of_name(name).empty()) throw Denial(400, "The team has no name. Type one.");
  const auto characters =
      std::ranges::count_if(name, [](char byte) { return (byte & 0xC0) != 0x80; });
  if (std::cmp_greater(characters, longest_team_name)) {
    throw Denial(400, "The name " + in_quotes(name) + " is longer than the limit of " +
                          counted(longest_team_name, "character") + ". Shorten it.");
  }
  if (printable(name) != name)
    throw Denial(400,
                 "The name " + in_quotes(name) + " holds a control character. Leave that out.");
  return name;
}

}  // namespace

void require_room(const Call& call, std::int64_t more_teams) {
  const auto& teams = call.roll->teams;
  const auto count = more_teams + std::ranges::count_if(teams, [](const auto& item) {
                       return !item.second->removed;
                     });
  if (count > most_teams || std::ssize(teams) + more_teams > most_teams_ever) {
    throw Denial(409, "The contest is at its limit of " + counted(most_teams, "team") +
                          ". The organiser can remove some.");
  }
  const auto& context = call.event.context;
  const auto& residents = call.event.residents;
  try {
    contest::check_size(context.ladder.stages, count + std::ssize(residents.ladder.contenders));
    contest::check_size(context.finals.stages, count + std::ssize(residents.finals.contenders),
                        std::ranges::count_if(residents.finals.contenders,
                                              [](const auto& one) { return one.entrant.house; }));
  } catch (const InputError&) {
    throw Denial(409, "With " + counted(count, "team") + " the contest would pass its limit of " +
                          counted(contest::most_games, "game") +
                          ". The organiser can lower `games`.");
  }
}

Json add_teams(const Call& call, const std::vector<std::string>& typed_names) {
  require_room(call, std::ssize(typed_names));
  std::set<std::string> taken;
  for (const auto& [id, team] : call.roll->teams) taken.insert(likeness_of_name(team->name));
  std::vector<NewTeam> teams;
  Json tickets = Json::array();
  for (const auto& typed : typed_names) {
    const auto name = team_name_of(typed);
    if (call.event.residents.has(name) || !taken.insert(likeness_of_name(name)).second)
      throw Denial(409, "The name " + in_quotes(name) + " is taken. Choose another.");
    const auto token = draw_token();
    teams.push_back({name, digest_of_secret(token)});
    tickets.push_back(ticket_of(call.url, name, token));
  }
  call.event.ledger.add_teams(teams);
  for (const auto& team : teams) call.event.log.note("A new team: " + in_quotes(team.name));
  return tickets;
}

Json ticket_of(const Url& url, const std::string& name, const std::string& token) {
  return {{"name", name}, {"token", token}, {"link", url.text() + "team#token=" + token}};
}

std::string admin_link(const Url& url, const std::string& token) {
  return url.text() + "admin#token=" + token;
}

}  // namespace arena::server
