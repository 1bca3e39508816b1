// The messages between the host and a worker. Both come from the same build, so the format can
// change freely. After the `jailed` frame, anything that a worker sends may be forged by the bot.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "base/quantity.hpp"
#include "engine/plugin/bot.hpp"
#include "engine/plugin/bot_context.hpp"
#include "engine/plugin/surroundings.hpp"
#include "engine/sim/player.hpp"

namespace arena::jail {

enum class Frame : std::uint32_t {
  // From the host:
  setup = 1,  // a Setup
  events,     // any number of events
  // From a worker:
  jailed,       // the first frame, if the jail was set up
  jail_failed,  // the first frame otherwise; its text says why
  loaded,       // a BotDescription
  answers,      // see get_answers
  // These five remarks may come before any of the frames that follow `jailed`.
  readings,        // new readings of the bot's clock
  missing_file,    // the path of the first file that the bot did not find
  read_input,      // the bot has tried to read standard input
  no_chance,       // the only game has ended, and the bot has used no chance and no clock in it
  location,        // a Trace, which the host has asked for
  failure_report,  // a FailureReport, its text, and the end of the bot's output
};

struct FrameHeader {
  Frame frame;
  std::uint32_t size;  // of the payload that follows, in bytes
};

constexpr std::uint32_t max_worker_frame_size = mebibyte;
constexpr std::size_t max_printed_per_move = 16 * kibibyte;

// The start of one event in an `events` frame: its kind and its lane.
class Event {
 public:
  enum Kind : std::uint32_t {
    // The comments list the data that follows each kind of event.
    ask,          // a MovePair to show, which may be empty; then the bot must move
    give_orders,  // nothing
    show,         // a move for each seat
    begin,        // seat, random stream
    legal,        // the legal moves from now on
    view,         // the view from now on
    end,          // result, a score for each seat
  };

  Event() = default;
  Event(sim::Lane lane, Kind kind) : word_(lane << 8 | kind) {}

  Kind kind() const { return static_cast<Kind>(word_ % 256); }
  sim::Lane lane() const { return word_ >> 8; }

 private:
  static_assert(sim::max_lanes < 1 << 24);

  std::uint32_t word_ = 0;
};

// Why a worker failed. The comments say what the `code` and the text of its FailureReport hold.
enum class Cause : std::uint32_t {
  refused,       // code: a Verdict; text: its whole detail
  cannot_share,  // text: why, if that is known
  gave_up,       // code: the bot's reason
  signal,        // code: its number
  null_pointer,
  stack_overflow,
  assertion,    // text: the condition and its line
  exited,       // code: the status
  exception,    // text: its message
  system_call,  // code: its number; text: the path that it named
  thread,       // the bot tried to start a thread
  file,         // a game looked for a file; text: its path
  library,      // the bot tried to load a library
  interrupted,  // the host asked for the report
};

// The text with Cause::cannot_share, if the lanes need copies of the library.
constexpr std::string_view too_much_to_swap = "it changes too many variables";

// A stack trace, as offsets into the bot's library. The innermost call is first, and 0 marks the
// end. It is this long because a Rust bot contains its standard library, where a panic is a dozen
// calls deep. A Python bot has numbers from plugin::python_place in place of offsets.
using Trace = std::array<std::uint64_t, 24>;

struct FailureReport {
  Cause cause;
  std::int32_t code;
  std::uint64_t refused_size;  // the size of the last allocation that failed, or 0
  std::uint32_t text_size;
  sim::Lane lane;  // the last lane for which the bot was called
  Trace trace;
};

// The settings that are the same in all games of a worker. It is sent before the bot is loaded.
struct Setup {
  plugin::BotContext bot_context;
  bool logged = false;
  plugin::Variation variation{};
  std::string python_terms{};  // see PythonTerms
  // These are only for a shared worker. Swapping more than the default costs as much as a message.
  bool loads_for_each_lane = false;
  std::uint64_t max_swapped_size = 64 * kibibyte;
  // These are only for a worker with one lane.
  bool watches_stream = false;  // see worker/stream_watch.hpp
  arena_random stream{};
  plugin::GivenReadings readings{.moves = 0};
  int clock_speed = 1;        // see plugin::ClockSource
  std::string data_folder{};  // the bot's unpacked data, if it has no jail
};

class WireError : public std::runtime_error {
 public:
  WireError() : std::runtime_error("a damaged message") {}
};

// A value that can be sent as its bytes.
template <class Value>
concept Plain = std::is_trivially_copyable_v<Value>;

// Builds one frame at a time.
class WireWriter {
 public:
  void put(Plain auto... values) {
    char* place = room_for((sizeof values + ...));
    (std::memcpy(std::exchange(place, place + sizeof values), &values, sizeof values), ...);
  }
  void put_list(const auto& items) {
    put(static_cast<std::uint32_t>(items.size()));
    put_bytes({reinterpret_cast<const char*>(items.data()), items.size() * sizeof items[0]});
  }
  void put_bytes(std::string_view bytes) { bytes.copy(room_for(bytes.size()), bytes.size()); }

