#include <fmt/core.h>
#include <unistd.h>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/cli/options.hpp"
#include "engine/runner/listing.hpp"
#include "features/play/feature.hpp"
#include "features/play/play_text.hpp"
#include "views/findings.hpp"
#include "views/match.hpp"

namespace arena::play {
namespace {

using admission::Kind;
using cli::ExitStatus;

constexpr const char* play_examples = R"(Examples:
  arena play                                 offers a menu
  arena play rps --against champion --set rounds=30 --log
  arena play connect4 --against mcts --seat second --save game.txt
  arena play --save game.txt                 continues that game
  arena play poker --set seats=3 --against poker-novice --against poker-expert
  arena play tictactoe --against person      two people at one terminal

Type a move's name, initial or number, one a line. `quit` or Ctrl-C prints the summary.)";

struct PlayOptions {
  std::vector<std::string> games;
  std::vector<std::string> against;
  std::optional<int> seat;
  std::optional<std::string> save;
  bool log = false;
  cli::PlanOptions plan;
};

views::Json as_json(const PlayResult& played) {
  auto json = views::match_json(played.match);
  json["finished"] = played.is_finished;
  return json;
}

// Shows a menu. The person may type a choice's number, its name in any letter case, or any other
// text for which `check` does not throw. Returns nothing if the person leaves.
std::optional<std::string> pick(Terminal& terminal, const std::string& question,
                                const std::vector<runner::Listed>& choices,
                                const std::function<void(const std::string&)>& check) {
  views::Table table({{""}, {"", views::Align::left}, {"", views::Align::left}});
  for (std::size_t index = 0; index < choices.size(); ++index) {
    table.add({{std::to_string(index + 1)},
               {choices[index].name, views::TextStyle::bold},
               {choices[index].summary, views::TextStyle::dim}});
  }
  terminal.say(fmt::format("\n{}\n{}", question, table.text(terminal.palette(), "  ")));
  std::optional<std::string> picked;
  terminal.ask_until("Its name or number> ", [&](const std::string& entry) {
    auto word = folded(entry);
    if (parse_number(word)) word = choices[parse_count(word, 1, std::ssize(choices)) - 1].name;
    if (std::ranges::count(choices, word, &runner::Listed::name) == 0) check(word = trimmed(entry));
    picked = word;
  });
  return picked;
}

std::optional<std::string> pick_game(Terminal& terminal, const runner::Machine& machine) {
  const auto check = [&](const std::string& game) { machine.catalogue.load_rules({game, ""}); };
  return pick(terminal, "Which game?", runner::list_shipped(machine).games, check);
}

std::optional<std::string> pick_opponent(Terminal& terminal, const runner::Plan& plan,
                                         const runner::Machine& machine) {
  auto choices = runner::list_shipped(machine).bots;
  const auto rules = machine.catalogue.load_rules(plan.game.value(), plan.game_settings);
  const auto load = [&](const std::vector<std::string>& bots) {
    std::vector<admission::Entry> entries;
    entries.reserve(bots.size());
    for (const auto& bot : bots) entries.push_back(entry_for(machine.catalogue, {bot, ""}));
    return runner::load_bots(entries, plan, {*rules, plan.limits}, machine);
  };
  for (const auto& bot : load(machine.catalogue.names(Kind::bot))) {
    std::erase_if(choices,
                  [&](const auto& choice) { return bot.fault && choice.name == bot.entry.name; });
  }
  choices.push_back({another_person, "Somebody else, at this terminal", {}});
  return pick(terminal, "Against whom?", choices, [&](const std::string& typed) {
    const auto bot = load({typed}).front();
    if (bot.fault) throw InputError(in_quotes(bot.entry.name), bot.fault->account());
  });
}

// Returns nothing if the person leaves a menu.
std::optional<PlayPlan> plan_of_play(const PlayOptions& options, const SaveFile& save,
                                     const runner::Machine& machine, Terminal& terminal) {
  const auto& catalogue = machine.catalogue;
  auto plan = plan_in(save);
  auto flags = options.plan;
  if (!options.games.empty()) {
    if (flags.game) throw InputError("--game", "a game is named twice. Leave one out.");
    flags.game = options.games[0];
  }
  if (flags.game) catalogue.refuse_ambiguous_name(Kind::game, {*flags.game, ""});
  if (options.seat) plan.seat = *options.seat;
  if (!flags.game && plan.game && !catalogue.is_known(*plan.game)) {
    catalogue.locate(Kind::game, *plan.game);  // a missing file gets its own message
    save.refuse(
        fmt::format("its game is {}, whose code runs outside the jail. If you trust it, name it: "
                    "arena play GAME --save FILE",
                    in_quotes(plan.game->text)));
  }
  if (!flags.game && !plan.game) {
    flags.game = pick_game(terminal, machine);
    if (!flags.game) return std::nullopt;
  }
  cli::apply_options(flags, catalogue, plan, options.games.empty() ? "--game" : "");
  plan.log = options.log;
  if (!options.against.empty()) plan.against.clear();
  for (const auto& typed : options.against) {
    const auto& opponent = plan.against.emplace_back(admission::PluginName{typed, "--against"});
    if (!is_person(opponent)) catalogue.refuse_ambiguous_name(Kind::bot, opponent);
  }
  if (!plan.against.empty()) return plan;
  const auto bot = pick_opponent(terminal, plan, machine);
  plan.against = {{bot.value_or(""), ""}};
  return bot ? std::optional(plan) : std::nullopt;
}

ExitStatus run_play(const PlayOptions& options, cli::Context& context) {
  cli::require_operands(options.games, 0, 1,
                        "one game, and the bot after --against: arena play GAME --against BOT");
  const auto machine = cli::machine_of(context.allow_no_landlock);
  SaveFile save(options.save.value_or(""));
  Terminal terminal(context.json ? STDERR_FILENO : STDOUT_FILENO);
  if (const auto plan = plan_of_play(options, save, machine, terminal)) {
    const auto outcome = play_people(*plan, save, machine, terminal);
    if (const auto* failed = std::get_if<runner::CheckResult>(&outcome)) {
      context.print(*failed, views::check_json, views::check_text);
      context.console.print_diagnostic("error",
                                       "the game was not played, because a bot does not load.");
      return ExitStatus::failed;
    }
    const auto& played = std::get<PlayResult>(outcome);
    context.print(played, as_json, as_text);
    context.console.warn(played.match.warnings);
  }
  if (const auto& input_error = terminal.input_error()) throw InputError(*input_error);
  return ExitStatus::done;
}

void add_play_command(cli::CommandLine& line) {
  auto& command =
      line.add("play", "Play against a bot yourself, or against a friend", play_examples);
  auto& options = command.runs(run_play);
  command.operands("GAME", "As for --game (default: a menu)", options.games);
  command.repeated_option(
      "--against", "BOT",
      "A bot, as for `arena match`, or `person` (default: a menu). One takes all "
      "the other seats; or repeat this for each",
      [&](const std::string& bot) { options.against.push_back(bot); });
  command.option("--seat", "SEAT", "`first` (the default), `second` and so on", options.seat,
                 parse_seat);
  command.option("--save", "FILE",
                 "Keep the game after every move, and continue what the file holds", options.save);
  cli::add_key_option(command, options.plan, "games", "N",
                      "Games to play, with the seats changed after each (default: 1)");
  command.flag("--log", "After each move, show what the bot printed", options.log);
  cli::add_game_options(command, options.plan,
                        "A number or a text (default: a random one, which is printed)");
}

}  // namespace

cli::Feature feature() {
  return {.add_commands = add_play_command, .examples = "  arena play rps --against champion\n"};
}

}  // namespace arena::play
