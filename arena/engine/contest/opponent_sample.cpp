#include "engine/contest/opponent_sample.hpp"

#include <algorithm>

namespace arena::contest {

std::vector<bool> house_bots_in(const Field& field) {
  std::vector<bool> is_house(field.size());
  for (std::size_t entrant = 0; entrant < field.roles.size(); ++entrant)
    is_house[entrant] = field.roles[entrant] == Role::house_bot;
  for (const auto opponent : field.house) is_house[opponent] = true;
  return is_house;
}

OpponentSample::OpponentSample(const Evidence& evidence, const Field& field)
    : is_house_(house_bots_in(field)), groups_(field.size()) {
  const bool is_gauntlet = !field.house.empty();
  const auto house = static_cast<double>(std::ranges::count(is_house_, true));
  for (EntrantId entrant = 0; entrant < field.size(); ++entrant) {
    auto& groups = groups_[entrant];
    groups[0].size = is_gauntlet ? 0 : static_cast<double>(field.size()) - house;
    groups[1].size = house;
    --groups[is_house_[entrant] ? 1 : 0].size;
  }
  for (const auto& pair : evidence.pairs()) {
    const auto played = pair.played();
    for (const int member : {0, 1}) {
      auto& group = groups_[pair.pair()[member]][is_house_[pair.pair()[1 - member]] ? 1 : 0];
      const double mean = played.scores[member] / played.games;
      ++group.met;
      group.size = std::max(group.size, group.met);
      group.sum += mean;
      group.squares += mean * mean;
    }
  }
}

double OpponentSample::weight(const PairEvidence& pair, int member) const {
  const auto own = pair.pair()[member];
  const auto other = pair.pair()[1 - member];
  const auto& group = groups_[own][is_house_[other] ? 1 : 0];
  return (own == other ? 1 : group.size / group.met) / pair.played().games;
}

double OpponentSample::variance_from_unmet(EntrantId entrant) const {
  double variance = 0;
  for (const auto& [size, met, sum, squares] : groups_[entrant]) {
    if (met == 0) continue;
    // The score against an only opponent could be anything.
    const double spread = met > 1 ? std::max(0.0, squares - sum * sum / met) / (met - 1) : squares;
    const double for_few = met > 1 ? t95(met - 1) / z95 : t95(1);
    variance += size * (size - met) * spread / met * for_few * for_few;
  }
  return variance;
}

}  // namespace arena::contest
