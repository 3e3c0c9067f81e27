#include <algorithm>
#include <cmath>
#include <gromlet/archive.hpp>
#include <gromlet/words.hpp>

namespace gromlet {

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

void Archive::put_part(const std::string& name, const Archive& part) {
  const std::string prefix = name + "/";
  for (const auto& [key, array] : part.arrays) {
    arrays[prefix + key] = array;
  }
  for (const Value::Member& member : part.values.members()) {
    values.set(prefix + member.key, member.value);
  }
}

bool Archive::has(const std::string& name) const {
  return arrays.contains(name) || values.find(name) != nullptr;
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

std::vector<std::string> Archive::texts(const std::string& name) const {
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
  const std::string prefix = name + "/";
  Archive result;
  for (auto at = arrays.lower_bound(prefix); at != arrays.end() && at->first.starts_with(prefix);
       ++at) {
    result.arrays[at->first.substr(prefix.size())] = at->second;
  }
  for (const Value::Member& member : values.members()) {
    if (member.key.starts_with(prefix)) {
      result.values.set(member.key.substr(prefix.size()), member.value);
    }
  }
  return result;
}

}  // namespace gromlet
