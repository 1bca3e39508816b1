#include "sandbox/jailed_player.hpp"

#include <algorithm>

#include "sandbox/cause_of_death.hpp"

namespace arena::sandbox {
namespace {

// How far beyond a limit of CPU time a bot may sleep.
constexpr Duration sleep_margin = std::chrono::seconds(1);

// Reading a question and writing the answer is the arena's work, but runs on the bot's clock. In a
// game of millions of moves it would use up the limit.
constexpr Duration postage_a_move = std::chrono::microseconds(15);

contest::Limits limits_for(Role role, contest::Limits limits) {
  if (role == Role::retrace) limits.memory += 8 * mebibyte;  // to hold a batch
  return limits;
}

WorkerProcess::Answer await_load(WorkerProcess& process, const contest::Limits& limits) {
  return process.await(Frame::loaded, {limits.load_time, limits.load_time + sleep_margin,
                                       limits.load_time, "loading"});
}

}  // namespace

plugin::BotDescription describe(Launcher& launcher, const plugin::Snapshot& bot,
                                const contest::Limits& limits) {
  for (bool second_try = false;; second_try = true) {
    WorkerProcess process(launcher, bot, nullptr, limits.memory, 0);
    auto answer = await_load(process, limits);
    try {
      if (!answer.fault) return get_description(WireReader(answer.payload));
    } catch (const WireError&) {
      answer.fault = tampered_with_the_wire();
    }
    if (second_try || answer.fault->verdict != sim::Verdict::timeout) {
      throw plugin::Refusal(answer.fault->verdict, answer.fault->detail);
    }
  }
}

JailedPlayer::JailedPlayer(Launcher& launcher, const BotProgram& bot, const plugin::Rules& rules,
                           const contest::Limits& limits, Role role, std::uint32_t disguise)
    : role_(role),
      limits_(limits_for(role, limits)),
      process_(launcher, *bot.library,
               rules.has(ARENA_OPEN_INFORMATION) ? &rules.game().snapshot() : nullptr,
               limits_.memory, disguise) {
  put_setup(setup_, {rules.game().name(), rules.shape(), rules.view_size(), limits.work_budget,
                     role == Role::shared, rules.settings(), bot.settings});
}

void JailedPlayer::put_event(Event event, sim::Lane lane) {
  events_.put(lane << event_bits | static_cast<std::uint32_t>(event));
}

void JailedPlayer::begin(sim::Lane lane, int seat, const arena_random& stream) {
  put_event(Event::begin, lane);
  events_.put(seat);
  events_.put(stream);
}

void JailedPlayer::show(sim::Lane lane, const sim::BySeat<sim::Move>& moves) {
  put_event(Event::show, lane);
  events_.put(moves);
}

void JailedPlayer::ask(sim::Lane lane, const sim::Question& question) {
  put_event(question.legal_changed ? Event::ask : Event::ask_again, lane);
  if (question.legal_changed) events_.put_list(question.legal);
  if (!question.view.empty()) events_.put_bytes(question.view);
  ++questions_;
  if (role_ != Role::shared) postage_ += postage_a_move;
}

void JailedPlayer::end(sim::Lane lane, sim::Result result, const sim::BySeat<sim::Score>& scores) {
  put_event(Event::end, lane);
  events_.put(static_cast<std::int32_t>(result));
  events_.put(scores);
}

void JailedPlayer::send() {
  if (!std::exchange(loaded_, true)) {
    fault_ = await_load(process_, limits_).fault;
    if (!fault_) process_.post(setup_.framed(Frame::setup));
  }
  if (!fault_) process_.post(events_.framed(Frame::events));
  events_.clear();
}

Allowance JailedPlayer::allowance() const {
  const bool by_move = role_ != Role::retrace;
  const Duration game_left = limits_.game_time + postage_ - cpu_time_;
  Duration blocked_left = limits_.game_time - blocked_time_ + sleep_margin;
  if (by_move) blocked_left = std::min(blocked_left, limits_.move_time + sleep_margin);
  if (!by_move || game_left <= limits_.move_time) {
    return {game_left, blocked_left, limits_.game_time, "a game"};
  }
  return {limits_.move_time, blocked_left, limits_.move_time, "a move"};
}

sim::Reply JailedPlayer::receive() {
  answers_.resize(std::exchange(questions_, 0));
  if (!fault_) {
    const auto answer = process_.await(Frame::answers, allowance());
    cpu_time_ += answer.cpu_time;
    blocked_time_ += answer.blocked_time;
    slowest_answer_ = std::max(slowest_answer_, answer.cpu_time);
    if (answer.fault) {
      fault_ = answer.fault;
    } else if (answer.payload.size() != answers_.size() * sizeof(sim::Move)) {
      fault_ = tampered_with_the_wire();
    } else {
      answer.payload.copy(reinterpret_cast<char*>(answers_.data()), answer.payload.size());
    }
  }
  return {answers_, fault_};
}

}  // namespace arena::sandbox
