#include "sim/retrace.hpp"

#include <utility>

namespace arena::sim {

void Retrace::begin(Lane lane, int seat, const arena_random& stream) {
  original_.begin(lane, seat, stream);
  if (follows(lane)) fresh_.begin(0, seat, stream);
}

void Retrace::show(Lane lane, const BySeat<Move>& moves) {
  original_.show(lane, moves);
  if (!follows(lane)) return;
  fresh_.show(0, moves);
  unsent_bytes_ += sizeof moves;
}

void Retrace::ask(Lane lane, const Question& question) {
  original_.ask(lane, question);
  if (follows(lane)) {
    fresh_.ask(0, question);
    answer_at_ = questions_;
    unsent_bytes_ += sizeof(Move) + question.view.size() +
                     (question.legal_changed ? question.legal.size_bytes() : 0);
  }
  ++questions_;
}

void Retrace::end(Lane lane, Result result, const BySeat<Score>& scores) {
  original_.end(lane, result, scores);
  if (!follows(lane)) return;
  fresh_.end(0, result, scores);
  ended_ = true;
}

Reply Retrace::receive() {
  Reply reply = original_.receive();
  questions_ = 0;
  const auto answer_at = std::exchange(answer_at_, std::nullopt);
  if (reply.fault) return reply;
  if (answer_at) played_.push_back(reply.moves[*answer_at]);
  if (std::exchange(ended_, false) || unsent_bytes_ > batch_bytes_) compare();
  return reply;
}

void Retrace::compare() {
  fresh_.send();
  const Reply reply = fresh_.receive();
  if (reply.fault) difference_ = Difference{.move_number = compared_ + 1, .fault = reply.fault};
  for (std::size_t index = 0; !difference_ && index < played_.size(); ++index) {
    ++compared_;
    if (reply.moves[index] != played_[index]) {
      difference_ = Difference{compared_, played_[index], reply.moves[index]};
    }
  }
  played_.clear();
  unsent_bytes_ = 0;
}

}  // namespace arena::sim
