// The only file that includes CLI11, which is slow to compile.
#include "common/cli/command_line.hpp"

#include <arena/abi.h>

#include <CLI/CLI.hpp>

#include "base/error.hpp"
#include "base/quantity.hpp"
#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "engine/runner/plan.hpp"

namespace arena::cli {
namespace {

constexpr const char* overview = R"(Examples:
  arena list
  arena play rps --against champion
  arena new my_bot --game rps --lang cpp
  arena check my_bot/ --game rps
  arena match my_bot/ markov --game rps
  arena run --bots entries --game connect4 --out cup.db
  arena verify cup.db

`arena COMMAND --help` says more.
Exit status: 0 done; 1 a check or verification failed, or a bot does not load;
2 bad usage or input; 3 a fault of the arena or the machine.)";

constexpr const char* check_examples = R"(Examples:
  arena check my_bot.cpp --game rps
  arena check entries/* --game connect4 --move-time 50ms
  arena check my_game.so                     checks a game instead)";

constexpr const char* new_examples = R"(Examples:
  arena new my_bot --game rps --lang cpp
  arena new autumn --contest --game connect4
  arena new my_game --rules)";

constexpr const char* build_examples = R"(Examples:
  arena build                                the bot in this folder
  arena build my_bot.c --out entries/ann.so)";

constexpr const char* match_examples = R"(Examples:
  arena match my_bot.so markov --game rps --games 100
  arena match pattern:moves=rock-rock-paper frequency --game rps --set rounds=50 --seed 7
  arena match my_bot.so random --game nim --games 1 --log
  arena match new.so old.so --game connect4 --set opening=2 --until-sure
  arena match my_bot.so markov --game rps --set rounds=100000000 --games 1 --trusted)";

constexpr const char* play_examples = R"(Examples:
  arena play                                 offers a menu
  arena play rps --against champion --set rounds=30 --log
  arena play connect4 --against mcts --seat second --save game.txt
  arena play --save game.txt                 continues that game
  arena play tictactoe --against person      two people at one terminal

Type a move's name, initial or number, one a line. `quit` or Ctrl-C prints the summary.)";

constexpr const char* run_examples = R"(Examples:
  arena run                                  plays ./arena.toml
  arena run autumn/arena.toml --games 100    a flag overrides the configuration
  arena run --bots entries --game nim --format swiss --out nim.db
  arena run --shard 1/4 --out part-1.db      then `arena merge` the four

Run it again to go on after an interruption, or to add a late entrant.)";

constexpr const char* replay_examples = R"(Examples:
  arena replay cup.db 17           game 17, as `arena export cup.db games` numbers them
  arena replay cup.db ann bob 3    the third game between two entrants)";

constexpr const char* export_examples = R"(Examples:
  arena export cup.db standings > standings.csv
  arena export cup.db moves --json
  arena export cup.db record ann > lost.txt    ann's first forfeit, or else first loss
  arena export cup.db record ann bob 3         ann's side of the third game against bob

A record is for `arena debug`, and holds only what that bot was given.)";

constexpr const char* debug_examples = R"(Examples:
  arena debug my_bot.c lost.txt
  arena debug my_bot.c lost.txt --sanitize
  gdb -ex run --args arena debug my_bot.c lost.txt --stop last
  valgrind arena debug my_bot.c lost.txt

The bot runs with no jail, so debug only one that you trust. A record comes from
`arena export RESULTS record BOT`, or from `arena check BOT --save-record FILE`.)";

constexpr const char* intake_examples = R"(Examples:
  arena intake submissions.zip --into entries --roster gradebook.csv
  arena intake handed-in/ --into entries     a folder, with a file or folder for each student
Run it again with a newer download: only what has changed is replaced.)";

constexpr const char* grade_examples = R"(Examples:
  arena grade class.db --roster gradebook.csv --out marks.csv
  arena grade class.db --roster gradebook.csv --out marks.csv --column "Bot contest"
Beside marks.csv it writes marks-details.csv, and a file for each student in marks-feedback/.)";

constexpr const char* serve_examples = R"(Examples:
  arena serve --game connect4                on this machine alone, with no configuration
  arena serve hack/arena.toml --listen 0.0.0.0 --deadline "2027-03-14 18:00"
  arena serve --url https://arena.example.org/    behind a TLS proxy

It prints an admin link. Start it again to go on: nothing is lost.)";

constexpr const char* submit_examples = R"(Examples:
  arena submit my_bot/ --to 'https://arena.example.org/team#token=...'
  arena submit my_bot.c                      with ARENA_SERVER and ARENA_TOKEN set

It waits for the verdict. After a bad one, your last good bot stays in play.)";

class Grammar {
 public:
  explicit Grammar(CommandLine& line) : line_(line) {
    app_.footer(overview);
    app_.require_subcommand(0, 1);
    app_.allow_extras();  // inherited by the commands; reported below, with the nearest spelling
    app_.set_version_flag("--version",
                          "arena " ARENA_VERSION " (ABI " + std::to_string(ARENA_ABI_MAJOR) + ")");

    add_new();
    add_build();

    auto& check = command(
        "check", "Check that bots load, play legally, are deterministic and keep to their time",
        check_examples);
    operands(check, "BOT", "Each a source file, a library, a folder, or a house bot");
    add_game_flags(check, "Seed for the test games");
    add_determinism_flag(check);
    flag(check, "--save-record", "FILE", "If the bot fails a test game, keep it for `arena debug`");

    add_match();
    add_play();
    add_run();
    add_commands_on_results();
    add_debug();
    add_classroom();
    add_server();

    command("list", "List the games and house bots, with their parameters",
            "Example:\n  arena list --json");
    command("doctor", "Try each layer of the bots' jail on this machine",
            "Example:\n  arena doctor");
  }

  void parse(int count, const char* const* words) {
    try {
      app_.parse(count, words);
    } catch (const CLI::CallForHelp&) {
      line_.help = app_.help();
      return;
    } catch (const CLI::CallForVersion& version) {
      line_.help = std::string(version.what()) + "\n";
      return;
    } catch (const CLI::ParseError& error) {
      throw InputError(std::string(error.what()) + ". See `arena COMMAND --help`.");
    }
    refuse_leftovers(app_);
    if (app_.get_subcommands().empty()) throw InputError("name a command.\n\n" + app_.help());
    refuse_leftovers(*app_.get_subcommands().front());
    line_.command = app_.get_subcommands().front()->get_name();
  }

 private:
  void add_new() {
    auto& starter = command("new", "Write a bot, a contest or a game to start from", new_examples);
    operands(starter, "DIR", "The folder to write, which is new or empty");
    flag(starter, "--game", "GAME",
         "A game from `arena list`, or the path of your own (default: rps)");
    flag(starter, "--lang", "LANGUAGE", "The bot's: c, cpp (the default) or rust");
    starter.add_flag("--contest", line_.contest, "Write a contest instead of a bot");
    starter.add_flag("--rules", line_.rules, "Write a new game instead of a bot");
  }

  void add_build() {
    auto& build = command("build", "Compile a bot or a game into a library", build_examples);
    operands(build, "SOURCE", "A source file, or a folder of them (default: this folder)");
    flag(build, "--out", "FILE", "The library to write (default: NAME.so in this folder)");
    add_compile_flags(build);
  }

  void add_match() {
    auto& match = command("match", "Play two bots against each other", match_examples);
    operands(match, "BOT",
             "Two: each a source file, a library, a folder, or a house bot, with :key=value,...");
    add_game_flags(match, "A number or a text (default: a random one, which is printed)");
    add_play_flags(match);
    flag(match, "--out", "FILE", "Keep the games in a results file");
    match.add_flag("--log", line_.log, "Show each move, its time, and what the bot printed");
    match.add_flag("--trusted", line_.trusted,
                   "Run both bots inside the arena, with no jail and no limits. Only for bots of "
                   "your own; long games are far faster");
    match.add_flag("--until-sure", line_.until_sure,
                   "Play until one bot is shown to be stronger, or both to be level; --games is "
                   "then the most (default: " +
                       std::to_string(runner::most_games_until_sure) + ")");
    flag(match, "--margin", "ELO",
         "For --until-sure: bots closer than this are level (default: " +
             std::to_string(runner::usual_margin) + ")");
  }

  void add_play() {
    auto& play = command("play", "Play against a bot yourself, or against a friend", play_examples);
    operands(play, "GAME", "As for --game (default: a menu)");
    flag(play, "--against", "BOT",
         "A bot, as for `arena match`, or `person` for two people (default: a menu)");
    flag(play, "--seat", "SEAT", "`first` (the default) or `second`");
    flag(play, "--save", "FILE",
         "Keep the game after every move, and continue what the file holds");
    flag(play, "--games", "N", "Games to play, with the seats swapped after each (default: 1)");
    play.add_flag("--log", line_.log, "After each move, show what the bot printed");
    add_game_flags(play, "A number or a text (default: a random one, which is printed)");
  }

  void add_run() {
    auto& run =
        command("run", "Play a contest into a results file, and rank the bots", run_examples);
    operands(run, "CONFIG", "The configuration (default: ./arena.toml)");
    flag(run, "--bots", "DIR", "The folder of entrants");
    flag(run, "--out", "FILE", "The results file (default: one for each contest in results/)");
    flag(run, "--format", "FORMAT", "round-robin (the default), knockout, swiss or gauntlet");
    flag(run, "--swiss-rounds", "N", "Rounds of a Swiss (default: enough to single out a winner)");
    add_game_flags(run, "A number or a text (default: a random one, kept in the results)");
    add_determinism_flag(run);
    add_play_flags(run);
    flag(run, "--shard", "I/N", "Play only share I of N, for `arena merge`");
    run.add_flag("--dry-run", line_.dry_run, "Show what would be played, and write nothing");
    add_pseudonyms_flag(run);
  }

  void add_commands_on_results() {
    auto& standings = command("standings", "Print the standings of a results file",
                              "Example:\n  arena standings cup.db");
    operands(standings, "RESULTS", "A results file");
    add_pseudonyms_flag(standings);

    auto& replay = command("replay", "Show a game move by move", replay_examples);
    operands(replay, "RESULTS", "A results file, then two entrants, a game's number, or both");

    auto& verify = command("verify", "Check that each game follows from the rules and the bots",
                           "Example:\n  arena verify cup.db");
    operands(verify, "RESULTS", "A results file");
    flag(verify, "--jobs", "N", "Games to verify at once (default: all cores)");

    auto& tables =
        command("export", "Write standings, games or moves as CSV or JSON, or a bot's record",
                export_examples);
    operands(tables, "RESULTS",
             "A results file, then `standings`, `games`, `moves`, or `record` and a bot, with an "
             "opponent, a game's number, or both");

    auto& page = command("report", "Write a web page with standings, charts and replays",
                         "Example:\n  arena report cup.db --out cup.html");
    operands(page, "RESULTS", "A results file");
    flag(page, "--out", "FILE", "The page to write, which is new or an earlier report");

    for (auto* needs_rules : {&replay, &verify, &tables, &page}) add_trust_flag(*needs_rules);
    for (auto* has_names : {&tables, &page}) add_pseudonyms_flag(*has_names);

    auto& merge = command("merge", "Join the shards of a contest",
                          "Example:\n  arena merge part-*.db --out cup.db");
    operands(merge, "FILE", "What each `arena run --shard` wrote, in any order");
    flag(merge, "--out", "FILE", "The results file to write");
  }

  void add_classroom() {
    auto& intake =
        command("intake", "Make a folder of bots from a class's submissions", intake_examples);
    operands(intake, "ARCHIVE", "A download from Canvas or Moodle, or any zip, tar or folder");
    flag(intake, "--into", "DIR", "The folder of entries to fill");
    auto& grade = command("grade", "Write marks into a gradebook, and feedback for each student",
                          grade_examples);
    operands(grade, "RESULTS", "A results file");
    for (auto* has_roster : {&intake, &grade}) {
      flag(*has_roster, "--roster", "FILE", "The class's gradebook or worksheet, as CSV");
      flag(*has_roster, "--id-column", "HEADING", "Its column of IDs, if that is in doubt");
      flag(*has_roster, "--groups", "FILE",
           "The teams, as CSV, such as Canvas's export of a group set");
    }
    flag(grade, "--out", "FILE", "The gradebook to write, in the roster's own format");
    flag(grade, "--column", "HEADING", "The column for the marks (default: the only assignment's)");
    flag(grade, "--feedback", "DIR", "The folder for the feedback (default: named after --out)");
    flag(grade, "--config", "FILE", "The configuration with the [rubric] (default: the contest's)");
    add_trust_flag(grade);
  }

  void add_server() {
    auto& serve =
        command("serve", "Host a contest: teams upload, and a ladder plays until the finals",
                serve_examples);
    operands(serve, "CONFIG", "The configuration (default: ./arena.toml)");
    flag(serve, "--port", "N", "The port to listen on; 0 is any that is free (default: 8080)");
    flag(serve, "--listen", "ADDRESS", "0.0.0.0 opens it to the network (default: 127.0.0.1)");
    flag(serve, "--url", "URL", "The address by which others reach it, as through a proxy");
    flag(serve, "--data", "DIR",
         "The folder for teams, uploads and results (default: results/served)");
    flag(serve, "--deadline", "DATE", "When the entries are frozen and the finals played");
    flag(serve, "--bots", "DIR", "A folder of entrants that play beside the teams");
    flag(serve, "--format", "FORMAT",
         "The finals': round-robin (the default), knockout, swiss or gauntlet");
    add_game_flags(serve, "The ladder's (default: a random one, kept secret)");
    add_determinism_flag(serve);
    add_play_flags(serve);

    auto& submit = command("submit", "Upload a bot to a served contest", submit_examples);
    operands(submit, "BOT",
             "A source file, a library, a folder or an archive (default: this folder)");
    flag(submit, "--to", "URL",
         "Your team's link, or the server's address (default: $ARENA_SERVER)");
  }

  void add_trust_flag(CLI::App& command) {
    command.add_flag("--trust-game", line_.trust_game,
                     "Run the file's own game, which is not jailed");
  }

  void add_pseudonyms_flag(CLI::App& command) {
    command.add_flag("--pseudonyms", line_.pseudonyms,
                     "Show the entrants under made-up names, for a class to see");
  }

  void add_debug() {
    auto& debug = command("debug", "Retrace a bot's recorded game where a debugger can follow",
                          debug_examples);
    operands(debug, "BOT", "A source file, a library or a folder, and then a record");
    flag(debug, "--stop", "MOVE",
         "In a debugger, stop before the move with that number, or the `last`");
    debug.add_flag("--sanitize", line_.sanitize,
                   "Compile the source with AddressSanitizer and UBSan");
    flag(debug, "--game", "GAME", "The path of the record's game, unless it ships with the arena");
    add_compile_flags(debug);
  }

  CLI::App& command(const char* name, const char* purpose, const char* examples) {
    auto& command = *app_.add_subcommand(name, purpose)->footer(examples);
    command.add_flag("--json", line_.json, "Print the result as JSON");
    command.add_flag("--allow-no-landlock", line_.allow_no_landlock,
                     "Accept a weaker jail on a kernel without Landlock");
    return command;
  }

  void operands(CLI::App& command, const char* name, const char* meaning) {
    command.add_option(name, line_.operands, meaning)->type_name("");
  }

  void flag(CLI::App& command, const std::string& name, const char* kind,
            const std::string& meaning) {
    const auto keep = [this, name](const std::string& value) { line_.values[name] = value; };
    command.add_option_function<std::string>(name, keep, meaning)->type_name(kind)->take_last();
  }

  void add_game_flags(CLI::App& command, const char* seed_meaning) {
    const auto& limits = defaults_.limits;
    flag(command, "--game", "GAME", "A game from `arena list`, or the path of a game plugin");
    // Without allow_extra_args(false), a list swallows the operands after it.
    command.add_option("--set", line_.assignments, "Set a parameter of the game")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
    flag(command, "--seed", "SEED", seed_meaning);
    flag(command, "--move-time", "TIME",
         "CPU time for a move (default: " + duration_text(limits.move_time) + ")");
    flag(command, "--game-time", "TIME",
         "CPU time for a game (default: " + duration_text(limits.game_time) + ")");
    flag(command, "--load-time", "TIME",
         "CPU time for loading (default: " + duration_text(limits.load_time) + ")");
    flag(command, "--memory", "SIZE",
         "Memory for a bot (default: " + size_text(limits.memory) + ")");
    flag(command, "--work-budget", "N",
         "Positions or playouts that a searching bot is told to keep to (default: " +
             std::to_string(limits.work_budget) + ")");
    add_compile_flags(command);
  }

  void add_compile_flags(CLI::App& command) {
    const auto& terms = defaults_.compiling;
    flag(command, "--c-flags", "FLAGS", "More flags for the C compiler");
    flag(command, "--cpp-flags", "FLAGS", "More flags for the C++ compiler");
    flag(command, "--rust-flags", "FLAGS", "More flags for the Rust compiler");
    flag(command, "--compile-time", "TIME",
         "CPU time for compiling a bot (default: " + duration_text(terms.time) + ")");
    flag(command, "--compile-memory", "SIZE",
         "Memory for the compiler (default: " + size_text(terms.memory) + ")");
  }

  void add_determinism_flag(CLI::App& command) {
    flag(command, "--determinism", "RULE",
         "`warn` admits nondeterministic bots, and marks the results (default: require)");
  }

  void add_play_flags(CLI::App& command) {
    flag(command, "--games", "N",
         "Games for each pair (default: " + std::to_string(defaults_.tournament.games) + ")");
    flag(command, "--jobs", "N", "Heats to play at once (default: all cores)");
    flag(command, "--lanes", "N", "The most games in a heat; 1 gives each game fresh workers");
  }

  static void refuse_leftovers(const CLI::App& app) {
    for (const auto& word : app.remaining()) {
      if (word == "--") continue;
      const bool is_flag = word.starts_with('-');
      if (!is_flag && app.get_parent() != nullptr) {
        throw InputError("`arena " + app.get_name() + "` has no use for " + in_quotes(word) +
                         ". Leave it out.");
      }
      throw InputError(is_flag ? unknown_word("flag", word.substr(0, word.find('=')), flags_of(app))
                               : unknown_word("command", word, commands_of(app)));
    }
  }

  static std::vector<std::string> flags_of(const CLI::App& app) {
    std::vector<std::string> names;
    for (const auto* option : app.get_options()) {
      for (const auto& name : option->get_lnames()) names.push_back("--" + name);
    }
    return names;
  }

  static std::vector<std::string> commands_of(const CLI::App& app) {
    std::vector<std::string> names;
    for (const auto* command : app.get_subcommands(nullptr)) names.push_back(command->get_name());
    return names;
  }

  CommandLine& line_;
  const runner::Plan defaults_;
  CLI::App app_{"arena: a referee for bot contests", "arena"};
};

}  // namespace

CommandLine parse_command_line(int count, const char* const* words) {
  CommandLine line;
  line.words.assign(words, words + count);
  Grammar(line).parse(count, words);
  return line;
}

}  // namespace arena::cli
