#include "engine/plugin/suite/examined_game.hpp"

#include <algorithm>
#include <bit>
#include <locale>

#include "base/words.hpp"
#include "engine/plugin/picture.hpp"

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

Scores scores_in(const Buffer& buffer) {
  const auto scores = buffer.items<arena_score>();
  return {scores.begin(), scores.end()};
}

void require_equal(const char* call, const Buffer& one, const Buffer& other) {
  if (one.bytes() == other.bytes()) return;
  const auto at = std::ranges::mismatch(one.bytes(), other.bytes()).in1 - one.bytes().begin();
  throw BrokenPromise{
      Promise::state,
      call + (" was called twice alike, and what it wrote differs at byte " + to_string(at) + ".")};
}

}  // namespace

std::string text_of(const Turn& turn, const std::vector<std::string>& names, bool has_orders) {
  if (turn.outcome >= 0) return "chance " + to_string(turn.outcome);
  std::vector<std::string> parts;
  for (int seat = 0; seat < plugin::max_seats; ++seat) {
    if (turn.moves[seat] == ARENA_NO_MOVE) continue;
    parts.push_back(has_orders ? "[" + joined(texts_of(turn.orders[seat]), " ") + "]"
                               : names[turn.moves[seat]]);
  }
  return joined(parts, "/");
}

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

template <class Value>
Value ExaminedGame::value_of(const char* name, Buffer& state, Value (*function)(const void*)) {
  if (function == nullptr) return 0;
  const auto call = [&](Buffer& answer) { *answer.data<Value>() = function(state.data()); };
  return *ask(name, state, {"", sizeof(Value)}, call).template data<Value>();
}

std::int64_t ExaminedGame::deal_number(Buffer& state) {
  return value_of("deal_number", state, table_.deal_number);
}

arena_seats ExaminedGame::chance_seen_by(Buffer& state) {
  return value_of("chance_seen_by", state, table_.chance_seen_by);
}

