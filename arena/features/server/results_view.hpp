// A snapshot of the visible results of the ladder or the finals. It is made in advance, so that
// requests do not wait for the disk.
#pragma once

#include <shared_mutex>

#include "features/server/forecast.hpp"
#include "features/server/http.hpp"
#include "views/pages/board.hpp"

namespace arena::server {

// The visible games in which one pair met. The arrays are by side.
struct Meeting {
  // The games of one round of the finals. Two entrants may meet in several.
  struct Part {
    std::string round;  // such as "2.1": its stage and its number in that, from 1
    std::string title;  // such as "Stage 2, Final"; it may be empty
    std::array<contest::Tally, 2> tallies{};
  };

  bool has_moves = false;
  std::vector<contest::Match> matches;  // of tables, only the parts that have been played
  std::vector<Part> parts;  // in the order of `matches`; on the ladder there is at most one
  std::array<contest::WorstGame, 2> worst_games{};
  std::array<std::optional<store::Finding>, 2> worst_forfeits{};

  // These convert between a game and its index among the games of `matches`.
  std::optional<std::uint32_t> index_of(const contest::Slot& slot) const;
  std::optional<contest::Slot> slot_of(std::int64_t index) const;
};

struct ResultsView {
  std::filesystem::path file;  // empty until there is something to show
  std::shared_ptr<const plugin::Rules> rules;
  store::Summary summary;
  std::map<contest::Pair, Meeting> meetings;
  std::vector<Forecast> forecasts;  // by entrant; only of the ladder
  views::Averages averages;
  std::string revision;  // changes whenever the view does
  Bytes board;           // JSON for the pages
  Bytes standings;       // JSON for scripts
};

// Makes a view of that many rounds of the finals, or else of the ladder.
ResultsView view_of(const store::Results& results, std::shared_ptr<const plugin::Rules> rules,
                    std::optional<std::int64_t> revealed = {});

// Reads one of the server's own results files while it is being written.
class ResultsReader {
 public:
  explicit ResultsReader(const std::filesystem::path& file)
      : lock_(closing(file)), results_(file, store::Results::Access::follow) {}

  const store::Results& results() const { return results_; }

  // Closes the writer while no reader is open. SQLite then leaves one complete file, which can be
  // copied.
  static void close_writer(std::unique_ptr<store::Results>& writer) {
    const std::scoped_lock lock(closing(writer->path()));
    writer.reset();
  }

 private:
  static std::shared_mutex& closing(const std::filesystem::path& file);

  std::shared_lock<std::shared_mutex> lock_;
  store::Results results_;
};

}  // namespace arena::server
