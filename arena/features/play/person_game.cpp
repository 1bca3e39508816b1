#include "features/play/person_game.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/jail/second_try.hpp"

namespace arena::play {
namespace {

// One attempt at a game. It plays the saved moves, and then plays and saves new ones.
class GameAttempt : public sim::GameObserver {
 public:
  GameAttempt(Session& session, Screen screen)
      : session_(session),
        saved_(session.save.choices(screen.game)),
        outcome_{std::move(screen), {}} {}

  GameOutcome play(const contest::Slot& slot);
  bool has_new_moves() const { return outcome_.has_new_moves; }
  bool has_saved_moves_left() const {
    return std::ranges::any_of(std::views::iota(0, sim::seat_count),
                               [&](int seat) { return saved_.has_next(seat); });
  }

  void on_turn(const sim::Position& position, sim::Moves effects, bool /*by_chance*/) override {
    // The bot's move is saved only now. Otherwise the person could read it in the file too soon.
    if (const auto move = std::exchange(unsaved_bot_move_, std::nullopt)) {
      require_no_saved_moves_left();
      save(screen().seat_of(opponent_side), *move, std::exchange(unsaved_readings_, {}));
    }
    screen().position = position;
    if (!effects.any()) return;
    screen().add_turn(effects, saved_.take_choices(), std::exchange(printed_, {}));
  }

  // Returns nothing if the person has left.
  std::optional<sim::Move> persons_move(int seat, std::span<const sim::Move> legal) {
    // The game is already over in these cases, so this move is never played.
    if (bot_has_failed_ || !outcome_.is_finished) return legal.front();
    auto move = take_saved(seat, legal);
    if (!move) {
      require_no_saved_moves_left();
      move = session_.terminal.ask(screen(), screen().side_in(seat), legal);
      outcome_.is_finished = move.has_value();
      if (!move) return std::nullopt;
      save(seat, *move);
      screen().notice.clear();
    }
    // If a person in a later seat also moves in this turn, they must see the same turns.
    const bool is_last = !screen().two_people || screen().position.to_act() >> (seat + 1) == 0;
    if (is_last) screen().unseen = 0;
    return move;
  }

  void on_bot_reply(const sim::Reply& reply) {
    bot_has_failed_ = reply.fault.has_value();
    printed_ += reply.printed.end;
    // The first reply starts with the readings that the bot was given.
    const auto given = std::min(given_bytes_, reply.readings.size());
    given_bytes_ -= given;
    unsaved_readings_ += reply.readings.substr(given);
  }

  sim::Move bots_move(sim::Move chosen, std::span<const sim::Move> legal) {
    const int seat = screen().seat_of(opponent_side);
    const auto saved = take_saved(seat, legal);
    if (!saved) {
      unsaved_bot_move_ = chosen;
      bot_has_failed_ = !std::ranges::binary_search(legal, chosen);
    } else if (*saved != chosen) {
      const auto& rules = screen().rules();
      report_different_move(
          fmt::format("at move {} of game {} it now chooses {}, where it played {}",
                      grouped(saved_.taken(seat)), grouped(screen().game + 1),
                      printable(rules.name_of(chosen)), printable(rules.name_of(*saved))));
    }
    return saved.value_or(chosen);
  }

 private:
  Screen& screen() { return outcome_.screen; }

  void report_different_move(const std::string& difference) {
    const auto bot = in_quotes(screen().sides[opponent_side].name);
    if (session_.is_rebuilt) {
      session_.save.refuse(
          fmt::format("{} has changed since this was saved: {}. Put the earlier "
                      "library back, or name another file.",
                      bot, difference));
    }
    if (!session_.warnings.empty()) return;
    screen().notice =
        fmt::format("{} does not repeat itself: {}. The saved moves stand, and it is shown them.",
                    bot, difference);
    session_.warnings.push_back(screen().notice);
  }

  std::optional<sim::Move> take_saved(int seat, std::span<const sim::Move> legal) {
    const auto move = saved_.take(seat);
    if (move && !std::ranges::binary_search(legal, *move)) {
      session_.save.refuse_as_damaged(
          fmt::format("game {} has an illegal move", grouped(screen().game + 1)));
    }
    return move;
  }

  void require_no_saved_moves_left() const {
    if (has_saved_moves_left()) session_.save.refuse_as_damaged("a move is missing");
  }

  plugin::GivenReadings saved_readings() {
    const auto& bytes = session_.save.readings(screen().game);
    const auto moves = session_.save.choices(screen().game).count(screen().seat_of(opponent_side));
    if (plugin::readings_before(moves + 1, bytes).size() < bytes.size())
      session_.save.refuse_as_damaged("a move is missing");
    given_bytes_ = bytes.size();
    return {bytes, moves == 0 ? 0 : moves + 1};
  }

