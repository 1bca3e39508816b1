#include "engine/store/setup.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/contest/tournament.hpp"
#include "engine/plugin/game_table.hpp"

namespace arena::store {
namespace {

std::string terms_text(const Setup& setup) {
  const auto& limits = setup.limits;
  auto kind = name_of(setup.stages.at(0).format);
  if (setup.is_match) {
    std::vector<std::string> names;
    names.reserve(setup.field.size());
    for (const auto& entrant : setup.field) names.push_back(entrant.name);
    kind = fmt::format("match between {}", joined(names, " and "));
  }
  return printable(fmt::format(
      "{}{} of {} (rules version {}), {} a move{}, {} a game, {} to load, {}, work budget {}{}",
      setup.shard ? fmt::format("shard {} of a ", setup.shard->text()) : "", kind,
      setup.game.text(), setup.game.rules_version, duration_text(limits.move_time),
      limits.has_usual_first_move_time()
          ? ""
          : fmt::format(" ({} for the first)", duration_text(limits.first_move_time())),
      duration_text(limits.game_time), duration_text(limits.load_time), size_text(limits.memory),
      limits.work_budget,
      limits.python_time_percent == 100
          ? ""
          : fmt::format(", {} times the time for Python", limits.python_time_factor())));
}

std::vector<std::string> names_where(const std::vector<Entrant>& field, auto test) {
  std::vector<std::string> names;
  for (const auto& entrant : field) {
    if (std::invoke(test, entrant)) names.push_back(entrant.name);
  }
  // With pseudonyms, the order of the field would reveal who is who.
  std::ranges::sort(names);
  return names;
}

}  // namespace

Finding finding_of(const std::string& name, const sim::Fault& fault) {
  return {name, std::string(name_of(fault.verdict)), fault.account()};
}

std::string GameFacts::text() const {
  plugin::Settings values;
  for (const auto& setting : settings) values.push_back({setting.key, setting.value, {}});
  return plugin::rules_text(name, values);
}

GameFacts facts_of(const plugin::Rules& rules, bool shipped) {
  return {rules.game().name(),
          plugin::assignments_of(rules.settings()),
          rules.table().rules_version,
          rules.identity(),
          contest::ranking_of(rules.table()),
          rules.game().snapshot().hash(),
          shipped,
          rules.shape().chance_count > 0,
          rules.seats(),
          rules.has_secrets()};
}

Hash Entrant::key(const GameFacts& game) const {
  Hasher hasher("entrant");
  hasher.hash(game.edition()).text(name).hash(content);
  for (const auto& setting : settings) hasher.text(setting.key).text(setting.value);
  return hasher.finish();
}

contest::Seed Setup::make_seed() const {
  contest::Seed secret(seed, game.identity, deals);
  if (game.has_secrets) secret.never_repeat_deals();
  for (const auto& entrant : field) {
    secret.set_role(entrant.name, entrant.role, entrant.key(game));
    if (entrant.likeness) secret.set_likeness(entrant.name, *entrant.likeness);
  }
  return secret;
}

contest::Field Setup::seeded_field() const {
  const contest::Seed secret(seed, game.identity);
  std::vector<Hash> lots;
  contest::Field drawn{
      .seeds = {}, .house = {}, .deals = deals, .seats = game.seats, .is_match = is_match};
  for (const auto& entrant : field) {
    (entrant.house ? drawn.house : drawn.seeds)
        .push_back(static_cast<contest::EntrantId>(lots.size()));
    drawn.roles.push_back(entrant.role);
    lots.push_back(secret.lot(entrant.name));
    drawn.lots.push_back(hash_to_number(lots.back()));
  }
  std::ranges::sort(drawn.seeds, {}, [&](contest::EntrantId entrant) { return lots[entrant]; });
  drawn.chosen = chosen;
  return drawn;
}

contest::Round Setup::first_round() const {
  auto whole = seeded_field();
  whole.chosen.clear();
  return contest::first_round(stages, whole);
}

Hash Setup::player_key(const Entrant& entrant) const {
  const bool role_matters =
      entrant.role == contest::Role::upload ||
      (entrant.role == contest::Role::house_bot && deals == contest::Deals::shared);
  auto key = entrant.key(game);
  if (role_matters)
    key = Hasher("player").hash(key).number(static_cast<int>(entrant.role)).finish();
  return entrant.likeness ? Hasher("timed player").hash(key).hash(*entrant.likeness).finish() : key;
}

Hash Setup::terms() const {
  Hasher hasher("terms");
  hasher.text(name_of(stages.at(0).format)).text(game.text()).number(game.rules_version);
  limits.add_to(hasher);
  if (shard) hasher.number(shard->index).number(shard->count);
  if (is_match) {
    for (const auto& entrant : field) hasher.text(entrant.name);
  }
  return hasher.finish();
}

bool Setup::extends(const Setup& earlier) const {
  if (stages.size() < earlier.stages.size()) return false;
  auto expected = earlier.stages;
  // In a Swiss or knockout, more games per match could change the pairings.
  if (auto& last = expected.back(); !pairs_by_results(last.format)) {
    last.games = std::max(last.games, stages[expected.size() - 1].games);
    last.self_play |= stages[expected.size() - 1].self_play;
  }
  return std::equal(expected.begin(), expected.end(), stages.begin());
}

std::vector<std::string> Setup::withdrawn() const {
  return names_where(field, &Entrant::withdrawn);
}

std::vector<std::string> Setup::timed() const { return names_where(field, &Entrant::is_timed); }

std::optional<std::string> Setup::difference_from(const Setup& other,
                                                  const std::string& other_is) const {
  const auto differ = [](const std::string& one, const std::string& another) {
    return !one.empty() && !another.empty() && one != another;
  };
  if (terms() != other.terms()) {
    return fmt::format("It is a {}.\n{} is a {}.", terms_text(*this), other_is, terms_text(other));
  }
  if (jail_layers != other.jail_layers &&
      (jail_layers == no_jail || other.jail_layers == no_jail)) {
    return fmt::format("It was played {} --trusted.", jail_layers == no_jail ? "with" : "without");
  }
  if (differ(seed, other.seed)) return "It has another seed.";
  if (differ(name, other.name)) return fmt::format("It is named {}.", in_quotes(name));
  return std::nullopt;
}

const Entrant* Setup::entrant_named(const std::string& wanted) const {
  const auto found = std::ranges::lower_bound(field, wanted, {}, &Entrant::name);
  return found != field.end() && found->name == wanted ? &*found : nullptr;
}

const EntryReport* Setup::entry_report_of(const std::string& wanted) const {
  const auto found = std::ranges::lower_bound(entry_reports, wanted, {}, &EntryReport::name);
  return found != entry_reports.end() && found->name == wanted ? &*found : nullptr;
}

std::int64_t Setup::games_after(std::int64_t scheduled) const {
  if (shard || contest::allows_choice(stages)) return 0;
  const auto all = contest::usual_game_count(stages, std::ssize(field), house_count(), game.seats);
  return std::max<std::int64_t>(all - scheduled, 0);
}

std::int64_t Setup::house_count() const { return std::ranges::count_if(field, &Entrant::house); }

}  // namespace arena::store
