#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <gromlet/numerics/symmetric_eigen.hpp>
#include <gromlet/text.hpp>
#include <numeric>

#include "checks.hpp"
#include "core/yaml.hpp"

namespace gromlet::conformance {
namespace {

constexpr Index kMostValuesShown = 20;
/// Subtracting masses can leave a true 0 this far below it.
constexpr double kNegativeRounding = 1e-12;

void expect_row_sums(const char* kind, const Matrix& matrix, std::span<const double> sums) {
  for (Index i = 0; i < std::ssize(sums); ++i) {
    expect_near(fmt::format("the sum of the coupling's {} {}", kind, i),
                std::accumulate(matrix.row(i).begin(), matrix.row(i).end(), 0.0), sums[i],
                kRounding);
  }
}

std::string names_in(const Archive& archive) {
  std::vector<std::string> names;
  for (const auto& [name, array] : archive.arrays) {
    names.push_back(fmt::format("{} ({})", name, fmt::join(array.shape, " x ")));
  }
  for (const Value::Member& member : archive.values.members()) {
    names.push_back(member.key);
  }
  return join(names);
}

void expect_same_text(const std::string& name, const Value& got, const Value& expected,
                      const std::string& as) {
  const auto text = [](const Value& value) {
    return value.is_text() ? value.text() : to_flow_yaml(value);
  };
  const std::string ours = text(got);
  const std::string theirs = text(expected);
  if (ours != theirs) {
    const Index first = std::ranges::mismatch(ours, theirs).in1 - ours.begin();
    const Index start = std::max<Index>(0, first - 20);
    const auto excerpt = [&](const std::string& whole) {
      return (start > 0 ? fmt::format("from byte {}: ", start) : "") +
             in_quotes(whole.substr(start));
    };
    throw Violation{fmt::format("{} {}: {}", name, as, excerpt(theirs)), excerpt(ours)};
  }
}

}  // namespace

void expect(bool holds, const std::string& expected, const std::string& got) {
  if (!holds) {
    throw Violation{expected, got};
  }
}

void expect_count(const std::string& what, Index got, Index expected) {
  expect(got == expected, fmt::format("{} {}", expected, what), std::to_string(got));
}

void expect_shape(const std::string& what, const Matrix& got, Index rows, Index columns) {
  expect(got.rows() == rows && got.columns() == columns,
         fmt::format("{} of {} x {}", what, rows, columns),
         fmt::format("{} x {}", got.rows(), got.columns()));
}

void expect_finite(const std::string& what, std::span<const double> got) {
  for (const double value : got) {
    if (!std::isfinite(value)) {
      throw Violation{what + " to be finite", fmt::format("{}", value)};
    }
  }
}

void expect_near(const std::string& what, double got, double expected, double tolerance) {
  if (!(std::abs(got - expected) <= tolerance)) {
    throw Violation{fmt::format("{} to be {:.12g}, within {:.1g}", what, expected, tolerance),
                    fmt::format("{:.12g}", got)};
  }
}

void expect_at_most(const std::string& what, double got, double limit, double tolerance) {
  if (!(got <= limit + tolerance)) {
    throw Violation{fmt::format("{}, {:.12g}", what, limit), fmt::format("{:.12g}", got)};
  }
}

void expect_near(const std::string& what, const Matrix& got, const Matrix& expected, double share) {
  expect_shape(what, got, expected.rows(), expected.columns());
  double largest = 0;
  for (const double value : expected.values()) {
    largest = std::max(largest, std::abs(value));
  }
  for (Index i = 0; i < got.rows(); ++i) {
    for (Index j = 0; j < got.columns(); ++j) {
      if (got(i, j) != expected(i, j)) {
        expect_near(fmt::format("entry ({}, {}) of {}", i, j, what), got(i, j), expected(i, j),
                    share * largest);
      }
    }
  }
}

void expect_distribution(const std::string& what, std::span<const double> got) {
  expect(std::ranges::all_of(got, [](double value) { return value >= -kNegativeRounding; }),
         what + " without a negative entry", shown(got));
  expect_near("the sum of " + what, std::accumulate(got.begin(), got.end(), 0.0), 1, kRounding);
}

void expect_coupling(const Matrix& got, std::span<const double> rows,
                     std::span<const double> columns) {
  expect_shape("a coupling", got, std::ssize(rows),
               columns.empty() ? got.columns() : std::ssize(columns));
  for (const double value : got.values()) {
    if (!(value >= -kNegativeRounding)) {
      throw Violation{"a coupling without a negative entry", fmt::format("the entry {}", value)};
    }
  }
  expect_row_sums("row", got, rows);
  expect_row_sums("column", got.transposed(), columns);
}

void expect_positive_semidefinite(const Matrix& got) {
  expect_shape("a matrix", got, got.rows(), got.rows());
  expect_finite("the matrix", got.values());
  const std::vector<double> values = symmetric_eigen(got).values;
  expect(values.back() >= -1e-8 * std::abs(values.front()), "no negative eigenvalue",
         fmt::format("eigenvalues from {:.6g} to {:.6g}", values.back(), values.front()));
}

void expect_derivative(const std::string& what, double slope,
                       const std::function<double(double)>& function, double at, double step) {
  const double middle = function(at);
  const double left = (middle - function(at - step)) / step;
  const double right = (function(at + step) - middle) / step;
  const double rounding = 1e-13 * std::max(1.0, std::abs(middle)) / step;
  expect_near(what + ", by finite differences,", slope, (left + right) / 2,
              std::abs(right - left) / 2 + 1e-6 * std::abs(right) + rounding);
}

void expect_same(const Archive& got, const Archive& expected, const std::string& as) {
  expect(names_in(got) == names_in(expected), fmt::format("{} {}", names_in(expected), as),
         names_in(got));
  expect(got.integer_arrays == expected.integer_arrays && got.text_arrays == expected.text_arrays,
         "the same integers and texts " + as, "others");
  for (const auto& [name, array] : expected.arrays) {
    const std::vector<double>& values = got.arrays.at(name).values;
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (std::bit_cast<std::uint64_t>(values[i]) !=
          std::bit_cast<std::uint64_t>(array.values[i])) {
        throw Violation{fmt::format("{}[{}] = {} {}", name, i, array.values[i], as),
                        fmt::format("{}", values[i])};
      }
    }
  }
  for (const Value::Member& member : expected.values.members()) {
    expect_same_text(member.key, got.values.at(member.key), member.value, as);
  }
}

std::string shown(std::span<const double> values) {
  return std::ssize(values) > kMostValuesShown ? fmt::format("({} values)", values.size())
                                               : fmt::format("[{:.6g}]", fmt::join(values, ", "));
}

std::string shown(const Matrix& matrix) {
  if (std::ssize(matrix.values()) > kMostValuesShown) {
    return fmt::format("({} x {})", matrix.rows(), matrix.columns());
  }
  std::vector<std::string> rows(matrix.rows());
  for (Index i = 0; i < matrix.rows(); ++i) {
    rows[i] = shown(matrix.row(i));
  }
  return "[" + join(rows) + "]";
}

}  // namespace gromlet::conformance
