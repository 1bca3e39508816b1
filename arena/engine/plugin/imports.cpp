// These lists name the functions that cannot pass information from one game to another. Add one
// only if calling it cannot change what a listed function returns later, or if the arena keeps that
// state for each game. A missing name only costs speed.
#include "engine/plugin/imports.hpp"

#include <cxxabi.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <set>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/plugin/elf_file.hpp"

namespace arena::plugin {
namespace {

// A set of names, separated by spaces. A name that ends in * matches any name with that prefix.
class NameList {
 public:
  explicit NameList(std::string_view text) {
    for (auto& name : split(text, ' ')) {
      if (name.ends_with('*')) {
        prefixes_.push_back(name.substr(0, name.size() - 1));
      } else {
        names_.insert(std::move(name));
      }
    }
  }

  bool has(std::string_view name) const {
    return names_.contains(name) || std::ranges::any_of(prefixes_, [&](const auto& start) {
             return name.starts_with(start);
           });
  }

 private:
  std::set<std::string, std::less<>> names_;
  std::vector<std::string> prefixes_;
};

constexpr std::string_view c_names =
    // What compilers call by themselves.
    "_ITM_deregisterTMCloneTable _ITM_registerTMCloneTable __gmon_start__ __stack_chk_fail "
    "__stack_chk_guard __tls_get_addr __libc_single_threaded __getauxval getauxval __popcount* "
    "__parity* __clz* __ctz* __ffs* __clrsb* __bswap* __divti3 __modti3 __udivti3 __umodti3 "
    "__divmodti4 __udivmodti4 __multi3 __muloti4 __mulsc3 __muldc3 __mulxc3 __multc3 __divsc3 "
    "__divdc3 __divxc3 __divtc3 __powi* __float* __fix* __extend* __trunc* __addtf3 __subtf3 "
    "__multf3 __divtf3 __eqtf2 __netf2 __lttf2 __letf2 __gttf2 __getf2 __unordtf2 _Unwind_* "
    "__gcc_personality_v0 __gxx_personality_v0 __cxa_* __dynamic_cast __once_proxy "
    // Memory and text that the caller owns.
    "malloc calloc realloc reallocarray free aligned_alloc memalign posix_memalign memcpy memmove "
    "mempcpy memccpy memset memcmp memchr memrchr memmem bcmp bcopy bzero explicit_bzero strlen "
    "strnlen strcpy strncpy stpcpy stpncpy strlcpy strcat strncat strlcat strcmp strncmp "
    "strcasecmp strncasecmp strcoll strchr strrchr strchrnul strstr strcasestr strspn strcspn "
    "strpbrk strsep strtok_r __strtok_r strdup strndup wcslen wmemcpy wmemmove wmemset wmemcmp "
    "wmemchr qsort qsort_r bsearch abs labs llabs div ldiv lldiv ffs ffsl ffsll atoi atol atoll "
    "atof strtol strtoll strtoul strtoull strtoimax strtoumax strtof strtod strtold sprintf "
    "snprintf vsprintf vsnprintf asprintf vasprintf sscanf vsscanf rand_r erand48 nrand48 jrand48 "
    "setjmp _setjmp __sigsetjmp longjmp _longjmp siglongjmp pthread_once pthread_mutex_init "
    "pthread_mutex_destroy pthread_mutex_lock pthread_mutex_trylock pthread_mutex_unlock "
    // These read the locale or the environment, which nothing on the lists can change.
    "__ctype_b_loc __ctype_tolower_loc __ctype_toupper_loc isalnum isalpha isblank iscntrl isdigit "
    "isgraph islower isprint ispunct isspace isupper isxdigit tolower toupper getenv "
    // Printing always succeeds.
    "stdout stderr printf vprintf fprintf vfprintf puts fputs putchar putc fputc fwrite fflush "
    "perror write writev "
    // These end the worker, or wait.
    "abort exit _exit _Exit __assert_fail sleep usleep nanosleep sched_yield "
    // Each seat has its own state for these: see RuntimeState and ThreadState.
    "rand srand random srandom drand48 lrand48 mrand48 srand48 seed48 lcong48 strtok "
    "__errno_location fegetround fesetround time clock clock_gettime gettimeofday timespec_get "
    "ftime times getrusage difftime getpid getppid gettid getrandom getentropy arc4random "
    "arc4random_buf arc4random_uniform "
    // Maths on vectors.
    "_ZGVb* _ZGVc* _ZGVd* _ZGVe* _ZGVn* _ZGVs*";

// Each of these also has versions that end in f and l.
constexpr std::string_view maths_names =
    "acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf erfc exp exp10 exp2 "
    "expm1 fabs fdim floor fma fmax fmin fmod frexp hypot ilogb ldexp lgamma llrint llround log "
    "log10 log1p log2 logb lrint lround modf nan nearbyint nextafter nexttoward pow remainder "
    "remquo rint round roundeven scalbln scalbn sin sincos sinh sqrt tan tanh tgamma trunc cabs "
    "carg ccos cexp clog cpow csin csqrt __fpclassify __isinf __isnan __finite __signbit isinf "
    "isnan";

// As libstdc++ mangles them, after the "_Z" or "_ZN".
constexpr std::string_view cpp_names =
    // Tables of types and of virtual functions; new and delete.
    "TI* TS* TV* TT* nw* na* dl* da* St7nothrow Sa* "
    // Containers and strings.
    "St18_Rb_tree_* St20_Rb_tree_* St21_Rb_tree_* St28_Rb_tree_* St29_Rb_tree_* "
    "St8__detail15_List_node_base* St8__detail20_Prime_rehash_policy* St11_Hash_bytes* "
    "St4hashI* St7__cxx1112basic_string* Ss* St19_Sp_make_shared_tag* St9type_info* St8to_chars* "
    "St10from_chars* St3pmr20get_default_resource* St3pmr15memory_resource* "
    "St3pmr25monotonic_buffer_resource* St11__once_call St15__once_callable St13random_device* "
    "St6chrono3_V212system_clock3nowEv St6chrono3_V212steady_clock3nowEv "
    // Exceptions.
    "St9exception* St9bad_alloc* St8bad_cast* St11logic_error* St12domain_error* "
    "St16invalid_argument* St12length_error* St12out_of_range* St13runtime_error* "
    "St11range_error* St14overflow_error* St15underflow_error* St11regex_error* "
    "St15__exception_ptr* St17current_exception* St17rethrow_exception* St18uncaught_exception* "
    "St19uncaught_exceptions* St9terminatev St21__glibcxx_assert_fail* "
    // Streams that the caller owns, and the three that Imports::standard_streams is about.
    "So* Si* Sd* Stls* Strs* St2ws* St4endl* St5flush* St7getline* St16__ostream_insert* "
    "St9basic_iosIc* St15basic_streambufIc* St7__cxx1115basic_stringbuf* "
    "St7__cxx1118basic_stringstream* St7__cxx1119basic_istringstream* "
    "St7__cxx1119basic_ostringstream* St8ios_baseC* St8ios_baseD* St8ios_base4Init* "
    "St21ios_base_library_init* St4cout St4cerr St4clog "
    // Reading the locale.
    "St6localeC1Ev St6localeC2Ev St6localeC1ERKS_ St6localeC2ERKS_ St6localeD* St6localeaS* "
    "St6localeeq* St6locale7classic* "
    "St6locale2id5_M_id* St9use_facet* St9has_facet* St15__try_use_facet* St5ctypeIc* "
    "St7__cxx117collateIc* St7__cxx118numpunctIc*";

// Rust's standard library imports these for its locks and backtraces, whatever the bot does. A
// shared worker gives up if the bot really opens a file, reads a thread's key, or maps memory at an
// address of its choice.
constexpr std::string_view rust_names =
    "__xpg_strerror_r dl_iterate_phdr getcwd syscall open open64 close read poll lseek64 fstat64 "
    "stat64 statx readlink realpath mmap mmap64 munmap pthread_key_create pthread_key_delete "
    "pthread_getspecific pthread_setspecific";

// A Rust bot always has some of these.
constexpr std::string_view file_names =
    "open* __open* fopen* freopen* stat* lstat* __xstat* access faccessat scandir* glob* syscall "
    "_ZNSt13basic_filebuf* _ZNSt14basic_ifstream* _ZNSt13basic_fstream* _ZNSt10filesystem*";

bool remove_prefix(std::string_view& name, std::string_view start) {
  if (!name.starts_with(start)) return false;
  name.remove_prefix(start.size());
  return true;
}

// The C library's headers turn printf into __printf_chk, and sscanf into __isoc99_sscanf.
std::string_view usual_name(std::string_view name) {
  if (name.ends_with("_chk") && remove_prefix(name, "__")) name.remove_suffix(4);
  if (!remove_prefix(name, "__isoc99_")) remove_prefix(name, "__isoc23_");
  return name;
}

bool is_harmless_in_c(std::string_view name) {
  static const NameList plain(c_names);
  static const NameList maths(maths_names);
  const bool has_precision = name.ends_with('f') || name.ends_with('l');
  return plain.has(name) || maths.has(name) ||
         (has_precision && maths.has(name.substr(0, name.size() - 1)));
}

bool is_harmless_in_cpp(std::string_view name) {
  static const NameList names(cpp_names);
  if (!remove_prefix(name, "_Z")) return false;
  // A member function may be marked const, & or &&.
  if (remove_prefix(name, "N"))
    name.remove_prefix(std::min(name.find_first_not_of("KRO"), name.size()));
  if (names.has(name)) return true;
  // std::__throw_length_error and similar functions. The name follows its two-digit length.
  return name.starts_with("St") && name.find("__throw_") == 4;
}

// Returns the name as it is written in a source, such as "std::ios_base::sync_with_stdio".
std::string as_written(std::string_view import) {
  std::string name(usual_name(import));
  if (name.starts_with("_Z")) {
    const std::unique_ptr<char, decltype(&std::free)> whole(
        abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr), &std::free);
    if (whole) name = whole.get();
  }
  return cut_to_width(printable(name.substr(0, name.find('('))), 80);
}

}  // namespace

