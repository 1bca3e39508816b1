#include "engine/jail/jailed_player.hpp"

#include <algorithm>
#include <array>

#include "engine/jail/second_try.hpp"

namespace arena::jail {
namespace {

// How much longer than its CPU time limit a bot may sleep.
constexpr Duration sleep_margin = std::chrono::seconds(1);

// Reading a question and writing the answer is the arena's work, but it is counted as the bot's CPU
// time. Without this extra time, a game of millions of moves would use up the limit.
constexpr Duration message_overhead_per_move = std::chrono::microseconds(15);

WorkerProcess::Answer await_load(WorkerProcess& process, const contest::Limits& limits) {
  return process.await(Frame::loaded, {limits.load_time, limits.load_time + sleep_margin,
                                       limits.load_time, "loading"});
}

std::variant<plugin::BotDescription, sim::Fault> describe_once(Launcher& launcher,
                                                               const plugin::Snapshot& bot,
                                                               const contest::Limits& limits) try {
  WorkerProcess process(launcher, *bot.file(), nullptr, {.memory = limits.memory});
  const auto answer = await_load(process, limits);
  if (answer.fault) return *answer.fault;
  return get_description(WireReader(answer.payload));
} catch (const WireError&) {
  return invalid_message_fault();
}

}  // namespace

std::variant<plugin::BotDescription, sim::Fault> describe(Launcher& launcher,
                                                          const plugin::Snapshot& bot,
                                                          const contest::Limits& limits) {
  return with_second_try([&] { return describe_once(launcher, bot, limits); },
                         [](const auto& found) {
                           const auto* fault = std::get_if<sim::Fault>(&found);
                           return fault != nullptr && fault->verdict == sim::Verdict::timeout;
                         });
}

JailedPlayer::JailedPlayer(Launcher& launcher, const BotProgram& bot, const plugin::Rules& rules,
                           const contest::Limits& limits, Role role,
                           FakeEnvironment fake_environment)
    : role_(role),
      limits_(limits),
      process_(launcher, *bot.library->file(),
               rules.has(ARENA_OPEN_INFORMATION) ? &rules.game().file() : nullptr,
               {.memory = limits_.memory,
                .task = role == Role::shared ? Task::play_shared : Task::play,
                .fake_environment = fake_environment,
                .uses_streams = bot.library->imports().standard_streams}) {
  put_setup(setup_,
            {bot_context_of(rules, bot.settings, limits.work_budget), role == Role::logged});
}

void JailedPlayer::begin(sim::Lane lane, int seat, const arena_random& stream) {
  events_.put(Event(lane, Event::begin), seat, stream);
}

void JailedPlayer::show(sim::Lane lane, sim::Moves moves) {
  events_.put(Event(lane, Event::show), moves);
}

void JailedPlayer::set_question(sim::Lane lane, const sim::Question& question) {
  events_.put(Event(lane, question.legal_changed ? Event::legal_and_view : Event::view));
  if (question.legal_changed) events_.put_list(question.legal);
  events_.put_bytes(question.view);
}

sim::Answer JailedPlayer::ask(sim::Lane lane, sim::Moves news) {
  const auto place = questions_++;
  events_.put(Event(lane, Event::ask), news);
  return sim::Answer::late(place);
}

void JailedPlayer::end(sim::Lane lane, sim::Result result, const sim::BySeat<sim::Score>& scores) {
  events_.put(Event(lane, Event::end), static_cast<std::int32_t>(result), scores);
}

void JailedPlayer::send() {
  yield_to_other_jobs();
  if (!std::exchange(loaded_, true)) {
    const auto answer = await_load(process_, limits_);
    fault_ = answer.fault;
    load_time_ = answer.cpu_time;
    if (!fault_ && role_ == Role::shared) loaded_memory_ = process_.peak_memory();
    if (!fault_) process_.post(setup_.framed(Frame::setup));
  }
  if (!fault_) process_.post(events_.framed(Frame::events));
  if (role_ != Role::shared) message_overhead_ += questions_ * message_overhead_per_move;
  events_.clear();
}

WorkerProcess::Answer JailedPlayer::await_answers() {
  const TimeBudget game{limits_.game_time + message_overhead_ - cpu_time_,
                        limits_.game_time - blocked_time_ + sleep_margin, limits_.game_time,
                        "a game",
                        /*is_for_many_answers=*/true};
  if (role_ == Role::retrace) return process_.await(Frame::answers, game);
  const TimeBudget move{limits_.move_time, limits_.move_time + sleep_margin, limits_.move_time,
                        "a move"};
  // If the bot passes both limits, the verdict names the one that it passed first.
  return process_.await(Frame::answers,
                        game.left <= move.left ? std::array{game, move} : std::array{move, game});
}

sim::Reply JailedPlayer::receive() {
  answers_.resize(std::exchange(questions_, 0));
  if (fault_) return {.fault = fault_};
  const auto answer = await_answers();
  cpu_time_ += answer.cpu_time;
  blocked_time_ += answer.blocked_time;
  slowest_answer_ = std::max(slowest_answer_, answer.cpu_time);
  fault_ = answer.fault;
  sim::Printed printed;
  try {
    if (!fault_) printed = get_answers(WireReader(answer.payload), role_ == Role::logged, answers_);
  } catch (const WireError&) {
    fault_ = invalid_message_fault();
    process_.stop();
  }
  return {answers_, fault_, answer.cpu_time, printed};
}

contest::Usage JailedPlayer::usage() const {
  return {slowest_answer_, std::max(slowest_answer_, cpu_time_ - message_overhead_), load_time_,
          process_.peak_memory()};
}

}  // namespace arena::jail
