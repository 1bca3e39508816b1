#include "features/results/export.hpp"

#include <algorithm>

#include "base/words.hpp"
#include "features/results/row_writer.hpp"
#include "views/csv.hpp"
#include "views/seats.hpp"

namespace arena::results {
namespace {

// A word of `pattern` that starts with * stands for a column for each seat, as in "first_score".
std::vector<std::string> columns_for(const std::string& pattern, int seats) {
  std::vector<std::string> columns;
  for (const auto& word : split(pattern, ' ')) {
    if (!word.starts_with('*')) columns.push_back(word);
    for (int seat = 0; seat < seats && word.starts_with('*'); ++seat)
      columns.push_back(views::seat_names[seat] + word.substr(1));
  }
  return columns;
}

constexpr const char* move_columns = "game turn * *_move *_score";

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
    replayer_.replay(place, game,
                     [&](const sim::Position& position, const auto& effects, const auto& choices) {
                       rows_ << place.game << ++turn;
                       const int seats = game.slot.seats();
                       for (int seat = 0; seat < seats; ++seat)
                         rows_ << names_[game.slot.entrant_at(seat)];
                       for (int seat = 0; seat < seats; ++seat)
                         add_move(position, seat,
                                  effects[seat] != ARENA_NO_MOVE ? effects[seat] : choices[seat]);
                       for (const auto score : position.scores()) rows_ << score;
                       if (with_boards_) rows_ << rows_.text(position.description());
                     });
  }

 private:
  void add_move(const sim::Position& position, int seat, sim::Move move) {
    if (move != ARENA_NO_MOVE && position.rules().has(ARENA_ORDERS)) {
      rows_ << rows_.text(views::move_name_in(position, seat, move));
    } else {
      rows_ << moves_[move - ARENA_NO_MOVE];
    }
  }

  const runner::Replayer& replayer_;
  RowWriter& rows_;
  bool with_boards_;
  std::vector<RowWriter::Cell> names_;
  std::vector<RowWriter::Cell> moves_;  // from ARENA_NO_MOVE up
};

}  // namespace

void export_standings(const store::Summary& summary, bool json, cli::Console& console) {
  auto columns = split(
      "rank name wins draws losses forfeits score rating rating_low rating_high best_rank "
      "worst_rank",
      ' ');
  const bool has_tables = summary.setup.game.seats > 2;
  if (has_tables) columns.emplace_back("beaten");
  RowWriter rows(console, json, columns);
  for (const auto& standing : summary.standings) {
    const auto& tally = standing.tally;
    rows << standing.rank << rows.name(standing.name) << tally.wins << tally.draws << tally.losses
         << tally.forfeits << tally.score << RowWriter::rounded(standing.rating.value)
         << RowWriter::rounded(standing.rating.low) << RowWriter::rounded(standing.rating.high)
         << standing.best_rank << standing.worst_rank;
    if (has_tables) rows << RowWriter::rounded(static_cast<double>(tally.half_wins) / 2);
  }
  rows.finish();
}

bool export_games(const store::Results& results, bool json, cli::Console& console) {
  RowWriter rows(
      console, json,
      columns_for("game stage round * *_score winner *_forfeit", results.setup().game.seats));
  const auto names = names_of(results.setup(), rows);
  const bool is_complete =
      store::for_each_game(results, false, [&](const auto& place, const store::StoredGame& game) {
        const auto& record = game.record;
        rows << place.game << place.stage << place.round;
        auto winner = rows.null();
        for (int seat = 0; seat < record.seats(); ++seat) {
          const auto& name = names[game.slot.entrant_at(seat)];
          rows << name;
          if (record.results[seat] == sim::Result::win) winner = name;
        }
        for (const auto score : record.scores) rows << score;
        rows << winner;
        for (const auto& fault : record.faults) {
          rows << (fault ? rows.text(name_of(fault->verdict)) : rows.null());
        }
      });
  rows.finish();
  return is_complete;
}

bool export_moves(const store::Results& results, const runner::Replayer& replayer, bool json,
                  cli::Console& console) {
  RowWriter rows(console, json, columns_for(move_columns, replayer.rules().seats()));
  MoveRows moves(replayer, rows, false);
  const bool is_complete = store::for_each_game(
      results, true, [&](const auto& place, auto& game) { moves.add(place, game); });
  rows.finish();
  return is_complete;
}

void export_payoffs(const views::Payoffs& payoffs, bool json, cli::Console& console) {
  const auto& names = payoffs.names;
  if (json) {
    // The opponents have an object of their own, because one of them could be called "name".
    auto rows = views::Json::array();
    for (std::size_t row = 0; row < names.size(); ++row) {
      views::Json::object_t against;
      for (std::size_t column = 0; column < names.size(); ++column) {
        const auto& payoff = payoffs.rows[row][column];
        against.push_back(
            {names[column], payoff ? views::Json(views::rounded_for_output(*payoff)) : nullptr});
      }
      rows.push_back({{"name", names[row]}, {"against", std::move(against)}});
    }
    console.write(views::json_text(rows, views::JsonStyle::document));
    return;
  }
  std::vector<std::string> columns = {"name"};
  std::ranges::transform(names, std::back_inserter(columns), views::csv_name);
  RowWriter rows(console, false, columns);
  for (std::size_t row = 0; row < names.size(); ++row) {
    rows << rows.name(names[row]);
    for (const auto& payoff : payoffs.rows[row])
      rows << (payoff ? RowWriter::rounded(*payoff) : rows.null());
  }
  rows.finish();
}

void export_replay(const runner::Replayer& replayer, const runner::ChosenGame& chosen,
                   cli::Console& console) {
  RowWriter rows(console, true,
                 columns_for(std::string(move_columns) + " board", replayer.rules().seats()));
  MoveRows(replayer, rows, true).add(chosen.place, chosen.game);
  rows.finish();
}

}  // namespace arena::results
