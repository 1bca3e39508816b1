#include "views/pages/page.hpp"

#include <algorithm>

#include "views/pages/match.hpp"
#include "views/pages/page_frame.hpp"
#include "views/pages/page_json.hpp"
#include "views/pages/populations.hpp"
#include "views/pages/replay.hpp"
#include "views/pages/web_files.hpp"

namespace arena::views {
namespace {

// The matches among the best entrants get this many replays before any other match gets its first.
constexpr Row leader_count = 8;
constexpr std::size_t replays_among_leaders = 20;
// A match, and each game in it, takes at least this many bytes.
constexpr std::size_t min_match_bytes = 90;
constexpr std::size_t min_game_bytes = 5;
// This is reserved for the names of the fields, and for a few numbers.
constexpr std::size_t reserved_bytes = 500;

// Makes a page's data within a limit of size. It adds the most important parts first. The
// standings, the entrants' totals and the heat map are never left out.
class PagePacker {
 public:
  PagePacker(const store::Results& results, const store::Summary& summary,
             const runner::Replayer* replayer, arena_seats viewers, std::size_t max_bytes)
      : results_(results),
        summary_(summary),
        replayer_(replayer),
        viewers_(viewers),
        bytes_left_(max_bytes) {
    if (replayer != nullptr) book_.emplace(replayer->rules(), viewers);
  }

  // Returns the PackedReport of web/types.js as text, and what it holds.
  std::pair<std::string, PageContents> pack(const runner::Progress& progress,
                                            const Averages& averages) {
    const bool by_score = summary_.setup.game.ranking == contest::Ranking::by_score;
    auto json = Json::object(
        {{"board", board_json(summary_, averages)}, {"heat", heat_map_json(entrants_, by_score)}});
    choose_matches();
    count_games(progress);
    json["entrants"] = json_array(entrants_.ids, [&](contest::EntrantId id) {
      return Json::array(
          {summary_.setup.field[id].name, stats_[entrants_.rows[id]].json(named_moves_)});
    });
    json["populations"] = populations_json(results_, summary_, replayer_);
    reserve(size_in_page(json) + reserved_bytes);
    fit_matches();
    if (book_) add_replays();
    const PageContents contents{summary_.games, replays_, summary_.pairs - std::ssize(matches_)};
    auto& list = json["matches"] = Json::array();
    // Each match is freed as soon as it is JSON, so that the memory never holds all of them twice.
    for (auto& match : matches_) list.push_back(std::exchange(match, {}).json(named_moves_));
    json["move_names"] = move_names_json();
    json["book"] = book_ ? book_->take_json() : Json();
    json["table_replays"] = std::move(table_replays_);
    json["recorded_games"] = recorded_games_;
    json["matches_left_out"] = contents.matches_left_out;
    json["pseudonyms"] = has_pseudonyms();
    json["game_time"] = page_number(seconds_in(summary_.setup.limits.game_time));
    return {json_text(json, JsonStyle::in_page), contents};
  }

 private:
  bool has_pseudonyms() const {
    return !std::ranges::equal(summary_.setup.field, results_.setup().field, {},
                               &store::Entrant::name, &store::Entrant::name);
  }

  bool has_tables() const { return summary_.setup.game.seats > 2; }

  // Returns false if the bytes do not fit. The page then counts as full.
  bool reserve(std::size_t bytes) {
    const bool fits = bytes <= bytes_left_;
    bytes_left_ = fits ? bytes_left_ - bytes : 0;
    return fits;
  }

  // Lists the matches that could fit. Those among the best come first: 1-2, 1-3, 2-3, 1-4, ...
  void choose_matches() {
    std::size_t min_bytes = 0;
    for (Row lower = 1; lower < stats_.size(); ++lower) {
      for (Row upper = 0; upper < lower; ++upper) {
        const auto tally = entrants_.tally_between(upper, lower);
        if (tally.games() == 0) continue;
        const auto games = std::min<std::size_t>(tally.games(), PageMatch::max_listed_games);
        min_bytes += min_match_bytes + min_game_bytes * games;
        if (min_bytes > bytes_left_) return;
        match_numbers_[{upper, lower}] = matches_.size();
        auto& match = matches_.emplace_back(PageMatch{{upper, lower}});
        match.stats[0].tally = tally;
        match.stats[1].tally = entrants_.tally_between(lower, upper);
      }
    }
  }