arena_seats ExaminedGame::revealed_to(Buffer& state) {
  return value_of("revealed_to", state, table_.revealed_to);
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
  const auto actors = value_of("to_act", state, table_.to_act);
  if (actors == ARENA_CHANCE) {
    require(shape_.chance_count > 0, Promise::turns,
            [] { return "to_act gave ARENA_CHANCE, and chance_count is 0."; });
  } else {
    require(actors <= plugin::first_seats(seats()), Promise::turns, [&] {
      return "to_act gave " + to_string(actors) + ", and the game has " + counted(seats(), "seat") +
             ".";
    });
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

Buffer ExaminedGame::shown_to(Buffer& state, int seat) {
  const auto bytes = has(ARENA_OPEN_INFORMATION) ? std::string(state.bytes()) : view(state, seat);
  Buffer shown("the view", bytes.size());
  bytes.copy(shown.data<char>(), bytes.size());
  return shown;
}

plugin::Orders ExaminedGame::random_orders(Buffer& state, int seat, arena_random& stream) {
  auto shown = shown_to(state, seat);
  std::int32_t count = 0;
  const auto before = stream;
  const auto answer =
      ask("random_orders", shown,
          {"`orders`, which holds max_orders", shape_.max_orders * sizeof(arena_move)},
          [&](Buffer& orders) {
            stream = before;
            count = table_.random_orders(shown.data(), seat, &stream, orders.data<arena_move>(),
                                         shape_.max_orders);
          });
  require(count >= 0 && count <= shape_.max_orders, Promise::orders, [&] {
    return "random_orders gave " + counted(count, "number") + ", and there is room for " +
           to_string(shape_.max_orders) + ".";
  });
  const auto items = answer.items<arena_move>().first(count);
  const plugin::Orders orders(items.begin(), items.end());
  const auto exists = [&](arena_move order) { return order >= 0 && order < shape_.move_count; };
  const auto objection =
      std::ranges::all_of(orders, exists)
          ? objection_to(state, seat, orders)
          : "each number must be below move_count, which is " + to_string(shape_.move_count);
  require(objection.empty(), Promise::orders, [&] {
    return "For seat " + to_string(seat) + ", random_orders gave [" + listed(texts_of(orders)) +
           "], but " + objection + ".";
  });
  return orders;
}

std::string ExaminedGame::objection_to(Buffer& state, int seat, const plugin::Orders& orders) {
  const arena_orders list{orders.data(), static_cast<std::int32_t>(orders.size())};
  auto shown = shown_to(state, seat);
  return text("check_orders", shown, plugin::objection_capacity,
              std::bind_front(table_.check_orders, shown.data(), seat, &list));
}

void ExaminedGame::remove_seat(Buffer& state, int seat) {
  arena_seats next = 0;
  calls_.call("remove_seat", {&state}, [&] { next = table_.remove_seat(state.data(), seat); });
  require(next == to_act(state), Promise::turns,
          [] { return "remove_seat returned other seats than to_act then did."; });
}

plugin::Moves ExaminedGame::play(Buffer& state, const Turn& turn) {
  const bool has_orders = turn.outcome < 0 && has(ARENA_ORDERS);
  const std::string name = has_orders         ? "apply_orders"
                           : turn.outcome < 0 ? "apply"
                                              : "apply_chance";
  std::vector<arena_orders> lists;
  for (const auto& orders : std::span(turn.orders).first(seats()))
    lists.push_back({orders.data(), static_cast<std::int32_t>(orders.size())});
  const auto apply = [&](Buffer& position, Buffer& buffer) {
    arena_seats next = 0;
    auto* const played = buffer.data<arena_move>();
    calls_.call(name.c_str(), {&position, &buffer}, [&] {
      next = has_orders         ? table_.apply_orders(position.data(), lists.data())
             : turn.outcome < 0 ? table_.apply(position.data(), played)
                                : table_.apply_chance(position.data(), turn.outcome, played);
    });
    return next;
  };
  Buffer moves("`moves`", seats() * sizeof(arena_move));
  std::copy_n(turn.moves.begin(), seats(), moves.data<arena_move>());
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
  const bool is_partial_round = has(ARENA_ROUNDS) && seats() == 2 && missing == 1;
  require(std::ranges::all_of(effects, exists) && !is_partial_round, Promise::effects,
          [&] { return name + " left " + listed(texts_of(effects)) + " in `moves`."; });
  plugin::Moves taken;
  std::ranges::copy(effects, taken.data());
  return taken;
}

Scores ExaminedGame::scores(Buffer& state) {
  const auto call = [&](Buffer& answer) {
    table_.scores(state.data(), answer.data<arena_score>());
  };
  const auto found =
      scores_in(ask("scores", state, {"`scores`", seats() * sizeof(arena_score)}, call));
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
  return scores_in(ask("forfeit", state, {"`scores`", seats() * sizeof(arena_score)}, call));
}

std::string ExaminedGame::view(Buffer& state, int seat) {
  if (shape_.view_size == 0 || has(ARENA_OPEN_INFORMATION)) return "";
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

std::string ExaminedGame::description(Buffer& state, arena_seats viewer) {
  const auto capacity = plugin::description_capacity(shape_);
  if (viewer == ARENA_SPECTATORS) {
    if (person_.describe_for_spectators == nullptr) return "";
    return text("describe_for_spectators", state, capacity,
                std::bind_front(person_.describe_for_spectators, state.data()));
  }
  if (person_.describe_for == nullptr) return "";
  return text("describe_for", state, capacity,
              std::bind_front(person_.describe_for, state.data(), std::countr_zero(viewer)));
}

std::string ExaminedGame::figures(Buffer& state, arena_seats viewers) {
  if (table_.draw == nullptr) return "";
  std::int32_t count = 0;
  auto* const room = figures_.data<arena_figure>();
  calls_.read("draw", state, figures_, [&] { count = table_.draw(state.data(), viewers, room); });
  const auto error = plugin::picture_error(figures_.items<arena_figure>(), count, seats());
  require(!error, Promise::picture, [&] { return *error + "."; });
  for (const auto& figure : std::span(room, count)) {
    if (figure.text[0] != 0) require_clean("draw", figure.text, false);
  }
  std::string bytes(figures_.bytes().substr(0, count * sizeof(arena_figure)));
  std::fill_n(room, count, arena_figure());
  return bytes;
}

void ExaminedGame::examine_pictures(Buffer& state) {
  const auto capacity = plugin::description_capacity(shape_);
  if (table_.describe != nullptr) {
    text("describe", state, capacity, std::bind_front(table_.describe, state.data()));
  }
  for (int seat = 0; seat <= seats(); ++seat) {
    const auto viewer = seat < seats() ? ARENA_SEAT(seat) : ARENA_SPECTATORS;
    description(state, viewer);
    figures(state, viewer);
  }
  figures(state, ARENA_EVERYONE);
  value_of("is_frame", state, table_.is_frame);
  for (int row = 0; row < shape_.grid_rows; ++row) {
    for (int column = 0; column < shape_.grid_columns; ++column) examine_square(state, row, column);
  }
}

void ExaminedGame::examine_square(Buffer& state, int row, int column) {
  Buffer buffer("`cell`", sizeof(arena_cell));
  auto& cell = *buffer.data<arena_cell>() = {sizeof(arena_cell), ARENA_NO_SEAT, 0, {}};
  calls_.read("cell", state, buffer, [&] { table_.cell(state.data(), row, column, &cell); });
  require(cell.seat >= ARENA_NO_SEAT && cell.seat < seats(), Promise::grid, [&] {
    return "cell gave row " + to_string(row) + ", column " + to_string(column) + " to seat " +
           to_string(cell.seat) + ".";
  });
  require_clean("cell", terminated("cell", {cell.text, sizeof cell.text}), false);
}

}  // namespace arena::suite
