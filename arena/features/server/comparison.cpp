#include "features/server/comparison.hpp"

#include <cmath>
#include <numeric>

#include "features/server/forecast.hpp"

namespace arena::server {
namespace {

// With fewer, a few lucky deals can look like a lead without any spread.
constexpr std::int64_t min_deals = 6;

}  // namespace

Comparison::Comparison(store::GameFacts game, std::size_t opponents)
    : game_(std::move(game)),
      opponents_(opponents),
      is_head_to_head_(game_.ranking == contest::Ranking::by_wins) {}

Comparison::Game Comparison::next_game() const {
  const auto number = static_cast<std::uint32_t>(deals() * game_.seats + played_ % game_.seats);
  if (is_head_to_head_) return {0, std::nullopt, number};
  return {played_ / game_.seats, leads_.size() % opponents_, number};
}

void Comparison::add(const referee::PlayedGame& played) {
  const int seats = game_.seats;
  const double result =
      result_of(contest::tally_of_game(played.record, played.slot.seat_of(0)), game_);
  // Against each other, the second upload has the wins that the first has not.
  lead_ += (is_head_to_head_ ? 2 * result - 1 : played_ < seats ? result : -result) / seats;
  moves_.push_back(played.record.hash());
  have_differed_ |= played_ >= seats && moves_[played_] != moves_[played_ - seats];
  ++games_;
  if (++played_ < (is_head_to_head_ ? seats : 2 * seats)) return;

  played_ = 0;
  leads_.push_back(std::exchange(lead_, 0));
  earlier_moves_.insert(std::exchange(moves_, {}));
  if (is_head_to_head_ && deals() == min_deals && 2 * std::ssize(earlier_moves_) <= min_deals) {
    games_ = 0;
    is_head_to_head_ = false;
    leads_.clear();
  }
}

contest::Estimate Comparison::lead() const {
  const auto count = static_cast<double>(deals());
  const double mean = std::reduce(leads_.begin(), leads_.end()) / std::max(count, 1.0);
  if (deals() < min_deals) return {mean, -HUGE_VAL, HUGE_VAL};
  double squares = 0;
  for (const double one : leads_) squares += (one - mean) * (one - mean);
  const double margin = contest::t95(count - 1) * std::sqrt(squares / (count - 1) / count);
  return {mean, mean - margin, mean + margin};
}

Comparison::Verdict Comparison::verdict() const {
  if (!is_head_to_head_ && !have_differed_ && deals() >= min_deals) return Verdict::alike;
  const auto [mean, low, high] = lead();
  if (low > 0) return Verdict::stronger;
  return high < 0 ? Verdict::weaker : Verdict::unclear;
}

}  // namespace arena::server
