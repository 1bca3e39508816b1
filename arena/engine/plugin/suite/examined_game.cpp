#include "engine/plugin/suite/examined_game.hpp"

#include <algorithm>
#include <locale>

#include "base/words.hpp"
#include "engine/plugin/game_table.hpp"

namespace arena::suite {
namespace {

using std::to_string;

constexpr arena_seats both_seats = ARENA_SEAT(0) | ARENA_SEAT(1);

// Not with utf8proc, which the worker does not link.
bool is_utf8(std::string_view text) {
  using Decoder = std::codecvt<char32_t, char8_t, std::mbstate_t>;
  const auto* start = reinterpret_cast<const char8_t*>(text.data());
  std::mbstate_t progress{};
  const auto& decoder = std::use_facet<Decoder>(std::locale::classic());
  return decoder.length(progress, start, start + text.size(), text.size()) == std::ssize(text);
}

std::string_view terminated(const char* call, std::string_view room) {
  const auto end = room.find('\0');
  require(end != std::string_view::npos, Promise::text, [&] {
    return call + (" filled " + counted(std::ssize(room), "byte")) + " and wrote no NUL.";
  });
  return room.substr(0, end);
}

void require_clean(const char* call, std::string_view text, bool has_lines) {
  const auto is_control = [&](unsigned char byte) {
    return (byte < ' ' || byte == 0x7F) && !(has_lines && byte == '\n');
  };
  require(is_utf8(text) && std::ranges::none_of(text, is_control), Promise::text,
          [&] { return call + (" wrote \"" + std::string(text.substr(0, 100))) + "\"."; });
}

std::string numbers_text(std::span<const arena_move> moves) {
  std::vector<std::string> numbers;
  for (const auto move : moves) numbers.push_back(to_string(move));
  return listed(numbers);
}

void require_alike(const char* call, const Room& one, const Room& other) {
  if (one.bytes() == other.bytes()) return;
  const auto at = std::ranges::mismatch(one.bytes(), other.bytes()).in1 - one.bytes().begin();
  throw Breach{
      Promise::state,
      call + (" was called twice alike, and what it wrote differs at byte " + to_string(at) + ".")};
}

Scores scores_in(const Room& answer) {
  return {answer.items<arena_score>()[0], answer.items<arena_score>()[1]};
}

}  // namespace

ExaminedGame::ExaminedGame(const arena_game& table, const arena_settings* settings,
                           WatchedCalls& calls)
    : table_(table), settings_(settings), calls_(calls) {
  shape_.size = sizeof shape_;
  calls_.call("measure", {}, [&] {
    if (const char* objection = table_.measure(settings_, &shape_)) {
      throw Breach{Promise::settings, plugin::copy_text(objection) + "."};
    }
  });
  plugin::check_shape(shape_, table_);
  calls_.call("extension", {}, [&] { person_ = plugin::person_of(table_); });
}

// Twice, and into two places, so that neither luck nor an address gets into the answer unseen.
Room ExaminedGame::ask(const char* name, Room& state, Room answer,
                       const std::function<void(Room&)>& function) {
  Room again = answer;
  for (Room* room : {&answer, &again}) calls_.read(name, state, *room, [&] { function(*room); });
  require_alike(name, answer, again);
  return answer;
}

Room ExaminedGame::start() {
  Room state("the state", shape_.state_size);
  Room again = state;
  for (Room* room : {&state, &again}) {
    calls_.call("start", {room}, [&] { table_.start(room->data(), settings_); });
  }
  require_alike("start", state, again);
  return state;
}

arena_seats ExaminedGame::to_act(Room& state) {
  const auto actors = ask("to_act", state, {"", sizeof(arena_seats)}, [&](Room& answer) {
                        *answer.data<arena_seats>() = table_.to_act(state.data());
                      }).items<arena_seats>()[0];
  if (actors == ARENA_CHANCE) {
    require(shape_.chance_count > 0, Promise::turns,
            [] { return "to_act gave ARENA_CHANCE, and chance_count is 0."; });
  } else {
    require(actors <= both_seats, Promise::turns,
            [&] { return "to_act gave " + to_string(actors) + "."; });
  }
  return actors;
}

std::vector<arena_move> ExaminedGame::legal_moves(Room& state, int seat) {
  std::int32_t count = 0;
  const auto answer =
      ask("legal_moves", state,
          {"`moves`, which holds move_count", shape_.move_count * sizeof(arena_move)},
          [&](Room& moves) {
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
          Promise::legal_moves, [&] { return gave("the moves " + numbers_text(moves)); });
  return {moves.begin(), moves.end()};
}

std::vector<std::int32_t> ExaminedGame::outcomes(Room& state) {
  const auto answer = ask(
      "chance_weights", state,
      {"`weights`, which holds chance_count", shape_.chance_count * sizeof(std::uint64_t)},
      [&](Room& weights) { table_.chance_weights(state.data(), weights.data<std::uint64_t>()); });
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

arena_seats ExaminedGame::apply(Room& state, std::int32_t outcome, Room& moves) {
  arena_seats next = 0;
  calls_.call(outcome < 0 ? "apply" : "apply_chance", {&state, &moves}, [&] {
    next = outcome < 0 ? table_.apply(state.data(), moves.data<arena_move>())
                       : table_.apply_chance(state.data(), outcome, moves.data<arena_move>());
  });
  return next;
}

void ExaminedGame::play(Room& state, const Turn& turn) {
  const std::string name = turn.outcome < 0 ? "apply" : "apply_chance";
  Room moves("`moves`", sizeof turn.moves);
  std::ranges::copy(turn.moves, moves.data<arena_move>());
  Room other_state = state;
  Room other_moves = moves;
  const auto next = apply(state, turn.outcome, moves);
  apply(other_state, turn.outcome, other_moves);
  require_alike(name.c_str(), state, other_state);
  require_alike(name.c_str(), moves, other_moves);

  const auto actors = to_act(state);
  require(next == actors, Promise::turns, [&] {
    return name + " returned " + to_string(next) + ", and to_act then " + to_string(actors) + ".";
  });
  const auto effects = moves.items<arena_move>();
  const auto exists = [&](auto move) { return move >= ARENA_NO_MOVE && move < shape_.move_count; };
  const bool is_half_a_round =
      (table_.flags & ARENA_ROUNDS) != 0 && std::ranges::count(effects, ARENA_NO_MOVE) == 1;
  require(std::ranges::all_of(effects, exists) && !is_half_a_round, Promise::effects,
          [&] { return name + " left " + numbers_text(effects) + " in `moves`."; });
}

Scores ExaminedGame::scores(Room& state) {
  const auto found =
      scores_in(ask("scores", state, {"`scores`", sizeof(Scores)}, [&](Room& answer) {
        table_.scores(state.data(), answer.data<arena_score>());
      }));
  arena_score sum = 0;
  require(table_.ranking != ARENA_RANK_BY_MARGIN ||
              (!__builtin_add_overflow(found[0], found[1], &sum) && sum == 0),
          Promise::zero_sum, [&] {
            return "scores gave " + to_string(found[0]) + " and " + to_string(found[1]) + ".";
          });
  return found;
}

Scores ExaminedGame::forfeit(Room& state, arena_seats offenders) {
  return scores_in(ask("forfeit", state, {"`scores`", sizeof(Scores)}, [&](Room& answer) {
    table_.forfeit(state.data(), offenders, answer.data<arena_score>());
  }));
}

std::string ExaminedGame::view(Room& state, int seat) {
  if (shape_.view_size == 0 || (table_.flags & ARENA_OPEN_INFORMATION) != 0) return "";
  return std::string(ask("view", state, {"`view`", shape_.view_size}, [&](Room& answer) {
                       table_.view(state.data(), seat, answer.data());
                     }).bytes());
}

// First with too little room, as a caller may give it.
std::string ExaminedGame::text(const char* name, Room& state, std::uint32_t capacity,
                               const Write& write) {
  std::string written;
  for (const std::uint32_t size : {2U, capacity}) {
    Room room("`text`, which holds `capacity`", size);
    calls_.read(name, state, room, [&] { write(room.data<char>(), size); });
    written = terminated(name, room.bytes());
  }
  require_clean(name, written, std::string_view(name).starts_with("describe"));
  return written;
}

std::string ExaminedGame::move_name(Room& state, arena_move move) {
  if (table_.move_name == nullptr) return to_string(move);
  const auto name = text("move_name", state, plugin::move_name_room,
                         std::bind_front(table_.move_name, state.data(), move));
  return name.empty() ? to_string(move) : name;
}

void ExaminedGame::examine_spellings(Room& state, arena_move move) {
  if (person_.spellings == nullptr) return;
  text("spellings", state, kibibyte, std::bind_front(person_.spellings, state.data(), move));
}

void ExaminedGame::examine_pictures(Room& state) {
  const auto capacity = plugin::description_room(shape_);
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

void ExaminedGame::examine_square(Room& state, int row, int column) {
  Room room("`cell`", sizeof(arena_cell));
  auto& cell = *room.data<arena_cell>() = {sizeof(arena_cell), ARENA_NO_SEAT, 0, {}};
  calls_.read("cell", state, room, [&] { table_.cell(state.data(), row, column, &cell); });
  require(cell.seat >= ARENA_NO_SEAT && cell.seat < plugin::seat_count, Promise::grid, [&] {
    return "cell gave row " + to_string(row) + ", column " + to_string(column) + " to seat " +
           to_string(cell.seat) + ".";
  });
  require_clean("cell", terminated("cell", {cell.text, sizeof cell.text}), false);
}

}  // namespace arena::suite
