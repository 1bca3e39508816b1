#include "features/debug/debug.hpp"

#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/admission/admission.hpp"
#include "engine/jail/process_status.hpp"
#include "engine/jail/trusted/bot_thread.hpp"
#include "engine/jail/trusted/player.hpp"
#include "features/debug/debugged_library.hpp"
#include "features/debug/memory_cap.hpp"
#include "features/debug/record_reading.hpp"
#include "features/debug/record_rules.hpp"
#include "features/debug/sanitizers.hpp"

namespace arena::debug {
namespace {

// 0 for none.
std::int64_t move_to_stop_at(const DebugPlan& plan, const sim::Transcript& transcript) {
  if (!plan.stop) return 0;
  const auto last = transcript.moves_asked();
  if (last == 0) {
    throw InputError("--stop", "the record has no move. Set a breakpoint in the debugger instead.");
  }
  if (lower_case(*plan.stop) == "last") return last;
  return at_origin("--stop (a move's number, or `last`)",
                   [&] { return parse_count(*plan.stop, 1, last); });
}

// A debugger is told even of a signal that is ignored, and without one nothing happens.
[[gnu::noinline]] void stop_before_move() {
  const auto handler = std::signal(SIGTRAP, SIG_IGN);
  std::raise(SIGTRAP);
  std::signal(SIGTRAP, handler);
}

// The record's, and then those that were typed.
plugin::Settings recorded_settings(const store::SeatRecord& record, const admission::Entry& entry,
                                   const plugin::BotDescription& bot, const plugin::Rules& rules,
                                   const DebugNews& news) {
  std::vector<plugin::Assignment> assignments;
  for (const auto& [key, value, origin, if_unknown] : record.bot_settings) {
    if (std::ranges::count(entry.assignments, key, &plugin::Assignment::key) > 0) continue;
    if (std::ranges::count(bot.parameters, key, &plugin::Parameter::name) > 0) {
      assignments.push_back({key, value, "the record's parameter"});
    } else {
      news.warns("the bot no longer has the record's parameter " + in_quotes(key) + ".");
    }
  }
  assignments.insert(assignments.end(), entry.assignments.begin(), entry.assignments.end());
  return plugin::assign(bot.parameters, assignments, rules.move_names());
}

// A build for debugging is slower than the contest's, so time alone convicts nobody here.
std::optional<sim::Fault> repeated_timeout(const Timing& timing, const contest::Limits& limits) {
  const auto timeout = [](Duration used, Duration limit, const std::string& what) {
    return sim::Fault{sim::Verdict::timeout,
                      "It used " + measured_text(used) + " of CPU time for " + what +
                          ", and the limit is " + duration_text(limit) + "."};
  };
  if (timing.slowest_move > limits.move_time) {
    return timeout(timing.slowest_move, limits.move_time, "move " + grouped(timing.slowest_number));
  }
  if (timing.game > limits.game_time) return timeout(timing.game, limits.game_time, "the game");
  return std::nullopt;
}

// On the bot's thread. Throws Refusal.
void load_and_retrace(const store::SeatRecord& record, const admission::Entry& entry,
                      const std::filesystem::path& library, std::int64_t stop,
                      const DebugNews& news, DebugResult& result) {
  const auto& rules = *result.rules;
  const bool is_checked = is_memory_checked();
  std::optional<MemoryCap> cap;
  if (!is_checked) cap.emplace(record.limits.memory);
  CrashReport crash_report(news.crash_advice);
  crash_report.set_moment("while loading");
  // Volatile, or the optimiser would drop the pointer, and a leak checker would blame the arena.
  static const plugin::Bot* volatile bot = nullptr;
  bot = new plugin::Bot(library);
  const auto description = bot->description();
  admission::require_game(description, rules, entry);

  plugin::History history;
  trusted::Player player(*bot, recorded_settings(record, entry, description, rules, news), rules,
                         record.limits.work_budget, history,
                         trusted::Player::Alone{.exact_state = is_checked});
  WatchedPlayer watched(player, crash_report, [&](std::int64_t move) {
    if (move != stop) return;
    news.stops(move);
    stop_before_move();
  });
  result.retraced = retrace_transcript(rules, record.transcript, watched);
  result.timing = watched.timing();
  if (auto& fault = result.retraced.fault) {
    fault->when = watched.moment();
  } else if (record.transcript.forfeit == sim::Verdict::timeout) {
    fault = repeated_timeout(watched.timing(), record.limits);
  }
}

}  // namespace

bool is_in_a_debugger() {
  const auto tracer = jail::status_field(getpid(), "TracerPid:");
  return !tracer.empty() && tracer != "0";
}

DebugResult debug_record(const DebugPlan& plan, const admission::Catalogue& catalogue,
                         const DebugNews& news) {
  catalogue.refuse_two_meanings(admission::Kind::bot, plan.bot);
  if (plan.game) catalogue.refuse_two_meanings(admission::Kind::game, *plan.game);
  const auto entry = admission::entry_for(catalogue, plan.bot);
  const auto record = read_record(plan.record);
  const auto stop = move_to_stop_at(plan, record.transcript);
  DebugResult result{entry.name,
                     rules_of_record(record, printable(plan.record.string()), plan.game, catalogue),
                     record.limits, record.transcript.forfeit};
  try {
    const auto library = debugged_library(entry, plan, {*result.rules, record.limits}, catalogue);
    ensure_sanitizer_runtimes(library.bytes(), record.limits.memory);
    const auto file = file_for_tools(library, entry);
    if (!library.has_debug_information() && !entry.house) {
      news.warns("the library has no source lines. Compile it with -g, or name its source.");
    }
    news.begins(record, *result.rules);
    const trusted::DivertedOutput diverted;
    // What a bot printed must not be lost in a buffer when it crashes.
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    trusted::run_on_bot_stack({},
                              [&] { load_and_retrace(record, entry, file, stop, news, result); });
  } catch (const plugin::Refusal& refusal) {
    result.retraced.fault = {refusal.verdict(), refusal.what()};
  }
  return result;
}

}  // namespace arena::debug
