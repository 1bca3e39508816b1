// The only file that includes Boost.Beast and Boost.Asio, which are slow to compile.
#include "features/server/listener.hpp"

#define BOOST_ASIO_NO_DEPRECATED

#include <netinet/tcp.h>
#include <poll.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <optional>
#include <utility>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "features/server/door.hpp"
#include "features/server/limits.hpp"

namespace arena::server {
namespace {

namespace asio = boost::asio;
namespace beast_http = boost::beast::http;
using Tcp = asio::ip::tcp;
using NetError = boost::system::error_code;
using Instant = std::chrono::steady_clock::time_point;

constexpr auto time_to_show_a_token = std::chrono::seconds(2);

Instant this_instant() { return std::chrono::steady_clock::now(); }

// With the time in the kernel's queue.
std::chrono::milliseconds silence_of(Tcp::socket& socket) {
  tcp_info info{};
  socklen_t size = sizeof info;
  getsockopt(socket.native_handle(), IPPROTO_TCP, TCP_INFO, &info, &size);
  return std::chrono::milliseconds(info.tcpi_last_data_recv);
}

std::string seconds_text(std::chrono::seconds time) { return counted(time.count(), "second"); }

}  // namespace

// It lives as long as it waits for something, and is used on the listener's thread alone.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(asio::io_context& context, Tcp::socket socket, std::string address, Door& door,
             const Listener::Reception& reception)
      : context_(context),
        socket_(std::move(socket)),
        timer_(context),
        address_(std::move(address)),
        place_(door, address_, [this] { hang_up(); }),
        reception_(reception) {}

  void begin() {
    is_one_too_many_ = !place_.is_within_limit_of_address();
    await_request();
    // Otherwise a long queue of silent connections would be waited for a few at a time.
    place_.note_idle(silence_of(socket_));
  }

 private:
  enum class Phase { idle, heading, body, working, sending, closing };

  // Whatever it waits for then ends with an error.
  void hang_up() {
    NetError gone;
    socket_.close(gone);
  }

  void await_request() {
    parser_.emplace();
    parser_->header_limit(largest_heading);
    parser_->body_limit(UINT64_MAX);  // until the heading says what it is for
    errand_.reset();
    request_ = {};
    body_size_ = 0;
    place_.note_idle();
    enter(Phase::idle, is_one_too_many_ ? time_to_show_a_token : longest_silence);
    digest();
  }

  // What is left of the request is not read, so the connection cannot go on.
  void refuse(const Denial& denial) {
    errand_.reset();
    send(response_to(denial), false);
  }

  void enter(Phase phase, std::chrono::seconds patience) {
    phase_ = phase;
    began_ = this_instant();
    give_until(began_ + patience);
  }

  void give_until(Instant end) {
    timer_.expires_at(end);
    timer_.async_wait([weak = weak_from_this()](NetError /*cancelled*/) {
      const auto self = weak.lock();
      if (!self || self->timer_.expiry() > this_instant()) return;
      self->is_late_ = true;
      NetError closed;
      self->socket_.cancel(closed);
    });
    is_late_ = false;
  }

  void give_time_for(std::uint64_t bytes_so_far) {
    const std::chrono::milliseconds earned(1000 * bytes_so_far / fewest_bytes_a_second);
    give_until(std::min(began_ + time_for_a_heading + earned, this_instant() + longest_silence));
  }

  void receive() {
    if (is_late_) return give_up();
    socket_.async_read_some(asio::buffer(piece_),
                            [self = shared_from_this()](NetError error, std::size_t size) {
                              if (error && self->is_late_) self->give_up();
                              if (error || !self->socket_.is_open()) return;
                              if (self->phase_ == Phase::closing) return self->receive();
                              self->unread_.append(self->piece_.data(), size);
                              self->digest();
                            });
  }

  static Denial too_many() {
    return {429, "Your address is at its limit of " +
                     counted(most_connections_an_address, "connection") + ". Close some."};
  }

  void give_up() {
    if (phase_ == Phase::idle && is_one_too_many_) return refuse(too_many());
    if (phase_ != Phase::heading && phase_ != Phase::body) return;
    refuse({408, "The request came too slowly. The limits are " + seconds_text(time_for_a_heading) +
                     " for its headers, and then " + size_text(fewest_bytes_a_second) +
                     " a second. Send it again."});
  }

  void digest() {
    try {
      if (phase_ == Phase::idle && !unread_.empty()) enter(Phase::heading, time_for_a_heading);
      while (!unread_.empty() && !parser_->is_done() && parse_some()) {
        if (!errand_ && parser_->is_header_done()) accept_heading();
        if (errand_) hand_over_body();
      }
      if (parser_->is_done()) return carry_out();
      if (unread_.size() > largest_heading) throw long_heading();
      if (phase_ == Phase::body) give_time_for(body_size_);
      receive();
    } catch (const Denial& denial) {
      refuse(denial);
    }
  }

  void hand_over_body() {
    std::string piece;
    piece.swap(parser_->get().body());  // which also frees the room that the parser has reserved
    body_size_ += piece.size();
    if (errand_->take_body) errand_->take_body(piece);
  }

  static Denial long_heading() {
    return {431, "The request's headers are larger than the limit of " +
                     size_text(largest_heading) + ". Shorten them."};
  }

  Denial large_body() const {
    return {413, "The request is larger than the limit of " + size_text(errand_->largest_body) +
                     ". Send only what is needed."};
  }

  // False if it takes more bytes.
  bool parse_some() {
    NetError error;
    unread_.erase(0, parser_->put(asio::buffer(unread_), error));
    if (error == beast_http::error::need_more) return false;
    if (error == beast_http::error::header_limit) throw long_heading();
    if (error == beast_http::error::body_limit && errand_) throw large_body();
    if (error) throw Denial(400, "This is not HTTP/1.1 (" + error.message() + "). Use http://.");
    return true;
  }

  void accept_heading() {
    const auto& heading = parser_->get();
    if (std::distance(heading.begin(), heading.end()) > most_headers) {
      throw Denial(431, "The request is past the limit of " + counted(most_headers, "header") +
                            ". Leave some out.");
    }
    request_.method = std::string(heading.method_string());
    request_.address = address_;
    for (const auto& field : heading) {
      auto& value = request_.headers[lower_case(std::string(field.name_string()))];
      value += (value.empty() ? "" : ", ") + std::string(field.value());
    }
    read_target(std::string(heading.target()), request_);
    if (request_.headers.contains("transfer-encoding") && !parser_->chunked())
      throw Denial(400, "Its Transfer-Encoding is unknown. Send a Content-Length.");
    errand_ = reception_(request_);
    if (std::exchange(is_one_too_many_, false) && errand_->priority == Priority::viewer)
      throw too_many();
    place_.note_request(errand_->priority);
    if (parser_->content_length().value_or(0) > errand_->largest_body) throw large_body();
    parser_->body_limit(errand_->largest_body);
    enter(Phase::body, time_for_a_heading);
    if (lower_case(request_.header("expect")) != "100-continue") return;
    // If there is no room for so little, the client goes on by itself after a while.
    NetError full;
    socket_.write_some(asio::buffer(std::string_view("HTTP/1.1 100 Continue\r\n\r\n")), full);
  }

  void carry_out() {
    phase_ = Phase::working;
    timer_.expires_at(Instant::max());
    // The reply takes the only handle back to this thread, where the connection has to end.
    const auto handle = std::make_shared<std::shared_ptr<Connection>>(shared_from_this());
    errand_->carry_out(std::move(request_), [handle, &context = context_](Response response) {
      asio::post(context, [self = std::move(*handle), answer = std::move(response)] {
        self->errand_.reset();
        self->send(answer, self->parser_->keep_alive() && self->place_.may_stay());
      });
    });
  }

  void send(const Response& response, bool goes_on) {
    const auto reason = obsolete_reason(beast_http::int_to_status(response.status));
    head_ = "HTTP/1.1 " + std::to_string(response.status) + " " + std::string(reason) + "\r\n";
    for (const auto& [name, value] : headers_of(response)) head_ += name + ": " + value + "\r\n";
    head_ += goes_on ? "Connection: keep-alive\r\n\r\n" : "Connection: close\r\n\r\n";
    const bool is_head = parser_ && parser_->get().method() == beast_http::verb::head;
    body_ = is_head ? shared("") : response.body;
    place_.note_answer(*body_);
    enter(Phase::sending, time_for_a_heading);
    send_from(0, goes_on);
  }

  void send_from(std::size_t sent, bool goes_on) {
    if (sent == head_.size() + body_->size()) {
      body_.reset();
      return goes_on ? await_request() : take_leave();
    }
    if (sent > 0) give_time_for(sent);
    const auto of_head = std::min(sent, head_.size());
    const std::array<asio::const_buffer, 2> rest = {asio::buffer(head_) + of_head,
                                                    asio::buffer(*body_) + (sent - of_head)};
    socket_.async_write_some(
        rest, [self = shared_from_this(), sent, goes_on](NetError error, std::size_t size) {
          if (!error) self->send_from(sent + size, goes_on);
        });
  }

  // Closing with bytes unread would reset the connection, and the answer could be lost.
  void take_leave() {
    NetError gone;
    socket_.shutdown(Tcp::socket::shutdown_send, gone);
    enter(Phase::closing, time_for_a_heading);
    parser_.reset();
    place_.note_closing();
    receive();
  }

  asio::io_context& context_;
  Tcp::socket socket_;
  asio::steady_timer timer_;
  std::string address_;
  Door::Place place_;
  const Listener::Reception& reception_;

  Phase phase_ = Phase::idle;
  Instant began_;
  bool is_late_ = false;
  bool is_one_too_many_ = false;  // for its address, so that it is served only if it has a token
  std::array<char, largest_heading> piece_{};
  std::string unread_;
  std::optional<beast_http::request_parser<beast_http::string_body>> parser_;
  Request request_;
  std::uint64_t body_size_ = 0;  // so far
  std::optional<Errand> errand_;
  std::string head_;
  Bytes body_;
};

