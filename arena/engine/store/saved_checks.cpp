// The table `checks` of a results file holds what the check of each bot has found so far.
#include "base/words.hpp"
#include "engine/store/results.hpp"
#include "engine/store/results_file.hpp"
#include "engine/store/row_reader.hpp"
#include "engine/store/setup_tables.hpp"

namespace arena::store {
namespace {

// Longer test games are not saved. No record is made of them, and SQLite limits a value's size.
constexpr std::size_t max_test_moves_size = mebibyte;

std::optional<sim::Fault> read_fault(const Database& database, RowReader& row) {
  const auto name = row.text();
  sim::Fault fault{.detail = row.text(), .when = row.text()};
  if (auto notes = row.text(); !notes.empty()) fault.notes = {std::move(notes)};
  if (name.empty()) return std::nullopt;
  const auto verdict = plugin::verdict_named(name);
  if (!verdict) database.damaged("a check has no valid verdict");
  fault.verdict = *verdict;
  return fault;
}

void write_check(const Database& database, const Hash& key, const admission::TrialReport& report) {
  const auto& found = report.fault ? report.fault : report.warning;
  const auto fault = found.value_or(sim::Fault());
  const bool has_game =
      report.failed_game && report.failed_game->record.moves.size() <= max_test_moves_size;
  const auto game = has_game ? report.failed_game->record : sim::GameRecord();
  const int seat = admission::bot_seat_in(report.games_passed, game.seats());
  const auto& usage = report.usage;
  const auto& profile = report.profile;
  Statement(database,
            "REPLACE INTO checks VALUES (?,?,?,?,?, ?,?,?,?,?, ?,?,?, ?,?,?,?,?,?, ?,?,?,?,?, "
            "?,?,?,?,?,?, ?)")
      .insert_sealed(key, report.games_passed, report.is_passed, report.play_hash,
                     report.longest_solo_game, usage.move_time, usage.game_time, usage.load_time,
                     usage.memory, usage.first_move_time, report.spent, report.is_hard_to_beat,
                     report.watches_clock, profile.cpu_time, profile.slowest_move, profile.memory,
                     profile.lane_memory, profile.sharing, profile.uses_chance,
                     report.fault.has_value(), found ? name_of(fault.verdict) : "", fault.detail,
                     fault.when, joined(fault.notes, "\n"),
                     has_game ? std::optional(game.turns) : std::nullopt, game.seats(),
                     Blob{game.moves}, Blob{game.readings[seat]}, game.is_forfeit(),
                     game.faults[seat] ? game.faults[seat]->exit_turn : std::nullopt);
}

}  // namespace

std::optional<admission::TrialReport> Results::saved_check(const Hash& key) const {
  if (!has_table(database_, "checks")) return std::nullopt;
  RowReader row(database_, "SELECT * FROM checks WHERE key = ?", key);
  if (!row.step()) return std::nullopt;
  row.hash();
  admission::TrialReport report;
  report.games_passed = static_cast<int>(row.number(0, INT32_MAX));
  report.is_passed = row.flag();
  report.play_hash = row.hash();
  report.longest_solo_game = row.time();
  report.usage = {row.time(), row.time(), row.time(), row.size(), row.time()};
  report.spent = row.time();
  report.is_hard_to_beat = row.flag();
  report.watches_clock = row.flag();
  report.profile = row.profile();
  report.profile.uses_chance = row.flag();
  auto& found = row.flag() ? report.fault : report.warning;
  found = read_fault(database_, row);
  if (row.is_null()) return report;
  auto& [number, record] = report.failed_game.emplace();
  number = report.games_passed;
  const auto turns = row.number(0, INT64_MAX);
  record = sim::GameRecord(static_cast<int>(row.number(2, plugin::max_seats)));
  record.turns = turns;
  record.moves = row.text();
  const int seat = report.failed_game->seat();
  record.readings[seat] = row.text();
  if (row.flag()) record.faults[seat] = found;
  if (record.faults[seat] && !row.is_null()) record.faults[seat]->exit_turn = row.number(0, turns);
  return report;
}

void Results::save_check(const Hash& key, const admission::TrialReport& report) {
  if (access_ != Access::write) return;
  const bool is_format_1 = setup_ && !has_table(database_, "checks");
  change_with_schema(database_, [&] {
    // Some of the tables that the file has just gained hold a part of the setup.
    if (is_format_1) write_setup(database_, *setup_, attachment_);
    write_check(database_, key, report);
  });
}

void Results::forget_checks_but_timeouts() {
  Statement(database_, "DELETE FROM checks WHERE verdict != ?")
      .with(name_of(sim::Verdict::timeout))
      .step();
}

}  // namespace arena::store
