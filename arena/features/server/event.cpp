#include "features/server/event.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "engine/runner/field.hpp"

namespace arena::server {

bool is_guessable(std::string_view seed) {
  const std::set<char> letters(seed.begin(), seed.end());
  const auto digits =
      std::ranges::count_if(seed, [](char one) { return one >= '0' && one <= '9'; });
  return seed.size() < 24 || letters.size() < 10 || letters.contains(' ') || digits == 0;
}

Event::Event(const ServerContext& given, Log::Writer writer, const runner::Progress& progress)
    : context(given), log(std::move(writer)), ledger(given.folder / "server.db") {
  ledger.require_game(context.ladder.game.name);
  auto results = open_ladder(context);
  residents = admit_residents(context, *results, progress);
  for (const auto& [id, team] : ledger.roll()->teams) {
    if (!residents.has(team->name)) continue;
    throw InputError("a team is named " + in_quotes(team->name) +
                     ", and so is a bot of the configuration. Rename or remove that bot.");
  }
  contest::check_size(context.ladder.stages, std::ssize(residents.ladder.contenders));
  // Only now, so that a start that is refused changes nothing in the ledger.
  if (context.settings.deadline) ledger.adopt_deadline(*context.settings.deadline);
  const bool checks_again = ledger.adopt_terms(context.ladder.game.name, context.terms());
  ledger.retry_unchecked_uploads();  // the machine may have been mended since
  if (const auto deadline = ledger.roll()->deadline)
    log.note("The deadline is " + moment_text(*deadline));

  warnings = residents.warnings;
  if (checks_again)
    warnings.emplace_back(
        "the rules, limits or flags have changed, so the teams' bots are checked again.");
  if (context.plan.seed && is_guessable(*context.plan.seed)) {
    warnings.emplace_back(
        "the seed can be guessed, and with it the other bots' dice on the ladder.\nLeave it out, "
        "and "
        "a secret one is drawn. The finals draw their own in any case.");
  }
  if (context.machine.jail.landlock() == 0) {
    warnings.emplace_back(
        "without Landlock, an upload can include any file that you may read, such as the other "
        "teams' sources.\n`arena doctor` says how to get it.");
  }

  ladder = std::make_unique<Ladder>(context, ledger, log, std::move(results), residents.ladder);
  finals = std::make_unique<Finals>(context, ledger, log, residents.finals);
  checkers = std::make_unique<Checkers>(context, ledger, log);
}

}  // namespace arena::server
