#include "engine/plugin/suite/examined_game.hpp"

#include <algorithm>
#include <locale>

#include "base/words.hpp"

namespace arena::suite {
namespace {

using std::to_string;

// It cannot use utf8proc, because the worker does not link that.
bool is_utf8(std::string_view text) {
  using Decoder = std::codecvt<char32_t, char8_t, std::mbstate_t>;
  const auto* start = reinterpret_cast<const char8_t*>(text.data());
  std::mbstate_t progress{};
  const auto& decoder = std::use_facet<Decoder>(std::locale::classic());
  return decoder.length(progress, start, start + text.size(), text.size()) == std::ssize(text);
}

std::string_view terminated(const char* call, std::string_view buffer) {
  const auto end = buffer.find('\0');
  require(end != std::string_view::npos, Promise::text, [&] {
    return call + (" filled " + counted(std::ssize(buffer), "byte")) + " and wrote no NUL.";
  });
  return buffer.substr(0, end);
}

void require_clean(const char* call, std::string_view text, bool has_lines) {
  const auto is_control = [&](unsigned char byte) {
    return (byte < ' ' || byte == 0x7F) && !(has_lines && byte == '\n');
  };
  require(is_utf8(text) && std::ranges::none_of(text, is_control), Promise::text,
          [&] { return call + (" wrote \"" + std::string(text.substr(0, 100))) + "\"."; });
}

template <class Numbers>
std::vector<std::string> texts_of(const Numbers& numbers) {
  std::vector<std::string> texts(numbers.size());
  std::ranges::transform(numbers, texts.begin(), [](auto number) { return to_string(number); });
  return texts;
}

void require_equal(const char* call, const Buffer& one, const Buffer& other) {
  if (one.bytes() == other.bytes()) return;
  const auto at = std::ranges::mismatch(one.bytes(), other.bytes()).in1 - one.bytes().begin();
  throw BrokenPromise{
      Promise::state,
      call + (" was called twice alike, and what it wrote differs at byte " + to_string(at) + ".")};
}

}  // namespace

ExaminedGame::ExaminedGame(const arena_game& table, const arena_settings* settings,
                           WatchedCalls& calls)
    : table_(table), settings_(settings), calls_(calls) {
  shape_.size = sizeof shape_;
  calls_.call("measure", {}, [&] {
    if (const char* objection = table_.measure(settings_, &shape_)) {
      throw BrokenPromise{Promise::settings, plugin::copy_text(objection) + "."};
    }
  });
  plugin::check_shape(shape_, table_);
  calls_.call("extension", {}, [&] { person_ = plugin::person_of(table_); });
}

// Calls the function twice, with two buffers, to catch an answer that depends on luck or addresses.
Buffer ExaminedGame::ask(const char* name, Buffer& state, Buffer answer,
                         const std::function<void(Buffer&)>& function) {
  Buffer again = answer;
  for (Buffer* buffer : {&answer, &again})
    calls_.read(name, state, *buffer, [&] { function(*buffer); });
  require_equal(name, answer, again);
  return answer;
}

Buffer ExaminedGame::start() {
  Buffer state("the state", shape_.state_size);
  Buffer again = state;
  for (Buffer* buffer : {&state, &again}) {
    calls_.call("start", {buffer}, [&] { table_.start(buffer->data(), settings_); });
  }
  require_equal("start", state, again);
  return state;
}

arena_seats ExaminedGame::to_act(Buffer& state) {
  const auto call = [&](Buffer& answer) {
    *answer.data<arena_seats>() = table_.to_act(state.data());
  };
  const auto actors = *ask("to_act", state, {"", sizeof(arena_seats)}, call).data<arena_seats>();
  if (actors == ARENA_CHANCE) {
    require(shape_.chance_count > 0, Promise::turns,
            [] { return "to_act gave ARENA_CHANCE, and chance_count is 0."; });
  } else {
    require(actors <= plugin::all_seats, Promise::turns,
            [&] { return "to_act gave " + to_string(actors) + "."; });
  }
  return actors;
}

std::vector<arena_move> ExaminedGame::legal_moves(Buffer& state, int seat) {
  std::int32_t count = 0;
  const auto answer =
      ask("legal_moves", state,
          {"`moves`, which holds move_count", shape_.move_count * sizeof(arena_move)},
          [&](Buffer& moves) {
            count = table_.legal_moves(state.data(), seat, moves.data<arena_move>());
          });
  const auto gave = [&](const std::string& what) {
    return "legal_moves gave seat " + to_string(seat) + " " + what + ", and move_count is " +
           to_string(shape_.move_count) + ".";
  };
  require(count >= 1 && count <= shape_.move_count, Promise::legal_moves,
          [&] { return gave(counted(count, "move")); });
  const auto moves = answer.items<arena_move>().first(count);
  require(moves.front() >= 0 && moves.back() < shape_.move_count &&
              std::ranges::adjacent_find(moves, std::greater_equal()) == moves.end(),
          Promise::legal_moves, [&] { return gave("the moves " + listed(texts_of(moves))); });
  return {moves.begin(), moves.end()};
}

std::vector<std::int32_t> ExaminedGame::outcomes(Buffer& state) {
  const auto answer = ask(
      "chance_weights", state,
      {"`weights`, which holds chance_count", shape_.chance_count * sizeof(std::uint64_t)},
      [&](Buffer& weights) { table_.chance_weights(state.data(), weights.data<std::uint64_t>()); });
  std::vector<std::int32_t> possible;
  std::uint64_t left = std::uint64_t{1} << 63;
  for (std::int32_t outcome = 0; outcome < shape_.chance_count; ++outcome) {
    const auto weight = answer.items<std::uint64_t>()[outcome];
    require(weight <= left, Promise::chance, [] { return "chance_weights gave more than that."; });
    left -= weight;
    if (weight > 0) possible.push_back(outcome);
  }
  require(!possible.empty(), Promise::chance, [] { return "chance_weights gave only zeros."; });
  return possible;
}

void ExaminedGame::play(Buffer& state, const Turn& turn) {
  const std::string name = turn.outcome < 0 ? "apply" : "apply_chance";
  const auto apply = [&](Buffer& position, Buffer& buffer) {
    arena_seats next = 0;
    auto* const played = buffer.data<arena_move>();
    calls_.call(name.c_str(), {&position, &buffer}, [&] {
      next = turn.outcome < 0 ? table_.apply(position.data(), played)
                              : table_.apply_chance(position.data(), turn.outcome, played);
    });
    return next;
  };
  Buffer moves("`moves`", sizeof turn.moves);
  std::ranges::copy(turn.moves, moves.data<arena_move>());
  Buffer other_state = state;
  Buffer other_moves = moves;
  const auto next = apply(state, moves);
  apply(other_state, other_moves);
  require_equal(name.c_str(), state, other_state);
  require_equal(name.c_str(), moves, other_moves);

  const auto actors = to_act(state);
  require(next == actors, Promise::turns, [&] {
    return name + " returned " + to_string(next) + ", and to_act then " + to_string(actors) + ".";
  });
  const auto effects = moves.items<arena_move>();
  const auto exists = [&](auto move) { return move >= ARENA_NO_MOVE && move < shape_.move_count; };
  const auto missing = std::ranges::count(effects, ARENA_NO_MOVE);
  const bool is_partial_round =
      (table_.flags & ARENA_ROUNDS) != 0 && missing > 0 && missing < plugin::seat_count;
  require(std::ranges::all_of(effects, exists) && !is_partial_round, Promise::effects,
          [&] { return name + " left " + listed(texts_of(effects)) + " in `moves`."; });
}

Scores ExaminedGame::scores(Buffer& state) {
  const auto call = [&](Buffer& answer) {
    table_.scores(state.data(), answer.data<arena_score>());
  };
  const auto found = *ask("scores", state, {"`scores`", sizeof(Scores)}, call).data<Scores>();
  arena_score sum = 0;
  bool overflows = false;
  for (const auto score : found) overflows |= __builtin_add_overflow(sum, score, &sum);
  require(table_.ranking != ARENA_RANK_BY_MARGIN || (!overflows && sum == 0), Promise::zero_sum,
          [&] { return "scores gave " + joined(texts_of(found), " and ") + "."; });
  return found;
}

Scores ExaminedGame::forfeit(Buffer& state, arena_seats offenders) {
  const auto call = [&](Buffer& answer) {
    table_.forfeit(state.data(), offenders, answer.data<arena_score>());
  };
  return *ask("forfeit", state, {"`scores`", sizeof(Scores)}, call).data<Scores>();
}

std::string ExaminedGame::view(Buffer& state, int seat) {
  if (shape_.view_size == 0 || (table_.flags & ARENA_OPEN_INFORMATION) != 0) return "";
  const auto call = [&](Buffer& answer) { table_.view(state.data(), seat, answer.data()); };
  return std::string(ask("view", state, {"`view`", shape_.view_size}, call).bytes());
}

// The first call gets a buffer that is too small, because the ABI allows that.
std::string ExaminedGame::text(const char* name, Buffer& state, std::uint32_t capacity,
                               const Write& write) {
  std::string written;
  for (const std::uint32_t size : {2U, capacity}) {
    Buffer buffer("`text`, which holds `capacity`", size);
    calls_.read(name, state, buffer, [&] { write(buffer.data<char>(), size); });
    written = terminated(name, buffer.bytes());
  }
  require_clean(name, written, std::string_view(name).starts_with("describe"));
  return written;
}

std::string ExaminedGame::move_name(Buffer& state, arena_move move) {
  if (table_.move_name == nullptr) return to_string(move);
  const auto name = text("move_name", state, plugin::move_name_capacity,
                         std::bind_front(table_.move_name, state.data(), move));
  return name.empty() ? to_string(move) : name;
}

void ExaminedGame::examine_spellings(Buffer& state, arena_move move) {
  if (person_.spellings == nullptr) return;
  text("spellings", state, kibibyte, std::bind_front(person_.spellings, state.data(), move));
}

void ExaminedGame::examine_pictures(Buffer& state) {
  const auto capacity = plugin::description_capacity(shape_);
  if (table_.describe != nullptr) {
    text("describe", state, capacity, std::bind_front(table_.describe, state.data()));
  }
  for (int seat = 0; seat < plugin::seat_count && person_.describe_for != nullptr; ++seat) {
    text("describe_for", state, capacity,
         std::bind_front(person_.describe_for, state.data(), seat));
  }
  for (int row = 0; row < shape_.grid_rows; ++row) {
    for (int column = 0; column < shape_.grid_columns; ++column) examine_square(state, row, column);
  }
}

void ExaminedGame::examine_square(Buffer& state, int row, int column) {
  Buffer buffer("`cell`", sizeof(arena_cell));
  auto& cell = *buffer.data<arena_cell>() = {sizeof(arena_cell), ARENA_NO_SEAT, 0, {}};
  calls_.read("cell", state, buffer, [&] { table_.cell(state.data(), row, column, &cell); });
  require(cell.seat >= ARENA_NO_SEAT && cell.seat < plugin::seat_count, Promise::grid, [&] {
    return "cell gave row " + to_string(row) + ", column " + to_string(column) + " to seat " +
           to_string(cell.seat) + ".";
  });
  require_clean("cell", terminated("cell", {cell.text, sizeof cell.text}), false);
}

}  // namespace arena::suite
