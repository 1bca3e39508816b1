#include "views/pages/own_games.hpp"

#include <algorithm>
#include <deque>

#include "engine/runner/record.hpp"
#include "views/pages/page.hpp"
#include "views/pages/page_frame.hpp"
#include "views/pages/page_json.hpp"
#include "views/pages/replay.hpp"
#include "views/pages/web_files.hpp"
#include "views/pseudonyms.hpp"

namespace arena::views {
namespace {

constexpr std::string_view own_games_prefix =
    "<!doctype html>\n<!-- Written by `arena appeal`. -->\n";
// With more games than this, the later ones count only in the totals.
constexpr std::size_t max_listed_games = 20'000;

struct OwnGame {
  runner::ChosenGame chosen;
  int seat = 0;
  std::size_t index = 0;  // among the games against these opponents
  Json track{};
};

struct OwnMatch {
  contest::Tally tally{};
  std::vector<OwnGame> games{};
};

// The keys put the house bots first, and then the classmates in the order of their pseudonyms.
using OwnMatches = std::map<std::pair<bool, std::set<std::string>>, OwnMatch>;

OwnMatches own_matches(const store::Results& results, const store::Setup& shown,
                       contest::EntrantId entrant) {
  OwnMatches matches;
  std::size_t listed = 0;
  const auto& setup = results.setup();
  store::for_each_game(results, false, [&](const store::GamePlace& place, store::StoredGame& game) {
    const auto& slot = game.slot;
    const auto seat = slot.is_of_twins() && slot.entrants[0] == entrant
                          ? slot.seat_of(0)
                          : runner::telling_seat_of(entrant, game);
    if (!seat) return;
    OwnMatches::key_type key;
    for (int other = 0; other < slot.seats(); ++other) {
      if (other == *seat) continue;
      const auto id = slot.entrant_at(other);
      key.first |= setup.entry_report_of(setup.field[id].name) != nullptr;
      key.second.insert(shown.field[id].name);
    }
    auto& match = matches[key];
    match.tally.add(contest::tally_of_game(game.record, *seat));
    if (listed++ < max_listed_games)
      match.games.push_back({{place, std::move(game)}, *seat, match.games.size()});
  });
  return matches;
}

// Returns the games in the order in which they get replays: forfeits, then the games against the
// house bots, and then each classmate's first game, second game and so on.
std::vector<OwnGame*> by_importance(OwnMatches& matches) {
  std::vector<std::pair<std::tuple<bool, bool, std::size_t>, OwnGame*>> ranked;
  for (auto& [key, match] : matches) {
    for (auto& game : match.games)
      ranked.push_back(
          {{!game.chosen.game.record.faults[game.seat], key.first, game.index}, &game});
  }
  std::ranges::stable_sort(ranked, {}, [](const auto& one) { return one.first; });
  std::vector<OwnGame*> games;
  games.reserve(ranked.size());
  for (const auto& [rank, game] : ranked) games.push_back(game);
  return games;
}

Json own_game_json(const OwnGame& own, const store::Setup& shown, const OwnGamesProof& proof) {
  const auto& [place, game] = own.chosen;
  const auto& fault = game.record.faults[own.seat];
  return {{"seats", seats_json(shown, game)},
          {"seat", own.seat},
          {"proof", proof.failed.contains(place.game)        ? "failed"
                    : proof.unconfirmed.contains(place.game) ? "unconfirmed"
                                                             : "verified"},
          {"fault", fault ? Json(fault->account()) : Json()},
          {"track", own.track}};
}

}  // namespace

OwnGamesPage own_games_page(const store::Results& results, const runner::Replayer& replayer,
                            contest::EntrantId entrant, const OwnGamesProof& proof) {
  const auto& setup = results.setup();
  auto shown = setup;
  const auto pseudonyms = pseudonyms_of(setup);
  for (auto& other : shown.field) {
    const auto found = pseudonyms.find(other.name);
    if (&other != &shown.field[entrant] && found != pseudonyms.end()) other.name = found->second;
  }
  auto matches = own_matches(results, shown, entrant);
  std::deque<ReplaySteps> books;  // by the entrant's seat
  for (int seat = 0; seat < setup.game.seats; ++seat)
    books.emplace_back(replayer.rules(), ARENA_SEAT(seat));
  OwnGamesPage page;
  std::size_t track_bytes = 0;
  for (auto* own : by_importance(matches)) {
    auto [place, game] = own->chosen;
    auto bytes = track_bytes;
    for (const auto& book : books) bytes += book.size();
    if (bytes > default_page_bytes) break;
    if (!game.has_moves || proof.failed.contains(place.game)) continue;
    runner::read_moves(results, game);
    own->track = books[own->seat].track_of(replayer, place, game);
    track_bytes += size_in_page(own->track);
    ++page.replays;
  }
  const auto match_json = [&](const OwnMatches::value_type& one) -> Json {
    const auto& [tally, games] = one.second;
    return {{"opponents", one.first.second},
            {"tally",
             {{"wins", tally.wins},
              {"draws", tally.draws},
              {"losses", tally.losses},
              {"forfeits", tally.forfeits},
              {"score", tally.score}}},
            {"games",
             json_array(games, [&](auto& game) { return own_game_json(game, shown, proof); })}};
  };
  auto book_list = Json::array();
  for (auto& book : books) book_list.push_back(book.take_json());
  const Json data = {
      {"entry", setup.field[entrant].name}, {"contest", setup.name},
      {"game", setup.game.text()},          {"has_passed", proof.has_passed},
      {"failed", proof.failed.size()},      {"unconfirmed", proof.unconfirmed.size()},
      {"missing", proof.missing},           {"matches", json_array(matches, match_json)},
      {"books", std::move(book_list)}};
  page.html = PageFrame(own_games_prefix, own_games_bundle().front().text)
                  .html_with(json_text(data, JsonStyle::in_page));
  return page;
}

}  // namespace arena::views
