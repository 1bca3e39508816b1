#include "features/server/visitor_game.hpp"

#include <fmt/format.h>

#include <deque>

#include "base/error.hpp"
#include "base/words.hpp"
#include "common/person/move_places.hpp"
#include "common/person/person_player.hpp"
#include "features/server/limits.hpp"

namespace arena::server {
namespace {

// Returns each Spot of web/site_types.js: where on the board a tap means which move.
Json spots_of(const sim::Position& position, int seat, std::span<const sim::Move> legal) {
  constexpr int square = 100;  // as web/grid.js draws it
  const auto& rules = position.rules();
  const int columns = rules.shape().grid_columns;
  auto spots = Json::array();
  const auto add = [&](sim::Move move, int left, int top, int size) {
    spots.push_back({{"move", rules.name_of(move)}, {"x", left}, {"y", top}, {"size", size}});
  };
  // Where a move lands could give away a secret.
  if (!rules.has(ARENA_OPEN_INFORMATION)) return spots;
  if (rules.table().draw != nullptr) {
    for (const auto& [move, circle] : person::circles_by_move(position, seat, legal))
      add(move, circle.x - circle.size, circle.y - circle.size, 2 * circle.size);
    return spots;
  }
  for (const auto& [index, move] : person::moves_by_square(position, seat, legal))
    add(move, index % columns * square, index / columns * square, square);
  return spots;
}

}  // namespace

// Waits for the bot's answer in `send`, before the visitor is asked. Otherwise nothing would
// enforce the bot's limits while the visitor thinks.
class VisitorGame::BotPlayer : public jail::JailedPlayer {
 public:
  BotPlayer(VisitorGame& game, jail::Launcher& launcher, int seat)
      : JailedPlayer(launcher, game.contestants_[1].program, *game.context_.rules,
                     game.context_.plan.limits, jail::Role::solo),
        game_(game),
        seat_(seat) {}

  void send() override {
    JailedPlayer::send();
    reply_ = JailedPlayer::receive();
    if (!reply_.fault && !reply_.moves.empty()) game_.choices_[seat_] = reply_.moves.front();
  }
  sim::Reply receive() override { return reply_; }