  void save(int seat, sim::Move move, std::string_view readings = {}) {
    session_.save.add(screen().game, seat, move, readings);
    saved_.take(seat);
    outcome_.has_new_moves = true;
  }

  Session& session_;
  sim::MoveSequence::Reader saved_;
  GameOutcome outcome_;
  std::optional<sim::Move> unsaved_bot_move_;
  std::string unsaved_readings_;
  std::size_t given_bytes_ = 0;
  std::string printed_;
  bool bot_has_failed_ = false;
};

// The person is asked in `receive`, where the game loop waits without a time limit.
class PersonPlayer : public sim::Player {
 public:
  explicit PersonPlayer(GameAttempt& game) : game_(game) {}

  void begin(sim::Lane /*lane*/, int seat, const arena_random& /*stream*/) override {
    seat_ = seat;
  }
  void set_question(sim::Lane /*lane*/, const sim::Question& question) override {
    legal_.assign(question.legal.begin(), question.legal.end());
  }
  sim::Answer ask(sim::Lane /*lane*/, sim::Moves /*news*/) override {
    is_asked_ = true;
    return sim::Answer::late(0);
  }

  sim::Reply receive() override {
    if (!std::exchange(is_asked_, false)) return {};
    const auto move = game_.persons_move(seat_, legal_);
    // A fault is how a player stops the loop. It is taken out of the record afterwards.
    if (!move) return {.fault = sim::Fault()};
    move_ = *move;
    return {{&move_, 1}};
  }

 private:
  GameAttempt& game_;
  int seat_ = 0;
  std::vector<sim::Move> legal_;
  bool is_asked_ = false;
  sim::Move move_ = ARENA_NO_MOVE;
};

// Waits for the bot's answer in `send`, before any person is asked. Otherwise nothing would enforce
// the bot's limits while the person thinks.
class BotPlayer : public jail::JailedPlayer {
 public:
  BotPlayer(GameAttempt& game, const Session& session)
      : JailedPlayer(session.launcher, *session.bot, session.terms.rules, session.terms.limits,
                     session.logged ? jail::Role::logged : jail::Role::solo),
        game_(game) {}

  void set_question(sim::Lane lane, const sim::Question& question) override {
    legal_.assign(question.legal.begin(), question.legal.end());
    JailedPlayer::set_question(lane, question);
  }

  void send() override {
    JailedPlayer::send();
    reply_ = JailedPlayer::receive();
    game_.on_bot_reply(reply_);
    if (reply_.fault || reply_.moves.empty()) return;
    move_ = game_.bots_move(reply_.moves.front(), legal_);
    reply_.moves = {&move_, 1};
  }
  sim::Reply receive() override { return reply_; }

 private:
  GameAttempt& game_;
  std::vector<sim::Move> legal_;
  sim::Move move_ = ARENA_NO_MOVE;
  sim::Reply reply_;
};

GameOutcome GameAttempt::play(const contest::Slot& slot) {
  const auto& terms = session_.terms;
  auto fixture = terms.fixture(slot, {});
  std::vector<PersonPlayer> people(sim::seat_count, PersonPlayer(*this));
  for (int seat = 0; seat < sim::seat_count; ++seat) fixture.players[seat] = &people[seat];
  std::optional<BotPlayer> bot;
  if (session_.bot != nullptr) {
    fixture.players[screen().seat_of(opponent_side)] = &bot.emplace(*this, session_);
    bot->give_readings(saved_readings());
  }
  fixture.observer = this;
  auto& record = outcome_.record;
  record = sim::play_heat(terms.rules, {&fixture, 1}, terms.recording).front();
  if (!outcome_.is_finished) {
    record.faults = {};
    record.results = {};
    record.scores = screen().position.scores();
  }
  return outcome_;
}

// Returns nothing if the bot got past its first timeout, but had another on a busy machine.
std::optional<GameOutcome> second_try_of(const std::function<GameOutcome()>& attempt,
                                         const std::optional<GameAttempt>& game) {
  std::optional<GameOutcome> outcome;
  jail::run_until_decided("the bot's move", {}, [&] {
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

GameOutcome play_person_game(Session& session, const contest::Slot& slot, const Screen& screen) {
  std::optional<GameOutcome> timed_out;
  bool has_new_moves = false;
  for (;;) {
    std::optional<GameAttempt> game;
    const auto attempt = [&] { return game.emplace(session, screen).play(slot); };
    // As in any match, a timeout is tried once more before it counts.
    auto tried = timed_out ? second_try_of(attempt, game) : jail::retry_lost_workers(attempt);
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
    const auto& fault = outcome.record.faults[screen.seat_of(opponent_side)];
    if (!fault) session.save.refuse_as_damaged("it has moves after the end of a game");
    session.save.refuse(
        fmt::format("{} failed while it went through the game so far. Mend that, and continue.\n{}",
                    in_quotes(screen.sides[opponent_side].name), fault->account()));
  }
}

}  // namespace arena::play
