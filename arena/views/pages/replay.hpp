// A replay is a track through a book of steps. A step says what a turn changed, so the same few
// serve all the games of a page: nine for rock-paper-scissors. The page needs no game's code.
#pragma once

#include <unordered_map>

#include "engine/runner/replay.hpp"
#include "views/json.hpp"

namespace arena::views {

class StepBook {
 public:
  explicit StepBook(const runner::Replayer& replayer) : replayer_(replayer) {}

  // A Track of web/types.js. The steps that it needs are added to the book.
  Json track_of(const store::GamePlace& place, const store::StoredGame& game);
  // Takes back the steps that the last track added.
  void forget_last_track();

  // Returns the Book of web/types.js. This object must not be used afterwards.
  Json take_json();
  // About the bytes of that.
  std::size_t size() const { return size_; }

 private:
  class Tracker;

  const runner::Replayer& replayer_;
  std::unordered_map<std::string, std::uint32_t> numbers_;  // by a step's raw bytes
  std::vector<Json> steps_;
  std::size_t steps_before_last_track_ = 0;
  std::size_t size_ = 0;
};

}  // namespace arena::views
