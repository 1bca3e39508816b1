#pragma once

#include <memory>
#include <vector>

#include "contest/limits.hpp"
#include "sandbox/worker_process.hpp"
#include "sim/player.hpp"

namespace arena::sandbox {

// A bot's library, and the values of its parameters.
struct BotProgram {
  std::shared_ptr<const plugin::Snapshot> library;
  plugin::Settings settings;
};

// Loads a bot in a worker, to ask what it plays. Throws Refusal with the verdict if that fails.
plugin::BotDescription describe(Launcher& launcher, const plugin::Snapshot& bot,
                                const contest::Limits& limits);

enum class Role {
  solo,     // one lane
  shared,   // several; a write to the bot's globals is then a fault
  retrace,  // one lane, with many moves in a message, so only the limit for a game applies
};

// A bot in a fresh worker. All of its lanes together must keep to the limits of one game, so if
// they do, each of them did.
class JailedPlayer : public sim::Player {
 public:
  JailedPlayer(Launcher& launcher, const BotProgram& bot, const plugin::Rules& rules,
               const contest::Limits& limits, Role role, std::uint32_t disguise = 0);

  void begin(sim::Lane lane, int seat, const arena_random& stream) override;
  void show(sim::Lane lane, const sim::BySeat<sim::Move>& moves) override;
  void ask(sim::Lane lane, const sim::Question& question) override;
  void end(sim::Lane lane, sim::Result result, const sim::BySeat<sim::Score>& scores) override;
  void send() override;
  sim::Reply receive() override;

  // These leave out loading.
  Duration cpu_time() const { return cpu_time_; }
  Duration slowest_answer() const { return slowest_answer_; }
  // Only while it has not failed.
  std::uint64_t peak_memory() const { return process_.peak_memory(); }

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
  Duration cpu_time_{};
  Duration postage_{};  // allowed so far for passing messages
  Duration blocked_time_{};
  Duration slowest_answer_{};
};

}  // namespace arena::sandbox
