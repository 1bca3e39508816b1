// Players that look for an earlier stretch of the game like the latest, and expect the same sequel.
#pragma once

#include "player.hpp"

namespace sparring {

enum class Side { mine, theirs, both, their_steps, my_steps };
enum class Prefer { latest, first };

class Matcher {
 public:
  explicit Matcher(Side side) : side_(side) {}

  // Learns the last round.
  void advance(const Past& past) {
    if (past.rounds() == 0) return;
    symbols_.push_back(last_symbol(past));
    const int last = past.rounds() - 1;
    lengths_.resize(std::min(last, reach) + 1);
    latest_.assign(1, 0);
    for (int back = 1; back < static_cast<int>(lengths_.size()); ++back) {
      lengths_[back] = (lengths_[back] + 1) * (symbols_[last - back] == symbols_[last]);
      while (lengths_[back] >= static_cast<int>(latest_.size())) latest_.push_back(back);
    }
  }

  // How many rounds ago the sequel of the longest match was played, or 0 if nothing matches.
  // Matches longer than `limit` count as that long.
  int sequel(int limit, Prefer prefer = Prefer::latest) const {
    const int length = std::min(limit, static_cast<int>(latest_.size()) - 1);
    if (length == 0 || prefer == Prefer::latest) return latest_[length];
    int back = static_cast<int>(lengths_.size()) - 1;
    while (lengths_[back] < length) --back;
    return back;
  }

 private:
  static constexpr int reach = 1000;

  int last_symbol(const Past& past) const {
    const Move mine = past.mine.back();
    const Move theirs = past.theirs.back();
    const std::array symbols = {mine, theirs, 3 * mine + theirs, wrap(theirs - ago(past.theirs, 2)),
                                wrap(mine - ago(past.mine, 2))};
    return symbols[static_cast<std::size_t>(side_)];
  }

  Side side_;
  std::vector<int> symbols_;
  std::vector<int> lengths_;       // of the match that lies so many rounds back
  std::vector<int> latest_ = {0};  // how far back the latest match of each length lies
};

inline Player match_player(Side side, int limit, Prefer prefer) {
  return [=, matcher = Matcher(side)](const Past& past, Random& random) mutable {
    matcher.advance(past);
    const int back = matcher.sequel(limit, prefer);
    return back == 0 ? random.below(3) : beat(ago(past.theirs, back));
  };
}

}  // namespace sparring
