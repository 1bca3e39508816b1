#include "features/play/person_game.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <deque>
#include <ranges>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/person/person_player.hpp"
#include "engine/jail/second_try.hpp"

namespace arena::play {
namespace {

[[noreturn]] void refuse_failed_bot(const Session& session, const Screen& screen, int seat,
                                    const sim::Fault& fault) {
  session.save.refuse(
      fmt::format("{} failed while it went through the game so far. Mend that, and continue.\n{}",
                  in_quotes(screen.sides[screen.side_in(seat)].name), fault.account()));
}

// One attempt at a game. It plays the saved moves, and then plays and saves new ones.
class GameAttempt : public sim::GameObserver {
 public:
  GameAttempt(Session& session, Screen screen)
      : session_(session),
        saved_(session.save.choices(screen.game, screen.rules())),
        bots_(screen.rules().seats()),
        outcome_{std::move(screen), {}} {}

  GameOutcome play(const contest::Slot& slot);
  bool has_new_moves() const { return outcome_.has_new_moves; }
  bool has_saved_moves_left() const {
    return std::ranges::any_of(std::views::iota(0, seats()),
                               [&](int seat) { return saved_.has_next(seat); });
  }

  void on_turn(const sim::Position& position, const sim::Moves& effects, bool by_chance) override {
    if (is_stopped()) return;
    // A bot's move is saved only now. Otherwise the person could read it in the file too soon.
    for (int seat = 0; seat < seats(); ++seat) {
      auto& bot = bots_[seat];
      if (!bot.unsaved_move) continue;
      require_no_saved_moves_left();
      save(seat, *std::exchange(bot.unsaved_move, {}), std::exchange(bot.unsaved_readings, {}));
    }
    screen().position = position;
    if (const int seat = screen().seat_of(person_side);
        position.reveals_to(seat) && !screen().has_several_people())
      screen().revealed = position.is_to_act(seat) ? "" : position.description(ARENA_SEAT(seat));
    if (!effects.any()) return;
    screen().add_turn(effects, saved_.take_choices(), by_chance, std::exchange(printed_, {}));
  }

  // Faults are the way to stop the loop. They are taken out of the record afterwards.
  const sim::Fault* fault_after(std::int64_t /*turns*/, int /*seat*/) const override {
    return is_stopped() ? &stop_ : nullptr;
  }

  // Returns nothing if the game stops here, as it does when the person has left.
  std::optional<sim::Choice> persons_move(int seat) {
    if (is_stopped()) return std::nullopt;
    // The game is already over, so this move is never played.
    if (seats() - std::popcount(failed_bots_) < 2) return stand_in_for(seat);
    auto move = take_saved(seat);
    if (!move) {
      require_no_saved_moves_left();
      move = session_.terminal.ask(screen(), seat);
      outcome_.is_finished = move.has_value();
      if (!move) return std::nullopt;
      save(seat, *move);
      screen().notice.clear();
    }
    // If a person in a later seat also moves in this turn, they must see the same turns.
    if (screen().people_to_act() >> (seat + 1) == 0) screen().unseen = 0;
    screen().revealed.clear();
    return move;
  }

  // Returns the fault with which the bot's next reply was saved, if any.
  std::optional<sim::Fault> saved_fault_of(int seat) {
    const auto saved = session_.save.timeout(screen().game, seat);
    if (++bots_[seat].replies != (saved ? saved->reply : 0)) return std::nullopt;
    failed_bots_ |= ARENA_SEAT(seat);
    return sim::Fault{sim::Verdict::timeout,
                      "It ran out of time when this part of the game was first played."};
  }

  void on_bot_reply(int seat, const sim::Reply& reply) {
    auto& bot = bots_[seat];
    printed_ += reply.printed.end;
    // The first reply starts with the readings that the bot was given.
    const auto given = std::min(bot.given_bytes, reply.readings.size());
    bot.given_bytes -= given;
    bot.unsaved_readings += reply.readings.substr(given);
    if (!reply.fault) return;
    failed_bots_ |= ARENA_SEAT(seat);
    if (seats() == 2 || is_stopped()) return;
    // The others would play on. So a timeout stops the game here, for its second try.
    if (sim::is_timeout(reply.fault)) outcome_.timeout_at_table = {seat, bot.replies};
    if (!is_stopped() && saved_.has_next(seat))
      refuse_failed_bot(session_, screen(), seat, *reply.fault);
  }

  sim::Choice bots_move(int seat, const sim::Choice& chosen) {
    const auto saved = take_saved(seat);
    if (!saved && is_legal(seat, chosen)) {
      bots_[seat].unsaved_move = chosen;
    } else if (!saved) {
      failed_bots_ |= ARENA_SEAT(seat);
    } else if (*saved != chosen) {
      const auto& rules = screen().rules();
      report_different_move(
          seat, fmt::format("at move {} of game {} it now chooses {}, where it played {}",
                            grouped(saved_.taken(seat)), grouped(screen().game + 1),
                            printable(rules.name_of(chosen)), printable(rules.name_of(*saved))));
    }
    return saved.value_or(chosen);
  }

 private:
  struct BotState {
    std::optional<sim::Choice> unsaved_move;
    std::string unsaved_readings;
    std::size_t given_bytes = 0;
    std::int64_t replies = 0;
  };

  Screen& screen() { return outcome_.screen; }
  int seats() const { return outcome_.screen.rules().seats(); }
  bool is_stopped() const { return !outcome_.is_finished || outcome_.timeout_at_table; }

