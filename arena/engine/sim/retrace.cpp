#include "engine/sim/retrace.hpp"

#include <utility>

namespace arena::sim {

void Retrace::begin(Lane lane, int seat, const arena_random& stream) {
  original_.begin(lane, seat, stream);
  if (follows(lane)) fresh_.begin(0, seat, stream);
}

void Retrace::show(Lane lane, Moves moves) {
  original_.show(lane, moves);
  if (!follows(lane)) return;
  fresh_.show(0, moves);
  unsent_bytes_ += sizeof moves;
}

void Retrace::set_question(Lane lane, const Question& question) {
  original_.set_question(lane, question);
  if (!follows(lane)) return;
  fresh_.set_question(0, question);
  unsent_bytes_ +=
      question.view.size() + (question.legal_changed ? question.legal.size_bytes() : 0);
}

Answer Retrace::ask(Lane lane, Moves news) {
  const auto answer = original_.ask(lane, news);
  if (!follows(lane)) return answer;
  answers_.push_back({answer, fresh_.ask(0, news)});
  unsent_bytes_ += sizeof news + sizeof(Move);
  if (!answer.is_late()) compare_if_due();
  return answer;
}

void Retrace::end(Lane lane, Result result, const BySeat<Score>& scores) {
  original_.end(lane, result, scores);
  if (!follows(lane)) return;
  fresh_.end(0, result, scores);
  ended_ = true;
}

Reply Retrace::receive() {
  Reply reply = original_.receive();
  if (reply.fault) return reply;
  if (!answers_.empty())
    answers_.back().played = Answer::at_once(answers_.back().played.in(reply.moves));
  compare_if_due();
  return reply;
}

void Retrace::compare_if_due() {
  if (!std::exchange(ended_, false) && unsent_bytes_ <= batch_bytes_) return;
  fresh_.send();
  const Reply reply = fresh_.receive();
  if (reply.fault) difference_ = Difference{.move_number = compared_ + 1, .fault = reply.fault};
  for (std::size_t index = 0; !difference_ && index < answers_.size(); ++index) {
    ++compared_;
    const Move played = answers_[index].played.in({});
    const Move retraced = answers_[index].retraced.in(reply.moves);
    if (played != retraced) difference_ = Difference{compared_, played, retraced};
  }
  answers_.clear();
  unsent_bytes_ = 0;
}

}  // namespace arena::sim
