#include "bench/own_time.hpp"

#include <deque>

#include "bench/bench.hpp"
#include "engine/jail/trusted/player.hpp"
#include "engine/runner/stored_plugins.hpp"
#include "engine/store/summary.hpp"

namespace arena::bench {
namespace {

// A reading of the clock takes as long as a small bot's move, so it is taken off again.
class Stopwatch {
 public:
  void time(const auto& call) {
    seconds_ += seconds_for(call);
    ++calls_;
  }
  double seconds() const {
    Stopwatch empty;
    while (empty.calls_ < 1e6) empty.time([] {});
    return seconds_ - calls_ * empty.seconds_ / empty.calls_;
  }

 private:
  double seconds_ = 0;
  double calls_ = 0;
};

class TimedBot : public sim::Player {
 public:
  TimedBot(const referee::Terms& terms, const jail::BotProgram& bot, const arena_random& stream,
           plugin::History& history, Stopwatch& watch, double& moves)
      : library_(*bot.library),
        player_(library_.load(terms.limits.for_clock(), stream), bot.settings, terms.rules,
                terms.limits, history),
        watch_(watch),
        moves_(moves) {}

  void begin(sim::Lane lane, int seat, const arena_random& stream) override {
    watch_.time([&] { player_.begin(lane, seat, stream); });
  }
  void set_view(sim::Lane lane, std::string_view view) override { player_.set_view(lane, view); }
  void show(sim::Lane lane, const sim::Moves& moves) override {
    watch_.time([&] { player_.show(lane, moves); });
  }
  void set_question(sim::Lane lane, const sim::Question& question) override {
    player_.set_question(lane, question);
  }
  sim::Answer ask(sim::Lane lane, sim::MovePair news) override {
    sim::Answer answer;
    watch_.time([&] { answer = player_.ask(lane, news); });
    ++moves_;
    return answer;
  }
  void end(sim::Lane lane, sim::Result result, const sim::BySeat<sim::Score>& scores) override {
    watch_.time([&] { player_.end(lane, result, scores); });
  }
  sim::Reply receive() override { return player_.receive(); }

 private:
  trusted::LibraryCopy library_;
  trusted::Player player_;
  Stopwatch& watch_;
  double& moves_;
};

}  // namespace

OwnTime own_time_in(const std::filesystem::path& results_file) {
  const store::Results results(results_file, store::Results::Access::read);
  const auto& setup = results.setup();
  const runner::Machine machine{admission::Catalogue(build_dir / "lib/arena"),
                                jail::Jail(build_dir / "lib/arena/arena-worker"),
                                {}};
  const auto rules = runner::stored_rules(results, machine.catalogue, false);
  const auto contestants = runner::stored_contestants(results, setup.field, *rules, machine);
  const referee::Terms terms{*rules, setup.make_seed(), setup.limits, {}, contestants};
  Stopwatch watch;
  double moves = 0;
  store::for_each_game(results, true, [&](const auto& /*place*/, const store::StoredGame& game) {
    auto fixture = terms.fixture(game.slot, {});
    fixture.players.clear();
    std::vector<plugin::History> histories(rules->is_plain() ? 1 : rules->seats());
    std::deque<TimedBot> bots;
    for (int seat = 0; seat < rules->seats(); ++seat) {
      fixture.players.push_back(&bots.emplace_back(
          terms, contestants[game.slot.entrant_at(seat)].program, fixture.streams[seat],
          histories[seat % histories.size()], watch, moves));
    }
    const auto again = sim::play_heat(*rules, {&fixture, 1}).front();
    if (again.hash() != game.record.hash() && !game.record.has_readings())
      throw std::runtime_error("the bots play another game when they are called directly");
  });
  return {watch.seconds(), moves};
}

}  // namespace arena::bench
