#include "engine/jail/trusted/bot_thread.hpp"

#include <fcntl.h>
#include <pthread.h>
#include <unistd.h>

#include <cstdio>
#include <exception>
#include <iostream>

#include "base/error.hpp"
#include "base/signal_stack.hpp"
#include "engine/jail/launch_request.hpp"

namespace arena::trusted {

// This uses pthreads, because std::thread cannot set the size of its stack.
void run_on_bot_stack(const std::vector<LibraryCopy*>& copies, const std::function<void()>& work) {
  std::exception_ptr failure;
  auto body = [&] {
    try {
      const SignalStack stack;
      work();
    } catch (...) {
      failure = std::current_exception();
    }
  };
  const auto start = [](void* function) -> void* {
    (*static_cast<decltype(body)*>(function))();
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, jail::bot_stack_mapping);
  pthread_t thread{};
  const int error = pthread_create(&thread, &attributes, start, &body);
  pthread_attr_destroy(&attributes);
  if (error != 0) throw_system_error("start a thread", error);
  pthread_join(thread, nullptr);
  for (auto* copy : copies) copy->unload();
  if (failure) std::rethrow_exception(failure);
}

DivertedOutput::DivertedOutput()
    : original_(
          Descriptor::checked(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), "divert the output")) {
  dup2(STDERR_FILENO, STDOUT_FILENO);
}

DivertedOutput::~DivertedOutput() {
  std::cout.flush();
  std::fflush(stdout);
  dup2(original_.get(), STDOUT_FILENO);
}

}  // namespace arena::trusted
