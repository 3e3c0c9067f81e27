#include <algorithm>
#include <gromlet/matrix.hpp>
#include <stdexcept>

namespace gromlet {

bool Matrix::symmetric() const {
  for (Index i = 0; i < rows_; ++i) {
    for (Index j = 0; j < i; ++j) {
      if ((*this)(i, j) != (*this)(j, i)) {
        return false;
      }
    }
  }
  return true;
}

Matrix Matrix::transposed() const {
  Matrix result(columns_, rows_);
  for (Index i = 0; i < rows_; ++i) {
    for (Index j = 0; j < columns_; ++j) {
      result(j, i) = (*this)(i, j);
    }
  }
  return result;
}

void Matrix::append_row(std::span<const double> row) {
  if (rows_ == 0) {
    columns_ = std::ssize(row);
  } else if (std::ssize(row) != columns_) {
    throw std::logic_error("a row of another width was appended to a matrix");
  }
  values_.insert(values_.end(), row.begin(), row.end());
  ++rows_;
}

PaddedMatrix::PaddedMatrix(const Matrix& matrix) : PaddedMatrix(matrix.rows(), matrix.columns()) {
  for (Index i = 0; i < rows_; ++i) {
    std::copy_n(matrix.row(i).data(), columns_, row(i));
  }
}

void PaddedMatrix::reset(Index rows, Index columns) {
  reshape(rows, columns);
  std::fill_n(data(), size(), 0.0);
}

void PaddedMatrix::assign(const PaddedMatrix& other) {
  reshape(other.rows_, other.columns_);
  std::copy_n(other.data(), size(), data());
}

Matrix PaddedMatrix::unpadded() const {
  Matrix result(rows_, columns_);
  for (Index i = 0; i < rows_; ++i) {
    std::copy_n(row(i), columns_, result.row(i).data());
  }
  return result;
}

}  // namespace gromlet
