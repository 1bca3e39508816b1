#pragma once

namespace arena::test {

// The row's score against the column, worked out for 200 rounds with payoffs of 5, 3, 1 and 0. The
// bots always cooperate, always defect, and then are tit-for-tat, tit-for-two-tats, grudger,
// pavlov, pattern and suspicious-tit-for-tat.
constexpr int dilemma_scores[8][8] = {
    {600, 0, 600, 600, 600, 600, 300, 597},   {1000, 200, 204, 208, 204, 600, 600, 200},
    {600, 199, 600, 600, 600, 600, 498, 500}, {600, 198, 600, 600, 600, 600, 300, 597},
    {600, 199, 600, 600, 600, 600, 597, 203}, {600, 100, 600, 600, 600, 600, 450, 401},
    {800, 100, 503, 800, 107, 450, 400, 500}, {602, 200, 500, 602, 203, 401, 500, 200}};

}  // namespace arena::test