struct Listener::Parts {
  Parts(int capacity, bool behind_proxy) : door(capacity, behind_proxy) {}

  // Until there is room, a newcomer waits in the kernel's queue, where it takes no descriptor.
  void accept(const Reception& reception) {
    NetError error = asio::error::no_descriptors;
    Tcp::socket socket(context);
    if (door.has_room()) acceptor.accept(socket, error);
    if (!error) {
      // In this order, a request that has come is read before anybody is closed to make room.
      greet(std::move(socket), reception);
      return asio::post(context, [this, &reception] { accept(reception); });
    }
    const auto go_on = [this, &reception](NetError /*cancelled*/) { accept(reception); };
    if (error == asio::error::would_block)
      return acceptor.async_wait(Tcp::acceptor::wait_read, go_on);
    const bool has_made_room = is_anybody_waiting() && door.make_room();
    pause.expires_after(std::chrono::milliseconds(has_made_room ? 0 : 10));
    pause.async_wait(go_on);
  }

  bool is_anybody_waiting() {
    pollfd queue{acceptor.native_handle(), POLLIN, 0};
    return poll(&queue, 1, 0) > 0;
  }

  void greet(Tcp::socket socket, const Reception& reception) {
    NetError gone;
    const auto address = socket.remote_endpoint(gone).address().to_string();
    socket.set_option(Tcp::no_delay(true), gone);
    socket.non_blocking(true, gone);
    std::make_shared<Connection>(context, std::move(socket), address, door, reception)->begin();
  }