  void count_games(const runner::Progress& progress) {
    const auto count = [&](const auto& place, const auto& game, const auto& stats) {
      for (int seat = 0; seat < game.slot.seats(); ++seat) {
        if (!game.slot.is_scored(seat)) continue;
        auto& totals = stats_[entrants_.rows[game.slot.entrant_at(seat)]];
        totals.add(stats[seat]);
        totals.tally.add(contest::tally_of_game(game.record, seat));
      }
      recorded_games_ += game.has_moves ? 1 : 0;
      contest::for_each_meeting(game.slot, [&](contest::Pair pair, contest::SeatPair seats) {
        const auto one = entrants_.rows[pair[0]];
        const auto other = entrants_.rows[pair[1]];
        if (one > other) std::swap(seats[0], seats[1]);
        const auto match = match_numbers_.find(contest::pair_of(one, other));
        if (match != match_numbers_.end()) matches_[match->second].add(place, game, seats, stats);
      });
      if (progress)
        progress({"Reading", static_cast<double>(place.game), static_cast<double>(summary_.games)});
    };
    const bool hides_moves = replayer_ != nullptr && viewers_ != ARENA_EVERYONE &&
                             replayer_->rules().has(ARENA_PRIVATE_MOVES);
    for_each_game_stats(results_, hides_moves ? nullptr : replayer_, count);
    // The seats of a table are drawn by lot, and say nothing of the names.
    if (!has_pseudonyms() || has_tables()) return;
    for (auto& match : matches_) match.hide_order_of_names(summary_.setup.deals);
  }

  // Drops the matches that do not fit. A third of the space is kept for replays.
  void fit_matches() {
    const auto kept = book_ && recorded_games_ > 0 ? bytes_left_ / 3 : 0;
    bytes_left_ -= kept;
    auto match = matches_.begin();
    while (match != matches_.end() && reserve(size_in_page(match->json(named_moves_)) + 1)) ++match;
    matches_.erase(match, matches_.end());
    bytes_left_ += kept;
    reserve(size_in_page(move_names_json()));
  }

  void add_replays() {
    for (std::size_t pass = 0; pass < replays_among_leaders; ++pass) {
      for (auto& match : matches_) {
        if (match.rows[1] >= leader_count) break;
        if (!add_replay(match, pass)) return;
      }
    }
    std::vector<PageMatch*> unfinished;
    unfinished.reserve(matches_.size());
    for (auto& match : matches_) unfinished.push_back(&match);
    for (std::size_t pass = 0; !unfinished.empty(); ++pass) {
      for (auto* match : unfinished) {
        if (!add_replay(*match, pass)) return;
      }
      std::erase_if(unfinished, [&](const auto* match) { return match->games.size() <= pass + 1; });
    }
  }

  // Adds the replay of a match's game, if that is the match's next. Returns false if the page is
  // full.
  bool add_replay(PageMatch& match, std::size_t index) {
    if (index != match.tracks.size() || index >= match.games.size()) return true;
    const auto& listed = match.games[index];
    auto track = listed.has_moves ? track_of(listed) : Json();
    if (track.is_null() && listed.has_moves) return false;
    reserve(listed.has_moves ? 1 : size_in_page(track) + 1);
    match.tracks.push_back(std::move(track));
    return bytes_left_ > 0;
  }

  // A table's game is listed under each of its pairs. So the page has its replay once, and the
  // pairs get its number. Returns null if the replay does not fit.
  Json track_of(const PageMatch::Game& listed) {
    if (const auto known = replay_numbers_.find(listed.place.game); known != replay_numbers_.end())
      return reserve(size_in_page(known->second)) ? Json(known->second) : Json();
    const auto book_size = book_->size();
    store::StoredGame game{{listed.slot, {}}};
    runner::read_moves(results_, game);
    auto replay = book_->track_of(*replayer_, listed.place, game);
    if (has_tables()) replay = {{"seats", seats_json(summary_.setup, game)}, {"track", replay}};
    if (!reserve(size_in_page(replay) + (has_tables() ? 10 : 0) + book_->size() - book_size)) {
      book_->forget_last_track();
      return {};
    }
    ++replays_;
    if (!has_tables()) return replay;
    table_replays_.push_back(std::move(replay));
    return replay_numbers_[listed.place.game] = table_replays_.size();
  }

  Json move_names_json() const {
    return json_array(named_moves_, [&](sim::Move move) {
      return Json::array({move, replayer_->rules().name_of(move)});
    });
  }

  const store::Results& results_;
  const store::Summary& summary_;
  const runner::Replayer* replayer_;
  arena_seats viewers_;
  PageEntrants entrants_{results_, summary_};
  std::vector<PlayStats> stats_ = std::vector<PlayStats>(entrants_.ids.size());  // by row
  std::size_t bytes_left_;
  std::vector<PageMatch> matches_;
  std::map<contest::Pair, std::size_t> match_numbers_;  // by rows
  std::optional<ReplaySteps> book_;
  Json::array_t table_replays_;
  std::map<std::int64_t, std::size_t> replay_numbers_;  // in those, from 1, by the game's number
  std::set<sim::Move> named_moves_;
  std::int64_t recorded_games_ = 0;
  std::int64_t replays_ = 0;
};

}  // namespace

Page page_of(const store::Results& results, const store::Summary& summary,
             const runner::Replayer* replayer, arena_seats viewers, std::size_t max_bytes,
             const runner::Progress& progress, const Averages& averages) {
  const PageFrame frame(page_prefix, report_bundle().front().text);
  const auto data_bytes = max_bytes - std::min(max_bytes, frame.html_with("").size());
  const auto [data, contents] =
      PagePacker(results, summary, replayer, viewers, data_bytes).pack(progress, averages);
  return {frame.html_with(data), frame.policy(), contents};
}

}  // namespace arena::views