  // WireReader has these two functions too, so one list of fields serves for writing and reading.
  // A field is a plain value, or a list of plain values.
  void fields(const auto&... values) { (field(values), ...); }
  void length_of(const auto& list, std::size_t /*max*/) {
    put(static_cast<std::uint32_t>(list.size()));
  }

  // Returns the frame with its header. The view is valid until the writer changes.
  std::string_view framed(Frame frame) {
    const FrameHeader header{frame, static_cast<std::uint32_t>(size_ - sizeof(FrameHeader))};
    std::memcpy(bytes_.data(), &header, sizeof header);
    return {bytes_.data(), size_};
  }
  void clear() { size_ = sizeof(FrameHeader); }

 private:
  void field(const Plain auto& value) { put(value); }
  void field(const auto& list) { put_list(list); }

  // Used instead of std::string::append, which is not inlined.
  char* room_for(std::size_t size) {
    if (size > bytes_.size() - size_) [[unlikely]]
      grow(size);
    return bytes_.data() + std::exchange(size_, size_ + size);
  }
  [[gnu::cold]] void grow(std::size_t by);

  std::string bytes_ = std::string(sizeof(FrameHeader), '\0');
  std::size_t size_ = sizeof(FrameHeader);
};

// Reads a frame's payload. Throws WireError on an attempt to read past the end.
class WireReader {
 public:
  explicit WireReader(std::string_view bytes) : bytes_(bytes) {}

  template <Plain Value>
  Value get() {
    Value value;
    std::memcpy(static_cast<void*>(&value), get_bytes(sizeof value).data(), sizeof value);
    return value;
  }
  void get_list(auto& items) {
    const std::size_t count = get<std::uint32_t>();
    const auto bytes = get_bytes(count * sizeof items[0]);
    items.resize(count);
    bytes.copy(reinterpret_cast<char*>(items.data()), bytes.size());
  }
  std::string_view get_bytes(std::size_t size) {
    if (size > bytes_.size()) throw WireError();
    const auto taken = bytes_.substr(0, size);
    bytes_.remove_prefix(size);
    return taken;
  }
  std::string_view rest() const { return bytes_; }

  void fields(auto&... values) { (field(values), ...); }
  void length_of(auto& list, std::size_t max) {
    const auto length = get<std::uint32_t>();
    if (length > max) throw WireError();
    list.resize(length);
  }

 private:
  template <Plain Value>
  void field(Value& value) {
    value = get<Value>();
  }
  void field(auto& list) { get_list(list); }

  std::string_view bytes_;
};

void put_setup(WireWriter& writer, const Setup& setup);
Setup get_setup(WireReader reader);
void put_description(WireWriter& writer, const plugin::BotDescription& description);
plugin::BotDescription get_description(WireReader reader);
// Reads a move for each question. In a game of orders, each move is the length of a list, and the
// items of all lists that are within `max_orders` follow. If the bot is logged, the size and the
// end of its output come last. The result points into the reader's bytes.
sim::Printed get_answers(WireReader reader, bool logged, std::int32_t max_orders,
                         std::span<arena_move> moves, std::vector<sim::Orders>& orders);

}  // namespace arena::jail
