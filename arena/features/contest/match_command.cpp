#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/cli/options.hpp"
#include "common/cli/program.hpp"
#include "features/contest/feature.hpp"
#include "features/contest/outlook_text.hpp"
#include "views/bot_output.hpp"
#include "views/evidence.hpp"
#include "views/findings.hpp"
#include "views/match.hpp"
#include "views/seats.hpp"

namespace arena::contests {
namespace {

using cli::ExitStatus;

constexpr const char* match_examples = R"(Examples:
  arena match my_bot.so markov --game rps --games 100
  arena match pattern:moves=rock-rock-paper frequency --game rps --set rounds=50 --seed 7
  arena match my_bot.so random --game nim --games 1 --log
  arena match new.so old.so --game connect4 --set opening=2 --until-sure
  arena match my_bot.so random random random --game cycles --set seats=4
  arena match my_bot.so markov --game rps --set rounds=100000000 --games 1 --trusted)";

// The defaults with --until-sure.
constexpr int default_margin = 30;
constexpr int max_games_until_sure = 100'000;

struct MatchOptions {
  std::vector<std::string> bots;
  cli::PlanOptions plan;
  cli::ParallelismOptions parallelism;
  std::optional<std::string> out;
  bool log = false;
  bool trusted = false;
  bool until_sure = false;
  std::optional<std::int64_t> margin;
};

std::string padded(const std::string& text, int width) {
  return text + std::string(std::max(0, width - display_width(text)), ' ');
}

std::string printed_text(const sim::JournalEntry& entry, const views::Palette& palette) {
  const std::string indent(8, ' ');
  std::string text;
  if (entry.left_out > 0) {
    const auto bytes = counted(static_cast<std::int64_t>(entry.left_out), "byte");
    text +=
        indent + palette.paint(fmt::format("({} left out)", bytes), views::TextStyle::dim) + "\n";
  }
  return text + views::quote_output(entry.printed, indent);
}

std::string move_text(const sim::JournalEntry& entry, const plugin::Rules& rules) {
  if (entry.choice) return printable(rules.name_of(*entry.choice));
  if (entry.was_asked) return "(failed)";
  return entry.number == 0 ? "(before)" : "(after)";
}

std::string game_text(const runner::LoggedGame& game, const plugin::Rules& rules,
                      const views::Palette& palette) {
  std::vector<std::string> names;
  int name_width = 0;
  for (const auto& name : game.names)
    name_width = std::max(name_width, display_width(names.emplace_back(printable(name))));
  const auto& record = game.record;
  const auto title = fmt::format("Game {}: {}", grouped(game.number), views::versus(names));
  auto text = palette.paint(title, views::TextStyle::bold) + "\n";
  for (const auto& entry : record.journal->entries()) {
    text += fmt::format("{:>6}  {}  {}  {:>8}\n{}", entry.was_asked ? grouped(entry.number) : "",
                        padded(names[entry.seat], name_width), padded(move_text(entry, rules), 8),
                        measured_text(entry.cpu_time), printed_text(entry, palette));
  }
  if (record.journal->is_cut_short()) text += "The log leaves out the rest of this game.\n";
  for (int seat = 0; seat < record.seats(); ++seat) {
    if (const auto& fault = record.faults[seat]) {
      text += views::finding_text(views::finding_of(game.names[seat], *fault), palette);
    }
  }
  return text + fmt::format("Score: {}\n\n", views::scores_text(record.scores, game.names));
}

// Returns what --log adds: each move, its time, and what the bot printed.
std::string log_text(const runner::MatchResult& match, const views::Palette& palette) {
  std::string text;
  for (const auto& game : match.log) text += game_text(game, *match.rules, palette);
  if (!match.log.empty() && std::ssize(match.log) < match.games) {
    text += fmt::format("The log is full, and leaves out the other {}.\n\n",
                        counted(match.games - std::ssize(match.log), "game"));
  }
  return text;
}

views::Json log_json(const runner::MatchResult& match) {
  views::Json entries = views::Json::array();
  for (const auto& game : match.log) {
    for (const auto& entry : game.record.journal->entries()) {
      entries.push_back(
          {{"game", game.number},
           {"name", game.names[entry.seat]},
           {"number", entry.was_asked ? views::Json(entry.number) : views::Json()},
           {"move", entry.choice ? views::choice_json(*entry.choice, *match.rules) : views::Json()},
           {"time", views::seconds_in(entry.cpu_time)},
           {"printed", entry.printed},
           {"left_out", entry.left_out}});
    }
  }
  return entries;
}

std::string conclusion_text(const runner::MatchResult& match) {
  const auto& conclusion = match.conclusion.value();
  const auto first = printable(match.sides[0].name);
  switch (conclusion.kind) {
    case runner::Conclusion::Kind::stronger:
      if (match.sides.size() > 2)
        return fmt::format("{} is stronger than the others are on average.", first);
      return fmt::format("{} is stronger.", printable(conclusion.stronger));
    case runner::Conclusion::Kind::weaker:
      return fmt::format("{} is weaker than the others are on average.", first);
    case runner::Conclusion::Kind::level:
      if (match.sides.size() > 2)
        return fmt::format("{} is within {} Elo of the others' average.", first, conclusion.margin);
      return fmt::format("They are level: neither is better by {} Elo.", conclusion.margin);
    case runner::Conclusion::Kind::repeats:
      return "Not sure, and more of the same games would not tell.";
    case runner::Conclusion::Kind::undecided:
      break;
  }
  return "Not sure yet. Allow more --games, or a wider --margin.";
}

std::string mean_score_text(const runner::MatchSide& side) {
  const auto& [mean, low, high] = side.mean_score;
  const int decimals = views::decimals_for(std::max(std::abs(low), std::abs(high)));
  return fmt::format("{} scored {} a game (95% range: {} to {}).\n", printable(side.name),
                     views::score_text(mean, decimals), views::score_text(low, decimals),
                     views::score_text(high, decimals));
}

std::string strength_text(const runner::MatchResult& match, const views::Palette& palette) {
  const auto ranking = match.rules->table().ranking;
  std::string text;
  if (ranking != ARENA_RANK_BY_WINS) {
    for (const auto& side : match.sides) text += mean_score_text(side);
  }
  // In a game where each bot only wants a high score of its own, wins do not show strength.
  if (ranking != ARENA_RANK_BY_PAYOFF && match.sides.size() > 2) {
    for (const auto& side : match.sides) {
      text += fmt::format("{} has {:+} ±{} Elo, at 95%.\n", printable(side.name),
                          std::llround(side.rating.value),
                          std::llround(side.rating.high - side.rating.value));
    }
    text += views::first_seat_text(match.first_seat, match.rules->seats());
  } else if (ranking != ARENA_RANK_BY_PAYOFF) {
    text +=
        fmt::format("{} took {} of the wins, which is {:+} ±{} Elo; both at 95%.\n{}",
                    printable(match.sides[0].name), views::share_text(match.share),
                    std::llround(match.elo_lead), std::llround(contest::z95 * match.elo_lead_error),
                    views::first_seat_text(match.first_seat, 2));
  }
  if (match.only_repeats) {
    text += views::repeats_text(match.sides.size() == 2 ? "The two" : "They",
                                plugin::assignments_of(match.rules->settings()));
  }
  if (match.conclusion) {
    text += palette.paint(conclusion_text(match), views::TextStyle::bold) + "\n";
  }
  return text;
}

std::string match_text(const runner::MatchResult& match, const views::Palette& palette) {
  std::vector<std::string> names;
  names.reserve(match.sides.size());
  for (const auto& side : match.sides) names.push_back(side.name);
  const auto title = views::versus(names);
  auto text = log_text(match, palette);
  text += fmt::format("{}\n{} of {}{}\n\n", palette.paint(printable(title), views::TextStyle::bold),
                      counted(match.games, "game"), printable(match.rules->text()),
                      match.trusted ? ", trusted: no jail and no limits" : "");
  text += fmt::format("{}\n{}\nSeed    {}\n", views::tallies_text(match, palette),
                      strength_text(match, palette), printable(match.seed));
  if (!match.file.empty()) text += fmt::format("Results {}\n", printable(match.file.string()));
  return text + fmt::format("Digest  {}\n", match.digest);
}

views::Json full_match_json(const runner::MatchResult& match) {
  auto json = views::match_json(match);
  if (const auto& conclusion = match.conclusion) {
    constexpr std::array names = {"undecided", "stronger", "level", "repeats", "weaker"};
    json["conclusion"] = names.at(static_cast<std::size_t>(conclusion->kind));
    if (!conclusion->stronger.empty()) json["stronger"] = conclusion->stronger;
  }
  if (match.trusted) json["trusted"] = true;
  if (!match.file.empty()) json["results"] = match.file.string();
  if (!match.log.empty()) json["log"] = log_json(match);
  return json;
}

runner::MatchPlan plan_of_match(const MatchOptions& options,
                                const admission::Catalogue& catalogue) {
  if (options.log && options.trusted) {
    throw InputError("--log",
                     "it needs the jail. Leave out --trusted, or leave out --log: what a trusted "
                     "bot prints goes to standard error.");
  }
  if (options.margin && !options.until_sure)
    throw InputError("--margin", "it is for --until-sure. Add that.");
  runner::MatchPlan plan{cli::plan_of_named_bots(options.bots, options.plan, catalogue)};
  plan.out = options.out.value_or("");
  plan.has_chosen_length = options.plan.has("games");
  plan.log = options.log;
  plan.trusted = options.trusted;
  if (options.until_sure) {
    plan.margin = static_cast<double>(options.margin.value_or(default_margin));
    if (!options.plan.has("games")) plan.tournament.games = max_games_until_sure;
  }
  return plan;
}

ExitStatus run_match(const MatchOptions& options, cli::Context& context) {
  auto& console = context.console;
  cli::require_operands(options.bots, 2, plugin::max_seats,
                        "a bot for each seat: arena match BOT BOT --game GAME");
  if (options.trusted) cli::blame_bots_for_crashes();
  const auto machine =
      cli::machine_of(context.allow_no_landlock || options.trusted, options.parallelism);
  const auto plan = plan_of_match(options, machine.catalogue);
  if (options.trusted) {
    console.print_diagnostic(
        "warning",
        "--trusted runs the bots inside the arena, with no jail and no limits on "
        "time or memory.\nThey can do all that you can.");
  }
  const auto outcome = runner::play_match(plan, machine, console.progress(),
                                          [&](const auto& setup, const auto& outlook) {
                                            print_notes(repeats_notice(outlook, setup), console);
                                          });
  if (const auto* match = std::get_if<runner::MatchResult>(&outcome)) {
    context.print(*match, full_match_json, match_text);
    console.warn(match->warnings);
    return ExitStatus::done;
  }
  context.print(std::get<runner::CheckResult>(outcome), views::check_json, views::check_text);
  console.print_diagnostic("error", "the match was not played, because a bot does not load.");
  return ExitStatus::failed;
}

}  // namespace

void add_match_command(cli::CommandLine& line) {
  auto& command =
      line.add("match", "Play bots against each other, one in each seat", match_examples);
  auto& options = command.runs(run_match);
  command.operands(
      "BOT",
      "One for each seat: a source file, a library, a folder, or a house bot, with :key=value,...",
      options.bots);
  cli::add_game_options(command, options.plan,
                        "A number or a text (default: a random one, which is printed)");
  cli::add_play_options(command, options.plan, options.parallelism);
  command.option("--out", "FILE", "Keep the games in a results file", options.out);
  command.flag("--log", "Show each move, its time, and what the bot printed", options.log);
  command.flag("--trusted",
               "Run the bots inside the arena, with no jail and no limits. Only for bots of your "
               "own; long games are far faster",
               options.trusted);
  command.flag("--until-sure",
               fmt::format("Play until one bot is shown to be stronger, or both to be level; "
                           "--games is then the most (default: {})",
                           max_games_until_sure),
               options.until_sure);
  command.option("--margin", "ELO",
                 fmt::format("For --until-sure: bots closer than this are level (default: {})",
                             default_margin),
                 options.margin, [](const std::string& text) { return parse_count(text, 1, 400); });
}

}  // namespace arena::contests
