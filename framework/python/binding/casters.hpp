#pragma once

// Matrices cross as NumPy arrays, and Values as dicts, lists and scalars.

#include <pybind11/numpy.h>
#include <pybind11/stl.h>

#include <algorithm>
#include <gromlet/matrix.hpp>
#include <gromlet/value.hpp>

namespace gromlet::python {

namespace py = pybind11;

/// Paths and messages need not be valid UTF-8.
inline py::object python_text(std::string_view text, const char* errors = "surrogateescape") {
  return py::bytes(text.data(), text.size()).attr("decode")("utf-8", errors);
}

inline std::string host_text(py::handle text) {
  return text.attr("encode")("utf-8", "surrogateescape").cast<std::string>();
}

inline py::object to_python(const Value& value) {
  switch (value.kind()) {
    case Value::Kind::kNull:
      return py::none();
    case Value::Kind::kBoolean:
      return py::bool_(value.boolean());
    case Value::Kind::kInteger:
      return py::int_(value.integer());
    case Value::Kind::kReal:
      return py::float_(value.real());
    case Value::Kind::kText:
      return python_text(value.text());
    case Value::Kind::kList:
    case Value::Kind::kMap:
      break;
  }
  py::list items;
  for (const Value& item : value.items()) {
    items.append(to_python(item));
  }
  py::dict members;
  for (const Value::Member& member : value.members()) {
    members[python_text(member.key)] = to_python(member.value);
  }
  return value.is_list() ? py::object(items) : py::object(members);
}

/// For what the package's plain() returns.
inline Value to_value(py::handle object) {
  if (py::isinstance<py::str>(object)) {
    return host_text(object);
  }
  if (py::isinstance<py::list>(object)) {
    Value list = Value::list();
    for (const py::handle item : object) {
      list.append(to_value(item));
    }
    return list;
  }
  if (py::isinstance<py::dict>(object)) {
    Value map = Value::map();
    for (const auto& [key, member] : object.cast<py::dict>()) {
      map.set(host_text(key), to_value(member));
    }
    return map;
  }
  // YAML reads True, 3 and 1e-05 as Python writes them, and takes nan and inf for text.
  return object.is_none() ? Value() : Value::scalar(py::repr(object).cast<std::string>());
}

}  // namespace gromlet::python

namespace pybind11::detail {

template <>
struct type_caster<gromlet::Value> {
  PYBIND11_TYPE_CASTER(gromlet::Value, const_name("typing.Any"));

  bool load(handle source, bool /*convert*/) {
    value = gromlet::python::to_value(source);
    return true;
  }
  static handle cast(const gromlet::Value& source, return_value_policy /*policy*/,
                     handle /*parent*/) {
    return gromlet::python::to_python(source).release();
  }
};

template <>
struct type_caster<gromlet::Matrix> {
  PYBIND11_TYPE_CASTER(gromlet::Matrix, const_name("numpy.ndarray"));

  bool load(handle source, bool /*convert*/) {
    const auto given = array_t<double, array::c_style | array::forcecast>::ensure(source);
    if (!given || given.ndim() != 2) {
      return false;
    }
    value = gromlet::Matrix(given.shape(0), given.shape(1));
    std::copy_n(given.data(), given.size(), value.data());
    return true;
  }
  /// The array takes the matrix's memory: a large result is not copied.
  static handle cast(gromlet::Matrix source, return_value_policy /*policy*/, handle /*parent*/) {
    auto* kept = new gromlet::Matrix(std::move(source));
    const capsule owner(kept, [](void* matrix) { delete static_cast<gromlet::Matrix*>(matrix); });
    return array_t<double>({kept->rows(), kept->columns()}, kept->data(), owner).release();
  }
};

}  // namespace pybind11::detail
