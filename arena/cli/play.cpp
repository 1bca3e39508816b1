#include <unistd.h>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "cli/commands.hpp"
#include "cli/flags.hpp"
#include "cli/terminal_room.hpp"

namespace arena::cli {
namespace {

using admission::Kind;

// Gives a listed name for its number or for any letter case, and any other entry that `check`
// takes.
std::optional<std::string> pick(TerminalRoom& room, const std::string& question,
                                const std::vector<run::Listed>& choices,
                                const std::function<void(const std::string&)>& check) {
  report::Table table({{""}, {"", report::Align::left}, {"", report::Align::left}});
  for (std::size_t index = 0; index < choices.size(); ++index) {
    table.add({{std::to_string(index + 1)},
               {choices[index].name, report::Ink::bold},
               {choices[index].summary, report::Ink::dim}});
  }
  room.say("\n" + question + "\n" + table.text(room.palette(), "  "));
  std::optional<std::string> picked;
  room.ask_until("Its name or number> ", [&](const std::string& entry) {
    auto word = folded(entry);
    if (parse_number(word)) word = choices[parse_count(word, 1, std::ssize(choices)) - 1].name;
    if (std::ranges::count(choices, word, &run::Listed::name) == 0) check(word = trimmed(entry));
    picked = word;
  });
  return picked;
}

std::optional<std::string> pick_game(TerminalRoom& room, const run::Venue& venue) {
  return pick(room, "Which game?", run::list_shipped(venue).games, [&](const std::string& game) {
    venue.catalogue.load_rules({game, ""});
  });
}

std::optional<std::string> pick_opponent(TerminalRoom& room, const run::Plan& plan,
                                         const run::Venue& venue) {
  auto choices = run::list_shipped(venue).bots;
  const auto able = run::house_opponents(plan, venue);
  std::erase_if(choices, [&](const auto& bot) { return std::ranges::count(able, bot.name) == 0; });
  choices.push_back({run::another_person, "Somebody else, at this terminal", {}});
  return pick(room, "Against whom?", choices, [&](const std::string& bot) {
    run::require_opponent({bot, ""}, plan, venue);
  });
}

// None if the person leaves a menu.
std::optional<run::PlayPlan> plan_of_play(CommandLine line, const store::SaveFile& save,
                                          const run::Venue& venue, TerminalRoom& room) {
  auto plan = run::plan_in(save);
  if (!line.operands.empty()) {
    if (line.value("--game")) throw InputError("--game", "a game is named twice. Leave one out.");
    line.values["--game"] = line.operands[0];
  }
  if (const auto game = line.value("--game"))
    venue.catalogue.refuse_two_meanings(Kind::game, {*game, ""});
  if (const auto seat = line.value("--seat")) {
    plan.seat = at_origin("--seat", [&] { return run::parse_seat(*seat); });
  }
  if (!line.value("--game") && plan.game &&
      !venue.catalogue.locate(Kind::game, *plan.game).shipped) {
    save.refuse("its game is " + in_quotes(plan.game->text) +
                ", whose code runs outside the jail. If you trust it, name it: arena play GAME "
                "--save FILE");
  }
  if (!line.value("--game") && !plan.game) {
    const auto game = pick_game(room, venue);
    if (!game) return std::nullopt;
    line.values["--game"] = *game;
  }
  apply_flags(line, venue.catalogue, plan, line.operands.empty() ? "--game" : "");
  plan.log = line.log;
  if (const auto bot = line.value("--against")) {
    plan.against = {*bot, "--against"};
    if (!plan.is_for_two_people()) venue.catalogue.refuse_two_meanings(Kind::bot, *plan.against);
  }
  if (plan.against) return plan;
  const auto bot = pick_opponent(room, plan, venue);
  plan.against = {bot.value_or(""), ""};
  return bot ? std::optional(plan) : std::nullopt;
}

}  // namespace

ExitStatus play_command(const CommandLine& line, Console& console) {
  require_operands(line, 0, 1,
                   "one game, and the bot after --against: arena play GAME --against BOT");
  const auto venue = venue_of(line);
  store::SaveFile save(line.value("--save").value_or(""));
  TerminalRoom room(line.json ? STDERR_FILENO : STDOUT_FILENO);
  if (const auto plan = plan_of_play(line, save, venue, room)) {
    const auto outcome = run::play_people(*plan, save, venue, room);
    std::visit([&](const auto& result) { console.print(result, line.json); }, outcome);
    const auto* played = std::get_if<run::PlayResult>(&outcome);
    if (played == nullptr) {
      console.complain("error", "the game was not played, because the bot does not load.");
      return ExitStatus::failed;
    }
    console.warn(played->match.warnings);
  }
  if (const auto& complaint = room.complaint()) throw InputError(*complaint);
  return ExitStatus::done;
}

}  // namespace arena::cli
