// Remembers the answers to requests that change something. A page that has lost an answer sends its
// request again with the same id, and gets that answer, without the work being done twice.
// Thread-safe.
#pragma once

#include <deque>
#include <mutex>
#include <optional>

#include "base/hash.hpp"
#include "features/server/http.hpp"
#include "features/server/limits.hpp"

namespace arena::server {

// Returns the random text that a page has given to a request, or an empty one.
inline std::string id_of(const Request& request) {
  constexpr std::size_t min_length = 32;
  auto id = request.header("arena-request");
  return request.method == "POST" && id.size() >= min_length ? id : "";
}

class AnswerMemory {
 public:
  std::optional<Response> answer_to(const Request& request) {
    if (id_of(request).empty()) return std::nullopt;
    const std::scoped_lock lock(mutex_);
    forget_old();
    const auto found = answers_.find(key_of(request));
    return found != answers_.end() ? std::optional(found->second) : std::nullopt;
  }

  void remember(const Request& request, const Response& response) {
    if (id_of(request).empty()) return;
    const std::scoped_lock lock(mutex_);
    answers_[key_of(request)] = response;
    ages_.emplace_back(Clock::now(), key_of(request));
    forget_old();
  }

 private:
  using Clock = std::chrono::steady_clock;

  static Hash key_of(const Request& request) {
    Hasher hasher("request");
    return hasher.text(id_of(request))
        .text(request.header("authorization"))
        .text(request.path)
        .finish();
  }

  void forget_old() {
    while (ages_.size() > max_answers_kept ||
           (!ages_.empty() && ages_.front().first + answer_lifetime < Clock::now())) {
      answers_.erase(ages_.front().second);
      ages_.pop_front();
    }
  }

  std::mutex mutex_;
  std::map<Hash, Response> answers_;
  std::deque<std::pair<Clock::time_point, Hash>> ages_;  // the oldest first
};

}  // namespace arena::server
