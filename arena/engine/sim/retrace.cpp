#include "engine/sim/retrace.hpp"

#include <utility>

namespace arena::sim {

void Retrace::begin(Lane lane, int seat, const arena_random& stream) {
  original_.begin(lane, seat, stream);
  if (follows(lane)) fresh_.begin(0, seat, stream);
}

void Retrace::set_view(Lane lane, std::string_view view) {
  original_.set_view(lane, view);
  if (!follows(lane)) return;
  fresh_.set_view(0, view);
  unsent_bytes_ += view.size();
}

void Retrace::show(Lane lane, const Moves& moves) {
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

Answer Retrace::ask(Lane lane, MovePair news) {
  const auto answer = original_.ask(lane, news);
  if (!follows(lane)) return answer;
  answers_.push_back({{}, fresh_.ask(0, news)});
  unsent_bytes_ += sizeof news + sizeof(Move);
  if (answer.is_late()) {
    awaited_ = answer;
  } else {
    answers_.back().played.move = answer.in({});
    compare_if_due();
  }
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
  if (const auto answer = std::exchange(awaited_, std::nullopt)) {
    answers_.back().played = reply.choice(*answer);
    unsent_bytes_ += answers_.back().played.orders.size() * sizeof(Move);
  }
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
    const auto& played = answers_[index].played;
    const auto retraced = reply.choice(answers_[index].retraced);
    if (played != retraced) difference_ = Difference{compared_, played, retraced};
  }
  answers_.clear();
  unsent_bytes_ = 0;
}

}  // namespace arena::sim
