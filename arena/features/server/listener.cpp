// The only file that includes Boost.Beast and Boost.Asio, which are slow to compile.
#include "features/server/listener.hpp"

#define BOOST_ASIO_NO_DEPRECATED

#include <fmt/format.h>
#include <netinet/tcp.h>
#include <poll.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <optional>
#include <utility>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "features/server/connection_table.hpp"
#include "features/server/limits.hpp"
#include "features/server/url.hpp"

namespace arena::server {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using Tcp = asio::ip::tcp;
using ErrorCode = boost::system::error_code;
using Clock = std::chrono::steady_clock;

// How long a connection beyond its address's limit may wait before it begins its request.
constexpr auto token_timeout = std::chrono::seconds(2);

// How long the client has sent nothing, including the time in the kernel's accept queue.
std::chrono::milliseconds idle_time(Tcp::socket& socket) {
  tcp_info info{};
  socklen_t size = sizeof info;
  getsockopt(socket.native_handle(), IPPROTO_TCP, TCP_INFO, &info, &size);
  return std::chrono::milliseconds(info.tcpi_last_data_recv);
}

HttpError too_many_connections() {
  return {429, fmt::format("Your address is at its limit of {}. Close some.",
                           counted(max_connections_per_address, "connection"))};
}

HttpError too_slow() {
  return {408,
          fmt::format("The request came too slowly. The limits are {} for its headers, and "
                      "then {} a second. Send it again.",
                      counted(header_timeout.count(), "second"), size_text(min_bytes_per_second))};
}

HttpError header_too_large() {
  return {431, fmt::format("The request's headers are larger than the limit of {}. Shorten them.",
                           size_text(max_header_size))};
}

HttpError body_too_large(std::uint64_t limit) {
  return {413, fmt::format("The request is larger than the limit of {}. Send only what is needed.",
                           size_text(limit))};
}

Request request_from(const http::request_header<>& header, const std::string& address) {
  if (std::distance(header.begin(), header.end()) > max_headers) {
    throw HttpError(431, fmt::format("The request is past the limit of {}. Leave some out.",
                                     counted(max_headers, "header")));
  }
  const std::string target(header.target());
  Request request{.method = std::string(header.method_string()),
                  .path = target.substr(0, target.find('?')),
                  .query = query_parameters(target),
                  .address = address};
  for (const auto& field : header) {
    auto& value = request.headers[lower_case(std::string(field.name_string()))];
    value += (value.empty() ? "" : ", ") + std::string(field.value());
  }
  return request;
}

// One client's connection. Its pending operation owns it, so it closes when a step starts no
// further operation. Only the listener's thread may use it.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(asio::io_context& context, Tcp::socket socket, std::string address,
             ConnectionTable& table, const Listener::Dispatcher& dispatch)
      : context_(context),
        socket_(std::move(socket)),
        timer_(context),
        address_(std::move(address)),
        entry_(table, address_, [this] { close(); }),
        dispatch_(dispatch) {
    buffer_.reserve(max_header_size);  // or Beast reads only 512 bytes at a time
  }

  void start() {
    needs_token_ = !entry_.is_within_limit_of_address();
    await_request();
    // Time in the accept queue counts as idle. Otherwise each silent connection in a long queue
    // would get its full time, and the queue would move very slowly.
    entry_.note_idle(idle_time(socket_));
  }

 private:
  using Message = http::response<http::span_body<const char>>;

  // Returns a completion handler that calls `step`. An HttpError from it is sent as the response.
  auto then(void (Connection::*step)(ErrorCode)) {
    return [self = shared_from_this(), step](ErrorCode error, std::size_t bytes = 0) {
      if (!self->socket_.is_open()) return;
      self->transferred_ += bytes;
      try {
        (*self.*step)(error);
      } catch (const HttpError& refusal) {
        // The rest of the request is unread, so the connection cannot take another one.
        self->send(error_response(refusal), /*keep_alive=*/false);
      }
    };
  }

  void close() {
    ErrorCode ignored;
    socket_.close(ignored);
  }

  // Makes the pending operation fail with operation_aborted at `time`. The timeout of
  // beast::tcp_stream would close the socket instead, and then no 408 could be sent.
  void cancel_at(Clock::time_point time) {
    timer_.expires_at(time);
    timer_.async_wait([weak = weak_from_this()](ErrorCode /*cancelled*/) {
      const auto self = weak.lock();
      if (!self || self->timer_.expiry() > Clock::now()) return;
      ErrorCode ignored;
      self->socket_.cancel(ignored);
      // Beast may be between two reads, with nothing to cancel, so try again soon.
      self->cancel_at(Clock::now() + std::chrono::milliseconds(100));
    });
  }

  void start_transfer(std::chrono::seconds timeout = header_timeout) {
    transfer_began_ = Clock::now();
    transferred_ = 0;
    cancel_at(transfer_began_ + timeout);
  }

  // A transfer earns more time with each byte, but may never be silent for long.
  void extend_timeout() {
    const std::chrono::milliseconds earned(1000 * transferred_ / min_bytes_per_second);
    cancel_at(std::min(transfer_began_ + header_timeout + earned, Clock::now() + idle_timeout));
  }

  void await_request() {
    parser_.emplace();
    parser_->header_limit(max_header_size);
    parser_->body_limit(UINT64_MAX);  // the real limit depends on the route
    entry_.note_idle();
    ErrorCode ignored;
    if (buffer_.size() > 0 || socket_.available(ignored) > 0) return read_header({});
    start_transfer(needs_token_ ? token_timeout : idle_timeout);
    socket_.async_wait(Tcp::socket::wait_read, then(&Connection::read_header));
  }

  void read_header(ErrorCode error) {
    if (error == asio::error::operation_aborted && needs_token_) throw too_many_connections();
    if (error) return;
    start_transfer();
    http::async_read_header(socket_, buffer_, *parser_, then(&Connection::on_header));
  }

  // Returns true if the client has gone. Throws HttpError for any other error of a read.
  bool has_client_left(ErrorCode error) const {
    if (!error) return false;
    if (error == asio::error::operation_aborted) throw too_slow();
    if (error == http::error::header_limit || error == http::error::buffer_overflow)
      throw header_too_large();
    if (error == http::error::body_limit && handler_) throw body_too_large(handler_->max_body_size);
    if (error == http::error::end_of_stream || error == http::error::partial_message ||
        error.category() == asio::error::get_system_category())
      return true;
    throw HttpError(400, fmt::format("This is not HTTP/1.1 ({}). Use http://.", error.message()));
  }

  void on_header(ErrorCode error) {
    if (has_client_left(error)) return;
    request_ = request_from(parser_->get(), address_);
    if (request_.headers.contains("transfer-encoding") && !parser_->chunked())
      throw HttpError(400, "Its Transfer-Encoding is unknown. Send a Content-Length.");
    handler_ = dispatch_(request_);
    if (std::exchange(needs_token_, false) && handler_->priority == Priority::viewer)
      throw too_many_connections();
    entry_.note_request(handler_->priority);
    // Beast has already compared Content-Length with its limit. The new one is for chunked bodies.
    if (parser_->content_length().value_or(0) > handler_->max_body_size)
      throw body_too_large(handler_->max_body_size);
    parser_->body_limit(handler_->max_body_size);
    if (lower_case(request_.header("expect")) == "100-continue") {
      // If the socket is full, the client sends its body anyway after a while.
      ErrorCode ignored;
      http::write(socket_, Message(http::status::continue_, 11), ignored);
    }
    start_transfer();
    read_body();
  }

  void read_body() {
    if (parser_->is_done()) return handle_request();
    // Only the body's own bytes earn time, so the size of each read is left out.
    http::async_read_some(
        socket_, buffer_, *parser_,
        [next = then(&Connection::on_body)](ErrorCode error, std::size_t) { next(error); });
  }

  void on_body(ErrorCode error) {
    if (has_client_left(error)) return;
    std::string piece;
    piece.swap(parser_->get().body());  // this also frees the memory that the parser has reserved
    if (handler_->on_body) handler_->on_body(piece);
    transferred_ += piece.size();
    extend_timeout();
    read_body();
  }

  void handle_request() {
    timer_.expires_at(Clock::time_point::max());
    // The reply moves the only owner back to this thread, where the connection must be destroyed.
    const auto owner = std::make_shared<std::shared_ptr<Connection>>(shared_from_this());
    handler_->handle(std::move(request_), [owner, &context = context_](Response response) {
      asio::post(context, [self = std::move(*owner), answer = std::move(response)] {
        self->send(answer, self->parser_->keep_alive() && self->entry_.may_keep_alive());
      });
    });
  }

  void send(const Response& response, bool keep_alive) {
    handler_.reset();
    body_ = parser_->get().method() == http::verb::head ? shared("") : response.body;
    message_ = Message(http::int_to_status(response.status), 11, *body_);
    for (const auto& [name, value] : headers_of(response)) message_.set(name, value);
    message_.set(http::field::connection, keep_alive ? "keep-alive" : "close");
    serializer_.emplace(message_);
    entry_.note_response(*body_);
    start_transfer();
    http::async_write_some(socket_, *serializer_, then(&Connection::on_write));
  }

  void on_write(ErrorCode error) {
    if (error) return;
    if (!serializer_->is_done()) {
      extend_timeout();
      return http::async_write_some(socket_, *serializer_, then(&Connection::on_write));
    }
    body_.reset();
    if (message_.keep_alive()) return await_request();
    socket_.shutdown(Tcp::socket::shutdown_send, error);
    entry_.note_closing();
    start_transfer();
    discard_input({});
  }

  // Closing a socket with unread bytes resets the connection, and the response could be lost.
  void discard_input(ErrorCode error) {
    if (error || Clock::now() > transfer_began_ + header_timeout) return;
    buffer_.clear();
    socket_.async_read_some(buffer_.prepare(max_header_size), then(&Connection::discard_input));
  }

  asio::io_context& context_;
  Tcp::socket socket_;
  asio::steady_timer timer_;
  std::string address_;
  ConnectionTable::Entry entry_;
  const Listener::Dispatcher& dispatch_;

  bool needs_token_ = false;  // because its address has too many connections
  Clock::time_point transfer_began_;
  std::uint64_t transferred_ = 0;  // bytes
  boost::beast::flat_buffer buffer_{max_header_size};
  std::optional<http::request_parser<http::string_body>> parser_;
  Request request_;
  std::optional<RequestHandler> handler_;
  Bytes body_;  // owns the bytes that message_ points to
  Message message_;
  std::optional<http::response_serializer<Message::body_type>> serializer_;
};

}  // namespace

