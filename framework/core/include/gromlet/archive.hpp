#pragma once

#include <cstdint>
#include <gromlet/matrix.hpp>
#include <gromlet/value.hpp>
#include <map>
#include <string>
#include <vector>

namespace gromlet {

/// What a fitted thing stores in a model file: named arrays of numbers, integers or texts, and
/// JSON values.
/// Getters throw InputError for what is missing, misshapen or not finite: files get damaged.
class Archive {
 public:
  static constexpr Index kAnySize = -1;
  struct Array {
    std::vector<Index> shape;
    std::vector<double> values;
  };

  void put_matrix(const std::string& name, const Matrix& matrix);
  void put_vector(const std::string& name, std::span<const double> values);
  void put_integers(const std::string& name, std::vector<std::int64_t> integers);
  /// For lists too long for JSON.
  void put_texts(const std::string& name, std::vector<std::string> texts);
  void put_value(const std::string& name, Value value);
  /// Stores the contents of `part` under "name/".
  void put_part(const std::string& name, const Archive& part);

  bool has(const std::string& name) const;
  Matrix matrix(const std::string& name, Index rows = kAnySize, Index columns = kAnySize) const;
  const std::vector<double>& vector(const std::string& name, Index size = kAnySize) const;
  const Value& value(const std::string& name) const;
  const std::vector<std::int64_t>& integers(const std::string& name, Index size = kAnySize) const;
  /// From put_texts(), or a list from put_value().
  std::vector<std::string> texts(const std::string& name) const;
  Archive part(const std::string& name) const;

  /// All of it as the result of a block, which any executor can carry; and back. See Blocks.
  std::vector<double> packed() const;
  static Archive unpacked(std::span<const double> packed);

  /// Throws InputError about a damaged model unless `holds`.
  static void require(bool holds, const std::string& otherwise);

  std::map<std::string, Array> arrays;
  Value values = Value::map();
  std::map<std::string, std::vector<std::int64_t>> integer_arrays = {};
  std::map<std::string, std::vector<std::string>> text_arrays = {};

 private:
  const Array& array(const std::string& name, const std::vector<Index>& shape) const;
};

}  // namespace gromlet
