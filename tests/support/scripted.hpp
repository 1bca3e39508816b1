#pragma once

#include <functional>
#include <string>
#include <vector>

#include "engine/admission/catalogue.hpp"
#include "engine/sim/heat.hpp"
#include "support/desk.hpp"

namespace arena::test {

inline std::unique_ptr<const plugin::Rules> rules_of(const std::string& game) {
  return admission::Catalogue(shipped_dir).load_rules({game, "a test"});
}

// A player whose moves are a function of what its lane has seen.
class Scripted : public sim::Player {
 public:
  struct Seen {
    int seat = 0;
    arena_random stream{};
    std::int64_t asked = 0;
    std::int64_t shown = 0;
    sim::BySeat<sim::Move> last = {ARENA_NO_MOVE, ARENA_NO_MOVE};
    std::span<const sim::Move> legal{};
    std::optional<sim::Result> result{};
  };
  using Script = std::function<sim::Move(Seen&)>;

  explicit Scripted(Script script) : script_(std::move(script)) {}
  // Plays these in each lane, over and over.
  explicit Scripted(const std::vector<sim::Move>& moves)
      : script_([moves](const Seen& seen) { return moves[seen.asked % moves.size()]; }) {}

  void begin(sim::Lane lane, int seat, const arena_random& stream) override {
    EXPECT_EQ(lane, lanes.size());
    lanes.push_back({seat, stream});
  }
  void show(sim::Lane lane, const sim::Moves& moves) override {
    lanes[lane].last = {moves[0], moves[1]};
    ++lanes[lane].shown;
  }
  void set_question(sim::Lane lane, const sim::Question& question) override {
    lanes[lane].legal = question.legal;
  }
  sim::Answer ask(sim::Lane lane, sim::MovePair news) override {
    if (news.any()) show(lane, sim::Moves(news));
    const auto move = script_(lanes[lane]);
    ++lanes[lane].asked;
    if (answers_at_once) return sim::Answer::at_once(move);
    chosen_.push_back(move);
    return sim::Answer::late(static_cast<std::uint32_t>(chosen_.size() - 1));
  }
  void end(sim::Lane lane, sim::Result result, const sim::BySeat<sim::Score>& /*scores*/) override {
    lanes[lane].result = result;
  }
  void send() override {
    sent_ = std::exchange(chosen_, {});
    ++messages;
  }
  sim::Reply receive() override {
    if (messages == fails_at_message) return {{}, sim::Fault{sim::Verdict::crash, "as scripted"}};
    return {sent_, std::nullopt};
  }

  std::vector<Seen> lanes;
  bool answers_at_once = false;
  std::int64_t messages = 0;
  std::int64_t fails_at_message = -1;  // message 1 begins the games

 private:
  Script script_;
  std::vector<sim::Move> chosen_;
  std::vector<sim::Move> sent_;
};

inline sim::Move any_legal_move(Scripted::Seen& seen) {
  return seen.legal[arena_random_next_below(&seen.stream, static_cast<int>(seen.legal.size()))];
}

inline sim::Fixture fixture(sim::Player& first, sim::Player& second, std::uint64_t seed = 0) {
  const auto stream = [&](int which) {
    return std::bit_cast<arena_random>(Hasher("test").number(seed).number(which).finish());
  };
  return {{&first, &second}, {stream(0), stream(1)}, stream(2)};
}

inline std::vector<sim::GameRecord> play_many(const std::string& game, sim::Player& first,
                                              sim::Player& second, int games,
                                              sim::Recording recording = {}) {
  std::vector<sim::Fixture> fixtures(games);
  for (int seed = 0; seed < games; ++seed) fixtures[seed] = fixture(first, second, seed);
  return sim::play_heat(*rules_of(game), fixtures, recording);
}

inline sim::GameRecord play(const std::string& game, sim::Player& first, sim::Player& second,
                            sim::Recording recording = {}) {
  return play_many(game, first, second, 1, recording).at(0);
}

}  // namespace arena::test