struct Listener::Impl {
  Impl(int capacity, bool behind_proxy) : table(capacity, behind_proxy) {}

  // Until there is room, a new connection waits in the kernel's queue, where it uses no descriptor.
  void accept(const Dispatcher& dispatch) {
    ErrorCode error = asio::error::no_descriptors;
    Tcp::socket socket(context);
    if (table.has_room()) acceptor.accept(socket, error);
    if (!error) {
      // Posting the next accept lets a request that has already arrived be read before any
      // connection is closed to make room.
      start_connection(std::move(socket), dispatch);
      return asio::post(context, [this, &dispatch] { accept(dispatch); });
    }
    const auto try_again = [this, &dispatch](ErrorCode /*cancelled*/) { accept(dispatch); };
    if (error == asio::error::would_block)
      return acceptor.async_wait(Tcp::acceptor::wait_read, try_again);
    const bool has_made_room = is_anybody_waiting() && table.make_room();
    pause.expires_after(std::chrono::milliseconds(has_made_room ? 0 : 10));
    pause.async_wait(try_again);
  }

  bool is_anybody_waiting() {
    pollfd queue{acceptor.native_handle(), POLLIN, 0};
    return poll(&queue, 1, 0) > 0;
  }

  void start_connection(Tcp::socket socket, const Dispatcher& dispatch) {
    ErrorCode gone;
    const auto address = socket.remote_endpoint(gone).address().to_string();
    socket.set_option(Tcp::no_delay(true), gone);
    socket.non_blocking(true, gone);
    std::make_shared<Connection>(context, std::move(socket), address, table, dispatch)->start();
  }

