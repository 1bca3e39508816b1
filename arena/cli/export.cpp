#include "report/export.hpp"

#include "base/error.hpp"
#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "cli/commands.hpp"
#include "cli/flags.hpp"
#include "run/record.hpp"
#include "run/stored_plugins.hpp"

namespace arena::cli {
namespace {

// A lone word after the bot is an opponent if there is one of that name, and else a number.
run::SeatChoice seat_choice_of(const std::vector<std::string>& words, const store::Setup& setup) {
  run::SeatChoice choice{words[2]};
  if (words.size() == 3) return choice;
  const bool is_number = words.size() == 4 && parse_number(words[3]) &&
                         setup.entrant_named(normalised(words[3])) == nullptr;
  if (!is_number) choice.opponent = words[3];
  if (is_number || words.size() == 5) {
    choice.number = at_origin("the game's number",
                              [&] { return parse_count(words.back(), 1, contest::most_games); });
  }
  return choice;
}

ExitStatus export_record(const CommandLine& line, Console& console) {
  require_operands(line, 3, 5, "a bot: arena export RESULTS record BOT [OPPONENT] [NUMBER]");
  if (line.json) throw InputError("--json", "a record has a format of its own. Leave it out.");
  const store::Results results(line.operands[0], store::Results::Access::read);
  const auto choice = seat_choice_of(line.operands, results.setup());
  const auto seat = run::choose_seat(results, choice);
  if (!seat) {
    throw InputError(in_quotes(choice.bot) + " lost no game" +
                     (choice.opponent ? " against " + in_quotes(*choice.opponent) : "") +
                     ". To export another, add its number.");
  }
  const auto rules =
      run::stored_rules(results, admission::Catalogue::beside_program(), line.trust_game);
  console.write(
      store::text_of(run::record_of(results, *rules, *seat, [&] { return venue_of(line); })));
  if (!choice.number) console.remark("This is game " + grouped(seat->chosen.place.game) + ".");
  return ExitStatus::done;
}

}  // namespace

ExitStatus export_command(const CommandLine& line, Console& console) {
  if (line.pseudonyms && line.operands.size() > 1 && line.operands[1] != "standings") {
    throw InputError("--pseudonyms",
                     "they are for the standings alone: the order of games would give the real "
                     "names away. Leave it out.");
  }
  if (line.operands.size() > 1 && line.operands[1] == "record") return export_record(line, console);
  require_operands(line, 2, 2,
                   "a results file and a table: arena export RESULTS standings|games|moves|record");
  const auto& table = line.operands[1];
  const std::vector<std::string> tables = {"standings", "games", "moves", "record"};
  if (std::ranges::count(tables, table) == 0)
    throw InputError(unknown_word("table", table, tables));
  const store::Results results(line.operands[0], store::Results::Access::read);
  bool whole = false;
  if (table == "standings")
    whole = report::export_standings(as_shown(line, {{}, store::summarise(results)}).summary,
                                     line.json, console.sink());
  if (table == "games") whole = report::export_games(results, line.json, console.sink());
  if (table == "moves") {
    const run::Replayer replayer(results, admission::Catalogue::beside_program(), line.trust_game);
    whole = report::export_moves(results, replayer, line.json, console.sink());
  }
  if (!whole) {
    console.complain("warning",
                     "these are not all the games of the contest. Finish it, or merge its shards.");
  }
  return ExitStatus::done;
}

}  // namespace arena::cli
