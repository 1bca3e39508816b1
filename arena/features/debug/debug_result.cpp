#include "features/debug/debug_result.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "views/findings.hpp"
#include "views/seats.hpp"

namespace arena::debug {
namespace {

std::string recorded_ending(const sim::Transcript& transcript) {
  const auto moves = transcript.moves_asked();
  if (!transcript.forfeit) {
    auto [result, scores] = transcript.end.value();
    std::rotate(scores.begin(), scores.begin() + transcript.seat, scores.end());
    return fmt::format("a {} after {}, {}{}", name_of(result), counted(moves, "move"),
                       views::scores_text(scores),
                       scores.size() > 2 ? " with its own score first" : "");
  }
  auto when =
      fmt::format("{} move {}", transcript.ends_unanswered() ? "at" : "after", grouped(moves));
  // A results file does not tell a failure to start from one in the first move.
  if (moves == 1 && when.starts_with("at")) when = "at or before move 1";
  if (moves == 0) when = "before its first move";
  if (transcript.end) when = "at the end of the game";
  return fmt::format("a forfeit ({}) {}", name_of(*transcript.forfeit), when);
}

// Returns advice for a recorded forfeit that does not happen again.
const char* advice_on_forfeit(sim::Verdict verdict) {
  switch (verdict) {
    case sim::Verdict::timeout:
      return "Here it keeps to its time. The contest's machine may be slower, and a sleep counts "
             "there.";
    case sim::Verdict::forbidden:
      return "Nothing is forbidden here, with no jail. Look for writing to files, threads, "
             "processes and "
             "sockets.";
    case sim::Verdict::memory:
      return "Here it has enough memory. If you have not mended it, look for what keeps growing.";
    default:
      return "The fault does not happen here. If you have not mended it, try --sanitize or "
             "valgrind.";
  }
}

std::string retrace_text(const DebugResult& result) {
  const auto& [same_moves, difference, fault, last_answer, timing] = result.retraced;
  const auto& rules = *result.rules;
  std::vector<std::string> lines;
  if (same_moves > 0)
    lines.push_back(fmt::format("It repeats {}.", counted(same_moves, "recorded move")));
  if (difference) {
    lines.push_back(fmt::format("At move {} it plays {}, and the record has {}.",
                                grouped(same_moves + 1), rules.name_of(difference->played),
                                rules.name_of(difference->recorded)));
  }
  if (fault) {
    lines.push_back(fault->account());
  } else if (difference) {
    lines.emplace_back("Either the bot has changed, or it depends on an address or unset memory.");
  } else {
    if (last_answer) {
      lines.push_back(fmt::format("At move {} it plays {}, which is legal.",
                                  grouped(same_moves + 1), rules.name_of(*last_answer)));
    }
    if (result.recorded_forfeit) lines.emplace_back(advice_on_forfeit(*result.recorded_forfeit));
  }
  return lines.empty() ? "It is not asked for a move." : joined(lines, "\n");
}

// Says what happens now, without the verdict.
std::string debug_detail(const DebugResult& result) {
  if (!result.retraced.timing) return result.retraced.fault.value().account();
  const auto& [game, first_move, slowest_move, slowest_number] = *result.retraced.timing;
  if (slowest_number == 0) return retrace_text(result);
  return fmt::format("{}\nCPU time: {} of {} for its slowest move ({}), and {} of {} in all.",
                     retrace_text(result), measured_text(slowest_move),
                     duration_text(result.limits.move_time), grouped(slowest_number),
                     measured_text(game), duration_text(result.limits.game_time));
}

}  // namespace

std::string record_heading(const store::SeatRecord& record, const plugin::Rules& rules,
                           const views::Palette& palette) {
  const auto title = fmt::format("Seat {} of {}", record.transcript.seat, printable(rules.text()));
  return fmt::format("{}\nRecorded: {}.\n", palette.paint(title, views::TextStyle::bold),
                     recorded_ending(record.transcript));
}

std::string as_text(const DebugResult& result, const views::Palette& palette) {
  const auto& fault = result.retraced.fault;
  const std::string_view outcome = fault                        ? name_of(fault->verdict)
                                   : result.retraced.difference ? "another move"
                                                                : "the same moves, and no fault";
  const auto ink = result.went_well() ? views::TextStyle::good : views::TextStyle::bad;
  return fmt::format("Now: {}\n  {}\n", palette.paint(outcome, ink),
                     printable_lines(debug_detail(result), "\n  "));
}

views::Json as_json(const DebugResult& result) {
  const auto& [same_moves, difference, fault, last_answer, timing] = result.retraced;
  auto json = views::finding_json({result.name,
                                   std::string(name_of(fault ? fault->verdict : sim::Verdict::ok)),
                                   debug_detail(result)});
  json["recorded_verdict"] = name_of(result.recorded_forfeit.value_or(sim::Verdict::ok));
  json["same_moves"] = same_moves;
  json["difference"] =
      difference
          ? views::Json{{"number", same_moves + 1},
                        {"recorded", views::choice_json(difference->recorded, *result.rules)},
                        {"move", views::choice_json(difference->played, *result.rules)}}
          : views::Json();
  json["slowest_move"] = views::seconds_in(timing.value_or(Timing()).slowest_move);
  return json;
}

}  // namespace arena::debug
