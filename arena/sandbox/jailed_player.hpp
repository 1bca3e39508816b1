#pragma once

#include <memory>
#include <variant>
#include <vector>

#include "contest/limits.hpp"
#include "plugin/snapshot.hpp"
#include "sandbox/worker_process.hpp"
#include "sim/player.hpp"

namespace arena::sandbox {

// A bot's library, and the values of its parameters.
struct BotProgram {
  std::shared_ptr<const plugin::Snapshot> library;
  plugin::Settings settings;
};

// Loads a bot in a worker, to ask what it plays.
std::variant<plugin::BotDescription, sim::Fault> describe(Launcher& launcher,
                                                          const plugin::Snapshot& bot,
                                                          const contest::Limits& limits);

enum class Role {
  solo,     // one lane
  logged,   // as solo, and each reply says what the bot printed
  shared,   // several lanes; a write to the bot's globals is then a fault
  retrace,  // one lane, with many moves in a message, so only the limit for a game applies
};

// A bot in a fresh worker. All of its lanes together must keep to the limits of one game, so if
// they do, each of them did.
class JailedPlayer : public sim::Player {
 public:
  JailedPlayer(Launcher& launcher, const BotProgram& bot, const plugin::Rules& rules,
               const contest::Limits& limits, Role role, Disguise disguise = {});

  void begin(sim::Lane lane, int seat, const arena_random& stream) override;
  void show(sim::Lane lane, const sim::BySeat<sim::Move>& moves) override;
  void ask(sim::Lane lane, const sim::Question& question) override;
  void end(sim::Lane lane, sim::Result result, const sim::BySeat<sim::Score>& scores) override;
  void send() override;
  sim::Reply receive() override;

  // Leaves out loading.
  Duration cpu_time() const { return cpu_time_; }
  Duration load_time() const { return load_time_; }
  // Only while it has not failed.
  contest::Usage usage() const;

 private:
  void put_event(Event event, sim::Lane lane);
  Allowance allowance() const;

  Role role_;
  contest::Limits limits_;
  WorkerProcess process_;
  WireWriter setup_;
  WireWriter events_;
  bool loaded_ = false;
  std::optional<sim::Fault> fault_;
  std::size_t questions_ = 0;
  std::vector<sim::Move> answers_;
  Duration load_time_{};
  Duration cpu_time_{};
  Duration postage_{};  // allowed so far for passing messages
  Duration blocked_time_{};
  Duration slowest_answer_{};
};

// Has the bot created, and plays no move.
std::optional<sim::Fault> fault_on_creation(Launcher& launcher, const BotProgram& bot,
                                            const plugin::Rules& rules,
                                            const contest::Limits& limits);

}  // namespace arena::sandbox
