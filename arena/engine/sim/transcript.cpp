#include "engine/sim/transcript.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"

namespace arena::sim {
namespace {

constexpr std::size_t bytes_a_step = 8;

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

void Scribe::begin(Lane lane, int seat, const arena_random& stream) {
  original_.begin(lane, seat, stream);
  transcript_.seat = seat;
  transcript_.stream = stream;
}

void Scribe::show(Lane lane, Moves moves) {
  original_.show(lane, moves);
  note(moves, 0);
}

void Scribe::pose(Lane lane, const Question& question) {
  original_.pose(lane, question);
  if (question.legal_changed) new_legal_ = runs_of(question.legal);
  if (!question.view.empty()) new_view_ = {std::string(question.view)};
}

Answer Scribe::ask(Lane lane, Moves news) {
  const auto answer = original_.ask(lane, news);
  if (news.any()) note(news, 0);
  note_question(answer.in({}));
  return answer;
}

void Scribe::end(Lane lane, Result result, const BySeat<Score>& scores) {
  original_.end(lane, result, scores);
  transcript_.end = {result, scores};
}

void Scribe::note_question(std::optional<Move> chosen) {
  if (const auto legal = std::exchange(new_legal_, {})) note(*legal, 2 * legal->runs.size());
  if (const auto view = std::exchange(new_view_, {})) note(*view, view->bytes.size());
  note(Transcript::Asked{chosen}, 0);
}

void Scribe::note(Transcript::Step step, std::size_t bytes) {
  bytes_ += bytes_a_step + bytes;
  if (bytes_ > most_bytes_) refuse_long_transcript(most_bytes_);
  transcript_.steps.push_back(std::move(step));
}

void refuse_long_transcript(std::uint64_t most_bytes) {
  throw InputError("the game is too long for a record, which holds up to " + size_text(most_bytes) +
                   ". Choose a shorter game.");
}

}  // namespace arena::sim
