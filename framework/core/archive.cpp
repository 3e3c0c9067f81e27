#include <algorithm>
#include <cmath>
#include <gromlet/archive.hpp>
#include <gromlet/words.hpp>

namespace gromlet {
namespace {

/// Copies the entries whose names start with `old_prefix`, with `new_prefix` in its place.
template <class Map>
void copy_renamed(const Map& from, const std::string& old_prefix, const std::string& new_prefix,
                  Map& to) {
  for (const auto& [name, entry] : from) {
    if (name.starts_with(old_prefix)) {
      to[new_prefix + name.substr(old_prefix.size())] = entry;
    }
  }
}

void copy_renamed(const Archive& from, const std::string& old_prefix, const std::string& new_prefix,
                  Archive& to) {
  copy_renamed(from.arrays, old_prefix, new_prefix, to.arrays);
  copy_renamed(from.integer_arrays, old_prefix, new_prefix, to.integer_arrays);
  copy_renamed(from.text_arrays, old_prefix, new_prefix, to.text_arrays);
  for (const Value::Member& member : from.values.members()) {
    if (member.key.starts_with(old_prefix)) {
      to.values.set(new_prefix + member.key.substr(old_prefix.size()), member.value);
    }
  }
}

}  // namespace

void Archive::put_matrix(const std::string& name, const Matrix& matrix) {
  arrays[name] = {{matrix.rows(), matrix.columns()},
                  {matrix.values().begin(), matrix.values().end()}};
}

void Archive::put_vector(const std::string& name, std::span<const double> values) {
  arrays[name] = {{std::ssize(values)}, {values.begin(), values.end()}};
}

void Archive::put_value(const std::string& name, Value value) {
  values.set(name, std::move(value));
}

void Archive::put_integers(const std::string& name, std::vector<std::int64_t> integers) {
  integer_arrays[name] = std::move(integers);
}

void Archive::put_texts(const std::string& name, std::vector<std::string> texts) {
  text_arrays[name] = std::move(texts);
}

void Archive::put_part(const std::string& name, const Archive& part) {
  copy_renamed(part, "", name + "/", *this);
}

bool Archive::has(const std::string& name) const {
  return arrays.contains(name) || integer_arrays.contains(name) || text_arrays.contains(name) ||
         values.find(name) != nullptr;
}

void Archive::require(bool holds, const std::string& otherwise) {
  if (!holds) {
    throw InputError("the model is damaged: " + otherwise + "; fit it again or restore a copy");
  }
}

const Archive::Array& Archive::array(const std::string& name,
                                     const std::vector<Index>& shape) const {
  const auto found = arrays.find(name);
  require(found != arrays.end(), "it has no array " + in_quotes(name));
  const Array& stored = found->second;
  require(
      std::ranges::equal(shape, stored.shape,
                         [](Index want, Index have) { return want == kAnySize || want == have; }),
      "the array " + in_quotes(name) + " has the wrong shape");
  require(std::ranges::all_of(stored.values, [](double value) { return std::isfinite(value); }),
          "the array " + in_quotes(name) + " is not finite");
  return stored;
}

Matrix Archive::matrix(const std::string& name, Index rows, Index columns) const {
  const Array& stored = array(name, {rows, columns});
  Matrix result(stored.shape[0], stored.shape[1]);
  std::ranges::copy(stored.values, result.data());
  return result;
}

const std::vector<double>& Archive::vector(const std::string& name, Index size) const {
  return array(name, {size}).values;
}

const Value& Archive::value(const std::string& name) const {
  require(values.find(name) != nullptr, "it has no value " + in_quotes(name));
  return values.at(name);
}

const std::vector<std::int64_t>& Archive::integers(const std::string& name, Index size) const {
  const auto found = integer_arrays.find(name);
  require(found != integer_arrays.end(), "it has no integer array " + in_quotes(name));
  require(size == kAnySize || size == std::ssize(found->second),
          "the array " + in_quotes(name) + " has the wrong shape");
  return found->second;
}

std::vector<std::string> Archive::texts(const std::string& name) const {
  if (const auto found = text_arrays.find(name); found != text_arrays.end()) {
    return found->second;
  }
  const Value& list = value(name);
  require(list.is_list() && std::ranges::all_of(list.items(), &Value::is_text),
          in_quotes(name) + " is not a list of text");
  std::vector<std::string> result;
  for (const Value& item : list.items()) {
    result.push_back(item.text());
  }
  return result;
}

Archive Archive::part(const std::string& name) const {
  Archive result;
  copy_renamed(*this, name + "/", "", result);
  return result;
}

}  // namespace gromlet
