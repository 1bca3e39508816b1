#include "features/results/export.hpp"

#include "base/words.hpp"
#include "features/results/row_writer.hpp"

namespace arena::results {
namespace {

// "first" and "second" are the seats.
constexpr const char* move_columns =
    "game turn first second first_move second_move first_score second_score";

std::vector<RowWriter::Cell> names_of(const store::Setup& setup, const RowWriter& rows) {
  std::vector<RowWriter::Cell> names;
  names.reserve(setup.field.size());
  for (const auto& entrant : setup.field) names.push_back(rows.name(entrant.name));
  return names;
}

class MoveRows {
 public:
  MoveRows(const runner::Replayer& replayer, RowWriter& rows, bool with_boards)
      : replayer_(replayer),
        rows_(rows),
        with_boards_(with_boards),
        names_(names_of(replayer.setup(), rows)),
        moves_{rows.null()} {
    for (const auto& name : replayer.rules().move_names()) moves_.push_back(rows.text(name));
  }

  void add(const store::GamePlace& place, const store::StoredGame& game) {
    std::int64_t turn = 0;
    replayer_.replay(
        place, game,
        [&](const sim::Position& position, const auto& effects, const auto& /*choices*/) {
          rows_ << place.game << ++turn;
          for (const int seat : {0, 1}) rows_ << names_[game.slot.entrant_at(seat)];
          for (const auto move : effects.array()) rows_ << moves_[move - ARENA_NO_MOVE];
          for (const auto score : position.scores()) rows_ << score;
          if (with_boards_) rows_ << rows_.text(position.picture());
        });
  }

 private:
  const runner::Replayer& replayer_;
  RowWriter& rows_;
  bool with_boards_;
  std::vector<RowWriter::Cell> names_;
  std::vector<RowWriter::Cell> moves_;  // from ARENA_NO_MOVE up
};

}  // namespace

bool export_standings(const store::Summary& summary, bool json, cli::Console& console) {
  RowWriter rows(console, json,
                 split("rank name wins draws losses forfeits score rating rating_low rating_high "
                       "best_rank worst_rank",
                       ' '));
  for (const auto& standing : summary.standings) {
    const auto& tally = standing.tally;
    rows << standing.rank << rows.name(standing.name) << tally.wins << tally.draws << tally.losses
         << tally.forfeits << tally.score << RowWriter::rounded(standing.rating.value)
         << RowWriter::rounded(standing.rating.low) << RowWriter::rounded(standing.rating.high)
         << standing.best_rank << standing.worst_rank;
  }
  rows.finish();
  return summary.stages.back().finished;
}

bool export_games(const store::Results& results, bool json, cli::Console& console) {
  RowWriter rows(
      console, json,
      split("game stage round first second first_score second_score winner first_forfeit "
            "second_forfeit",
            ' '));
  const auto names = names_of(results.setup(), rows);
  const bool is_complete =
      store::for_each_game(results, false, [&](const auto& place, const store::StoredGame& game) {
        const auto& record = game.record;
        rows << place.game << place.stage << place.round;
        auto winner = rows.null();
        for (const int seat : {0, 1}) {
          const auto& name = names[game.slot.entrant_at(seat)];
          rows << name;
          if (record.results[seat] == sim::Result::win) winner = name;
        }
        rows << record.scores[0] << record.scores[1] << winner;
        for (const auto& fault : record.faults) {
          rows << (fault ? rows.text(name_of(fault->verdict)) : rows.null());
        }
      });
  rows.finish();
  return is_complete;
}

bool export_moves(const store::Results& results, const runner::Replayer& replayer, bool json,
                  cli::Console& console) {
  RowWriter rows(console, json, split(move_columns, ' '));
  MoveRows moves(replayer, rows, false);
  const bool is_complete = store::for_each_game(
      results, true, [&](const auto& place, auto& game) { moves.add(place, game); });
  rows.finish();
  return is_complete;
}

void export_replay(const runner::Replayer& replayer, const runner::ChosenGame& chosen,
                   cli::Console& console) {
  RowWriter rows(console, true, split(std::string(move_columns) + " board", ' '));
  MoveRows(replayer, rows, true).add(chosen.place, chosen.game);
  rows.finish();
}

}  // namespace arena::results
