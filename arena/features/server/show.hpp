// The finals' show. The server keeps its clock, so that all projectors and the organiser's phone
// agree. Each match has three scenes: its names, a game, and its result. A round counts as revealed
// only after its last scene, so no other page gives it away. Then comes its summary, which lasts
// until the next round begins. Thread-safe.
#pragma once

#include "features/server/show_script.hpp"

namespace arena::server {

class Show {
 public:
  Show(Finals& finals, Log& log);

  // Returns the ShowState of web/site_types.js. It does not wait for the disk.
  Json state();
  // Returns the game of a match that the show has reached. Throws HttpError.
  Bytes replay(std::int64_t round, std::size_t match);

  // Starts a round from its beginning. It may be one that is revealed already. Throws HttpError.
  void play(std::int64_t round);
  // Goes back to the last summary. The round that was being shown stays hidden.
  void stop();
  void set_paused(bool is_paused);
  void set_speed(double speed);
  // Goes to the match's result, the next match, or the summary's next page. It does nothing if the
  // show has moved on from `scene_id`, so that a late tap cannot skip what nobody has seen.
  void skip(const std::string& scene_id);
  // Shows the current match again, or the summary from its first page.
  void rewind();

 private:
  using Clock = std::chrono::steady_clock;
  enum class Scene { names, game, result, summary };

  // The caller of these four must hold the lock.
  void catch_up();
  void begin(Scene scene);
  Duration length_of_scene() const;
  // Returns false if it is the round's last scene.
  bool go_to_next_scene();

  void run_step(const std::stop_token& stop);

  Finals& finals_;
  std::mutex mutex_;
  // What the finals had published when the show last looked. Any change there ends the show.
  std::tuple<std::int64_t, std::int64_t, std::vector<std::string>> known_;
  std::int64_t round_ = 0;
  std::vector<ShownMatch> matches_;  // of that round
  std::size_t match_ = 0;
  Scene scene_ = Scene::summary;
  std::int64_t scene_number_ = now();  // so that it differs after a restart
  Duration position_{};                // in the scene, at its usual speed
  Clock::time_point caught_up_at_ = Clock::now();
  double speed_ = 1;  // of the matches
  bool is_paused_ = false;
  bool is_over_ = false;  // the last scene has ended, and the round is about to be revealed
  std::jthread thread_;
};

}  // namespace arena::server
