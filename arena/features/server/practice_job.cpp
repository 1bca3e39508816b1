#include "features/server/practice_job.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "features/server/limits.hpp"
#include "features/server/lineup.hpp"

namespace arena::server {
namespace {

// A lower value is a worse game for the team.
auto badness_order(const referee::PlayedGame& game) {
  const int seat = game.slot.seat_of(0);
  return std::tuple(!game.record.faults[seat], game.record.results[seat], game.record.scores[seat]);
}

}  // namespace

PracticeJob::PracticeJob(const ServerContext& context, const ServerDatabase& database,
                         PracticeOrder order)
    : context_(context), database_(database), order_(std::move(order)) {
  if (order_.is_comparison()) comparison_.emplace(context.ladder.game, order_.field.size());
}

NamedBot PracticeJob::loaded(PracticeBot& bot) const {
  if (bot.program.library) return {bot.name, bot.program};
  Lineup lineup;
  add_uploads(lineup, {{bot.name, bot.upload}}, context_, database_, /*needs_all=*/true);
  if (lineup.bots.empty()) {
    throw InputError(fmt::format("{} cannot play under the present rules ({}). Choose another.",
                                 in_quotes(bot.name), lineup.rejected.at(0).verdict));
  }
  // Only the team's own bots are kept loaded, because a comparison may have hundreds of opponents.
  const auto& program = lineup.bots.front().contestant.program;
  if (&bot == &order_.own || &bot == &order_.other) bot.program = program;
  return {bot.name, program};
}

void PracticeJob::play_next_game(const std::stop_token& stop) {
  const auto began = std::chrono::steady_clock::now();
  const auto [version, opponent, number] =
      comparison_ ? comparison_->next_game() : Comparison::Game{0, {}, order_.first_game};
  const PracticeTable table(context_, seed_, loaded(version == 0 ? order_.own : order_.other),
                            loaded(opponent ? order_.field[*opponent] : order_.other));
  auto game = table.play(number, stop);
  if (comparison_) comparison_->add(game);
  if (version == 0 && (!kept_ || badness_order(game) < badness_order(kept_->second)))
    kept_.emplace(table, std::move(game));
  time_used_ += std::chrono::steady_clock::now() - began;
}

// A comparison never ends because its lead looks clear: that would make a wrong verdict likelier.
bool PracticeJob::is_done() const {
  if (!comparison_) return kept_.has_value();
  return comparison_->deals() == max_comparison_deals || time_used_ >= max_comparison_time;
}

Json PracticeJob::summary() const {
  Json summary = {
      {"time", timestamp_text(asked_at_)}, {"upload", order_.number}, {"other", order_.other.name}};
  if (comparison_) summary["comparison"] = {{"games", comparison_->games()}};
  return summary;
}

PracticeGame PracticeJob::finish() const {
  constexpr std::array verdicts = {"stronger", "weaker", "unclear", "alike"};
  auto json = summary();
  if (comparison_) {
    const auto [lead, low, high] = comparison_->lead();
    json["comparison"].update(
        {{"verdict", verdicts.at(static_cast<std::size_t>(comparison_->verdict()))},
         {"by_score", context_.ladder.game.ranking == contest::Ranking::by_score},
         {"head_to_head", comparison_->is_head_to_head()},
         {"lead", lead},
         {"margin", std::isfinite(high) ? Json(high - lead) : Json()}});
  }
  const auto& [table, game] = kept_.value();
  json["game"] = table.outcome_of(game);
  return {json_line(json), table.replay_of(game), table.record_of(game)};
}

}  // namespace arena::server
