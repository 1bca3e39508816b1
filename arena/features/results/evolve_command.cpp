#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/cli/options.hpp"
#include "features/results/feature.hpp"
#include "views/evolution.hpp"
#include "views/pseudonyms.hpp"
#include "views/standings.hpp"

namespace arena::results {
namespace {

using cli::ExitStatus;
using views::Evolution;

constexpr const char* evolve_examples = R"(Examples:
  arena evolve class.db
  arena evolve class.db --start ann=1 --start tit-for-tat=19     can one mutant take over?
The contest must be a round robin with self_play = true.)";

struct EvolveOptions {
  std::vector<std::string> files;
  views::EvolutionOptions evolution;
  bool trust_game = false;
  bool pseudonyms = false;
};

// A bot's name may have an = of its own, as fixed:move=defect does.
void add_start(const std::string& text, views::EvolutionOptions& options) {
  const auto sign = text.rfind('=');
  if (sign == text.npos || !parse_number(text.substr(sign + 1))) {
    throw InputError(
        fmt::format("{} has no number of members. Write it as BOT=10.", in_quotes(text)));
  }
  options.start[normalised(text.substr(0, sign))] =
      parse_count(text.substr(sign + 1), 1, views::max_population);
}

std::string percent_text(double share) {
  return share > 0 && share < 0.0005 ? "<0.1%" : fmt::format("{:.1f}%", 100 * share);
}

contest::WinShare takeover_share(const Evolution& evolution, std::size_t row) {
  return contest::share_of(static_cast<double>(evolution.takeovers[row]),
                           static_cast<double>(evolution.runs));
}

std::string evolution_text(const Evolution& evolution, const views::Palette& palette) {
  const auto& shares = evolution.ecological;
  const auto last = std::ssize(shares) - 1;
  std::vector<std::int64_t> generations = {0};
  for (std::int64_t next = 10; next < last; next *= 10) generations.push_back(next);
  generations.push_back(last);
  std::vector<views::Table::Column> columns = {{"Bot", views::Align::left}, {"Start"}};
  for (const auto generation : std::span(generations).subspan(1))
    columns.push_back({"After " + grouped(generation)});
  columns.insert(columns.end(), {{"Takes over"}, {"95% range"}});
  views::Table table(columns);
  std::vector<std::size_t> rows(evolution.names.size());
  std::iota(rows.begin(), rows.end(), 0);
  std::ranges::stable_sort(rows, std::greater(), [&](auto row) { return shares.back()[row]; });
  for (const auto row : rows) {
    std::vector<views::Table::Cell> cells = {{views::short_name(evolution.names[row])}};
    for (const auto generation : generations)
      cells.push_back({percent_text(shares[generation][row])});
    const auto [value, low, high] = takeover_share(evolution, row);
    cells.push_back({percent_text(value)});
    cells.push_back({fmt::format("{:.1f} to {:.1f}%", 100 * low, 100 * high)});
    table.add(std::move(cells));
  }
  auto text = table.text(palette) +
              fmt::format(
                  "\nAfter       Ecological: its share of an endless population, after so many "
                  "generations.\nTakes over  Moran: how often it alone was left of {}, in {}.\n",
                  counted(evolution.population, "member"), counted(evolution.runs, "run"));
  const auto& ended = evolution.takeovers;
  if (const auto open = evolution.runs - std::reduce(ended.begin(), ended.end()); open > 0) {
    text +=
        fmt::format("Several bots were still left in {}. More --generations may decide those.\n",
                    counted(open, "run"));
  }
  if (evolution.shift > 0) {
    text += fmt::format("Every payoff was raised by {:.4g}, so that none is negative.\n",
                        evolution.shift);
  }
  return text;
}

views::Json evolution_json(const Evolution& evolution) {
  using views::rounded_for_output;
  auto entrants = views::Json::array();
  for (std::size_t row = 0; row < evolution.names.size(); ++row) {
    const auto share_in = [&](const auto& generation) {
      return rounded_for_output(generation[row]);
    };
    const auto [value, low, high] = takeover_share(evolution, row);
    entrants.push_back({{"name", evolution.names[row]},
                        {"start", evolution.start[row]},
                        {"takes_over", rounded_for_output(value)},
                        {"takes_over_low", rounded_for_output(low)},
                        {"takes_over_high", rounded_for_output(high)},
                        {"ecological", views::json_array(evolution.ecological, share_in)},
                        {"moran", views::json_array(evolution.moran, share_in)}});
  }
  return {{"population", evolution.population},
          {"runs", evolution.runs},
          {"shift", rounded_for_output(evolution.shift)},
          {"bots", std::move(entrants)}};
}

ExitStatus run_evolve(const EvolveOptions& options, cli::Context& context) {
  cli::require_operands(options.files, 1, 1, "a results file: arena evolve RESULTS");
  const store::Results results(options.files[0], store::Results::Access::read);
  runner::ContestResult shown{{}, store::summarise(results)};
  if (!shown.summary.stages[0].finished)
    throw results.error("its contest is not finished. Finish it, or merge its shards.");
  if (options.pseudonyms) views::pseudonymise(shown);
  const runner::Replayer replayer(results, admission::Catalogue::beside_program(),
                                  options.trust_game);
  const auto evolution = views::evolve(views::payoffs_of(results, shown.summary, replayer),
                                       options.evolution, context.console.progress());
  context.print(evolution, evolution_json, evolution_text);
  return ExitStatus::done;
}

}  // namespace

void add_evolve_command(cli::CommandLine& line) {
  auto& command =
      line.add("evolve", "Show which bots would spread in a population", evolve_examples);
  auto& options = command.runs(run_evolve);
  auto& evolution = options.evolution;
  command.operands("RESULTS", "A results file", options.files);
  command.repeated_option("--start", "BOT=N",
                          "Start with N members of that bot (default: equally many of each)",
                          [&](const std::string& text) { add_start(text, evolution); });
  command.option("--generations", "N", "How long the population evolves (default: 1000)",
                 [&](const std::string& text) {
                   evolution.generations = parse_count(text, 1, views::max_generations);
                 });
  command.option(
      "--runs", "N", "Runs of the Moran process (default: up to 1000)", evolution.runs,
      [](const std::string& text) { return parse_count(text, 1, views::max_moran_runs); });
  cli::add_trust_flag(command, options.trust_game);
  cli::add_pseudonyms_flag(command, options.pseudonyms);
}

}  // namespace arena::results
