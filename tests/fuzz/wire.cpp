// Everything that the host does with the bytes from a worker.
#include <cstdlib>

#include "base/unicode.hpp"
#include "engine/jail/inbox.hpp"
#include "engine/jail/mailbox.hpp"
#include "engine/jail/remarks.hpp"
#include "engine/jail/worker_faults.hpp"
#include "engine/plugin/assignment.hpp"
#include "engine/plugin/bot_clock.hpp"
#include "engine/sim/journal.hpp"

namespace {

using namespace arena;
using jail::Inbox;
using jail::WireReader;

// Any other exception would end a contest, and ends the fuzzer.
template <class Read>
void blame_only_the_bot(Read read) {
  try {
    read();
  } catch (const jail::WireError&) {
  } catch (const plugin::Refusal&) {
  }
}

// As each kind of frame, because the worker chooses the kind.
void read_payload(std::string_view payload) {
  blame_only_the_bot([&] {
    const auto description = jail::get_description(WireReader(payload));
    description.plays("rps");
    plugin::settings_text(plugin::assign(description.parameters, {}, {"rock", "paper"}));
  });
  for (const bool logged : {false, true}) {
    blame_only_the_bot([&] {
      std::vector<arena_move> moves(payload.size() % 3);
      std::vector<sim::Orders> orders;
      const std::int32_t max_orders = payload.size() % 2 == 0 ? 0 : 5;
      const auto printed =
          jail::get_answers(WireReader(payload), logged, max_orders, moves, orders);
      for (const auto& list : orders) {
        if (std::ssize(list) > max_orders) std::abort();
      }
      if (printed.end.size() > printed.size) std::abort();
      sim::Journal().add({}, printed);
    });
  }
  auto fault = jail::explain_failure_report(payload, {mebibyte, 0});
  jail::Remarks remarks;
  for (const auto kind : {jail::Frame::missing_file, jail::Frame::location})
    remarks.take(kind, payload);
  remarks.explain(fault);
  if (plugin::moves_in(payload)) {
    constexpr Duration second = std::chrono::seconds(1);
    plugin::ClockSource source({second, second, second}, {std::string(payload)});
    plugin::BotClock clock(source);
    for (int reading = 0; reading < 64; ++reading) clock.time_left(reading / 16, 1);
  }
  const auto account = fault.account();
  if (fault.verdict == sim::Verdict::ok || account != printable_lines(account, "\n")) std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::string_view bytes(reinterpret_cast<const char*>(data), size);
  read_payload(bytes);
  // A worker can write any bytes into its mailbox.
  static jail::Tray tray;
  bytes.copy(reinterpret_cast<char*>(&tray), sizeof tray);
  if (const auto answers = tray.take()) read_payload(*answers);
  Inbox inbox;
  while (!bytes.empty() && inbox.state() != Inbox::State::garbage) {
    const auto piece = bytes.substr(0, 1 + size % 61);
    bytes.remove_prefix(piece.size());
    for (inbox.add(piece); inbox.state() == Inbox::State::complete; inbox.drop_first()) {
      read_payload(inbox.payload());
    }
  }
  return 0;
}
