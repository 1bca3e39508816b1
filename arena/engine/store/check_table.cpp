#include "engine/store/check_table.hpp"

#include "base/words.hpp"
#include "engine/store/columns.hpp"

namespace arena::store {
namespace {

// A value in the database holds up to 10^9 bytes, and no record is made of such a game.
constexpr std::size_t most_bytes_of_test_moves = mebibyte;

std::optional<sim::Fault> read_fault(const Database& database, Columns& next) {
  const auto name = next.text();
  sim::Fault fault{.detail = next.text(), .when = next.text()};
  if (auto notes = next.text(); !notes.empty()) fault.notes = {std::move(notes)};
  if (name.empty()) return std::nullopt;
  const auto verdict = plugin::verdict_named(name);
  if (!verdict) database.damaged("a check has no valid verdict");
  fault.verdict = *verdict;
  return fault;
}

}  // namespace

std::optional<admission::TrialReport> read_check(const Database& database, const Hash& key) {
  Statement row(database, "SELECT * FROM checks WHERE key = ?");
  if (!row.with(key).step()) return std::nullopt;
  Columns next(database, row);
  next.hash();
  admission::TrialReport report;
  report.games_passed = static_cast<int>(next.number(0, INT32_MAX));
  report.is_passed = next.flag();
  report.manner = next.hash();
  report.longest_solo_game = next.time();
  report.usage = {next.time(), next.time(), next.time(), next.size()};
  report.profile = {next.time(), next.time(), next.size(), next.size(),
                    next.up_to(referee::Sharing::caught)};
  auto& found = next.flag() ? report.fault : report.warning;
  found = read_fault(database, next);
  if (next.is_null()) return report;
  auto& [number, record] = report.failed_game.emplace();
  number = report.games_passed;
  record.turns = next.number(0, INT64_MAX);
  record.moves = next.text();
  if (next.flag()) record.faults[admission::TrialTerms::bot_seat(number)] = found;
  return report;
}

void write_check(const Database& database, const Hash& key, const admission::TrialReport& report) {
  const auto& found = report.fault ? report.fault : report.warning;
  const auto fault = found.value_or(sim::Fault());
  const bool has_game =
      report.failed_game && report.failed_game->record.moves.size() <= most_bytes_of_test_moves;
  const auto game = has_game ? report.failed_game->record : sim::GameRecord();
  const auto& usage = report.usage;
  const auto& profile = report.profile;
  Statement(database,
            "REPLACE INTO checks VALUES (?,?,?,?,?, ?,?,?,?, ?,?,?,?,?, ?,?,?,?,?, ?,?,?, ?)")
      .put_sealed(key, report.games_passed, report.is_passed, report.manner,
                  report.longest_solo_game.count(), usage.move_time.count(),
                  usage.game_time.count(), usage.load_time.count(),
                  static_cast<std::int64_t>(usage.memory), profile.cpu_time.count(),
                  profile.slowest_move.count(), static_cast<std::int64_t>(profile.memory),
                  static_cast<std::int64_t>(profile.lane_memory), static_cast<int>(profile.sharing),
                  report.fault.has_value(), std::string(found ? name_of(fault.verdict) : ""),
                  fault.detail, fault.when, joined(fault.notes, "\n"),
                  has_game ? std::optional(game.turns) : std::nullopt, Blob{game.moves},
                  game.is_forfeit());
}

}  // namespace arena::store
