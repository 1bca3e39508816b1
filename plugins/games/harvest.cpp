// Harvest: dozens of pieces dig ore, build and fight under fog. The fullest bank wins.
#include <arena/game.hpp>

#include "harvest_pictures.hpp"

namespace {

class Harvest {
 public:
  static constexpr const char* name = "harvest";
  static constexpr const char* summary =
      "Dig ore, build and fight under fog; the fullest bank wins";
  static constexpr std::uint32_t rules_version = 1;
  static constexpr std::uint32_t ranking = ARENA_RANK_BY_WINS;
  static constexpr std::uint32_t flags = ARENA_PRIVATE_MOVES | ARENA_PUBLIC_SCORES;
  static constexpr arena::Parameter parameters[] = {
      {"seats", ARENA_INTEGER, "2", "players", 2, HARVEST_MAX_SEATS},
      {"turns", ARENA_INTEGER, "200", "the most turns in a game", 1, 10'000},
  };
  using View = harvest_view;
  using Order = harvest_order;

  static const char* measure(arena::Settings settings, arena_shape& shape) {
    shape.max_turns = square_map::digits + settings.get<int>("turns");
    shape.move_count = HARVEST_BUILD_BASE + 1;
    shape.max_orders = HARVEST_MAX_PIECES;
    shape.chance_count = square_map::digit_values;
    shape.picture_width = harvest::picture_width;
    shape.picture_height = harvest::picture_height;
    return nullptr;
  }

  explicit Harvest(arena::Settings settings) : turns_(settings.get<int>("turns")) {
    world_.seats = settings.get<int>("seats");
  }

  int seats() const { return world_.seats; }

  arena_seats to_act() const {
    if (map_digits_left_ > 0) return ARENA_CHANCE;
    arena_seats still_in = 0;
    for (int seat = 0; seat < seats(); ++seat)
      still_in |= world_.sides[seat].is_in() ? ARENA_SEAT(seat) : 0;
    return turn_ < turns_ && (still_in & (still_in - 1)) != 0 ? still_in : ARENA_GAME_OVER;
  }

  static std::string check_orders(const View& view, int /*seat*/,
                                  const std::vector<Order>& orders) {
    const auto count = static_cast<int>(orders.size());
    if (count > view.my_count) {
      return "there are " + std::to_string(count) + " orders for " + std::to_string(view.my_count) +
             " pieces";
    }
    for (int index = 0; index < count; ++index) {
      const auto kind = view.mine[index].kind;
      if (harvest::can_obey(kind, orders[index])) continue;
      return "piece " + std::to_string(index) + " is a " + harvest::kind_name(kind) +
             ", which cannot obey the order " + move_name(orders[index]);
    }
    return "";
  }

  void apply_orders(const std::vector<Order>* orders) {
    world_.play_turn(orders);
    ++turn_;
  }

  static std::vector<Order> random_orders(const View& view, int /*seat*/, arena::Random& random) {
    std::vector<Order> orders(static_cast<std::size_t>(view.my_count));
    for (std::size_t index = 0; index < orders.size(); ++index) {
      do {
        orders[index] = static_cast<Order>(random.below(HARVEST_BUILD_BASE + 1));
      } while (!harvest::can_obey(view.mine[index].kind, orders[index]));
    }
    return orders;
  }

  void remove_seat(int seat) { world_.remove_seat(seat); }

  static void chance_weights(std::uint64_t* weights) {
    std::fill_n(weights, square_map::digit_values, 1);
  }
  void apply_chance(int outcome, arena::Move* /*moves*/) {
    map_ = map_ * square_map::digit_values + outcome;
    if (--map_digits_left_ == 0) world_.make_map(map_);
  }

  arena::Score score(int seat) const { return world_.sides[seat].score(); }
  arena::Score forfeit_score(int seat, bool offender) const {
    return offender ? 0 : std::max<arena::Score>(score(seat), 1);
  }

  void view(int seat, View& view) const {
    const auto& side = world_.sides[seat];
    view.seat = seat;
    view.seats = seats();
    view.turn = turn_;
    view.turns = turns_;
    view.bank = side.bank;
    for (int other = 0; other < seats(); ++other) {
      view.scores[other] = world_.sides[other].score();
      view.is_in[other] = world_.sides[other].is_in() ? 1 : 0;
      view.homes[other] = world_.sides[other].home;
    }
    std::memcpy(view.ore, side.known_ore, sizeof view.ore);
    std::memcpy(view.is_in_sight, side.in_sight, sizeof view.is_in_sight);
    harvest::Sight(world_, &side).for_each_slot([&](const harvest::Slot& slot) {
      if (slot.piece.kind == 0) return;
      (slot.piece.seat == seat ? view.mine[view.my_count++] : view.enemies[view.enemy_count++]) =
          slot.piece;
    });
  }

  static arena_seats chance_seen_by() { return ARENA_EVERYONE; }
  // Spectators see the whole map, because the fog is there for the players.
  arena_seats revealed_to() const {
    arena_seats viewers = ARENA_SPECTATORS;
    for (int seat = 0; seat < seats(); ++seat)
      viewers |= world_.sides[seat].has_met_others != 0 ? ARENA_SEAT(seat) : 0;
    return viewers;
  }

  static std::string move_name(arena::Move order) {
    constexpr const char* names[] = {"wait",   "up",      "right", "down", "left",
                                     "worker", "soldier", "tower", "base"};
    return names[order];
  }

  std::string describe() const { return harvest::map_text({world_, nullptr}) + turn_text(); }

  std::string describe_for(int seat) const {
    const auto& side = world_.sides[seat];
    auto text = harvest::map_text({world_, &side}) + turn_text() + ". You are seat " +
                std::to_string(seat) + ", with " + std::to_string(side.bank) +
                " in the bank. Your pieces, by row and column:";
    int count = 0;
    for (const auto& slot : side.slots) {
      const auto& piece = slot.piece;
      if (piece.kind == 0) continue;
      text += std::string(count++ % 4 == 0 ? "\n" : "; ") + harvest::kind_name(piece.kind) + " " +
              std::to_string(piece.at.row) + "," + std::to_string(piece.at.column) +
              (piece.load > 0 ? " +" + std::to_string(piece.load) : "");
    }
    return text;
  }

  bool is_frame() const { return map_digits_left_ == 0; }

  void draw(arena::Picture& picture) const {
    const harvest::Side* viewer = nullptr;
    for (int seat = 0; seat < seats() && !picture.is_for_spectators(); ++seat) {
      if (picture.is_for(seat)) viewer = &world_.sides[seat];
    }
    harvest::draw_world(picture, {world_, viewer}, turn_, turns_);
  }

 private:
  std::string turn_text() const {
    return "Turn " + std::to_string(turn_) + " of " + std::to_string(turns_);
  }

  int turns_;
  int turn_ = 0;
  int map_ = 0;
  int map_digits_left_ = square_map::digits;
  harvest::World world_;
};

static_assert(std::has_unique_object_representations_v<Harvest>,
              "padding would make equal positions differ");

}  // namespace

ARENA_GAME_CLASS(Harvest)
