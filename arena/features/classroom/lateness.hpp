// How late a submission is, once the teacher's decisions are allowed for.
#pragma once

#include "features/classroom/decisions.hpp"

namespace arena::classroom {

// What is known about when a bot was handed in. Canvas says only whether it was late.
struct Arrival {
  bool late = false;
  std::optional<Moment> time{};
  std::optional<Delay> delay{};  // as the course system has reckoned it
};

struct Lateness {
  bool late = false;
  std::optional<std::int64_t> days{};  // that have begun; none if it is not known
  // An extension was taken to cover the delay, because the length of that is not known.
  bool is_assumed_covered = false;
};

// `decisions` are those of all the students who share the bot.
Lateness lateness_of(const Arrival& arrival, std::optional<Moment> deadline,
                     const Decisions& decisions);

// Returns the deadline with the longest of the extensions, if that is known.
std::optional<Moment> extended_deadline(std::optional<Moment> deadline, const Decisions& decisions);

}  // namespace arena::classroom
