#pragma once

#include <memory>
#include <variant>
#include <vector>

#include "engine/contest/limits.hpp"
#include "engine/jail/python_terms.hpp"
#include "engine/jail/worker_process.hpp"
#include "engine/plugin/snapshot.hpp"
#include "engine/sim/player.hpp"

namespace arena::jail {

// A bot's library, and the values of its parameters.
struct BotProgram {
  std::shared_ptr<const plugin::Snapshot> library;
  plugin::Settings settings;
  std::string unpacked_data{};  // a folder with its data files, for playing without a jail
  std::shared_ptr<const PythonTerms> python{};  // set if the bot is in Python

  plugin::Language language() const { return library->imports().language; }
};

// Loads a bot in a worker and returns its description: which games it plays, and its parameters.
std::variant<plugin::BotDescription, sim::Fault> describe(Launcher& launcher, const BotProgram& bot,
                                                          const contest::Limits& limits);

// The memory that a worker uses besides its bot's, mostly for page tables and pipes.
constexpr std::uint64_t worker_overhead = mebibyte;
// A Python worker also gets its own copy of each page of the interpreter that it writes to.
constexpr std::uint64_t interpreter_overhead = 5 * mebibyte;

// Returns the most memory that one worker can use.
inline std::uint64_t max_worker_memory(const contest::Limits& limits) {
  return limits.memory + bot_stack_size + worker_overhead;
}

// With recorded clock readings, a bot repeats its work however long that takes here. This is how
// many times slower or faster than the original machine this one may be.
constexpr int max_speed_ratio = 30;

enum class Role {
  solo,     // one lane
  logged,   // like solo, and each reply includes what the bot printed
  shared,   // several lanes
  retrace,  // one lane with many moves in each message, so only the game's time limit applies
};

// A bot in a new worker process. All of its lanes together must stay within the limits of one game,
// which proves that each lane did.
class JailedPlayer : public sim::Player {
 public:
  JailedPlayer(Launcher& launcher, const BotProgram& bot, const plugin::Rules& rules,
               const contest::Limits& limits, Role role, FakeEnvironment fake_environment = {});

  // Makes the bot's clock run that many times too fast. Call it before `begin`.
  void set_clock_speed(int speed) { setup_.clock_speed = speed; }
  // Saves reading the worker's clock at each quick move. `usage` then overstates the slowest one.
  void time_coarsely() { process_.time_coarsely(limits_.move_time / 100); }
  // These two are for a shared worker. Call them before `begin`.
  void load_for_each_lane() { setup_.loads_for_each_lane = true; }
  void limit_swapping(std::uint64_t bytes) { setup_.max_swapped_size = bytes; }
  // Makes `Remarks::used_no_chance` a proof, and the bot slower. Call it before `begin`.
  void watch_stream() { setup_.watches_stream = true; }
  // This is ignored in an environment that varies the clocks. The replies repeat the readings.
  void give_readings(const plugin::GivenReadings& readings) override;
  plugin::Language language() const override { return language_; }

  void begin(sim::Lane lane, int seat, const arena_random& stream) override;
  void set_view(sim::Lane lane, std::string_view view) override;
  void show(sim::Lane lane, const sim::Moves& moves) override;
  void set_question(sim::Lane lane, const sim::Question& question) override;
  sim::Answer ask(sim::Lane lane, sim::MovePair news) override;
  void end(sim::Lane lane, sim::Result result, const sim::BySeat<sim::Score>& scores) override;
  void send() override;
  sim::Reply receive() override;

  // The CPU time and the blocked time do not include loading.
  Duration cpu_time() const { return cpu_time_; }
  Duration blocked_time() const { return blocked_time_; }
  Duration load_time() const { return load_time_; }
  std::int64_t moves_asked() const { return moves_asked_; }
  const Remarks& remarks() const { return process_.remarks(); }
  // Call this only while the bot has not failed.
  contest::Usage usage() const;
  // The memory that a shared worker used after loading, before its first lane began.
  std::uint64_t loaded_memory() const { return loaded_memory_; }

 private:
  bool is_replaying() const;
  int lenience() const { return is_replaying() ? max_speed_ratio : 1; }
  WorkerProcess::Answer await_answers();
  void count_time(const WorkerProcess::Answer& answer);
  bool take_readings();

  WireWriter events_;
  std::int32_t questions_ = 0;
  bool has_orders_;
  Role role_;
  plugin::Language language_;
  contest::Limits limits_;
  WorkerProcess process_;
  Setup setup_;
  bool loaded_ = false;
  std::optional<sim::Fault> fault_;
  std::vector<sim::Move> answers_;
  std::vector<sim::Orders> orders_;
  std::uint64_t loaded_memory_ = 0;

  std::int64_t moves_asked_ = 0;
  Duration load_time_{};
  Duration cpu_time_{};
  Duration game_time_{};         // counts replayed moves as they were recorded
  Duration move_time_{};         // since the last move
  Duration message_overhead_{};  // the extra time allowed so far for passing messages
  Duration blocked_time_{};
  Duration first_move_time_{};
  Duration slowest_move_{};
  Duration quickest_move_ = Duration::max();

  bool takes_readings_;
  std::string readings_;  // for the next reply
  std::string replied_readings_;
  std::int64_t corrections_ = 0;  // these two cover all that the worker has sent
  std::int64_t corrected_units_ = 0;
};

}  // namespace arena::jail
