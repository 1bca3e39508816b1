// Keeps the open connections within their share of descriptors and memory. When either runs short,
// it closes the least important connections, so that viewers cannot lock a team out. Not
// thread-safe.
#pragma once

#include <chrono>
#include <list>
#include <optional>

#include "features/server/http.hpp"

namespace arena::server {

// Returns how many of that many descriptors are set aside for connections.
int connection_capacity(std::int64_t descriptors);

class ConnectionTable {
 public:
  using Clock = std::chrono::steady_clock;

  // Registers one connection, until the entry is destroyed or the table closes the connection.
  class Entry {
   public:
    Entry(ConnectionTable& table, std::string address, std::function<void()> close);
    Entry(const Entry&) = delete;
    Entry& operator=(const Entry&) = delete;
    ~Entry() { remove(); }

    bool is_within_limit_of_address() const;
    // Returns false if the server or the address has used half of its connections. The connection
    // should then close after its response.
    bool may_keep_alive() const;

    void note_idle(Clock::duration so_far = {});
    void note_closing();
    void note_request(Priority priority);
    // The body must live until the next call of a note_ function. Other connections may be closed
    // to make room for it.
    void note_response(const std::string& body);

   private:
    friend class ConnectionTable;

    void remove();
    void evict();
    int others_at_address() const;

    ConnectionTable& table_;
    std::string address_;
    std::function<void()> close_;
    std::optional<std::list<Entry*>::iterator> position_;
    Priority priority_ = Priority::viewer;
    Clock::time_point grace_ends_;
    std::string_view large_response_;
  };

  // Behind a proxy, the loopback address has no limit of its own, because all clients come from it.
  ConnectionTable(int capacity, bool behind_proxy)
      : capacity_(capacity), behind_proxy_(behind_proxy) {}

  bool has_room() const { return std::ssize(entries_) < capacity_; }
  // Closes one connection. Returns false if every connection is still in its grace period.
  bool make_room();

 private:
  void make_room_for_response(const Entry& newest);

  int capacity_;
  bool behind_proxy_;
  std::list<Entry*> entries_;  // the one whose large response began last comes first
  std::map<std::string, int> by_address_;
};

}  // namespace arena::server