 private:
  VisitorGame& game_;
  int seat_;
  sim::Reply reply_;
};

VisitorGame::VisitorGame(const ServerContext& context, VisitorsLauncher& launcher, Log& log,
                         const NamedBot& bot, int seat)
    : context_(context),
      launcher_(launcher),
      log_(log),
      contestants_(table_of({"Human", {}}, bot, context.rules->seats())),
      slot_(slot_with_seat(context.rules->seats(), seat)),
      seat_(seat),
      typed_moves_(*context.rules),
      position_(*context.rules),
      book_(*context.rules, ARENA_SEAT(seat)) {
  book_.begin_track();
  thread_ = start_thread(Niceness::ladder, std::bind_front(&VisitorGame::run, this));
}

void VisitorGame::run(const std::stop_token& stop) {
  std::unique_lock running(launcher_.mutex);
  try {
    const auto record = play(stop, running);
    if (ending_.empty()) return publish(record, Json::object(), true);
  } catch (const Interrupted&) {
    // `ending_` says why.
  } catch (const std::exception& error) {
    log_.note(fmt::format("A visitor's game failed: {}", error.what()));
    ending_ = "The server failed at this game. Start another.";
  }
  ++version_;
  state_.set({shared(json_line({{"version", version_}, {"stopped", ending_}})), true, version_});
}

sim::GameRecord VisitorGame::play(const std::stop_token& stop,
                                  std::unique_lock<std::mutex>& running) {
  const auto& rules = *context_.rules;
  auto launcher = launcher_.launcher.lock();
  if (!launcher)
    launcher_.launcher = launcher = std::make_shared<jail::Launcher>(context_.machine.jail);
  person::PersonPlayer visitor([&] {
    sim::GameRecord so_far(rules.seats());
    if (rules.has_public_scores()) so_far.scores = position_.scores();
    auto question = question_json();
    {
      const std::scoped_lock lock(mutex_);
      asked_ = position_;
      question["number"] = moves_taken_ + 1;
    }
    publish(so_far, {{"question", question}}, false);
    running.unlock();
    auto choice = ask_visitor(stop);
    running.lock();
    if (!choice) throw Interrupted();
    choices_[seat_] = choice->move;
    return choice;
  });
  std::deque<BotPlayer> bots;
  const contest::Seed seed(contest::draw_seed(), rules.identity());
  auto fixture = seed.fixture(contest::identity_of(slot_, contestants_), {});
  for (int seat = 0; seat < rules.seats(); ++seat) {
    fixture.players[seat] = &visitor;
    if (seat != seat_) fixture.players[seat] = &bots.emplace_back(*this, *launcher, seat);
  }
  fixture.observer = this;
  // The bots may play on for long without the visitor, so other games get their turn meanwhile.
  const auto give_way = [&](double /*games*/) {
    running.unlock();
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    running.lock();
    if (!stop.stop_requested()) return;
    ending_ = "The game was stopped. Start another.";
    throw Interrupted();
  };
  return sim::play_heat(rules, {&fixture, 1}, {}, give_way).front();
}

std::optional<sim::Choice> VisitorGame::ask_visitor(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  if (moves_taken_ == max_visitor_moves && !answer_) {
    ending_ = fmt::format("The game has reached the limit of {}. Start another.",
                          counted(max_visitor_moves, "move"));
  } else if (!has_answer_.wait_for(lock, stop, max_visitor_pause,
                                   [&] { return answer_.has_value(); })) {
    ending_ = stop.stop_requested()
                  ? "The game was stopped, to make room or by the organiser. Start another."
                  : fmt::format("The game was stopped after {} without a move. Start another.",
                                counted(max_visitor_pause.count(), "minute"));
  }
  asked_.reset();
  return std::exchange(answer_, {});
}

void VisitorGame::take_move(std::int64_t number, const std::string& typed) {
  const std::scoped_lock lock(mutex_);
  if (number <= moves_taken_) return;
  if (!asked_ || number != moves_taken_ + 1 || number > max_visitor_moves)
    throw HttpError(409, "It is not your turn. Wait for the board to change.");
  try {
    answer_ = typed_moves_.read(typed, *asked_, seat_, /*hidden=*/false);
  } catch (const InputError& error) {
    throw HttpError(400, error.what());
  }
  asked_.reset();
  ++moves_taken_;
  last_move_at_ = Clock::now();
  has_answer_.notify_one();
}

VisitorGame::Clock::time_point VisitorGame::last_move_at() const {
  const std::scoped_lock lock(mutex_);
  return last_move_at_;
}

void VisitorGame::on_turn(const sim::Position& position, const sim::Moves& effects,
                          bool /*by_chance*/) {
  position_ = position;
  // A move without an effect may still get one from chance.
  const bool may_get_effect = !effects.any() && position.to_act() == ARENA_CHANCE;
  const auto choices = may_get_effect ? sim::Moves() : std::exchange(choices_, {});
  if (effects.any() || choices.any()) {
    book_.add_turn(position, effects, choices);
  } else {
    book_.add_quiet_turn(position);
  }
}

Json VisitorGame::question_json() {
  const auto& rules = *context_.rules;
  const bool has_orders = rules.has(ARENA_ORDERS);
  Json question = {{"orders", has_orders}, {"moves", rules.move_names()}, {"spots", Json::array()}};
  // A picture may not say which piece gets which order.
  if (has_orders && rules.table().draw != nullptr)
    question["text"] = position_.description(ARENA_SEAT(seat_));
  if (has_orders) return question;
  const auto legal = position_.question_for(seat_).legal;
  question["moves"] = views::json_array(legal, [&](sim::Move move) { return rules.name_of(move); });
  question["spots"] = spots_of(position_, seat_, legal);
  return question;
}

void VisitorGame::publish(const sim::GameRecord& record, Json more, bool is_over) {
  const auto names = slot_.by_seat([&](contest::EntrantId id) { return contestants_[id].name; });
  const auto track = book_.track_so_far();
  more.update(
      {{"version", ++version_},
       {"seat", seat_},
       {"replay",
        {{"seats", views::seats_json(names, record)}, {"book", book_.json()}, {"track", track}}}});
  state_.set({shared(json_line(more)), is_over, version_});
}

}  // namespace arena::server
