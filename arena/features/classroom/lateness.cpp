#include "features/classroom/lateness.hpp"

#include <algorithm>

namespace arena::classroom {

std::optional<Moment> extended_deadline(std::optional<Moment> deadline,
                                        const Decisions& decisions) {
  auto latest = deadline;
  for (const auto& one : decisions) {
    if (one.kind != Decision::Kind::extension) continue;
    latest = std::max(latest, one.until || !deadline ? one.until : *deadline + one.delay);
  }
  return latest;
}

Lateness lateness_of(const Arrival& arrival, std::optional<Moment> deadline,
                     const Decisions& decisions) {
  auto delay = arrival.delay;
  auto time = arrival.time;
  // A mark of lateness that the time contradicts was put there by the teacher, and counts.
  if (!delay && time && deadline && (*time > *deadline || !arrival.late)) delay = *time - *deadline;
  if (const auto* decided = decision_of(Decision::Kind::days_late, decisions)) {
    delay = decided->delay;
    time.reset();
  }
  if (!delay && !arrival.late) return {false, 0};
  if (!time && delay && deadline) time = *deadline + *delay;
  auto left = delay;
  for (const auto& one : decisions) {
    if (one.kind != Decision::Kind::extension || (left && *left <= Delay())) continue;
    if (one.until ? !time : !delay) return {false, 0, true};
    const auto beyond = one.until ? *time - *one.until : *delay - one.delay;
    left = std::min(left.value_or(beyond), beyond);
  }
  if (!left) return {true};
  return {*left > Delay(), days_begun(*left)};
}

}  // namespace arena::classroom
