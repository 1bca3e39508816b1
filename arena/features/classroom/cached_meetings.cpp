#include "features/classroom/cached_meetings.hpp"

#include <nlohmann/json.hpp>

#include "engine/jail/compile/cache.hpp"

namespace arena::classroom {

void save_meetings(const Hash& key, const Meetings& meetings) {
  auto rows = nlohmann::json::array();
  for (const auto& [name, own] : meetings) {
    for (const auto& meeting : own) {
      auto deals = nlohmann::json::array();
      for (const auto& [wins, draws, losses, forfeits, score, half_wins] : meeting.deals)
        deals.push_back({wins, draws, losses, forfeits, score, half_wins});
      rows.push_back({name, meeting.opponent, meeting.seats, std::move(deals)});
    }
  }
  std::string bytes;
  nlohmann::json::to_cbor(rows, bytes);
  compile::save_cached(key, bytes);
}

std::optional<Meetings> load_meetings(const Hash& key) {
  const auto bytes = compile::load_cached(key);
  if (!bytes) return std::nullopt;
  Meetings meetings;
  for (const auto& row : nlohmann::json::from_cbor(*bytes)) {
    auto& meeting = meetings[row[0]].emplace_back(Meeting{.opponent = row[1], .seats = row[2]});
    for (const auto& deal : row[3]) {
      meeting.deals.push_back({deal[0], deal[1], deal[2], deal[3], deal[4], deal[5]});
      meeting.tally.add(meeting.deals.back());
    }
  }
  return meetings;
}

}  // namespace arena::classroom
