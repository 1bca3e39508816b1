#include "store/summary.hpp"

#include "base/words.hpp"
#include "contest/digest.hpp"

namespace arena::store {
namespace {

// Calls `visit` for each played game that meets `condition`, in canonical order, with its pair's
// names and its row.
template <class Visit>
void for_each_game(const Database& database, const std::string& condition, Visit visit) {
  const auto sql = R"(
    SELECT a.name, b.name, number, hash, score0, score1, result0, result1,
           f0.verdict, f1.verdict, f0.detail, f1.detail
    FROM schedule
    CROSS JOIN games USING (key)
    CROSS JOIN entrants a ON a.id = first
    CROSS JOIN entrants b ON b.id = second
    LEFT JOIN forfeits f0 ON f0.key = schedule.key AND f0.seat = 0
    LEFT JOIN forfeits f1 ON f1.key = schedule.key AND f1.seat = 1
    WHERE )" + condition +
                   " ORDER BY stage, round, first, second, number";
  for (Statement game(database, sql.c_str()); game.step();) {
    visit(std::array{game.text(0), game.text(1)}, game);
  }
}

// One entrant's columns in a game's row.
class Side {
 public:
  // `member` is 0 for the first of the pair.
  Side(const Statement& game, int member)
      : game_(game), seat_(static_cast<int>((game.integer(2) + member) & 1)) {}

  bool forfeited() const { return !game_.is_null(8 + seat_); }
  bool timed_out() const {
    return forfeited() && game_.text(8 + seat_) == name_of(sim::Verdict::timeout);
  }
  Finding forfeit(const std::string& name) const {
    return {name, game_.text(8 + seat_), game_.text(10 + seat_)};
  }
  void add_to(contest::Tally& tally) const {
    tally.add(static_cast<sim::Result>(game_.integer(6 + seat_)), game_.integer(4 + seat_),
              forfeited());
  }

 private:
  const Statement& game_;
  int seat_;
};

contest::CrossTable cross_table(const Database& database,
                                const std::vector<contest::Standing>& standings,
                                const std::map<std::string, std::int64_t>& ids) {
  std::vector<std::string> leaders;
  for (const auto& standing : standings) {
    if (leaders.size() < most_in_cross_table)
      leaders.push_back(std::to_string(ids.at(standing.name)));
  }
  const auto among = " IN (" + joined(leaders, ", ") + ")";
  contest::CrossTable table;
  for_each_game(database, "first" + among + " AND second" + among,
                [&](const auto& pair, const Statement& game) {
                  for (const int member : {0, 1})
                    Side(game, member).add_to(table[{pair[member], pair[1 - member]}]);
                });
  return table;
}

}  // namespace

Summary summarise(const Database& database, const plugin::Rules& rules) {
  Summary summary;
  std::map<std::string, std::int64_t> ids;
  std::map<std::string, contest::Tally> tallies;
  for (Statement row(database,
                     "SELECT id, name, verdict, detail, plugin FROM entrants ORDER BY id");
       row.step();) {
    const Finding entrant{row.text(1), row.text(2), row.text(3)};
    ids[entrant.name] = row.integer(0);
    if (row.is_null(4)) {
      summary.rejected.push_back(entrant);
      continue;
    }
    tallies.try_emplace(entrant.name);
    if (entrant.verdict != name_of(sim::Verdict::ok)) summary.nondeterministic.push_back(entrant);
  }

  contest::Digest digest(rules.identity());
  std::map<std::string, Finding> first_forfeits;
  for_each_game(database, "true", [&](const auto& pair, const Statement& game) {
    ++summary.games;
    if (Side(game, 0).timed_out() || Side(game, 1).timed_out()) ++summary.timeouts;
    digest.add({pair[0], pair[1], game.integer(2)}, game.hash(3));
    for (const int member : {0, 1}) {
      const Side side(game, member);
      side.add_to(tallies[pair[member]]);
      if (side.forfeited()) first_forfeits.try_emplace(pair[member], side.forfeit(pair[member]));
    }
  });
  summary.digest = digest.finish();
  summary.standings = contest::rank(tallies, contest::ranking_of(rules.table()));
  summary.leaders = cross_table(database, summary.standings, ids);
  for (const auto& [name, forfeit] : first_forfeits) summary.first_forfeits.push_back(forfeit);
  return summary;
}

}  // namespace arena::store
