// The sparring field of the house bot `champion`. Each half has every kind of player. The
// champion's constants are fitted to the tuning half alone, so that the other says how it does with
// strangers.
#pragma once

#include <array>
#include <string_view>

namespace sparring {

struct Half {
  std::string_view name;
  std::array<std::string_view, 27> players;  // each is a value of `as`
};

// clang-format off
inline constexpr Half tuning = {"tuning", {
    "uniform", "rock", "mostly-scissors",                            // fixed and biased
    "rotate", "foxtrot", "de-bruijn-4", "prose",                     // patterns and digits
    "beat-last", "seldom-repeat",                                    // copy and lag
    "beat-commonest", "flat", "step-counter",                        // frequency
    "fading-memory", "pair-counter", "committee", "surest-order",    // Markov
    "wary-markov",
    "back-off", "latest-match", "wary-match",                        // history matching
    "copy-drift", "add-react", "slow-react", "best-of-five",         // switch and drift
    "perceptron",                                                    // networks
    "greenberg-like", "small-guesser"}};                             // second-guessing

inline constexpr Half held_out = {"held-out", {
    "paper", "seldom-paper",                                         // fixed and biased
    "cycle-11", "waltz", "de-bruijn-3", "root-two", "verse",         // patterns and digits
    "lag-3", "never-repeat", "lose-shift",                           // copy and lag
    "anti-flat", "recent-commonest", "recent-steps",                 // frequency
    "sampling-markov", "reply-counter", "big-committee",             // Markov
    "surest-reply", "wary-pairs",
    "deep-back-off", "first-match",                                  // history matching
    "add-drift", "copy-react", "mutating-table", "phases",           // switch and drift
    "wide-perceptron",                                               // networks
    "iocaine-like", "hasty-guesser"}};                               // second-guessing
// clang-format on

inline constexpr std::array halves = {tuning, held_out};

}  // namespace sparring
