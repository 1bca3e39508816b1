// A game as a class, whose object is the state. C++17 or later. <arena/game.h> says what each
// member must do. None may throw.
//
//   static constexpr const char* name;
//   static constexpr std::uint32_t rules_version, ranking, flags;
//   static const char* measure(arena::Settings, arena_shape&);  // seats and state_size are preset
//   explicit Game(arena::Settings);
//   arena_seats to_act() const;
//   std::int32_t legal_moves(std::int32_t seat, arena::Move* moves) const;
//   void apply(arena::Move* moves);
//   arena::Score score(std::int32_t seat) const;
//   arena::Score forfeit_score(std::int32_t seat, bool offender) const;
//   std::string describe() const;
//   void cell(std::int32_t row, std::int32_t column, arena_cell&) const;
//
// Optional: `summary` and `parameters`, as for a bot, and
//
//   std::string move_name(arena::Move) const;
//   std::string spellings(arena::Move) const;
//   std::string describe_for(std::int32_t seat) const;
//   void chance_weights(std::uint64_t* weights) const;
//   void apply_chance(std::int32_t outcome, arena::Move* moves);
//
// Export it with ARENA_GAME_CLASS(Game). A class has two seats; use <arena/game.h> for a `view`.
#ifndef ARENA_GAME_HPP
#define ARENA_GAME_HPP

#include <arena/game.h>

#include <arena/parameters.hpp>
#include <cstdio>
#include <new>
#include <string>
#include <type_traits>

namespace arena {

inline void set_text(arena_cell& cell, const std::string& text) {
  std::snprintf(cell.text, sizeof cell.text, "%s", text.c_str());
}

namespace detail {

template <class Game>
using MoveName = decltype(&Game::move_name);
template <class Game>
using Spellings = decltype(&Game::spellings);
template <class Game>
using DescribeFor = decltype(&Game::describe_for);
template <class Game>
using ApplyChance = decltype(&Game::apply_chance);

template <class Game>
class Ruled {
 public:
  static constexpr arena_game table() {
    static_assert(std::is_trivially_copyable_v<Game>, "a state is copied as bytes");
    static_assert(alignof(Game) <= 16, "a state is aligned to 16 bytes");
    auto table = begin_table<Game, arena_game>(ARENA_GAME_MAGIC);
    table.name = Game::name;
    table.rules_version = Game::rules_version;
    table.ranking = Game::ranking;
    table.flags = Game::flags;
    table.measure = measure;
    table.start = start;
    table.to_act = to_act;
    table.legal_moves = legal_moves;
    table.apply = apply;
    table.scores = scores;
    table.forfeit = forfeit;
    table.describe = describe;
    table.cell = cell;
    table.extension = extension;
    if constexpr (Has<MoveName, Game>::value) table.move_name = move_name;
    if constexpr (Has<ApplyChance, Game>::value) {
      table.chance_weights = chance_weights;
      table.apply_chance = apply_chance;
    }
    return table;
  }

 private:
  using Int = std::int32_t;
  static constexpr Int seats = 2;

  static Game& at(void* state) { return *static_cast<Game*>(state); }
  static const Game& at(const void* state) { return *static_cast<const Game*>(state); }

  static const char* ARENA_CALL measure(const arena_settings* values, arena_shape* shape) noexcept {
    shape->seats = seats;
    shape->state_size = sizeof(Game);
    return Game::measure(Settings(values), *shape);
  }
  static void ARENA_CALL start(void* state, const arena_settings* values) noexcept {
    new (state) Game(Settings(values));
  }
  static arena_seats ARENA_CALL to_act(const void* state) noexcept { return at(state).to_act(); }
  static Int ARENA_CALL legal_moves(const void* state, Int seat, Move* moves) noexcept {
    return at(state).legal_moves(seat, moves);
  }
  static arena_seats ARENA_CALL apply(void* state, Move* moves) noexcept {
    at(state).apply(moves);
    return at(state).to_act();
  }
  static void ARENA_CALL scores(const void* state, Score* out) noexcept {
    for (Int seat = 0; seat < seats; ++seat) out[seat] = at(state).score(seat);
  }
  static void ARENA_CALL forfeit(const void* state, arena_seats offenders, Score* out) noexcept {
    for (Int seat = 0; seat < seats; ++seat) {
      out[seat] = at(state).forfeit_score(seat, (offenders & ARENA_SEAT(seat)) != 0);
    }
  }
  static void ARENA_CALL chance_weights(const void* state, std::uint64_t* weights) noexcept {
    at(state).chance_weights(weights);
  }
  static arena_seats ARENA_CALL apply_chance(void* state, Int outcome, Move* moves) noexcept {
    at(state).apply_chance(outcome, moves);
    return at(state).to_act();
  }
  static void ARENA_CALL move_name(const void* state, Move move, char* text,
                                   std::uint32_t capacity) noexcept {
    std::snprintf(text, capacity, "%s", at(state).move_name(move).c_str());
  }
  static void ARENA_CALL describe(const void* state, char* text, std::uint32_t capacity) noexcept {
    std::snprintf(text, capacity, "%s", at(state).describe().c_str());
  }
  static void ARENA_CALL cell(const void* state, Int row, Int column, arena_cell* out) noexcept {
    at(state).cell(row, column, *out);
  }

  static void ARENA_CALL spellings(const void* state, Move move, char* text,
                                   std::uint32_t capacity) noexcept {
    std::snprintf(text, capacity, "%s", at(state).spellings(move).c_str());
  }
  static void ARENA_CALL describe_for(const void* state, Int seat, char* text,
                                      std::uint32_t capacity) noexcept {
    std::snprintf(text, capacity, "%s", at(state).describe_for(seat).c_str());
  }
  static constexpr arena_person person_table() {
    arena_person table{};
    table.size = sizeof table;
    if constexpr (Has<Spellings, Game>::value) table.spellings = spellings;
    if constexpr (Has<DescribeFor, Game>::value) table.describe_for = describe_for;
    return table;
  }
  static const void* ARENA_CALL extension(const char* name) noexcept {
    static constexpr arena_person person = person_table();
    return std::string_view(name) == ARENA_PERSON_EXTENSION ? &person : nullptr;
  }
};

}  // namespace detail
}  // namespace arena

#define ARENA_GAME_CLASS(Class) \
  ARENA_DEFINE_CLASS_ENTRY(arena_game, ::arena::detail::Ruled<Class>::table())

#endif
