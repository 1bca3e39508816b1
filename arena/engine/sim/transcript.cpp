#include "engine/sim/transcript.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/error.hpp"

namespace arena::sim {
namespace {

constexpr std::size_t bytes_per_step = 8;

Transcript::Legal runs_of(std::span<const Move> moves) {
  Transcript::Legal legal;
  for (const Move move : moves) {
    if (legal.runs.empty() || legal.runs.back()[1] + 1 != move) legal.runs.push_back({move, move});
    legal.runs.back()[1] = move;
  }
  return legal;
}

}  // namespace

std::int64_t Transcript::moves_asked() const {
  return std::ranges::count_if(
      steps, [](const Step& step) { return std::holds_alternative<Asked>(step); });
}

void TranscriptRecorder::begin(Lane lane, int seat, const arena_random& stream) {
  Playback::begin(lane, seat, stream);
  transcript_.seat = seat;
  transcript_.stream = stream;
}

void TranscriptRecorder::show(Lane /*lane*/, Moves moves) { add_step(moves, 0); }

void TranscriptRecorder::pose(Lane /*lane*/, const Question& question) {
  if (question.legal_changed) new_legal_ = runs_of(question.legal);
  if (!question.view.empty()) new_view_ = {std::string(question.view)};
}

Answer TranscriptRecorder::ask(Lane lane, Moves news) {
  const auto answer = Playback::ask(lane, news);
  if (news.any()) add_step(news, 0);
  add_question();
  transcript_.choices.add(transcript_.seat, answer.in({}));
  return answer;
}

void TranscriptRecorder::end(Lane /*lane*/, Result result, const BySeat<Score>& scores) {
  transcript_.end = {result, scores};
}

void TranscriptRecorder::add_question() {
  if (const auto legal = std::exchange(new_legal_, {})) add_step(*legal, 2 * legal->runs.size());
  if (const auto view = std::exchange(new_view_, {})) add_step(*view, view->bytes.size());
  add_step(Transcript::Asked(), 0);
}

void TranscriptRecorder::add_step(Transcript::Step step, std::size_t bytes) {
  bytes_ += bytes_per_step + bytes;
  if (bytes_ > max_bytes_) refuse_long_transcript(max_bytes_);
  transcript_.steps.push_back(std::move(step));
}

void refuse_long_transcript(std::uint64_t max_bytes) {
  throw InputError(
      fmt::format("the game is too long for a record, which holds up to {}. Choose a shorter game.",
                  size_text(max_bytes)));
}

}  // namespace arena::sim