  Door door;  // before the context, whose connections have places in it
  asio::io_context context;
  Tcp::acceptor acceptor{context};
  asio::steady_timer pause{context};
};

Listener::Listener(const std::string& address, int port, bool behind_proxy, int capacity)
    : parts_(std::make_unique<Parts>(capacity, behind_proxy)) {
  NetError error;
  const Tcp::endpoint endpoint(asio::ip::make_address(address, error),
                               static_cast<std::uint16_t>(port));
  if (error) {
    throw InputError("--listen", in_quotes(address) +
                                     " is not an IP address. Give 0.0.0.0 for all of this "
                                     "machine's, or leave it out.");
  }
  auto& acceptor = parts_->acceptor;
  acceptor.open(endpoint.protocol(), error);
  if (!error) acceptor.set_option(Tcp::acceptor::reuse_address(true), error);
  if (!error) acceptor.bind(endpoint, error);
  if (!error) acceptor.listen(Tcp::acceptor::max_listen_connections, error);
  if (!error) acceptor.non_blocking(true, error);
  if (!error) return;
  throw InputError("port " + std::to_string(port) + " of " + address + " cannot be used (" +
                   error.message() + "). Choose another --port or --listen.");
}

Listener::~Listener() = default;

int Listener::port() const { return parts_->acceptor.local_endpoint().port(); }

void Listener::serve(const Reception& reception) {
  asio::signal_set signals(parts_->context, SIGINT, SIGTERM);
  signals.async_wait([&](NetError /*cancelled*/, int /*signal*/) { parts_->context.stop(); });
  parts_->accept(reception);
  parts_->context.run();
  parts_->acceptor.close();
}

}  // namespace arena::server
