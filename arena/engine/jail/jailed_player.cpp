#include "engine/jail/jailed_player.hpp"

#include <algorithm>
#include <array>

#include "engine/jail/second_try.hpp"

namespace arena::jail {
namespace {

using plugin::message_overhead_per_move;

WorkerProcess::Answer await_load(WorkerProcess& process, Duration limit) {
  return process.await(Frame::loaded, {limit, limit + sleep_margin, limit, "loading"});
}

Launcher& launcher_for(const BotProgram& bot, Launcher& native) {
  if (!bot.python) return native;
  return native.for_python(bot.python->interpreter->program, bot.library->imports().numpy);
}

std::string python_terms_of(const BotProgram& bot) { return bot.python ? bot.python->json : ""; }

void post_setup(WorkerProcess& process, const Setup& setup) {
  WireWriter message;
  put_setup(message, setup);
  process.post(message.framed(Frame::setup));
}

std::variant<plugin::BotDescription, sim::Fault> describe_once(Launcher& launcher,
                                                               const BotProgram& bot,
                                                               const contest::Limits& limits) try {
  WorkerProcess process(launcher_for(bot, launcher), *bot.library->file(), nullptr,
                        {.memory = limits.memory});
  Setup setup{
      .bot_context = {}, .python_terms = python_terms_of(bot), .data_folder = bot.unpacked_data};
  setup.bot_context.time_limits = limits.for_clock();
  post_setup(process, setup);
  const auto answer = await_load(process, limits.load_time);
  if (answer.fault) return *answer.fault;
  return get_description(WireReader(answer.payload));
} catch (const WireError&) {
  return invalid_message_fault();
}

// A trusted bot is told the limits, but nothing holds it to them.
// The bot is always told the contest's own limits.
contest::Limits enforced_limits(const Jail& jail, contest::Limits limits, bool is_faked_retrace) {
  constexpr Duration long_time = std::chrono::years(1);
  // A bot that is being debugged keeps to the limit on memory by itself.
  const auto memory = jail.inherits() == Inherits::terminal ? limits.memory : contest::max_memory;
  if (jail.trusts_bots()) return {long_time, long_time, long_time, memory};
  if (!is_faked_retrace) return limits;
  // The original game has already kept to the limits, and a fake environment costs extra time.
  for (Duration* limit : {&limits.game_time, &limits.load_time})
    *limit = 2 * *limit + std::chrono::seconds(1);
  return limits;
}

}  // namespace

std::variant<plugin::BotDescription, sim::Fault> describe(Launcher& launcher, const BotProgram& bot,
                                                          const contest::Limits& limits) {
  return with_second_try(
      [&] { return describe_once(launcher, bot, limits.for_language(bot.language())); },
      [](const auto& found) {
        const auto* fault = std::get_if<sim::Fault>(&found);
        return fault != nullptr && fault->verdict == sim::Verdict::timeout;
      });
}

JailedPlayer::JailedPlayer(Launcher& launcher, const BotProgram& bot, const plugin::Rules& rules,
                           const contest::Limits& limits, Role role,
                           FakeEnvironment fake_environment)
    : has_orders_(rules.has(ARENA_ORDERS)),
      role_(role),
      language_(bot.language()),
      limits_(enforced_limits(launcher.jail(), limits.for_language(language_),
                              role == Role::retrace && fake_environment.is_active())),
      process_(launcher_for(bot, launcher), *bot.library->file(),
               rules.lends_code() ? &rules.game().file() : nullptr,
               {.memory = limits_.memory,
                .task = role == Role::shared ? Task::play_shared : Task::play,
                .fake_environment = fake_environment,
                .uses_streams = bot.library->imports().standard_streams,
                .has_mailbox = role == Role::solo || role == Role::shared},
               language_),
      setup_{.bot_context = bot_context_of(rules, bot.settings, limits.work_budget,
                                           limits.for_language(language_).for_clock()),
             .logged = role == Role::logged,
             .variation = fake_environment.variation(),
             .python_terms = python_terms_of(bot),
             .data_folder = bot.unpacked_data},
      takes_readings_(!fake_environment.varies_clocks()) {
  if (role == Role::retrace && takes_readings_) setup_.readings = {};
}

void JailedPlayer::give_readings(const plugin::GivenReadings& readings) {
  if (!takes_readings_) return;
  readings_ = plugin::readings_before(readings.moves, readings.bytes);
  setup_.readings = {readings_, readings.moves};
  if (role_ == Role::retrace || readings_.empty()) return;
  const auto moves = plugin::moves_in(readings_);
  if (moves) game_time_ = total_time(*moves, setup_.bot_context.time_limits);
}

void JailedPlayer::begin(sim::Lane lane, int seat, const arena_random& stream) {
  if (lane == 0) {
    setup_.stream = stream;
    post_setup(process_, setup_);
  }
  events_.put(Event(lane, Event::begin), seat, stream);
}

void JailedPlayer::set_view(sim::Lane lane, std::string_view view) {
  events_.put(Event(lane, Event::view));
  events_.put_bytes(view);
}

void JailedPlayer::show(sim::Lane lane, const sim::Moves& moves) {
  events_.put(Event(lane, Event::show));
  for (int seat = 0; seat < setup_.bot_context.shape.seats; ++seat) events_.put(moves[seat]);
}

void JailedPlayer::set_question(sim::Lane lane, const sim::Question& question) {
  if (question.legal_changed) {
    events_.put(Event(lane, Event::legal));
    events_.put_list(question.legal);
  }
  if (!question.view.empty()) JailedPlayer::set_view(lane, question.view);
}

sim::Answer JailedPlayer::ask(sim::Lane lane, sim::MovePair news) {
  const auto place = questions_++;
  if (has_orders_) [[unlikely]] {
    events_.put(Event(lane, Event::give_orders));
  } else {
    events_.put(Event(lane, Event::ask), news);
  }
  return sim::Answer::late(place);
}

void JailedPlayer::end(sim::Lane lane, sim::Result result, const sim::BySeat<sim::Score>& scores) {
  // Others compare a solo worker's whole time with its clock's readings.
  if (role_ != Role::shared) process_.time_coarsely({});
  events_.put(Event(lane, Event::end), static_cast<std::int32_t>(result));
  for (const auto score : scores) events_.put(score);
}

bool JailedPlayer::is_replaying() const {
  return !setup_.readings.bytes.empty() && moves_asked_ + 1 < setup_.readings.moves;
}

void JailedPlayer::send() {
  yield_to_other_jobs();
  if (!std::exchange(loaded_, true)) {
    const auto answer = await_load(process_, lenience() * limits_.load_time);
    fault_ = answer.fault;
    load_time_ = answer.cpu_time;
    if (!fault_ && role_ == Role::shared) loaded_memory_ = process_.peak_memory();
  }
  if (!fault_) process_.post_events(events_.framed(Frame::events));
  if (role_ != Role::shared) message_overhead_ += questions_ * message_overhead_per_move;
  events_.clear();
}

WorkerProcess::Answer JailedPlayer::await_answers() {
  const auto game_limit = lenience() * limits_.game_time;
  const TimeBudget game{
      .left = game_limit + message_overhead_ - (is_replaying() ? cpu_time_ : game_time_),
      .blocked_left = limits_.game_time - blocked_time_ + sleep_margin,
      .limit = game_limit,
      .purpose = "a game",
      .is_for_many_answers = true,
      .is_for_moves = true};
  if (role_ == Role::retrace) return process_.await(Frame::answers, game);
  const bool is_first = moves_asked_ == 0;
  const auto limit = is_first ? limits_.first_move_time() : limits_.move_time;
  const TimeBudget move{.left = lenience() * limit - move_time_,
                        .blocked_left = limit + sleep_margin,
                        .limit = lenience() * limit,
                        .purpose = is_first ? "its creation and first move" : "a move",
                        .is_for_moves = true};
  // If the bot passes both limits, the verdict names the one that it passed first.
  return process_.await(Frame::answers,
                        game.left <= move.left ? std::array{game, move} : std::array{move, game});
}

void JailedPlayer::count_time(const WorkerProcess::Answer& answer) {
  const auto moves = std::ssize(answers_);
  cpu_time_ += answer.cpu_time;
  blocked_time_ += answer.blocked_time;
  if (!is_replaying()) game_time_ += answer.cpu_time;
  move_time_ += answer.cpu_time;
  auto& slowest = moves_asked_ == 0 ? first_move_time_ : slowest_move_;
  slowest = std::max(slowest, move_time_);
  if (moves == 0) return;
  quickest_move_ = std::min(quickest_move_, std::exchange(move_time_, {}));
  moves_asked_ += moves;
}

// Returns false if the new readings are damaged, or are more than the bot's time can explain.
bool JailedPlayer::take_readings() {
  auto& sent = process_.remarks().readings;
  if (sent.empty()) return true;
  const auto bytes = std::exchange(sent, {});
  const auto unit = setup_.bot_context.time_limits.unit();
  const auto possible = setup_.clock_speed * (load_time_ + cpu_time_) / unit + 100;
  for (std::string_view rest = bytes; !rest.empty();) {
    const auto correction = plugin::take_correction(rest);
    if (!correction || (corrections_ == 0 && !correction->starts_move)) return false;
    corrected_units_ += correction->units;
    if (corrected_units_ > possible || ++corrections_ > 4 * possible + 2 * moves_asked_)
      return false;
  }
  readings_ += bytes;
  return role_ != Role::shared;
}

sim::Reply JailedPlayer::receive() {
  answers_.resize(std::exchange(questions_, 0));
  sim::Reply reply;
  try {
    if (!fault_) {
      const auto answer = await_answers();
      count_time(answer);
      fault_ = answer.fault;
      reply.cpu_time = answer.cpu_time;
      reply.moves = answers_;
      if (!fault_) {
        reply.printed = get_answers(WireReader(answer.payload), role_ == Role::logged,
                                    setup_.bot_context.shape.max_orders, answers_, orders_);
        reply.orders = orders_;
      }
    }
    if (!take_readings() && !fault_) throw WireError();
  } catch (const WireError&) {
    fault_ = invalid_message_fault();
    process_.stop();
  }
  reply.fault = fault_;
  if (!readings_.empty()) reply.readings = replied_readings_ = std::exchange(readings_, {});
  return reply;
}

// No move can cost less than its messages, so the quickest one shows how much of the time is
// theirs.
contest::Usage JailedPlayer::usage() const {
  const auto messages =
      role_ == Role::shared
          ? Duration()
          : moves_asked_ * std::min<Duration>(quickest_move_, message_overhead_per_move);
  return {slowest_move_, cpu_time_ - messages, load_time_, process_.peak_memory(),
          first_move_time_};
}

}  // namespace arena::jail
