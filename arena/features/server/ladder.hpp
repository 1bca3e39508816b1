// A round robin of the bots that are in play, which follows the uploads a batch of games at a time.
#pragma once

#include "features/server/batch.hpp"
#include "features/server/contenders.hpp"
#include "features/server/showing.hpp"

namespace arena::server {

// A file of other terms or another seed is put aside. Throws InputError.
std::unique_ptr<store::Results> open_ladder(const ServerContext& context);

class Ladder {
 public:
  Ladder(const ServerContext& context, Ledger& ledger, Log& log,
         std::unique_ptr<store::Results> results, Lineup residents);

  std::shared_ptr<const Showing> showing() const { return showing_.get(); }

 private:
  void take_step(const std::stop_token& stop);
  // False if the field is as it was.
  bool follow_uploads(const Roll& roll);
  void play_batch(const std::stop_token& stop);
  void show();

  const ServerContext& context_;
  Ledger& ledger_;
  Log& log_;
  std::unique_ptr<store::Results> results_;
  store::Setup setup_;  // with its seed
  Lineup lineup_;
  std::optional<std::map<std::string, UploadId>> uploads_;  // that the results were last told of
  Batches batches_;
  std::set<contest::Slot> undecided_;  // these wait for a quiet machine, and for all other games
  bool is_shown_ = false;
  Duration showing_time_{};
  Latest<Showing> showing_;
  std::jthread thread_;
};

}  // namespace arena::server