  bool is_legal(int seat, const sim::Choice& choice) {
    auto& position = screen().position;
    if (screen().rules().has(ARENA_ORDERS))
      return !sim::objection_to(screen().rules(), position.view_for(seat), seat, choice);
    return std::ranges::binary_search(position.question_for(seat).legal, choice.move);
  }

  sim::Choice stand_in_for(int seat) {
    auto& position = screen().position;
    const auto move = position.stand_in_for(seat);
    return screen().rules().has(ARENA_ORDERS) ? sim::Choice::of_orders(position.orders(seat))
                                              : sim::Choice{move};
  }

  void report_different_move(int seat, const std::string& difference) {
    const int side = screen().side_in(seat);
    const auto bot = in_quotes(screen().sides[side].name);
    if (session_.opponents[side].is_rebuilt) {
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

  std::optional<sim::Choice> take_saved(int seat) {
    auto move = saved_.take(seat);
    if (move && !is_legal(seat, *move)) {
      session_.save.refuse_as_damaged(
          fmt::format("game {} has an illegal move", grouped(screen().game + 1)));
    }
    return move;
  }

  void require_no_saved_moves_left() const {
    if (has_saved_moves_left()) session_.save.refuse_as_damaged("a move is missing");
  }

  plugin::GivenReadings saved_readings(int seat) {
    const auto& bytes = session_.save.readings(screen().game, seat);
    const auto moves = session_.save.choices(screen().game, screen().rules()).count(seat);
    if (plugin::readings_before(moves + 1, bytes).size() < bytes.size())
      session_.save.refuse_as_damaged("a move is missing");
    bots_[seat].given_bytes = bytes.size();
    return {bytes, moves == 0 ? 0 : moves + 1};
  }

  void save(int seat, const sim::Choice& move, std::string_view readings = {}) {
    session_.save.add(screen().game, seat, move, readings);
    saved_.take(seat);
    outcome_.has_new_moves = true;
  }

  Session& session_;
  sim::MoveSequence::Reader saved_;
  sim::BySeat<BotState> bots_;
  GameOutcome outcome_;
  std::string printed_;
  arena_seats failed_bots_ = 0;
  sim::Fault stop_;
};

// Waits for the bot's answer in `send`, before any person is asked. Otherwise nothing would enforce
// the bot's limits while the person thinks.
class BotPlayer : public jail::JailedPlayer {
 public:
  BotPlayer(GameAttempt& game, const Session& session, const jail::BotProgram& bot, int seat)
      : JailedPlayer(session.launcher, bot, session.terms.rules, session.terms.limits,
                     session.logged ? jail::Role::logged : jail::Role::solo),
        game_(game),
        seat_(seat) {}

  void send() override {
    reply_ = {.fault = game_.saved_fault_of(seat_)};
    if (reply_.fault) return;
    JailedPlayer::send();
    reply_ = JailedPlayer::receive();
    game_.on_bot_reply(seat_, reply_);
    if (reply_.fault || reply_.moves.empty()) return;
    choice_ = game_.bots_move(seat_, reply_.choice(sim::Answer::late(0)));
    reply_.moves = {&choice_.move, 1};
    reply_.orders = {&choice_.orders, 1};
  }
  sim::Reply receive() override { return reply_; }

 private:
  GameAttempt& game_;
  int seat_;
  sim::Choice choice_;
  sim::Reply reply_;
};

GameOutcome GameAttempt::play(const contest::Slot& slot) {
  const auto& terms = session_.terms;
  auto fixture = terms.fixture(slot, {});
  std::deque<person::PersonPlayer> people;
  std::deque<BotPlayer> bots;
  for (int seat = 0; seat < seats(); ++seat) {
    if (const auto* program = session_.opponents[screen().side_in(seat)].bot) {
      fixture.players[seat] = &bots.emplace_back(*this, session_, *program, seat);
      bots.back().give_readings(saved_readings(seat));
    } else {
      fixture.players[seat] = &people.emplace_back([this, seat] { return persons_move(seat); });
    }
  }
  fixture.observer = this;
  auto& record = outcome_.record;
  record = sim::play_heat(terms.rules, {&fixture, 1}, terms.recording).front();
  if (is_stopped()) {
    record.faults.assign(seats(), std::nullopt);
    record.results.assign(seats(), sim::Result::draw);
    // Scores that are secret stay so, because the game may be continued.
    record.scores = screen().visible_scores();
    record.turns = screen().position.turns();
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
    if (outcome.timeout_at_table || (slot.seats() == 2 && outcome.record.has_timeout())) {
      if (!timed_out || outcome.record.turns > timed_out->record.turns) {
        timed_out = std::move(outcome);
        continue;
      }
      if (const auto& timeout = outcome.timeout_at_table;
          timeout && !game->has_saved_moves_left()) {
        session.save.add_timeout(screen.game, *timeout);
        timed_out.reset();
        continue;
      }
      if (timed_out->has_new_moves && slot.seats() == 2) return *timed_out;
    }
    if (!game->has_saved_moves_left()) return outcome;
    if (const auto& timeout = outcome.timeout_at_table)
      refuse_failed_bot(session, screen, timeout->seat,
                        {sim::Verdict::timeout, "It ran out of time."});
    for (int seat = 0; seat < slot.seats(); ++seat) {
      if (const auto& fault = outcome.record.faults[seat])
        refuse_failed_bot(session, screen, seat, *fault);
    }
    session.save.refuse_as_damaged("it has moves after the end of a game");
  }
}

}  // namespace arena::play
