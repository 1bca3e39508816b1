#include "features/debug/record_rules.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/unicode.hpp"

namespace arena::debug {
namespace {

// A bot relies on its moves being below move_count, and on a whole view with each question.
struct StepChecker {
  const plugin::Rules& rules;
  int seat;
  sim::MoveSequence::Reader choices;
  bool has_view = rules.view_size() == 0;

  bool is_move(sim::Move move) const { return move < rules.shape().move_count; }

  bool operator()(const sim::Moves& shown) const {
    return is_move(std::ranges::max(shown)) && (has_view || !rules.has(ARENA_SECRETS));
  }
  bool operator()(const sim::Transcript::Legal& legal) const {
    return is_move(legal.runs.back()[1]);
  }
  bool operator()(const sim::Transcript::View& view) {
    has_view = true;
    return view.bytes.size() == rules.view_size();
  }
  bool operator()(sim::Transcript::Asked /*asked*/) {
    const auto choice = choices.take(seat).value_or(sim::Choice{0});
    return has_view && (rules.has(ARENA_ORDERS) ? !sim::objection_by_shape(rules.shape(), choice)
                                                : is_move(choice.move));
  }
};

std::optional<std::string> why_other_rules(const store::SeatRecord& record,
                                           const plugin::Rules& rules) {
  if (const auto version = rules.table().rules_version; version != record.rules_version) {
    return fmt::format("its rules have version {}, and these have {}", record.rules_version,
                       version);
  }
  const auto& transcript = record.transcript;
  StepChecker checker{rules, transcript.seat, sim::MoveSequence::Reader(transcript.choices)};
  const auto fits = [&](const auto& step) { return std::visit(checker, step); };
  if (transcript.seats != rules.seats() ||
      transcript.choices.has_orders() != rules.has(ARENA_ORDERS) ||
      record.layout != store::layout_of(rules) || !std::ranges::all_of(transcript.steps, fits)) {
    return "its positions or moves are not those of this one";
  }
  return std::nullopt;
}

}  // namespace

std::unique_ptr<const plugin::Rules> rules_of_record(
    const store::SeatRecord& record, const std::string& file,
    const std::optional<admission::PluginName>& game, const admission::Catalogue& catalogue) {
  const auto name = in_quotes(record.game);
  // A game's code runs outside the jail, so only the user may name its path, and not the record.
  if (!game && (!record.shipped ||
                std::ranges::count(catalogue.names(admission::Kind::game), record.game) == 0)) {
    throw InputError(file, fmt::format("its game, {}, does not ship with this arena. Get that game "
                                       "from the organiser, and add --game with its path.",
                                       name));
  }
  const auto* advice = "Add --game with the path of the one that the contest played.";
  const auto wrong_game = fmt::format(
      "it is a record of {}, and this game is another, or another version. {}", name, advice);
  auto settings = record.game_settings;
  for (auto& setting : settings) {
    setting.origin = file;
    setting.if_unknown = wrong_game;
  }
  auto rules =
      catalogue.load_rules(game.value_or(admission::PluginName{record.game, file}), settings);
  if (rules->game().name() != record.game) throw InputError(file, wrong_game);
  if (const auto why = why_other_rules(record, *rules)) {
    throw InputError(file,
                     fmt::format("it is of another version of {}: {}. {}", name, *why, advice));
  }
  return rules;
}

}  // namespace arena::debug
