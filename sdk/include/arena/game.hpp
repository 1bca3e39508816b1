// A game as a class, whose object is the state. C++17 or later. <arena/game.h> says what each
// member must do. None may throw. Export it with ARENA_GAME_CLASS(Game).
//
//   static constexpr const char* name;
//   static constexpr std::uint32_t rules_version, ranking, flags;
//   static const char* measure(arena::Settings, arena_shape&);
//   explicit Game(arena::Settings);
//   arena_seats to_act() const;
//   int legal_moves(int seat, arena::Move* moves) const;
//   void apply(arena::Move* moves);
//   arena::Score score(int seat) const;
//   arena::Score forfeit_score(int seat, bool offender) const;
//
// Optional: `summary` and `parameters`, as for a bot, and these.
//
// For chance:
//   void chance_weights(std::uint64_t* weights) const;
//   void apply_chance(int outcome, arena::Move* moves);
//   std::int64_t deal_number() const;
// For more than two seats:
//   int seats() const;
//   void remove_seat(int seat);
// For secrets. A view sets ARENA_SECRETS and view_size:
//   using View = ...;  // a struct of numbers and arrays
//   void view(int seat, View& view) const;  // it starts as zeros
//   arena_seats chance_seen_by() const;
//   arena_seats revealed_to() const;
// For orders, in place of legal_moves and apply. They set ARENA_ORDERS:
//   using Order = ...;  // see <arena/orders.hpp>; max_orders counts these
//   void apply_orders(const std::vector<Order>* orders);  // by seat
//   // With open information, these two get the Game in place of the View. "" means legal.
//   static std::string check_orders(const View&, int seat, const std::vector<Order>&);
//   static std::vector<Order> random_orders(const View&, int seat, arena::Random&);
// For people:
//   std::string move_name(arena::Move) const;
//   std::string spellings(arena::Move) const;
//   std::string describe() const;
//   std::string describe_for(int seat) const;
//   std::string describe_for_spectators() const;
//   void cell(int row, int column, arena_cell&) const;
//   void draw(arena::Picture&) const;
//   bool is_frame() const;
#ifndef ARENA_GAME_HPP
#define ARENA_GAME_HPP

#include <arena/game_members.hpp>
#include <cstdio>
#include <new>
#include <string>

namespace arena {

inline void set_text(arena_cell& cell, const std::string& text) {
  std::snprintf(cell.text, sizeof cell.text, "%s", text.c_str());
}

namespace detail {

template <class Game>
class Ruled {
 public:
  static constexpr arena_game table() {
    static_assert(std::is_trivially_copyable_v<Game>, "a state is copied as bytes");
    static_assert(alignof(Game) <= 16, "a state is aligned to 16 bytes");
    // A view with the wrong arguments would otherwise never be called.
    static_assert(is_open || has_view || !has<ViewMember>,
                  "write: using View = YourStruct; void view(int seat, View& view) const");
    static_assert(has<Seats> || !has<SeatsConstant>, "write: int seats() const");
    auto table = begin_table<Game, arena_game>(ARENA_GAME_MAGIC);
    table.name = Game::name;
    table.rules_version = Game::rules_version;
    table.ranking = Game::ranking;
    table.flags = flags;
    table.measure = measure;
    table.start = start;
    table.to_act = to_act;
    table.scores = scores;
    table.forfeit = forfeit;
    table.extension = extension;
    if constexpr (has<ApplyOrders>) {
      table.check_orders = check_orders;
      table.apply_orders = apply_orders;
      table.random_orders = random_orders;
    } else {
      table.legal_moves = legal_moves;
      table.apply = apply;
    }
    if constexpr (has<ApplyChance>) {
      table.chance_weights = chance_weights;
      table.apply_chance = apply_chance;
    }
    if constexpr (has<DealNumber>) table.deal_number = deal_number;
    if constexpr (has<RemoveSeat>) table.remove_seat = remove_seat;
    if constexpr (has_view) table.view = view;
    if constexpr (has<ChanceSeenBy>) table.chance_seen_by = chance_seen_by;
    if constexpr (has<RevealedTo>) table.revealed_to = revealed_to;
    if constexpr (has<MoveName>) table.move_name = move_name;
    if constexpr (has<Describe>) table.describe = describe;
    if constexpr (has<Cell>) table.cell = cell;
    if constexpr (has<Draw>) table.draw = draw;
    if constexpr (has<IsFrame>) table.is_frame = is_frame;
    return table;
  }

 private:
  using Int = std::int32_t;
  using Size = std::uint32_t;

  template <template <class> class Member>
  static constexpr bool has = Has<Member, Game>::value;
  static constexpr bool is_open = (Game::flags & ARENA_OPEN_INFORMATION) != 0;
  static constexpr bool has_view = !is_open && (has<TypedView> || has<UntypedView>);
  static constexpr Size flags =
      Game::flags | (has_view ? ARENA_SECRETS : 0) | (has<ApplyOrders> ? ARENA_ORDERS : 0);

  static Game& at(void* state) { return *static_cast<Game*>(state); }
  static const Game& at(const void* state) { return *static_cast<const Game*>(state); }
  static void write(const std::string& from, char* text, Size capacity) {
    std::snprintf(text, capacity, "%s", from.c_str());
  }

  static Int seats_in([[maybe_unused]] const void* state) {
    if constexpr (has<Seats>) {
      return at(state).seats();
    } else {
      return 2;
    }
  }

