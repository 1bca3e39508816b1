#include "features/server/live_contest.hpp"

#include <fmt/format.h>

#include <set>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "engine/runner/contest_setup.hpp"

namespace arena::server {
namespace {

// Returns true if the seed looks as if a person chose it.
bool is_guessable(std::string_view seed) {
  const std::set<char> letters(seed.begin(), seed.end());
  const bool has_digit = seed.find_first_of("0123456789") != seed.npos;
  return seed.size() < 24 || letters.size() < 10 || letters.contains(' ') || !has_digit;
}

}  // namespace

LiveContest::LiveContest(const ServerContext& given, Log::Writer writer,
                         const runner::Progress& progress)
    : context(given), log(std::move(writer)), database(given.folder / "server.db") {
  database.require_game(context.ladder.game.name);
  auto results = open_ladder(context);
  configured = load_configured_bots(context, *results, progress);
  for (const auto& [id, team] : database.state()->teams) {
    if (!configured.has(team->name)) continue;
    throw InputError(fmt::format(
        "a team is named {}, and so is a bot of the configuration. Rename or remove that bot.",
        in_quotes(team->name)));
  }
  if (context.settings.rehearsal > 0) add_stand_ins(configured, context, progress);
  house_bots.emplace(context, configured.ladder);
  contest::check_size(context.ladder.stages, std::ssize(configured.ladder.bots));
  // The database is changed only after the checks above, so that a refused start changes nothing.
  if (context.settings.deadline) database.adopt_deadline(*context.settings.deadline);
  const bool checks_again = database.adopt_terms(context.ladder.game.name, context.terms());
  database.retry_unchecked_uploads();  // the machine may have been repaired since
  if (context.settings.rehearsal > 0) database.start_run(1, /*keep_entries=*/false);
  if (const auto deadline = database.state()->deadline)
    log.note(fmt::format("The deadline is {}", timestamp_text(*deadline)));

  warnings = configured.warnings;
  if (checks_again)
    warnings.emplace_back(
        "the rules, limits or flags have changed, so the teams' bots are checked again.");
  if (context.plan.seed && is_guessable(*context.plan.seed)) {
    warnings.emplace_back(
        "the seed can be guessed, and with it the other bots' dice on the ladder.\n"
        "Leave it out, and a secret one is drawn. The finals draw their own in any case.");
  }
  if (context.machine.compiler().guard() == compile::Guard::none) {
    warnings.emplace_back(
        "on this machine, an upload can include any file that you may read, such as the other "
        "teams' sources.\n`arena doctor` says how to prevent that.");
  }

  ladder = std::make_unique<Ladder>(context, database, log, std::move(results), configured.ladder);
  finals = std::make_unique<Finals>(context, database, log, configured.finals);
  checkers = std::make_unique<Checkers>(context, database, log);
  show = std::make_unique<Show>(*finals, log);
  practice = std::make_unique<Practice>(context, database, log);
  visitor_games = std::make_unique<VisitorGames>(context, log);
}

}  // namespace arena::server
