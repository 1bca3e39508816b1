#include "features/classroom/choices.hpp"

#include <algorithm>
#include <bit>
#include <mutex>

#include "base/jobs.hpp"
#include "engine/admission/test_games.hpp"
#include "engine/jail/compile/cache.hpp"
#include "engine/jail/jailed_player.hpp"
#include "engine/jail/second_try.hpp"

namespace arena::classroom {
namespace {

constexpr std::size_t max_positions = 1200;
constexpr std::size_t max_positions_in_a_game = 150;
constexpr int max_scripted_games = 150;
constexpr Duration time_for_a_bot = std::chrono::seconds(3);
// A bot that searches until its time is up would otherwise see only a few positions.
constexpr int clock_speed = 16;

// Plays at random. In a game of rounds it has habits too, so that a learning bot finds something to
// learn: it tends to repeat the move that it made some rounds ago.
class Script : public sim::Player {
 public:
  explicit Script(const plugin::Rules& rules) : rules_(rules) {}

  void begin(sim::Lane /*lane*/, int seat, const arena_random& stream) override {
    seat_ = seat;
    // The bot gets the seat's stream, and must not find this script's moves in it.
    stream_ =
        std::bit_cast<arena_random>(Hasher("script").hash(std::bit_cast<Hash>(stream)).finish());
    habit_percent_ = rules_.has(ARENA_ROUNDS) ? 25 * below(4) : 0;
    lag_ = 1 + below(3);
  }
  void set_view(sim::Lane /*lane*/, std::string_view view) override { view_ = view; }
  void set_question(sim::Lane /*lane*/, const sim::Question& question) override {
    legal_ = question.legal;
    if (!question.view.empty()) view_ = question.view;
  }
  sim::Answer ask(sim::Lane /*lane*/, sim::MovePair /*news*/) override {
    if (rules_.has(ARENA_ORDERS))
      return orders_.add(sim::random_orders(rules_, view_, seat_, stream_));
    auto move = legal_[below(static_cast<int>(legal_.size()))];
    if (below(100) < habit_percent_ && moves_.size() >= lag_ &&
        std::ranges::binary_search(legal_, moves_[moves_.size() - lag_]))
      move = moves_[moves_.size() - lag_];
    moves_.push_back(move);
    return sim::Answer::at_once(move);
  }
  sim::Reply receive() override { return orders_.take_reply(); }

 private:
  int below(int count) { return arena_random_next_below(&stream_, count); }

  const plugin::Rules& rules_;
  int seat_ = 0;
  arena_random stream_{};
  int habit_percent_ = 0;
  std::size_t lag_ = 1;
  std::span<const sim::Move> legal_;
  std::string view_;
  std::vector<sim::Move> moves_;
  sim::AnswerList orders_;
};

std::uint32_t number_of(const sim::Choice& choice) {
  auto number = static_cast<std::uint32_t>(choice.move);
  for (const auto order : choice.orders)
    number = number * 1'000'003 + static_cast<std::uint32_t>(order);
  return 2 * number + 1;
}

// A script that tells a bot all that its seat is told, and notes what the bot would have played. It
// ends the game once it has asked enough.
class Questioner : public Script, public sim::GameObserver {
 public:
  Questioner(const plugin::Rules& rules, jail::JailedPlayer& bot, Duration time_left,
             Choices& choices)
      : Script(rules),
        bot_(bot),
        time_left_(time_left),
        choices_(choices),
        end_(std::min(max_positions, choices.size() + max_positions_in_a_game)) {}

  void begin(sim::Lane lane, int seat, const arena_random& stream) override {
    Script::begin(lane, seat, stream);
    bot_.begin(lane, seat, stream);
  }
  void set_view(sim::Lane lane, std::string_view view) override {
    Script::set_view(lane, view);
    if (!has_failed_) bot_.set_view(lane, view);
  }
  void show(sim::Lane lane, const sim::Moves& moves) override {
    if (!has_failed_) bot_.show(lane, moves);
  }
  void set_question(sim::Lane lane, const sim::Question& question) override {
    Script::set_question(lane, question);
    if (!has_failed_) bot_.set_question(lane, question);
  }
  sim::Answer ask(sim::Lane lane, sim::MovePair news) override {
    auto& choice = choices_.emplace_back(no_choice);
    if (!has_failed_) {
      const auto answer = bot_.ask(lane, news);
      bot_.send();
      const auto reply = bot_.receive();
      has_failed_ = reply.fault.has_value();
      if (!has_failed_) choice = number_of(reply.choice(answer));
    }
    return Script::ask(lane, news);
  }

