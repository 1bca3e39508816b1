#include <unistd.h>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/cli/commands.hpp"
#include "common/cli/flags.hpp"
#include "features/play/terminal_room.hpp"

namespace arena::play {
namespace {

using admission::Kind;

// Gives a listed name for its number or for any letter case, and any other entry that `check`
// takes.
std::optional<std::string> pick(TerminalRoom& room, const std::string& question,
                                const std::vector<runner::Listed>& choices,
                                const std::function<void(const std::string&)>& check) {
  views::Table table({{""}, {"", views::Align::left}, {"", views::Align::left}});
  for (std::size_t index = 0; index < choices.size(); ++index) {
    table.add({{std::to_string(index + 1)},
               {choices[index].name, views::Ink::bold},
               {choices[index].summary, views::Ink::dim}});
  }
  room.say("\n" + question + "\n" + table.text(room.palette(), "  "));
  std::optional<std::string> picked;
  room.ask_until("Its name or number> ", [&](const std::string& entry) {
    auto word = folded(entry);
    if (parse_number(word)) word = choices[parse_count(word, 1, std::ssize(choices)) - 1].name;
    if (std::ranges::count(choices, word, &runner::Listed::name) == 0) check(word = trimmed(entry));
    picked = word;
  });
  return picked;
}

std::optional<std::string> pick_game(TerminalRoom& room, const runner::Machine& machine) {
  return pick(room, "Which game?", runner::list_shipped(machine).games, [&](const std::string& game) {
    machine.catalogue.load_rules({game, ""});
  });
}

std::optional<std::string> pick_opponent(TerminalRoom& room, const runner::Plan& plan,
                                         const runner::Machine& machine) {
  auto choices = runner::list_shipped(machine).bots;
  const auto able = house_opponents(plan, machine);
  std::erase_if(choices, [&](const auto& bot) { return std::ranges::count(able, bot.name) == 0; });
  choices.push_back({another_person, "Somebody else, at this terminal", {}});
  return pick(room, "Against whom?", choices, [&](const std::string& bot) {
    require_opponent({bot, ""}, plan, machine);
  });
}

// None if the person leaves a menu.
std::optional<PlayPlan> plan_of_play(cli::CommandLine line, const SaveFile& save,
                                          const runner::Machine& machine, TerminalRoom& room) {
  auto plan = plan_in(save);
  if (!line.operands.empty()) {
    if (line.value("--game")) throw InputError("--game", "a game is named twice. Leave one out.");
    line.values["--game"] = line.operands[0];
  }
  if (const auto game = line.value("--game"))
    machine.catalogue.refuse_two_meanings(Kind::game, {*game, ""});
  if (const auto seat = line.value("--seat")) {
    plan.seat = at_origin("--seat", [&] { return parse_seat(*seat); });
  }
  if (!line.value("--game") && plan.game &&
      !machine.catalogue.locate(Kind::game, *plan.game).shipped) {
    save.refuse("its game is " + in_quotes(plan.game->text) +
                ", whose code runs outside the jail. If you trust it, name it: arena play GAME "
                "--save FILE");
  }
  if (!line.value("--game") && !plan.game) {
    const auto game = pick_game(room, machine);
    if (!game) return std::nullopt;
    line.values["--game"] = *game;
  }
  cli::apply_flags(line, machine.catalogue, plan, line.operands.empty() ? "--game" : "");
  plan.log = line.log;
  if (const auto bot = line.value("--against")) {
    plan.against = {*bot, "--against"};
    if (!plan.is_for_two_people()) machine.catalogue.refuse_two_meanings(Kind::bot, *plan.against);
  }
  if (plan.against) return plan;
  const auto bot = pick_opponent(room, plan, machine);
  plan.against = {bot.value_or(""), ""};
  return bot ? std::optional(plan) : std::nullopt;
}

}  // namespace

cli::ExitStatus cli::play_command(const cli::CommandLine& line, cli::Console& console) {
  cli::require_operands(line, 0, 1,
                   "one game, and the bot after --against: arena play GAME --against BOT");
  const auto machine = cli::venue_of(line);
  SaveFile save(line.value("--save").value_or(""));
  TerminalRoom room(line.json ? STDERR_FILENO : STDOUT_FILENO);
  if (const auto plan = plan_of_play(line, save, machine, room)) {
    const auto outcome = play_people(*plan, save, machine, room);
    std::visit([&](const auto& result) { console.print(result, line.json); }, outcome);
    const auto* played = std::get_if<PlayResult>(&outcome);
    if (played == nullptr) {
      console.complain("error", "the game was not played, because the bot does not load.");
      return cli::ExitStatus::failed;
    }
    console.warn(played->match.warnings);
  }
  if (const auto& complaint = room.complaint()) throw InputError(*complaint);
  return cli::ExitStatus::done;
}

}  // namespace arena::play
