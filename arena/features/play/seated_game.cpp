#include "features/play/seated_game.hpp"

#include <algorithm>
#include <ranges>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/jail/fair_tries.hpp"

namespace arena::play {
namespace {

// One try at a game: saved moves while there are any, then new ones, which are saved.
class SeatedTry : public sim::GameObserver {
 public:
  SeatedTry(const Sitting& sitting, Scene scene)
      : sitting_(sitting),
        saved_(sitting.save.choices(scene.game)),
        outcome_{std::move(scene), {}} {}

  SeatedOutcome play(const contest::Slot& slot);
  bool has_new_moves() const { return outcome_.has_new_moves; }
  bool has_saved_moves_left() const {
    return std::ranges::any_of(std::views::iota(0, sim::seat_count),
                               [&](int seat) { return saved_.has_next(seat); });
  }

  void on_turn(const sim::Position& position, sim::Moves effects, bool /*by_chance*/) override {
    // Not before, or the file would tell a person what the bot is about to play.
    if (const auto move = std::exchange(unsaved_bot_move_, std::nullopt)) {
      require_no_saved_moves_left();
      save(scene().seat_of(1), *move);
    }
    scene().position = position;
    if (!effects.any()) return;
    scene().add_turn(effects, saved_.take_choices(), std::exchange(printed_, {}));
  }

  // None if the person has left.
  std::optional<sim::Move> persons_move(int seat, std::span<const sim::Move> legal) {
    // The game is over, so whatever stands in for a move is never played.
    if (bot_has_failed_ || !outcome_.is_finished) return legal.front();
    auto move = take_saved(seat, legal);
    if (!move) {
      require_no_saved_moves_left();
      move = sitting_.room.ask(scene(), scene().seat_of(seat), legal);
      outcome_.is_finished = move.has_value();
      if (!move) return std::nullopt;
      save(seat, *move);
      scene().notice.clear();
    }
    if (seat == 1 || !scene().two_people || !scene().position.is_to_act(1)) scene().unseen = 0;
    return move;
  }

  void hear_from_bot(const sim::Reply& reply) {
    bot_has_failed_ = reply.fault.has_value();
    printed_ += reply.printed.end;
  }

  sim::Move bots_move(sim::Move chosen, std::span<const sim::Move> legal) {
    const int seat = scene().seat_of(1);
    const auto saved = take_saved(seat, legal);
    if (!saved) {
      unsaved_bot_move_ = chosen;
      bot_has_failed_ = !std::ranges::binary_search(legal, chosen);
    } else if (*saved != chosen) {
      const auto& rules = scene().rules();
      sitting_.on_other_move("at move " + grouped(saved_.taken(seat)) + " of game " +
                                 grouped(scene().game + 1) + " it now chooses " +
                                 printable(rules.name_of(chosen)) + ", where it played " +
                                 printable(rules.name_of(*saved)),
                             scene());
    }
    return saved.value_or(chosen);
  }

 private:
  Scene& scene() { return outcome_.scene; }

  std::optional<sim::Move> take_saved(int seat, std::span<const sim::Move> legal) {
    const auto move = saved_.take(seat);
    if (move && !std::ranges::binary_search(legal, *move)) {
      sitting_.save.refuse_as_damaged("game " + grouped(scene().game + 1) + " has an illegal move");
    }
    return move;
  }

  void require_no_saved_moves_left() const {
    if (has_saved_moves_left()) sitting_.save.refuse_as_damaged("a move is missing");
  }

  void save(int seat, sim::Move move) {
    sitting_.save.add(scene().game, seat, move);
    saved_.take(seat);
    outcome_.has_new_moves = true;
  }

  const Sitting& sitting_;
  sim::MoveSequence::Reader saved_;
  SeatedOutcome outcome_;
  std::optional<sim::Move> unsaved_bot_move_;
  std::string printed_;
  bool bot_has_failed_ = false;
};

// Is asked in `receive`, where the loop waits with no clock.
class SeatedPerson : public sim::Player {
 public:
  explicit SeatedPerson(SeatedTry& game) : game_(game) {}

  void begin(sim::Lane /*lane*/, int seat, const arena_random& /*stream*/) override {
    seat_ = seat;
  }
  void show(sim::Lane /*lane*/, sim::Moves /*moves*/) override {}
  void pose(sim::Lane /*lane*/, const sim::Question& question) override {
    legal_.assign(question.legal.begin(), question.legal.end());
  }
  sim::Answer ask(sim::Lane /*lane*/, sim::Moves /*news*/) override {
    is_asked_ = true;
    return sim::Answer::late(0);
  }
  void end(sim::Lane /*lane*/, sim::Result /*result*/,
           const sim::BySeat<sim::Score>& /*scores*/) override {}