  ConnectionTable table;  // is declared before the io_context, whose connections have entries in it
  asio::io_context context;
  Tcp::acceptor acceptor{context};
  asio::steady_timer pause{context};
};

Listener::Listener(const std::string& address, int port, bool behind_proxy, int capacity)
    : impl_(std::make_unique<Impl>(capacity, behind_proxy)) {
  ErrorCode error;
  const Tcp::endpoint endpoint(asio::ip::make_address(address, error),
                               static_cast<std::uint16_t>(port));
  if (error) {
    throw InputError(
        "--listen",
        fmt::format(
            "{} is not an IP address. Give 0.0.0.0 for all of this machine's, or leave it out.",
            in_quotes(address)));
  }
  auto& acceptor = impl_->acceptor;
  acceptor.open(endpoint.protocol(), error);
  if (!error) acceptor.set_option(Tcp::acceptor::reuse_address(true), error);
  if (!error) acceptor.bind(endpoint, error);
  if (!error) acceptor.listen(Tcp::acceptor::max_listen_connections, error);
  if (!error) acceptor.non_blocking(true, error);
  if (!error) return;
  throw InputError(
      fmt::format("port {} of {} cannot be used ({}). Choose another --port or --listen.", port,
                  address, error.message()));
}

Listener::~Listener() = default;

int Listener::port() const { return impl_->acceptor.local_endpoint().port(); }

void Listener::serve(const Dispatcher& dispatch) {
  asio::signal_set signals(impl_->context, SIGINT, SIGTERM);
  signals.async_wait([&](ErrorCode /*cancelled*/, int /*signal*/) { impl_->context.stop(); });
  impl_->accept(dispatch);
  impl_->context.run();
  impl_->acceptor.close();
}

}  // namespace arena::server
