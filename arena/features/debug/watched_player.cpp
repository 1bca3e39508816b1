#include "features/debug/watched_player.hpp"

#include <ctime>
#include <utility>

#include "base/words.hpp"

namespace arena::debug {
namespace {

Duration thread_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec);
}

}  // namespace

void WatchedPlayer::enter(std::string moment) {
  moment_ = std::move(moment);
  crash_report_.set_moment(moment_);
  entered_at_ = thread_time();
}

void WatchedPlayer::leave() {
  const auto spent = thread_time() - entered_at_;
  timing_.game += spent;
  since_last_move_ += spent;
}

void WatchedPlayer::begin(sim::Lane lane, int seat, const arena_random& stream) {
  enter("while it was created");
  bot_.begin(lane, seat, stream);
  leave();
  since_last_move_ = {};
}

void WatchedPlayer::show(sim::Lane lane, sim::Moves moves) {
  enter("while it observed a turn before move " + grouped(moves_ + 1));
  bot_.show(lane, moves);
  leave();
}

sim::Answer WatchedPlayer::ask(sim::Lane lane, sim::Moves news) {
  before_move_(++moves_);
  enter("at move " + grouped(moves_));
  const auto answer = bot_.ask(lane, news);
  leave();
  if (const auto spent = std::exchange(since_last_move_, {}); spent >= timing_.slowest_move) {
    timing_.slowest_move = spent;
    timing_.slowest_number = moves_;
  }
  return answer;
}

void WatchedPlayer::end(sim::Lane lane, sim::Result result, const sim::BySeat<sim::Score>& scores) {
  enter("after the last move");
  bot_.end(lane, result, scores);
  leave();
}

}  // namespace arena::debug
