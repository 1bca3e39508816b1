#include "engine/jail/compile/portable_flags.hpp"

#include <algorithm>

#include "engine/jail/compile/messages.hpp"
#include "engine/jail/compile/toolchain.hpp"

namespace arena::compile {
namespace {

bool is_clang(const Toolchain& toolchain) { return !toolchain.macro("__clang__").empty(); }

// Keeps as warnings what only some compilers take for errors.
std::string lenient_flags(Language language, const Toolchain& toolchain) {
  if (is_clang(toolchain)) {
    if (language == Language::cpp) {
      return "-Wno-error=c++11-narrowing -Wno-error=register -Wno-error=non-pod-varargs "
             "-Wno-error=reserved-user-defined-literal";
    }
    return "-Wno-unknown-warning-option -Wno-error=implicit-function-declaration "
           "-Wno-error=implicit-int -Wno-error=int-conversion -Wno-error=return-type "
           "-Wno-error=return-mismatch -Wno-error=incompatible-pointer-types "
           "-Wno-error=incompatible-function-pointer-types";
  }
  const int version = std::stoi("0" + toolchain.macro("__GNUC__"));
  if (language == Language::c) return version >= 14 ? "-fpermissive" : "";
  // Clang has one switch for all narrowing, so GCC must accept that of constants too.
  return version >= 15 ? "-Wno-error=narrowing -Wno-error=template-body" : "-Wno-error=narrowing";
}

}  // namespace

Arguments portable_flags(Language language, const Options& options) {
  const auto& toolchain = toolchain_for(language).value();
  const auto& given = options.flags_for(language);
  // The last two undo what Ubuntu and others turn on.
  std::string flags =
      "-fsigned-char -fno-strict-aliasing -fno-finite-loops -fno-stack-protector -U_FORTIFY_SOURCE";
  // Unoptimised code wraps anyway, and the flag would hide an overflow from a sanitizer.
  if (!options.for_debugger) flags += " -fwrapv";
  // Without this, Clang removes a write to a null pointer, and the bot does not crash.
  if (is_clang(toolchain)) flags += " -fno-delete-null-pointer-checks";
  if (language == Language::cpp) {
    flags += is_clang(toolchain) ? " -fconstexpr-steps=33554432 -Werror=reorder-init-list"
                                 : " -ftemplate-depth=1024";
  }
  // On ARM64, dividing by zero gives 0. The trap would also silence a sanitizer's reports.
  if (!toolchain.macro("__aarch64__").empty() && std::ranges::none_of(given, [](const auto& flag) {
        return flag.starts_with("-fsanitize");
      })) {
    flags += " -fsanitize=integer-divide-by-zero -fsanitize-undefined-trap-on-error";
  }
  const auto is_strict = [](const auto& flag) {
    return flag == "-Werror" || flag == "-pedantic-errors";
  };
  if (std::ranges::none_of(given, is_strict)) flags += " " + lenient_flags(language, toolchain);
  return split_flags(flags);
}

bool may_lack_a_header(std::string_view messages) {
  return contains_any(messages, {"declared", "not a member", "not name a type", "incomplete type",
                                 "no match", "no member named", "no type named",
                                 "no template named", "unknown type name", "invalid operands"});
}

}  // namespace arena::compile
