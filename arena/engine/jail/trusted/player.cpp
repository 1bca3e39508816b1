#include "engine/jail/trusted/player.hpp"

#include <fmt/core.h>

#include "engine/jail/worker_faults.hpp"

namespace arena::trusted {

Player::Player(LibraryCopy& copy, const plugin::Settings& settings, const plugin::Rules& rules,
               const contest::Limits& limits, plugin::History& history)
    : Player({copy.bot(), copy.clock_source(), copy.language()}, settings, rules, limits, history,
             std::nullopt) {
  streams_as_loaded_ = copy.streams();
}

Player::Player(LoadedBot loaded, const plugin::Settings& settings, const plugin::Rules& rules,
               const contest::Limits& limits, plugin::History& history, std::optional<Alone> alone)
    : history_(history),
      has_orders_(rules.has(ARENA_ORDERS)),
      shares_history_(rules.is_plain() && !alone),
      alone_(alone),
      bot_(loaded.bot),
      clock_source_(loaded.clock_source),
      language_(loaded.language),
      bot_context_(bot_context_of(rules, settings, limits.work_budget, limits.for_clock()),
                   &rules.table(), give_up) {
  if (alone_) bot_context_.announce_log();
}

void Player::give_up(arena_turn* /*turn*/, std::uint32_t why, const char* detail) {
  auto& player = *calling_;
  if (player.fault_) return;
  player.fault_ = jail::explain_give_up(why, plugin::copy_text(detail), std::nullopt);
  player.seat_->silence();
}

void Player::give_up_for_exception() {
  try {
    throw;
  } catch (const std::bad_alloc&) {
    give_up(nullptr, ARENA_OUT_OF_MEMORY, nullptr);
  } catch (const std::exception& error) {
    give_up(nullptr, ARENA_FAILED, fmt::format("uncaught exception: {}", error.what()).c_str());
  } catch (...) {
    give_up(nullptr, ARENA_FAILED, "uncaught exception");
  }
}

void Player::begin(sim::Lane /*lane*/, int seat, const arena_random& stream) {
  fault_.reset();
  streams_ = streams_as_loaded_;
  keeps_history_ = seat == 0 || !shares_history_;
  if (keeps_history_) history_ = plugin::History(bot_context_.shape());
  seat_.emplace(bot_, bot_context_.turn_for(seat, stream, history_), bot_context_.game_flags());
  guarded([&] { seat_->create(alone_ && alone_->exact_state); });
}

void Player::set_question(sim::Lane /*lane*/, const sim::Question& question) {
  if (question.legal_changed) seat_->set_legal(question.legal);
  if (!question.view.empty()) seat_->set_view(question.view);
}

sim::Answer Player::ask_with_care(sim::MovePair news) {
  sim::Choice choice;
  guarded([&] {
    if (has_orders_) {
      choice = seat_->give_orders();
    } else {
      seat_->observe(news);
      choice.move = seat_->choose();
    }
  });
  if (clock_source_.has_started()) clock_source_.end_move();
  return has_orders_ ? answers_.add(std::move(choice)) : answer_with(choice.move);
}

// The bot has failed, or has read its clock for the first time.
sim::Answer Player::stop_being_simple(sim::Move move) {
  is_simple_ = false;
  if (clock_source_.has_started()) {
    clock_source_.pause();
    clock_source_.end_move();
  }
  return answer_with(move);
}

sim::Answer Player::answer_with(sim::Move move) const {
  return fault_ ? sim::Answer::late(0) : sim::Answer::at_once(move);
}

void Player::end(sim::Lane /*lane*/, sim::Result result, const sim::BySeat<sim::Score>& scores) {
  guarded([&] { seat_->finish(static_cast<std::int32_t>(result), scores); });
}

}  // namespace arena::trusted
