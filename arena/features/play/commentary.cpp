// The commentary of `arena play`. In a phrase, {0} is the winner and {1} the length of the streak.
#include <fmt/core.h>

#include <array>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "features/play/play_text.hpp"

namespace arena::play {
namespace {

using Phrases = std::span<const char* const>;

constexpr std::int64_t min_notable_streak = 3;

constexpr std::array person_wins = {
    "You win it.",          "Well read!",          "That one is yours.",         "Nicely done.",
    "You saw that coming.", "You come out ahead.", "A round to you. Keep it up."};
constexpr std::array somebody_wins = {
    "{0} wins it.",        "That one goes to {0}.", "{0} comes out ahead.", "A round to {0}.",
    "{0} had the answer.", "Well played by {0}.",   "{0} saw that coming."};
constexpr std::array nobody_wins = {"A draw.",
                                    "Nothing between the two.",
                                    "Honours even.",
                                    "Level this time.",
                                    "Neither gains on the other.",
                                    "Minds alike.",
                                    "All square in that one."};
constexpr std::array person_streaks = {
    "That is {1} in a row for you!", "{1} straight wins. You are on a roll!",
    "You again: {1} running.", "You have its measure: {1} in a row.", "{1} wins without a break!"};
constexpr std::array somebody_streaks = {
    "{0} makes it {1} in a row.", "{1} straight for {0}. Time for a new plan?",
    "{0} again: {1} running.", "Can anything stop {0}? That is {1}.", "{0} is on a run of {1}."};
constexpr std::array nobody_streaks = {"{1} draws in a row.", "Level again: {1} running.",
                                       "Still in step, for {1} rounds now."};

constexpr std::array person_wins_game = {"You win. Well played!", "You win, and deserved to.",
                                         "You win the game!"};
constexpr std::array somebody_wins_game = {"{0} wins the game.", "{0} wins this one.",
                                           "{0} wins, and it is over."};
constexpr std::array nobody_wins_game = {"The game is a draw.", "A draw: nothing between the two.",
                                         "It ends in a draw."};

struct PhraseSet {
  Phrases person;
  Phrases somebody;
  Phrases nobody;
};

// Successive numbers choose successive phrases, and each pass through the list starts at another
// place. So no phrase comes twice in a row, and the order does not repeat soon.
std::string phrase(const Screen& screen, const PhraseSet& book, std::optional<int> winning_side,
                   std::size_t number) {
  const bool by_person = winning_side == person_side && !screen.has_several_people();
  const auto phrases = !winning_side ? book.nobody : (by_person ? book.person : book.somebody);
  const auto* chosen = phrases[(number + number / phrases.size()) % phrases.size()];
  const auto& winner = screen.sides[winning_side.value_or(person_side)];
  return fmt::format(fmt::runtime(chosen), printable(winner.name), winner.streak);
}

}  // namespace

std::string comment_on_round(const Screen& screen) {
  const auto& person = screen.sides[person_side];
  const auto book = person.streak >= min_notable_streak
                        ? PhraseSet{person_streaks, somebody_streaks, nobody_streaks}
                        : PhraseSet{person_wins, somebody_wins, nobody_wins};
  std::optional<int> winner;
  if (person.latest != sim::Result::draw) winner = person.latest == sim::Result::win ? 0 : 1;
  return phrase(screen, book, winner, person.results);
}

std::string comment_on_game(const Screen& screen, const sim::GameRecord& game) {
  std::optional<int> winner;
  std::vector<std::string> level;
  for (int seat = 0; seat < game.seats(); ++seat) {
    const int side = screen.side_in(seat);
    if (game.results[seat] == sim::Result::win) winner = side;
    if (game.results[seat] == sim::Result::draw)
      level.push_back(printable(screen.sides[side].name));
  }
  if (!winner && game.seats() > 2)
    return fmt::format("A draw. Level at the top: {}.", joined(level, ", "));
  return phrase(screen, {person_wins_game, somebody_wins_game, nobody_wins_game}, winner,
                screen.game);
}

}  // namespace arena::play
