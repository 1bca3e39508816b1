// Keeps connections within their share of the descriptors and the memory. When either runs short,
// it closes those that matter least, so that viewers cannot keep a team out. For one thread.
#pragma once

#include <chrono>
#include <list>
#include <optional>

#include "features/server/http.hpp"

namespace arena::server {

// How many connections fit into that many descriptors, beside the checks and games of `jobs` cores.
int connections_within(std::uint64_t descriptors, int jobs);

class Door {
 public:
  using Clock = std::chrono::steady_clock;

  // One connection's place, for as long as it lives or until the door hangs up on it.
  class Place {
   public:
    Place(Door& door, std::string address, std::function<void()> hang_up);
    Place(const Place&) = delete;
    Place& operator=(const Place&) = delete;
    ~Place() { leave(); }

    bool is_within_limit_of_address() const;
    // False in a crowd, in which a connection should end with its answer.
    bool may_stay() const;

    void note_idle(Clock::duration so_far = {});
    void note_closing();
    void note_request(Priority priority);
    // The body must live until the next note. Other connections may be closed to make room for it.
    void note_answer(const std::string& body);

   private:
    friend class Door;

    void leave();
    void turn_out();
    int others_of_address() const;

    Door& door_;
    std::string address_;
    std::function<void()> hang_up_;
    std::optional<std::list<Place*>::iterator> entry_;
    Priority priority_ = Priority::viewer;
    Clock::time_point safe_until_;
    std::string_view large_answer_;
  };

  // Behind a proxy, this machine's own address stands for many.
  Door(int capacity, bool behind_proxy) : capacity_(capacity), behind_proxy_(behind_proxy) {}

  bool has_room() const { return std::ssize(places_) < capacity_; }
  // Closes one connection. Returns false if none has had its time yet.
  bool make_room();

 private:
  void make_room_for_answer(const Place& newest);

  int capacity_;
  bool behind_proxy_;
  std::list<Place*> places_;  // the one whose large answer began last is the first
  std::map<std::string, int> by_address_;
};

}  // namespace arena::server
