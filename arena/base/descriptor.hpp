#pragma once

#include <string>
#include <string_view>
#include <utility>

namespace arena {

// Owns a file descriptor.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  // Takes the result of a system call. Throws MachineError("cannot <action>: ...") if it failed.
  static Descriptor checked(int result, const char* action);

  int get() const { return number_; }
  // The caller must close it.
  int release() { return std::exchange(number_, -1); }
  explicit operator bool() const { return number_ >= 0; }
  // Returns a path by which this process can open the same file again.
  std::string path() const { return "/proc/self/fd/" + std::to_string(number_); }

 private:
  int number_ = -1;
};

struct Pipe {
  Descriptor read_end;
  Descriptor write_end;
};

Pipe make_pipe();

// These block until they are done. They return false on an error, or if the file ends too soon.
bool write_all(int descriptor, std::string_view bytes);
bool read_all(int descriptor, char* into, std::size_t size);

}  // namespace arena
