// The commentary of `arena play`. In a phrase, {0} is the winner and {1} the length of the streak.
#include <fmt/core.h>

#include <array>

#include "base/unicode.hpp"
#include "features/play/play_text.hpp"

namespace arena::play {
namespace {

using Phrases = std::span<const char* const>;

constexpr std::int64_t notable_streak = 3;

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
constexpr std::array person_runs = {
    "That is {1} in a row for you!", "{1} straight wins. You are on a roll!",
    "You again: {1} running.", "You have its measure: {1} in a row.", "{1} wins without a break!"};
constexpr std::array somebody_runs = {
    "{0} makes it {1} in a row.", "{1} straight for {0}. Time for a new plan?",
    "{0} again: {1} running.", "Can anything stop {0}? That is {1}.", "{0} is on a run of {1}."};
constexpr std::array nobody_runs = {"{1} draws in a row.", "Level again: {1} running.",
                                    "Still in step, for {1} rounds now."};

constexpr std::array person_takes_game = {"You win. Well played!", "You win, and deserved to.",
                                          "You win the game!"};
constexpr std::array somebody_takes_game = {"{0} wins the game.", "{0} wins this one.",
                                            "{0} wins, and it is over."};
constexpr std::array nobody_takes_game = {"The game is a draw.", "A draw: nothing between the two.",
                                          "It ends in a draw."};

struct Phrasebook {
  Phrases person;
  Phrases somebody;
  Phrases nobody;
};

// Successive numbers step through the phrases, and every lap starts elsewhere, so no phrase follows
// itself and no order sets in.
std::string phrase(const Scene& scene, const Phrasebook& book, sim::Result result,
                   std::size_t number) {
  const bool by_person = result == sim::Result::win && !scene.two_people;
  const auto phrases =
      result == sim::Result::draw ? book.nobody : (by_person ? book.person : book.somebody);
  const auto* chosen = phrases[(number + number / phrases.size()) % phrases.size()];
  const auto& winner = scene.names[result == sim::Result::win ? 0 : 1];
  return fmt::format(fmt::runtime(chosen), printable(winner), scene.form.streak);
}

}  // namespace

std::string comment_on_round(const Scene& scene) {
  const auto& form = scene.form;
  const auto book = form.streak >= notable_streak
                        ? Phrasebook{person_runs, somebody_runs, nobody_runs}
                        : Phrasebook{person_wins, somebody_wins, nobody_wins};
  return phrase(scene, book, form.latest, form.total());
}

std::string comment_on_game(const Scene& scene, sim::Result result) {
  return phrase(scene, {person_takes_game, somebody_takes_game, nobody_takes_game}, result,
                scene.game);
}

}  // namespace arena::play
