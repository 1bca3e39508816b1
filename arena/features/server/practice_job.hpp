// What a team has asked to be played: one game, or a comparison of two uploads.
#pragma once

#include "features/server/comparison.hpp"
#include "features/server/practice_table.hpp"

namespace arena::server {

// A house bot, or an upload that is loaded when it is needed.
struct PracticeBot {
  std::string name;
  UploadId upload = 0;
  jail::BotProgram program{};
};

struct PracticeOrder {
  std::int64_t number = 0;  // of the team's upload
  PracticeBot own;
  PracticeBot other;                 // the opponent, or the upload to compare with
  std::vector<PracticeBot> field{};  // the opponents of a comparison; empty for one game
  std::uint32_t first_game = 0;      // decides the seats of one game

  bool is_comparison() const { return !field.empty(); }
};

// Only one thread at a time may use it.
class PracticeJob {
 public:
  PracticeJob(const ServerContext& context, const ServerDatabase& database, PracticeOrder order);

  void play_next_game(const std::stop_token& stop);
  bool is_done() const;
  // Returns the PracticeSummary of web/site_types.js. It has no verdict yet.
  Json summary() const;
  // Of a comparison, the game is the upload's worst.
  PracticeGame finish() const;

 private:
  NamedBot loaded(PracticeBot& bot) const;

  const ServerContext& context_;
  const ServerDatabase& database_;
  PracticeOrder order_;
  Timestamp asked_at_ = now();
  std::string seed_ = contest::draw_seed();
  std::optional<Comparison> comparison_;
  Duration time_used_{};
  std::optional<std::pair<PracticeTable, referee::PlayedGame>> kept_;
};

}  // namespace arena::server
