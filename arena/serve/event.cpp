#include "serve/event.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "run/field.hpp"

namespace arena::serve {

bool is_guessable(std::string_view seed) {
  const std::set<char> letters(seed.begin(), seed.end());
  const auto digits =
      std::ranges::count_if(seed, [](char one) { return one >= '0' && one <= '9'; });
  return seed.size() < 24 || letters.size() < 10 || letters.contains(' ') || digits == 0;
}

Event::Event(const Grounds& given, Log::Writer writer, const run::Progress& progress)
    : grounds(given), log(std::move(writer)), ledger(given.folder / "server.db") {
  ledger.require_game(grounds.ladder.game.name);
  auto results = open_ladder(grounds);
  residents = admit_residents(grounds, *results, progress);
  for (const auto& [id, team] : ledger.roll()->teams) {
    if (!residents.has(team->name)) continue;
    throw InputError("a team is named " + in_quotes(team->name) +
                     ", and so is a bot of the configuration. Rename or remove that bot.");
  }
  contest::check_size(grounds.ladder.stages, std::ssize(residents.ladder.contenders));
  // Only now, so that a start that is refused changes nothing in the ledger.
  if (grounds.settings.deadline) ledger.adopt_deadline(*grounds.settings.deadline);
  const bool checks_again = ledger.adopt_terms(grounds.ladder.game.name, grounds.terms());
  ledger.retry_unchecked_uploads();  // the machine may have been mended since
  if (const auto deadline = ledger.roll()->deadline)
    log.note("The deadline is " + moment_text(*deadline));

  warnings = residents.warnings;
  if (checks_again)
    warnings.emplace_back(
        "the rules, limits or flags have changed, so the teams' bots are checked again.");
  if (grounds.plan.seed && is_guessable(*grounds.plan.seed)) {
    warnings.emplace_back(
        "the seed can be guessed, and with it the other bots' dice on the ladder.\nLeave it out, "
        "and "
        "a secret one is drawn. The finals draw their own in any case.");
  }
  if (grounds.venue.jail.landlock() == 0) {
    warnings.emplace_back(
        "without Landlock, an upload can include any file that you may read, such as the other "
        "teams' sources.\n`arena doctor` says how to get it.");
  }

  ladder = std::make_unique<Ladder>(grounds, ledger, log, std::move(results), residents.ladder);
  finals = std::make_unique<Finals>(grounds, ledger, log, residents.finals);
  checkers = std::make_unique<Checkers>(grounds, ledger, log);
}

}  // namespace arena::serve
