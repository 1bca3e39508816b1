#include "common/starters/recorded_games.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <deque>
#include <map>

#include "base/unicode.hpp"
#include "engine/admission/test_games.hpp"
#include "engine/sim/heat.hpp"

namespace arena::starters {
namespace {

using Json = nlohmann::json;

constexpr int max_recorded_moves = 40;
constexpr std::size_t max_bytes_of_a_game = 300 * kibibyte;
constexpr std::size_t max_bytes_of_a_tree = 32 * kibibyte;

std::string hex_of(std::string_view bytes) {
  const std::span digits(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
  return fmt::format("{:02x}", fmt::join(digits, ""));
}

// Writes a position of an open game with all that can follow it, as many turns deep as fit.
class TreeWriter {
 public:
  explicit TreeWriter(const plugin::Rules& rules) : rules_(rules), game_(rules.table()) {}

  Json tree_of(const plugin::State& state) {
    auto tree = node_of(state, 0);
    for (int depth = 1; depth <= 9; ++depth) {
      room_ = max_bytes_of_a_tree;
      auto deeper = node_of(state, depth);
      if (room_ == 0) break;
      tree = std::move(deeper);
    }
    return tree;
  }

  // A node lists its cells as places in this list.
  const Json& cells() const { return cells_; }

 private:
  Json cells_of(const plugin::State& state) {
    auto places = Json::array();
    for (int row = 0; row < rules_.shape().grid_rows; ++row) {
      for (int column = 0; column < rules_.shape().grid_columns; ++column) {
        arena_cell cell{sizeof cell, ARENA_NO_SEAT, 0, {}};
        game_.cell(state.data(), row, column, &cell);
        const Json json = {cell.seat, cell.value,
                           normalised({cell.text, strnlen(cell.text, sizeof cell.text)})};
        const auto [known, is_new] = places_.try_emplace(json, cells_.size());
        if (is_new) cells_.push_back(json);
        places.push_back(known->second);
      }
    }
    return places;
  }

  // Adds a child for each choice of the seats from `seat` on. Its key is the moves, with spaces.
  void add_children(const plugin::State& state, Json& node, int depth, int seat, sim::Moves moves,
                    const std::string& key) {
    if (seat == rules_.seats()) {
      auto next = state;
      game_.apply(next.data(), &moves[0]);
      node["next"][key.substr(1)] = node_of(next, depth - 1);
      return;
    }
    if (!sim::has_seat(game_.to_act(state.data()), seat))
      return add_children(state, node, depth, seat + 1, moves, key);
    for (const sim::Move move : node["legal"][std::to_string(seat)]) {
      moves[seat] = move;
      if (room_ > 0)
        add_children(state, node, depth, seat + 1, moves, fmt::format("{} {}", key, move));
    }
  }

  // Chance and orders end the tree, as the end of the game does.
  Json node_of(const plugin::State& state, int depth) {
    std::vector<sim::Score> scores(rules_.seats());
    game_.scores(state.data(), scores.data());
    Json node = {{"key", hex_of({state.data(), state.size()})},
                 {"scores", scores},
                 {"cells", cells_of(state)},
                 {"legal", Json::object()}};
    for (int seat = 0; seat < rules_.seats(); ++seat) {
      if (!sim::has_seat(game_.to_act(state.data()), seat)) continue;
      std::vector<sim::Move> legal(rules_.has(ARENA_ORDERS) ? 0 : rules_.shape().move_count);
      if (!legal.empty()) legal.resize(game_.legal_moves(state.data(), seat, legal.data()));
      node["legal"][std::to_string(seat)] = legal;
    }
    room_ -= std::min(room_, node.dump().size());
    if (depth > 0 && !node["legal"].empty()) add_children(state, node, depth, 0, {}, "");
    return node;
  }

  const plugin::Rules& rules_;
  const arena_game& game_;
  std::size_t room_ = 0;
  Json cells_ = Json::array();
  std::map<Json, std::size_t> places_;
};

struct LongEnough {};

// Plays at random. With a TreeWriter it writes down all that it is told, and may throw LongEnough.
class RecordingPlayer : public sim::Player {
 public:
  RecordingPlayer(const plugin::Rules& rules, TreeWriter* trees) : rules_(rules), trees_(trees) {}

  void begin(sim::Lane /*lane*/, int seat, const arena_random& stream) override {
    seat_ = seat;
    stream_ = stream;
    game_ = {{"seat", seat}, {"stream", stream.words}, {"steps", Json::array()}};
  }
  void set_view(sim::Lane /*lane*/, std::string_view view) override {
    view_ = view;
    add({{"view", hex_of(view)}});
  }
  void show(sim::Lane /*lane*/, const sim::Moves& moves) override {
    add({{"moves", std::vector(moves.begin(), moves.begin() + rules_.seats())}});
  }
  void set_question(sim::Lane /*lane*/, const sim::Question& question) override {
    if (question.legal_changed) legal_.assign(question.legal.begin(), question.legal.end());
    if (!question.view.empty()) view_ = question.view;
  }
  sim::Answer ask(sim::Lane /*lane*/, sim::MovePair news) override {
    if (news.any()) add({{"moves", news.array()}});
    const auto choice = rules_.has(ARENA_ORDERS)
                            ? sim::random_orders(rules_, view_, seat_, stream_)
                            : sim::Choice{legal_[arena_random_next_below(
                                  &stream_, static_cast<std::int32_t>(legal_.size()))]};
    if (trees_ == nullptr) return answers_.add(choice);
    if (++moves_ > max_recorded_moves) throw LongEnough();
    Json step = {{"legal", legal_}, {"orders", choice.orders}};
    if (rules_.has(ARENA_OPEN_INFORMATION)) {
      step["position"] = trees_->tree_of({view_.begin(), view_.end()});
    } else if (!rules_.has(ARENA_SECRETS) && !view_.empty()) {
      step["shown"] = hex_of(view_);
    }
    add(std::move(step));
    return answers_.add(choice);
  }
  void end(sim::Lane /*lane*/, sim::Result result, const sim::BySeat<sim::Score>& scores) override {
    add({{"result", static_cast<int>(result)},
         {"scores", std::vector(scores.begin(), scores.end())}});
  }
  sim::Reply receive() override { return answers_.take_reply(); }

  const Json& game() const { return game_; }

 private:
  void add(Json step) {
    if (trees_ == nullptr) return;
    if (bytes_ > max_bytes_of_a_game && moves_ > 1) throw LongEnough();
    bytes_ += step.dump().size();
    game_["steps"].push_back(std::move(step));
  }

  const plugin::Rules& rules_;
  TreeWriter* trees_;
  int seat_ = 0;
  arena_random stream_{};
  std::string view_;
  std::vector<sim::Move> legal_;
  sim::AnswerList answers_;
  Json game_;
  int moves_ = 0;
  std::size_t bytes_ = 0;
};

Json record_game(const plugin::Rules& rules, int number, TreeWriter& trees) {
  std::deque<RecordingPlayer> players;
  sim::BySeat<sim::Player*> seats(rules.seats());
  for (int seat = 0; seat < rules.seats(); ++seat)
    seats[seat] = &players.emplace_back(rules, seat == number ? &trees : nullptr);
  const auto fixture = admission::TrialTerms{rules, {}}.fixture(number, seats);
  try {
    sim::play_heat(rules, {&fixture, 1});
  } catch (const LongEnough&) {
    // The record is the beginning of the game.
  }
  return players[number].game();
}

}  // namespace

Json recorded_games(const plugin::Rules& rules, const contest::Limits& limits) {
  const auto seconds = [](Duration time) { return std::chrono::duration<double>(time).count(); };
  TreeWriter trees(rules);
  const auto games = Json::array({record_game(rules, 0, trees), record_game(rules, 1, trees)});
  return {{"games", games},
          {"cells", trees.cells()},
          {"rows", rules.shape().grid_rows},
          {"columns", rules.shape().grid_columns},
          {"has_fixed_moves", rules.has(ARENA_FIXED_MOVES)},
          {"move_time", seconds(limits.move_time)},
          {"first_move_time", seconds(limits.first_move_time())},
          {"game_time", seconds(limits.game_time)},
          {"work_budget", limits.work_budget}};
}

}  // namespace arena::starters
