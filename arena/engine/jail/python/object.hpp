// Python's objects and errors, in the ways of C++.
#pragma once

#define Py_LIMITED_API 0x03090000
#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <new>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace arena::jail::python {

// Thrown while a Python exception is set.
struct Raised {};

[[noreturn]] inline void raise(PyObject* type, const std::string& message) {
  PyErr_SetString(type, message.c_str());
  throw Raised();
}

// Owns one reference, or is empty.
class Object {
 public:
  Object() = default;
  // Takes what a function of Python has returned. Throws Raised if that is null.
  explicit Object(PyObject* returned) : object_(returned) {
    if (returned == nullptr) throw Raised();
  }
  static Object borrowed(PyObject* object) {
    Py_XINCREF(object);
    return Object(object);
  }
  Object(Object&& other) noexcept : object_(other.release()) {}
  Object& operator=(Object other) noexcept {
    std::swap(object_, other.object_);
    return *this;
  }
  ~Object() { Py_XDECREF(object_); }

  PyObject* get() const { return object_; }
  PyObject* release() { return std::exchange(object_, nullptr); }
  explicit operator bool() const { return object_ != nullptr; }

  Object operator[](const char* attribute) const {
    return Object(PyObject_GetAttrString(object_, attribute));
  }
  Object operator()(const auto&... arguments) const {
    return Object(PyObject_CallFunctionObjArgs(object_, arguments.get()..., nullptr));
  }

 private:
  PyObject* object_ = nullptr;
};

inline Object none() { return Object::borrowed(Py_None); }
inline Object boolean(bool value) { return Object(PyBool_FromLong(value ? 1 : 0)); }
inline Object integer(long long value) { return Object(PyLong_FromLongLong(value)); }
inline Object real(double value) { return Object(PyFloat_FromDouble(value)); }
inline Object text(std::string_view utf8) {
  return Object(
      PyUnicode_DecodeUTF8(utf8.data(), static_cast<Py_ssize_t>(utf8.size()), "surrogateescape"));
}
inline Object bytes(const void* start, std::size_t size) {
  return Object(
      PyBytes_FromStringAndSize(static_cast<const char*>(start), static_cast<Py_ssize_t>(size)));
}

// These two call `item` with each index below `size`.
Object list_of(Py_ssize_t size, auto item) {
  Object list(PyList_New(size));
  for (Py_ssize_t index = 0; index < size; ++index)
    PyList_SetItem(list.get(), index, item(index).release());
  return list;
}
Object tuple_of(Py_ssize_t size, auto item) {
  Object tuple(PyTuple_New(size));
  for (Py_ssize_t index = 0; index < size; ++index)
    PyTuple_SetItem(tuple.get(), index, item(index).release());
  return tuple;
}
Object list_of_integers(const auto& numbers) {
  return list_of(std::ssize(numbers), [&](auto index) { return integer(numbers[index]); });
}

void for_each_item(PyObject* sequence, auto visit) {
  const Object items(PySequence_Tuple(sequence));
  for (Py_ssize_t index = 0; index < PyTuple_Size(items.get()); ++index)
    visit(Object::borrowed(PyTuple_GetItem(items.get(), index)));
}

// Takes anything that Python takes as an index. A huge number becomes the nearest one that fits.
inline std::int64_t integer_in(PyObject* object) {
  const auto value = PyNumber_AsSsize_t(object, nullptr);
  if (value == -1 && PyErr_Occurred() != nullptr) throw Raised();
  return value;
}
inline std::int32_t small_integer_in(PyObject* object) {
  return static_cast<std::int32_t>(
      std::clamp<std::int64_t>(integer_in(object), INT32_MIN, INT32_MAX));
}

inline std::string_view bytes_in(PyObject* object) {
  char* start = nullptr;
  Py_ssize_t size = 0;
  if (PyBytes_AsStringAndSize(object, &start, &size) != 0) throw Raised();
  return {start, static_cast<std::size_t>(size)};
}
inline std::string text_in(PyObject* object) {
  const Object encoded(PyUnicode_AsEncodedString(object, "utf-8", "backslashreplace"));
  return std::string(bytes_in(encoded.get()));
}