  sim::Reply receive() override {
    if (!std::exchange(is_asked_, false)) return {};
    const auto move = game_.persons_move(seat_, legal_);
    // A fault is how a player stops the loop. It is taken out of the record afterwards.
    if (!move) return {.fault = sim::Fault()};
    move_ = *move;
    return {{&move_, 1}};
  }

 private:
  SeatedTry& game_;
  int seat_ = 0;
  std::vector<sim::Move> legal_;
  bool is_asked_ = false;
  sim::Move move_ = ARENA_NO_MOVE;
};

// Answers already in `send`, before any person is asked. Otherwise nobody would watch its limits
// while the person thinks.
class SeatedBot : public jail::JailedPlayer {
 public:
  SeatedBot(SeatedTry& game, const Sitting& sitting)
      : JailedPlayer(sitting.launcher, *sitting.bot, sitting.terms.rules, sitting.terms.limits,
                     sitting.logged ? jail::Role::logged : jail::Role::solo),
        game_(game) {}

  void pose(sim::Lane lane, const sim::Question& question) override {
    legal_.assign(question.legal.begin(), question.legal.end());
    JailedPlayer::pose(lane, question);
  }

  void send() override {
    JailedPlayer::send();
    reply_ = JailedPlayer::receive();
    game_.hear_from_bot(reply_);
    if (reply_.fault || reply_.moves.empty()) return;
    move_ = game_.bots_move(reply_.moves.front(), legal_);
    reply_.moves = {&move_, 1};
  }
  sim::Reply receive() override { return reply_; }

 private:
  SeatedTry& game_;
  std::vector<sim::Move> legal_;
  sim::Move move_ = ARENA_NO_MOVE;
  sim::Reply reply_;
};

SeatedOutcome SeatedTry::play(const contest::Slot& slot) {
  SeatedPerson person(*this);
  std::unique_ptr<sim::Player> other = std::make_unique<SeatedPerson>(*this);
  if (sitting_.bot != nullptr) other = std::make_unique<SeatedBot>(*this, sitting_);
  const auto& terms = sitting_.terms;
  auto fixture = terms.fixture(slot, scene().by_side<sim::Player*>({&person, other.get()}));
  fixture.observer = this;
  auto& record = outcome_.record;
  record = sim::play_heat(terms.rules, {&fixture, 1}, terms.recording).front();
  if (!outcome_.is_finished) {
    record.faults = {};
    record.results = {};
    record.scores = scene().position.scores();
  }
  return outcome_;
}

// Gives nothing if the bot got past its timeout, and later overran a limit on a busy machine.
std::optional<SeatedOutcome> second_try_of(const std::function<SeatedOutcome()>& attempt,
                                           const std::optional<SeatedTry>& game) {
  std::optional<SeatedOutcome> outcome;
  jail::do_patiently("the bot's move", {}, [&] {
    try {
      jail::as_second_try([&] { outcome = attempt(); });
    } catch (const jail::Undecided&) {
      outcome.reset();
      if (!game->has_new_moves()) throw;
    }
  });
  return outcome;
}

}  // namespace

SeatedOutcome play_seated_game(const Sitting& sitting, const contest::Slot& slot,
                               const Scene& scene) {
  std::optional<SeatedOutcome> timed_out;
  bool has_new_moves = false;
  for (;;) {
    std::optional<SeatedTry> game;
    const auto attempt = [&] { return game.emplace(sitting, scene).play(slot); };
    // As in any match, a timeout is tried once more before it stands.
    auto tried = timed_out ? second_try_of(attempt, game) : jail::despite_lost_workers(attempt);
    has_new_moves |= game->has_new_moves();
    if (!tried) continue;
    auto& outcome = *tried;
    outcome.has_new_moves = has_new_moves;
    if (outcome.record.has_timeout()) {
      if (!timed_out || outcome.record.turns > timed_out->record.turns) {
        timed_out = std::move(outcome);
        continue;
      }
      if (timed_out->has_new_moves) return *timed_out;
    }
    if (!game->has_saved_moves_left()) return outcome;
    const auto& fault = outcome.record.faults[scene.seat_of(1)];
    if (!fault) sitting.save.refuse_as_damaged("it has moves after the end of a game");
    sitting.save.refuse(in_quotes(scene.names[1]) +
                        " failed while it went through the game so far. " +
                        "Mend that, and continue.\n" + fault->account());
  }
}

}  // namespace arena::play
