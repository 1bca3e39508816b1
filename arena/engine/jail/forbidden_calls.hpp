// The system calls that cost a bot its game. The jail makes none of the other calls that it does
// not allow either, but it answers them with an error, because a newer C library may try them
// unasked.
#pragma once

#include <initializer_list>

namespace arena::jail {

struct ForbiddenCalls {
  std::initializer_list<int> numbers;
  const char* action;  // completes "It tried to ..."; null if the call's name says it best
  const char* advice;
};

// Returns null if the call is not forbidden. It is safe in a signal handler.
const ForbiddenCalls* forbidden_group_of(int call);

}  // namespace arena::jail
