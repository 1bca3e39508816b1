#include "features/play/keyboard.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <utility>

#include "base/error.hpp"
#include "base/quantity.hpp"
#include "base/saved_text.hpp"

namespace arena::play {
namespace {

// The rest of a longer line is dropped.
constexpr std::size_t max_kept_line = 4096;
// The limit on one line, and on all input in UTF-16, which is decoded as a whole.
constexpr std::uint64_t max_input_at_once = 64 * mebibyte;

std::atomic<std::time_t> interrupted_at = 0;

// A bot may think for a long time, so a second Ctrl-C ends the program without waiting for it. One
// that comes right after the first is only a double press, and is ignored.
void note_interruption(int signal) {
  const auto now = std::time(nullptr);
  std::time_t first = 0;
  if (interrupted_at.compare_exchange_strong(first, now) || now - first < 2) return;
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

// Returns false if a signal came first.
bool wait_for_input() {
  // The signals are blocked until ppoll starts. Otherwise one just before it would be missed.
  sigset_t watched;
  sigset_t usual;
  sigemptyset(&watched);
  for (const int signal : {SIGINT, SIGTERM, SIGCONT}) sigaddset(&watched, signal);
  pthread_sigmask(SIG_BLOCK, &watched, &usual);
  pollfd input{STDIN_FILENO, POLLIN, 0};
  const bool is_ready =
      interrupted_at == 0 && (ppoll(&input, 1, nullptr, &usual) > 0 || errno != EINTR);
  pthread_sigmask(SIG_SETMASK, &usual, nullptr);
  return is_ready;
}

[[noreturn]] void refuse_endless_input() {
  throw InputError("standard input",
                   fmt::format("it has passed the limit of {}. Give one move a line, as UTF-8.",
                               size_text(max_input_at_once)));
}

}  // namespace

Keyboard::Keyboard() : is_terminal_(tcgetattr(STDIN_FILENO, &original_settings_) == 0) {
  struct sigaction action {};
  action.sa_flags = SA_RESTART;
  action.sa_handler = note_interruption;
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
  // This only interrupts the wait. After Ctrl-Z the shell turns echo on, so typing is hidden again.
  action.sa_handler = [](int /*signal*/) {};
  sigaction(SIGCONT, &action, nullptr);
}

void Keyboard::hide_typing(bool hidden) {
  if (!is_terminal_ || (!hidden && !is_hidden_)) return;
  is_hidden_ = hidden;
  auto wanted = original_settings_;
  if (hidden) wanted.c_lflag = (wanted.c_lflag & ~ECHO) | ECHONL;
  tcsetattr(STDIN_FILENO, TCSANOW, &wanted);
}

// Adds to the buffer. Returns false if the input has ended.
bool Keyboard::read_more() {
  while (!has_ended_ && interrupted_at == 0) {
    if (!wait_for_input()) {
      hide_typing(is_hidden_);
      continue;
    }
    std::array<char, 64 * kibibyte> bytes;
    const ssize_t got = read(STDIN_FILENO, bytes.data(), bytes.size());
    if (got > 0) {
      buffer_.append(bytes.data(), got);
      return true;
    }
    has_ended_ = got == 0 || (errno != EINTR && errno != EAGAIN);
  }
  return false;
}

// A file of moves that was written on Windows may be in UTF-16.
void Keyboard::decode_if_wide() {
  while (buffer_.size() < 2 && buffer_ != "\n" && read_more()) {
  }
  if (!decode_text(buffer_).is_wide()) return;
  while (read_more()) {
    if (buffer_.size() > max_input_at_once) refuse_endless_input();
  }
  buffer_ = decode_saved_text(buffer_, "standard input");
}

std::optional<std::string> Keyboard::read_line() {
  if (!std::exchange(has_begun_, true) && !is_terminal_) decode_if_wide();
  std::string line;
  for (std::uint64_t length = 0; interrupted_at == 0; ++length) {
    if (taken_ == buffer_.size()) {
      buffer_.clear();
      taken_ = 0;
      if (length > max_input_at_once) refuse_endless_input();
      if (!read_more()) break;
    }
    const char byte = buffer_[taken_++];
    // CRLF makes an empty line, which costs nothing.
    if (byte == '\n' || byte == '\r') return line;
    if (length < max_kept_line) line += byte;
  }
  return line.empty() || interrupted_at != 0 ? std::nullopt : std::optional(line);
}

}  // namespace arena::play
