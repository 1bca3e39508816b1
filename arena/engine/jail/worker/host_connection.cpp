#include "engine/jail/worker/host_connection.hpp"

#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>

#include "engine/jail/worker/descriptors.hpp"

namespace arena::jail {
namespace {

// The next answers must then follow through the pipe, or the host would not look there.
volatile bool has_written_to_pipe = false;

}  // namespace

bool write_to_host(std::string_view bytes) {
  has_written_to_pipe = true;
  while (!bytes.empty()) {
    const long written =
        TEMP_FAILURE_RETRY(syscall(SYS_write, marked_to_host, bytes.data(), bytes.size()));
    if (written < 0) return false;
    bytes.remove_prefix(written);
  }
  return true;
}

WireReader HostConnection::receive() {
  if (std::exchange(expects_events_, false)) {
    if (const auto events = mailbox_->events.take()) return WireReader(*events);
  }
  std::copy(buffer_.data() + taken_, buffer_.data() + filled_, buffer_.data());
  filled_ -= taken_;
  fill(sizeof(FrameHeader));
  const auto header = WireReader(buffer_).get<FrameHeader>();
  taken_ = sizeof header + header.size;
  fill(taken_);
  return WireReader({buffer_.data() + sizeof header, header.size});
}

void HostConnection::send(Frame frame) {
  const auto framed = reply_.framed(frame);
  if (mailbox_ != nullptr && frame == Frame::answers) {
    // The next events can come as soon as the answers are there.
    mailbox_->events.expect();
    expects_events_ =
        !has_written_to_pipe && mailbox_->answers.put(framed.substr(sizeof(FrameHeader)));
    if (!expects_events_) {
      mailbox_->events.decline();
      mailbox_->answers.decline();
    }
  }
  if (!expects_events_ && !write_to_host(framed)) _exit(0);
  has_written_to_pipe = false;
  reply_.clear();
}

void HostConnection::fill(std::size_t needed) {
  if (buffer_.size() < needed) buffer_.resize(needed);
  while (filled_ < needed) {
    const ssize_t got =
        TEMP_FAILURE_RETRY(read(from_host, buffer_.data() + filled_, buffer_.size() - filled_));
    if (got <= 0) _exit(0);
    filled_ += got;
  }
}

void send_remark(Frame kind, std::string_view payload) {
  // A signal may come between the two writes.
  static volatile bool is_sending = false;
  if (is_sending) return;
  is_sending = true;
  const FrameHeader header{kind, static_cast<std::uint32_t>(payload.size())};
  write_to_host({reinterpret_cast<const char*>(&header), sizeof header});
  write_to_host(payload);
  is_sending = false;
}

}  // namespace arena::jail
