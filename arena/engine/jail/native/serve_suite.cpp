#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/error.hpp"
#include "engine/jail/native/tasks.hpp"
#include "engine/jail/worker/allocation.hpp"
#include "engine/jail/worker/descriptors.hpp"
#include "engine/jail/worker/trapped_calls.hpp"
#include "engine/plugin/game_table.hpp"
#include "engine/plugin/loaded_object.hpp"
#include "engine/plugin/runtime_state.hpp"
#include "engine/plugin/suite/suite.hpp"

namespace arena::jail {
namespace {

// Reports regularly to the host, which can then tell a long suite from a function that never
// returns.
class Heartbeat {
 public:
  explicit Heartbeat(HostConnection& host) : host_(host) { stopwatch_.start(); }

  void before_call() {
    // Reading the clock costs more than most calls.
    if (++calls_ % 16 == 0 && stopwatch_.measure() - last_ > std::chrono::milliseconds(5)) {
      send(false);
      host_.receive();
      last_ = stopwatch_.measure();
    }
    fill_stack_if_faked();
  }

  void send(bool is_done) {
    host_.reply().put(is_done);
    host_.send(Frame::answers);
  }

 private:
  HostConnection& host_;
  std::uint32_t calls_ = 0;
  plugin::Stopwatch stopwatch_;
  Duration last_{};
};

[[noreturn]] void serve_suite(HostConnection& host, suite::SuiteState& suite_state,
                              plugin::Variation variation) {
  // A game that uses a clock or the system's random numbers must differ between environments.
  plugin::ClockSource clock;
  plugin::RuntimeState state(plugin::Surroundings(clock, {}, variation));
  const plugin::RuntimeState::Use use(state);
  const plugin::Library library(bot_path);
  const auto table = library.game_table();
  phase = Phase::playing;
  plugin::check_table(table);
  put_description(host.reply(), {plugin::copy_text(table.name), plugin::copy_text(table.summary),
                                 plugin::copy_parameters(table.parameters, table.parameter_count)});
  host.send(Frame::loaded);
  const plugin::AbiSettings settings(get_setup(host.receive()).bot_context.game_settings);
  Heartbeat heartbeat(host);
  suite::WatchedCalls calls(suite_state, plugin::object_loaded_from(bot_path).variables(),
                            [&] { heartbeat.before_call(); });
  suite::run_suite(table, settings.get(), calls, suite_state);
  heartbeat.send(true);
  _exit(0);
}

}  // namespace

Work prepare_to_check_game(const std::string& state_path, const LaunchRequest& request) {
  const auto file = Descriptor::checked(open(state_path.c_str(), O_RDWR), "open the suite's state");
  void* memory =
      mmap(nullptr, sizeof(suite::SuiteState), PROT_READ | PROT_WRITE, MAP_SHARED, file.get(), 0);
  if (memory == MAP_FAILED) throw_system_error("map the suite's state");
  return [memory, variation = request.fake_environment.variation()](HostConnection& host) {
    serve_suite(host, *static_cast<suite::SuiteState*>(memory), variation);
  };
}

}  // namespace arena::jail
