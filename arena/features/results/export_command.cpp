#include <fmt/core.h>

#include "base/error.hpp"
#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/cli/options.hpp"
#include "engine/runner/stored_plugins.hpp"
#include "features/results/export.hpp"
#include "features/results/feature.hpp"
#include "features/results/game_choice.hpp"
#include "views/pseudonyms.hpp"

namespace arena::results {
namespace {

using cli::ExitStatus;

constexpr const char* export_examples = R"(Examples:
  arena export cup.db standings > standings.csv
  arena export cup.db moves --json
  arena export cup.db record ann > lost.txt    ann's first forfeit, or else first loss
  arena export cup.db record ann bob 3         ann's side of the third game against bob

A record is for `arena debug`, and holds only what that bot was given.)";

struct ExportOptions {
  std::vector<std::string> operands;
  bool trust_game = false;
  bool pseudonyms = false;
};

// A single word after the bot is a game's number, unless an entrant has that word as its name.
SeatChoice seat_choice_of(const std::vector<std::string>& words, const store::Setup& setup) {
  SeatChoice choice{words[2]};
  if (words.size() == 3) return choice;
  const bool is_number = words.size() == 4 && parse_number(words[3]) &&
                         setup.entrant_named(normalised(words[3])) == nullptr;
  if (!is_number) choice.opponent = words[3];
  if (is_number || words.size() == 5) {
    choice.number = at_origin("the game's number",
                              [&] { return parse_count(words.back(), 1, contest::max_games); });
  }
  return choice;
}

ExitStatus export_record(const ExportOptions& options, cli::Context& context) {
  cli::require_operands(options.operands, 3, 5,
                        "a bot: arena export RESULTS record BOT [OPPONENT] [NUMBER]");
  if (context.json) throw InputError("--json", "a record has a format of its own. Leave it out.");
  const store::Results results(options.operands[0], store::Results::Access::read);
  const auto choice = seat_choice_of(options.operands, results.setup());
  const auto seat = choose_seat(results, choice);
  if (!seat) {
    throw InputError(fmt::format("{} lost no game{}. To export another, add its number.",
                                 in_quotes(choice.bot),
                                 choice.opponent ? " against " + in_quotes(*choice.opponent) : ""));
  }
  const auto rules =
      runner::stored_rules(results, admission::Catalogue::beside_program(), options.trust_game);
  context.console.write(store::text_of(runner::record_of(
      results, *rules, *seat, [&] { return cli::machine_of(context.allow_no_landlock); })));
  if (!choice.number)
    context.console.print_note(fmt::format("This is game {}.", grouped(seat->chosen.place.game)));
  return ExitStatus::done;
}

ExitStatus run_export(const ExportOptions& options, cli::Context& context) {
  if (options.pseudonyms && options.operands.size() > 1 && options.operands[1] != "standings" &&
      options.operands[1] != "payoffs") {
    throw InputError("--pseudonyms",
                     "they are for the standings and payoffs alone: the order of games would give "
                     "the real names away. Leave it out.");
  }
  if (options.operands.size() > 1 && options.operands[1] == "record")
    return export_record(options, context);
  cli::require_operands(
      options.operands, 2, 2,
      "a results file and a table: arena export RESULTS standings|payoffs|games|moves|record");
  const auto& table = options.operands[1];
  const std::vector<std::string> tables = {"standings", "payoffs", "games", "moves", "record"};
  if (std::ranges::count(tables, table) == 0)
    throw InputError(unknown_word("table", table, tables));
  const store::Results results(options.operands[0], store::Results::Access::read);
  bool is_complete = false;
  const auto replayer = [&] {
    return runner::Replayer(results, admission::Catalogue::beside_program(), options.trust_game);
  };
  if (table == "games") {
    is_complete = export_games(results, context.json, context.console);
  } else if (table == "moves") {
    is_complete = export_moves(results, replayer(), context.json, context.console);
  } else {
    runner::ContestResult shown{{}, store::summarise(results)};
    if (options.pseudonyms) views::pseudonymise(shown);
    is_complete = shown.summary.stages.back().finished;
    if (table == "standings") {
      export_standings(shown.summary, context.json, context.console);
    } else {
      export_payoffs(views::payoffs_of(results, shown.summary, replayer()), context.json,
                     context.console);
    }
  }
  if (!is_complete) {
    context.console.print_diagnostic(
        "warning", "these are not all the games of the contest. Finish it, or merge its shards.");
  }
  return ExitStatus::done;
}

}  // namespace

void add_export_command(cli::CommandLine& line) {
  auto& command =
      line.add("export", "Write standings, payoffs, games or moves as a table, or a record",
               export_examples);
  auto& options = command.runs(run_export);
  command.operands("RESULTS",
                   "A results file, then `standings`, `payoffs`, `games`, `moves`, or `record` "
                   "and a bot, with an opponent, a game's number, or both",
                   options.operands);
  cli::add_trust_flag(command, options.trust_game);
  cli::add_pseudonyms_flag(command, options.pseudonyms);
}

}  // namespace arena::results
