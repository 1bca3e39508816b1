#include "store/summary.hpp"

#include <set>

#include "contest/digest.hpp"

namespace arena::store {
namespace {

// Calls `visit` for each played game in canonical order, with its pair's names and its row.
template <class Visit>
void for_each_game(const Database& database, Visit visit) {
  Statement game(database, R"(
    SELECT a.name, b.name, number, hash, score0, score1, result0, result1, f0.seat, f1.seat
    FROM schedule
    CROSS JOIN games USING (key)
    CROSS JOIN entrants a ON a.id = first
    CROSS JOIN entrants b ON b.id = second
    LEFT JOIN forfeits f0 ON f0.key = schedule.key AND f0.seat = 0
    LEFT JOIN forfeits f1 ON f1.key = schedule.key AND f1.seat = 1
    ORDER BY stage, round, first, second, number)");
  while (game.step()) visit(std::array{game.text(0), game.text(1)}, game);
}

// `member` is 0 for the first of the pair.
void add_game(contest::Tally& tally, const Statement& game, int member) {
  const int seat = static_cast<int>((game.integer(2) + member) & 1);
  tally.add(static_cast<sim::Result>(game.integer(6 + seat)), game.integer(4 + seat),
            !game.is_null(8 + seat));
}

contest::CrossTable cross_table(const Database& database,
                                const std::vector<contest::Standing>& standings) {
  std::set<std::string> leaders;
  for (const auto& standing : standings) {
    if (leaders.size() < most_in_cross_table) leaders.insert(standing.name);
  }
  contest::CrossTable table;
  for_each_game(database, [&](const auto& pair, const Statement& game) {
    if (!leaders.contains(pair[0]) || !leaders.contains(pair[1])) return;
    for (const int member : {0, 1}) add_game(table[{pair[member], pair[1 - member]}], game, member);
  });
  return table;
}

std::vector<Finding> findings(const Database& database, const char* sql) {
  std::vector<Finding> found;
  for (Statement row(database, sql); row.step();) {
    found.push_back({row.text(0), row.text(1), row.text(2)});
  }
  return found;
}

}  // namespace

Summary summarise(const Database& database, const plugin::Rules& rules) {
  Summary summary;
  std::map<std::string, contest::Tally> tallies;
  for (Statement row(database, "SELECT name FROM entrants WHERE verdict = 'ok'"); row.step();) {
    tallies[row.text(0)];
  }
  contest::Digest digest(rules.identity());
  for_each_game(database, [&](const auto& pair, const Statement& game) {
    ++summary.games;
    digest.add({pair[0], pair[1], game.integer(2)}, game.hash(3));
    for (const int member : {0, 1}) add_game(tallies[pair[member]], game, member);
  });
  summary.digest = digest.finish();
  summary.standings = contest::rank(tallies, contest::ranking_of(rules.table()));
  summary.leaders = cross_table(database, summary.standings);
  summary.rejected = findings(
      database, "SELECT name, verdict, detail FROM entrants WHERE verdict != 'ok' ORDER BY id");
  // With min(), SQLite takes the other columns from the row that has the minimum.
  summary.first_forfeits = findings(database, R"(
    SELECT name, forfeits.verdict, forfeits.detail, min((first << 44) + (second << 24) + number)
    FROM schedule
    CROSS JOIN forfeits USING (key)
    CROSS JOIN entrants ON id = iif((number + seat) % 2 = 0, first, second)
    GROUP BY id ORDER BY id)");
  return summary;
}

}  // namespace arena::store