  void on_turn(const sim::Position& /*position*/, const sim::Moves& /*effects*/,
               bool /*by_chance*/) override {}
  const sim::Fault* fault_after(std::int64_t /*turns*/, int /*seat*/) const override {
    return choices_.size() >= end_ || time_spent() >= time_left_ ? &stop_ : nullptr;
  }

  Duration time_spent() const { return bot_.load_time() + bot_.cpu_time() + bot_.blocked_time(); }

 private:
  jail::JailedPlayer& bot_;
  Duration time_left_;
  Choices& choices_;
  std::size_t end_;
  bool has_failed_ = false;
  sim::Fault stop_;
};

}  // namespace

Hash ChoiceSurvey::key_of(const Hash& library,
                          const std::vector<plugin::Assignment>& settings) const {
  Hasher hasher("choices 1");
  hasher.hash(rules_.game().snapshot().hash()).text(rules_.text()).hash(library);
  for (const auto& setting : settings) hasher.text(setting.key).text(setting.value);
  limits_.add_to(hasher);
  return hasher.finish();
}

std::optional<Choices> ChoiceSurvey::recall(const Hash& library,
                                            const std::vector<plugin::Assignment>& settings) const {
  const auto bytes = compile::load_cached(key_of(library, settings));
  if (!bytes) return std::nullopt;
  Choices choices(bytes->size() / sizeof no_choice);
  bytes->copy(reinterpret_cast<char*>(choices.data()), choices.size() * sizeof no_choice);
  return choices;
}

Choices ChoiceSurvey::ask_one(jail::Launcher& launcher, const jail::BotProgram& bot) const {
  const admission::TrialTerms terms{rules_, limits_, "likeness"};
  Choices choices;
  auto time_left = time_for_a_bot;
  for (int game = 0;
       game < max_scripted_games && choices.size() < max_positions && time_left > Duration();
       ++game) {
    jail::JailedPlayer worker(launcher, bot, rules_, limits_, jail::Role::solo);
    worker.set_clock_speed(clock_speed);
    Questioner questioner(rules_, worker, time_left, choices);
    std::vector scripts(rules_.seats(), Script(rules_));
    sim::BySeat<sim::Player*> players;
    for (auto& script : scripts) players.push_back(&script);
    players[admission::bot_seat_in(game, rules_.seats())] = &questioner;
    auto fixture = terms.fixture(game, players);
    fixture.observer = &questioner;
    sim::play_heat(rules_, {&fixture, 1});
    time_left -= questioner.time_spent();
  }
  return choices;
}

std::vector<Choices> ChoiceSurvey::ask(std::span<const referee::Contestant> bots,
                                       const runner::Progress& progress) const {
  std::vector<Choices> all(bots.size());
  std::mutex mutex;
  double done = 0;
  visit_in_parallel(
      bots.size(), machine_.parallelism.jobs, [&] { return jail::Launcher(machine_.jail); },
      [&](jail::Launcher& launcher, std::size_t index) {
        const auto& bot = bots[index].program;
        const auto settings = plugin::assignments_of(bot.settings);
        auto& choices = all[index];
        if (auto known = recall(bot.library->hash(), settings)) {
          choices = std::move(*known);
          return;
        }
        const auto memory = reserve_memory(jail::max_worker_memory(limits_));
        choices = jail::retry_lost_workers([&] { return ask_one(launcher, bot); });
        const std::scoped_lock lock(mutex);
        compile::save_cached(
            key_of(bot.library->hash(), settings),
            {reinterpret_cast<const char*>(choices.data()), choices.size() * sizeof no_choice});
        progress({"Comparing", ++done, static_cast<double>(bots.size())});
      });
  return all;
}

}  // namespace arena::classroom
