#include "store/setup.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.hpp"
#include "base/words.hpp"

namespace arena::store {

Finding finding_of(const std::string& name, const sim::Fault& fault) {
  return {name, std::string(name_of(fault.verdict)), fault.account()};
}

std::string GameFacts::text() const {
  plugin::Settings values;
  for (const auto& setting : settings) values.push_back({setting.key, setting.value, {}});
  return name + (values.empty() ? "" : ":" + plugin::settings_text(values));
}

GameFacts facts_of(const plugin::Rules& rules, bool shipped) {
  return {rules.game().name(),
          plugin::assignments_of(rules.settings()),
          rules.table().rules_version,
          rules.identity(),
          contest::ranking_of(rules.table()),
          rules.game().snapshot().hash(),
          shipped};
}

Hash Entrant::key(const GameFacts& game) const {
  Hasher hasher("entrant");
  hasher.hash(game.edition()).text(name).hash(plugin);
  for (const auto& setting : settings) hasher.text(setting.key).text(setting.value);
  return hasher.finish();
}

std::string Setup::terms() const {
  auto kind = name_of(stages.at(0).format);
  if (is_match) kind = fmt::format("match between {} and {}", field.at(0).name, field.at(1).name);
  return fmt::format(
      "{}{} of {} (rules version {}), {} a move, {} a game, {} to load, {}, work budget {}",
      shard ? "shard " + shard->text() + " of a " : "", kind, game.text(), game.rules_version,
      duration_text(limits.move_time), duration_text(limits.game_time),
      duration_text(limits.load_time), size_text(limits.memory), limits.work_budget);
}

std::optional<std::string> Setup::difference_from(const Setup& other,
                                                  const std::string& other_is) const {
  const auto differ = [](const std::string& one, const std::string& another) {
    return !one.empty() && !another.empty() && one != another;
  };
  if (terms() != other.terms()) {
    return "It is a " + printable(terms()) + ".\n" + other_is + " is a " +
           printable(other.terms()) + ".";
  }
  if (differ(seed, other.seed)) return "It has another seed.";
  if (differ(name, other.name)) return "It is named " + in_quotes(name) + ".";
  return std::nullopt;
}

const Entrant* Setup::entrant_named(const std::string& wanted) const {
  const auto found = std::ranges::lower_bound(field, wanted, {}, &Entrant::name);
  return found != field.end() && found->name == wanted ? &*found : nullptr;
}

std::int64_t Setup::house_count() const { return std::ranges::count_if(field, &Entrant::house); }

}  // namespace arena::store
