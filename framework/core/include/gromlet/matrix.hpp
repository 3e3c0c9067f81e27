#pragma once

#include <cstddef>
#include <new>
#include <span>
#include <vector>

namespace gromlet {

using Index = std::ptrdiff_t;

/// A dense row-major matrix. For algebra, see it through <gromlet/eigen.hpp>.
class Matrix {
 public:
  Matrix() = default;
  Matrix(Index rows, Index columns, double fill = 0)
      : rows_(rows), columns_(columns), values_(rows * columns, fill) {}

  Index rows() const { return rows_; }
  Index columns() const { return columns_; }
  bool empty() const { return values_.empty(); }

  double& operator()(Index row, Index column) { return values_[row * columns_ + column]; }
  double operator()(Index row, Index column) const { return values_[row * columns_ + column]; }
  std::span<double> row(Index row) { return values().subspan(row * columns_, columns_); }
  std::span<const double> row(Index row) const {
    return values().subspan(row * columns_, columns_);
  }
  std::span<double> values() { return values_; }
  std::span<const double> values() const { return values_; }
  double* data() { return values_.data(); }
  const double* data() const { return values_.data(); }

  /// Gives up its memory, as for a block's result.
  std::vector<double> take_values() && {
    rows_ = 0;
    return std::move(values_);
  }

  Matrix transposed() const;
  /// For a square matrix.
  bool symmetric() const;
  /// The first row appended to a matrix without rows sets its width.
  void append_row(std::span<const double> row);

  bool operator==(const Matrix&) const = default;

 private:
  Index rows_ = 0;
  Index columns_ = 0;
  std::vector<double> values_;
};

/// One entry of a sparse matrix.
struct Entry {
  int row = 0;
  int column = 0;
  double value = 0;

  bool operator==(const Entry&) const = default;
};

/// The solvers' matrix: rows start on cache lines and are padded with zeros to whole vectors.
class PaddedMatrix {
 public:
  static constexpr Index kLanes = 8;
  static constexpr Index padded(Index columns) { return (columns + kLanes - 1) / kLanes * kLanes; }

  PaddedMatrix() = default;
  PaddedMatrix(Index rows, Index columns) { reset(rows, columns); }
  explicit PaddedMatrix(const Matrix& matrix);

  /// All zeros, in the memory that it already has if that is enough.
  void reset(Index rows, Index columns);
  /// Like reset(), for callers that go on to write every entry and the padding.
  void reshape(Index rows, Index columns) {
    rows_ = rows;
    columns_ = columns;
    if (std::ssize(values_) < size()) {
      values_.resize(size());
    }
  }
  /// Copies only the part of `other` that is in use, and keeps its own memory.
  void assign(const PaddedMatrix& other);

  Index rows() const { return rows_; }
  Index columns() const { return columns_; }
  Index stride() const { return padded(columns_); }
  /// The number of doubles in use, with padding.
  Index size() const { return rows_ * stride(); }
  bool empty() const { return rows_ == 0; }

  double& operator()(Index row, Index column) { return values_[row * stride() + column]; }
  double operator()(Index row, Index column) const { return values_[row * stride() + column]; }
  double* row(Index row) { return data() + row * stride(); }
  const double* row(Index row) const { return data() + row * stride(); }
  double* data() { return values_.data(); }
  const double* data() const { return values_.data(); }

  Matrix unpadded() const;

 private:
  template <class T>
  struct CacheLineAllocator {
    using value_type = T;
    static constexpr std::align_val_t kAlignment{kLanes * sizeof(double)};
    T* allocate(std::size_t count) {
      return static_cast<T*>(::operator new(count * sizeof(T), kAlignment));
    }
    void deallocate(T* memory, std::size_t /*count*/) { ::operator delete(memory, kAlignment); }
    bool operator==(const CacheLineAllocator&) const = default;
  };

  Index rows_ = 0;
  Index columns_ = 0;
  std::vector<double, CacheLineAllocator<double>> values_;
};

}  // namespace gromlet