  static const char* ARENA_CALL measure(const arena_settings* values, arena_shape* shape) noexcept {
    arena_shape whole{};
    whole.size = shape->size;
    whole.seats = 2;
    whole.state_size = sizeof(Game);
    if constexpr (has_view && has<TypedView>) whole.view_size = sizeof(typename Game::View);
    if (const char* objection = Game::measure(Settings(values), whole)) return objection;
    if constexpr (has<Seats>) whole.seats = Game(Settings(values)).seats();
    if (!has<Seats> && whole.seats != 2) return "its class needs the member: int seats() const";
    if (has_view && whole.view_size == 0) return "its measure must set view_size";
    if constexpr (has<ApplyOrders>) {
      whole.order_size = numbers_in_order<typename Game::Order>();
      whole.max_orders *= whole.order_size;
    }
    const bool is_old_host = shape->size < sizeof whole;
    if (is_old_host && flags >= ARENA_SECRETS) return "it needs a newer arena";
    std::memcpy(shape, &whole, is_old_host ? shape->size : sizeof whole);
    return nullptr;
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
    for (Int seat = 0; seat < seats_in(state); ++seat) out[seat] = at(state).score(seat);
  }
  static void ARENA_CALL forfeit(const void* state, arena_seats offenders, Score* out) noexcept {
    for (Int seat = 0; seat < seats_in(state); ++seat) {
      out[seat] = at(state).forfeit_score(seat, (offenders & ARENA_SEAT(seat)) != 0);
    }
  }
  static arena_seats ARENA_CALL remove_seat(void* state, Int seat) noexcept {
    at(state).remove_seat(seat);
    return at(state).to_act();
  }

  static void ARENA_CALL chance_weights(const void* state, std::uint64_t* weights) noexcept {
    at(state).chance_weights(weights);
  }
  static arena_seats ARENA_CALL apply_chance(void* state, Int outcome, Move* moves) noexcept {
    at(state).apply_chance(outcome, moves);
    return at(state).to_act();
  }
  static std::int64_t ARENA_CALL deal_number(const void* state) noexcept {
    return at(state).deal_number();
  }

  static void ARENA_CALL view(const void* state, Int seat, void* out) noexcept {
    if constexpr (has<TypedView>) {
      using View = typename Game::View;
      static_assert(std::is_trivially_copyable_v<View>, "a view is copied as bytes");
      static_assert(alignof(View) <= 16, "a view is aligned to 16 bytes");
      at(state).view(seat, *static_cast<View*>(out));
    } else {
      at(state).view(seat, out);
    }
  }
  static arena_seats ARENA_CALL chance_seen_by(const void* state) noexcept {
    return at(state).chance_seen_by();
  }
  static arena_seats ARENA_CALL revealed_to(const void* state) noexcept {
    return at(state).revealed_to();
  }

  static const auto& shown_in(const void* bytes) {
    if constexpr (is_open) {
      return at(bytes);
    } else {
      return *static_cast<const typename Game::View*>(bytes);
    }
  }
  static void ARENA_CALL check_orders(const void* shown, Int seat, const arena_orders* orders,
                                      char* text, Size capacity) noexcept {
    write(Game::check_orders(shown_in(shown), seat, read_orders<typename Game::Order>(*orders)),
          text, capacity);
  }
  static arena_seats ARENA_CALL apply_orders(void* state, const arena_orders* orders) noexcept {
    std::vector<typename Game::Order> lists[ARENA_MAX_SEATS];
    for (Int seat = 0; seat < seats_in(state); ++seat)
      lists[seat] = read_orders<typename Game::Order>(orders[seat]);
    at(state).apply_orders(lists);
    return at(state).to_act();
  }
  static Int ARENA_CALL random_orders(const void* shown, Int seat, arena_random* stream, Move* out,
                                      Int room) noexcept {
    Random random(stream);
    return write_orders(Game::random_orders(shown_in(shown), seat, random), out, room);
  }

  static void ARENA_CALL move_name(const void* state, Move move, char* text, Size room) noexcept {
    write(at(state).move_name(move), text, room);
  }
  static void ARENA_CALL describe(const void* state, char* text, Size room) noexcept {
    write(at(state).describe(), text, room);
  }
  static void ARENA_CALL cell(const void* state, Int row, Int column, arena_cell* out) noexcept {
    at(state).cell(row, column, *out);
  }
  static Int ARENA_CALL draw(const void* state, arena_seats viewers, Figure* figures) noexcept {
    Picture picture(viewers, figures);
    at(state).draw(picture);
    return picture.count();
  }
  static Int ARENA_CALL is_frame(const void* state) noexcept {
    return at(state).is_frame() ? 1 : 0;
  }

  static void ARENA_CALL spellings(const void* state, Move move, char* text, Size room) noexcept {
    write(at(state).spellings(move), text, room);
  }
  static void ARENA_CALL describe_for(const void* state, Int seat, char* text, Size room) noexcept {
    write(at(state).describe_for(seat), text, room);
  }
  static void ARENA_CALL describe_for_spectators(const void* state, char* text,
                                                 Size room) noexcept {
    write(at(state).describe_for_spectators(), text, room);
  }
  static constexpr arena_person person_table() {
    arena_person table{};
    table.size = sizeof table;
    if constexpr (has<Spellings>) table.spellings = spellings;
    if constexpr (has<DescribeFor>) table.describe_for = describe_for;
    if constexpr (has<DescribeForSpectators>)
      table.describe_for_spectators = describe_for_spectators;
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