Imports imports_of(std::string_view library) {
  static const NameList of_rust(rust_names);
  const bool is_rust = is_written_in_rust(library);
  Imports imports;
  // ARENA_BOT_CLASS leaves this name, or this message, in the library.
  const bool is_class = library.find("6detail6Seated") != library.npos ||
                        library.find("uncaught exception: ") != library.npos;
  imports.language = is_rust ? Language::rust : is_class ? Language::cpp : Language::c;
  const bool has_list = for_each_import(library, [&](std::string_view name) {
    imports.standard_streams |= name == "_ZSt4cout" || name == "_ZSt4cerr" || name == "_ZSt4clog";
    if (imports.stateful_import || is_harmless_in_c(usual_name(name)) || is_harmless_in_cpp(name) ||
        (is_rust && of_rust.has(name))) {
      return;
    }
    imports.stateful_import = as_written(name);
  });
  if (!has_list) imports.stateful_import = "functions that its file does not list";
  return imports;
}

bool may_read_files(std::string_view library) {
  static const NameList names(file_names);
  bool found = false;
  for_each_import(library, [&](std::string_view name) { found |= names.has(name); });
  return found;
}

// Rust's standard library contains the paths of its own sources, for its panic messages.
bool is_written_in_rust(std::string_view library) {
  return library.find("library/std/src/") != std::string_view::npos;
}

}  // namespace arena::plugin
