#pragma once

#include <string>

#include "base/descriptor.hpp"

namespace arena::bench {

// One connection to a server on this machine, kept open as a browser keeps it.
class Visitor {
 public:
  explicit Visitor(int port, std::string token = "");

  // These give the answer's body, and throw unless it is a success.
  std::string get(const std::string& path) { return ask("GET", path, "", ""); }
  std::string post(const std::string& path, const std::string& json) {
    return ask("POST", path, "application/json", json);
  }
  std::string upload(const std::string& name, const std::string& bytes);

 private:
  std::string ask(const char* method, const std::string& path, const char* type,
                  const std::string& body);

  Descriptor socket_;
  std::string token_;
};

// What follows the first `before`, up to the next quote, comma or brace. Empty if there is none.
std::string text_after(const std::string& answer, const std::string& before);

}  // namespace arena::bench
