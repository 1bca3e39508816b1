#include "engine/jail/host_mailbox.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <utility>

#include "base/error.hpp"

namespace arena::jail {
namespace {

// Giving up the core pays only if it comes back soon. A bot that thinks keeps it for long, and so
// does any other busy program on that core, at every message. Then the pipes are used for a while,
// and for longer each time.
class Patience {
 public:
  bool wants_to_try() { return pipes_left_ == 0 || --pipes_left_ == 0; }
  void learn(bool has_paid) {
    pause_ = has_paid ? std::max(pause_ - 1, min_pause) : std::min(2 * pause_, max_pause);
    if (!has_paid) pipes_left_ = pause_;
  }

  // Less than the shortest time slice that Linux gives to a busy program.
  static constexpr auto longest_wait = std::chrono::microseconds(600);

 private:
  static constexpr int min_pause = 4;
  static constexpr int max_pause = 8192;

  int pause_ = min_pause;
  int pipes_left_ = 0;  // messages
};

// A job and its workers share one core.
thread_local Patience patience;

}  // namespace

HostMailbox::HostMailbox(Descriptor& file) {
  file = Descriptor::checked(memfd_create("mailbox", MFD_CLOEXEC), "make a worker's mailbox");
  // The worker closes the file before it enters its jail, so nobody can shorten it.
  void* memory =
      ftruncate(file.get(), sizeof(Mailbox)) != 0
          ? MAP_FAILED
          : mmap(nullptr, sizeof(Mailbox), PROT_READ | PROT_WRITE, MAP_SHARED, file.get(), 0);
  if (memory == MAP_FAILED) throw_system_error("make a worker's mailbox");
  mailbox_.reset(static_cast<Mailbox*>(memory));
}

void HostMailbox::Unmap::operator()(Mailbox* mailbox) const { munmap(mailbox, sizeof(Mailbox)); }

bool HostMailbox::put_events(std::string_view events) {
  expects_answers_ = patience.wants_to_try();
  if (expects_answers_) mailbox_->answers.expect();
  return mailbox_->events.put(events);
}

std::optional<std::string_view> HostMailbox::take_answers() {
  if (!std::exchange(expects_answers_, false)) return std::nullopt;
  if (!mailbox_->answers.is_awaited()) return mailbox_->answers.take();
  const auto began = std::chrono::steady_clock::now();
  const auto answers = mailbox_->answers.take();
  patience.learn(answers && std::chrono::steady_clock::now() - began < Patience::longest_wait);
  return answers;
}

}  // namespace arena::jail