// The arguments of a call from Python.
class Arguments {
 public:
  Arguments(PyObject* const* values, Py_ssize_t count, PyObject* keywords)
      : values_(values), count_(count), keywords_(keywords) {}

  std::span<PyObject* const> all() const {
    if (keywords_ != nullptr) raise(PyExc_TypeError, "this function takes no keyword arguments");
    return {values_, static_cast<std::size_t>(count_)};
  }

  // Returns them in the order of these names. The first `required` must be there, and a missing
  // one after those is null.
  template <std::size_t size>
  std::array<PyObject*, size> named(const char* const (&names)[size],
                                    std::size_t required = size) const {
    std::array<PyObject*, size> found{};
    if (std::cmp_greater(count_, size)) raise(PyExc_TypeError, "too many arguments");
    std::copy_n(values_, count_, found.begin());
    for (Py_ssize_t index = 0; keywords_ != nullptr && index < PyTuple_Size(keywords_); ++index) {
      const auto keyword = text_in(PyTuple_GetItem(keywords_, index));
      const std::size_t place = std::ranges::find(names, keyword) - names;
      if (place == size || found[place] != nullptr)
        raise(PyExc_TypeError, fmt::format("unexpected argument '{}'", keyword));
      found[place] = values_[count_ + index];
    }
    for (std::size_t place = 0; place < required; ++place) {
      if (found[place] == nullptr)
        raise(PyExc_TypeError, fmt::format("missing argument '{}'", names[place]));
    }
    return found;
  }

 private:
  PyObject* const* values_;
  Py_ssize_t count_;
  PyObject* keywords_;
};

// No C++ exception may pass through the interpreter.
PyObject* for_python(auto work) noexcept {
  try {
    return work().release();
  } catch (const Raised&) {
    return nullptr;
  } catch (const std::bad_alloc&) {
    return PyErr_NoMemory();
  }
}

template <Object (*function)(PyObject* self, Arguments)>
PyMethodDef method(const char* name) noexcept {
  // METH_FASTCALL has worked since 3.7, but the limited headers name it only from 3.10.
  constexpr int fast_call = 0x80;
  const auto call =
      +[](PyObject* self, PyObject* const* values, Py_ssize_t count, PyObject* keywords) {
        return for_python([&] { return function(self, {values, count, keywords}); });
      };
  return {name, reinterpret_cast<PyCFunction>(reinterpret_cast<void*>(call)),
          fast_call | METH_KEYWORDS, nullptr};
}

template <Object (*function)(PyObject* self)>
PyGetSetDef property(const char* name) noexcept {
  const auto get = [](PyObject* self, void* /*closure*/) {
    return for_python([&] { return function(self); });
  };
  return {name, get, nullptr, nullptr, nullptr};
}

// Both tables end in an empty entry, and must never be freed. Python cannot make such an object.
inline Object make_type(const char* name, PyMethodDef* methods, PyGetSetDef* properties,
                        int size = sizeof(PyObject), int item_size = 0) {
  const newfunc refuse = [](PyTypeObject*, PyObject*, PyObject*) {
    return PyErr_Format(PyExc_TypeError, "only the arena makes these objects");
  };
  const destructor free_object = [](PyObject* object) {
    auto* const type = reinterpret_cast<PyObject*>(Py_TYPE(object));
    PyObject_Free(object);
    Py_DECREF(type);
  };
  std::array<PyType_Slot, 5> slots = {{{Py_tp_methods, methods},
                                       {Py_tp_getset, properties},
                                       {Py_tp_new, reinterpret_cast<void*>(refuse)},
                                       {Py_tp_dealloc, reinterpret_cast<void*>(free_object)}}};
  PyType_Spec spec{name, size, item_size, Py_TPFLAGS_DEFAULT, slots.data()};
  return Object(PyType_FromSpec(&spec));
}

inline Object make_object(const Object& type, Py_ssize_t items = 0) {
  return Object(PyType_GenericAlloc(reinterpret_cast<PyTypeObject*>(type.get()), items));
}

}  // namespace arena::jail::python
