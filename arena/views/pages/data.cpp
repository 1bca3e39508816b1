#include "views/pages/data.hpp"

#include <algorithm>

#include "views/pages/board.hpp"
#include "views/pages/match.hpp"
#include "views/pages/page_json.hpp"
#include "views/pages/replay.hpp"

namespace arena::views {
namespace {

// Matches among so many leaders get so many replays before any other gets its first.
constexpr Line page_leaders = 8;
constexpr std::size_t replays_among_leaders = 20;
// No match is smaller, nor any game in it.
constexpr std::size_t least_match_bytes = 90;
constexpr std::size_t least_game_bytes = 5;
// For the names of fields, and the few numbers.
constexpr std::size_t page_data_frame_bytes = 500;

// Fills a page, with what matters most first.
class PagePacker {
 public:
  PagePacker(const store::Results& results, const store::Summary& summary,
             const runner::Replayer* replayer, std::size_t most_bytes)
      : results_(results),
        summary_(summary),
        replayer_(replayer),
        lineup_(results, summary),
        conduct_(lineup_.entrants().size()),
        room_(most_bytes) {
    if (replayer != nullptr) book_.emplace(*replayer);
  }

  PageData pack(const runner::Progress& progress) {
    auto json = Json::object({{"board", board_json(summary_)}, {"heat", lineup_.heat()}});
    open_matches();
    count_games(progress);
    json["entrants"] = entrants_json();
    take(size_in_page(json) + page_data_frame_bytes);
    fit_matches();
    add_replays();
    const PageContents contents{summary_.games, replays_, summary_.pairs - std::ssize(matches_)};
    json["matches"] = take_matches_json();
    json["move_names"] = move_names_json();
    json["book"] = book_ ? book_->take_json() : Json();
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

  // False, and no room is left, if there is not so much.
  bool take(std::size_t bytes) {
    const bool fits = bytes <= room_;
    room_ = fits ? room_ - bytes : 0;
    return fits;
  }

  // Those that could fit, with all among the best first: 1-2, 1-3, 2-3, 1-4 and so on.
  void open_matches() {
    std::size_t least_bytes = 0;
    for (Line lower = 1; lower < conduct_.size(); ++lower) {
      for (Line upper = 0; upper < lower; ++upper) {
        const auto games = static_cast<std::size_t>(lineup_.tally_between(upper, lower).games());
        if (games == 0) continue;
        least_bytes +=
            least_match_bytes + least_game_bytes * std::min(games, PageMatch::most_listed);
        if (least_bytes > room_) return;
        match_numbers_[{upper, lower}] = matches_.size();
        matches_.emplace_back(std::array{upper, lower}, lineup_);
      }
    }
  }

  void count_games(const runner::Progress& progress) {
    for (Line line = 0; line < conduct_.size(); ++line) {
      for (Line opponent = 0; opponent < conduct_.size(); ++opponent) {
        conduct_[line].tally.add(lineup_.tally_between(line, opponent));
      }
    }
    for_each_conduct(results_, replayer_,
                     [&](const auto& place, const auto& game, const auto& conduct) {
                       const auto first = lineup_.line_of(game.slot.entrant_at(0));
                       const auto second = lineup_.line_of(game.slot.entrant_at(1));
                       conduct_[first].add(conduct[0]);
                       conduct_[second].add(conduct[1]);
                       recorded_games_ += game.has_moves ? 1 : 0;
                       const auto match = match_numbers_.find(contest::pair_of(first, second));
                       if (match != match_numbers_.end()) {
                         matches_[match->second].add(place, game, first < second ? 0 : 1, conduct);
                       }
                       if (progress) {
                         progress("Reading", static_cast<double>(place.game),
                                  static_cast<double>(summary_.games));
                       }
                     });
    if (has_pseudonyms()) std::ranges::for_each(matches_, &PageMatch::hide_order_of_names);
  }

  // Of a field too large for all its matches, a third of the room is kept for replays.
  void fit_matches() {
    const auto kept = book_ && recorded_games_ > 0 ? room_ / 3 : 0;
    room_ -= kept;
    auto match = matches_.begin();
    while (match != matches_.end() && take(size_in_page(match->json(named_moves_)) + 1)) ++match;
    matches_.erase(match, matches_.end());
    room_ += kept;
    take(size_in_page(move_names_json()));
  }

  void add_replays() {
    if (!book_) return;
    for (std::size_t pass = 0; pass < replays_among_leaders; ++pass) {
      for (auto& match : matches_) {
        if (match.lines()[1] >= page_leaders) break;
        if (lacks_replay(match, pass) && !add_replay(match)) return;
      }
    }
    std::vector<PageMatch*> open;
    open.reserve(matches_.size());
    for (auto& match : matches_) open.push_back(&match);
    for (std::size_t pass = 0; !open.empty(); ++pass) {
      for (auto* match : open) {
        if (lacks_replay(*match, pass) && !add_replay(*match)) return;
      }
      std::erase_if(open, [&](const auto* match) { return match->games().size() <= pass + 1; });
    }
  }

  static bool lacks_replay(const PageMatch& match, std::size_t game) {
    return match.tracks() == game && game < match.games().size();
  }

  // False if the page is full.
  bool add_replay(PageMatch& match) {
    const auto& listed = match.games()[match.tracks()];
    const auto book_size = book_->size();
    Json track;
    if (listed.has_moves) {
      store::StoredGame game{{listed.slot, {}}};
      runner::read_moves(results_, game);
      track = book_->track_of(listed.place, game);
    }
    if (!take(size_in_page(track) + 1 + book_->size() - book_size)) {
      if (listed.has_moves) book_->forget_last_track();
      return false;
    }
    match.add_track(std::move(track));
    replays_ += listed.has_moves ? 1 : 0;
    return true;
  }

  // Each match is freed as soon as it is JSON, so that the memory never holds all of them twice.
  Json take_matches_json() {
    auto list = Json::array();
    for (auto& stored : matches_) {
      auto match = std::move(stored);
      list.push_back(match.json(named_moves_));
      list.back().back() = match.take_tracks();
    }
    return list;
  }

  Json entrants_json() {
    return json_array(lineup_.entrants(), [&](contest::EntrantId entrant) {
      return Json::array({summary_.setup.field[entrant].name,
                          conduct_[lineup_.line_of(entrant)].json(named_moves_)});
    });
  }

  Json move_names_json() const {
    return json_array(named_moves_, [&](sim::Move move) {
      return Json::array({move, replayer_->rules().name_of(move)});
    });
  }

  const store::Results& results_;
  const store::Summary& summary_;
  const runner::Replayer* replayer_;
  PageLineup lineup_;
  std::vector<Conduct> conduct_;  // by line
  std::size_t room_;
  std::vector<PageMatch> matches_;
  std::map<contest::Pair, std::size_t> match_numbers_;  // by lines
  std::optional<StepBook> book_;
  std::set<sim::Move> named_moves_;
  std::int64_t recorded_games_ = 0;
  std::int64_t replays_ = 0;
};

}  // namespace

PageData data_of_page(const store::Results& results, const store::Summary& summary,
                      const runner::Replayer* replayer, std::size_t most_bytes,
                      const runner::Progress& progress) {
  return PagePacker(results, summary, replayer, most_bytes).pack(progress);
}

}  // namespace arena::views
