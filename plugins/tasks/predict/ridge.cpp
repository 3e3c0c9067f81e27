#include "ridge.hpp"

#include <algorithm>
#include <gromlet/numerics/symmetric_eigen.hpp>
#include <numeric>

namespace gromlet::predict {
namespace {

SymmetricSystem system_between(const Matrix& values, std::span<const int> column_of,
                               std::span<const int> graphs) {
  SymmetricSystem system(std::ssize(graphs));
  for (Index i = 0; i < system.size(); ++i) {
    for (Index j = i; j < system.size(); ++j) {
      system.at(i, j) = values(graphs[i], column_of[graphs[j]]);
    }
  }
  return system;
}

}  // namespace

Ridge::Ridge(const View& kernel, std::span<const int> training, const Targets& targets)
    : values_(kernel.representation->values), column_of_(kernel.column_of), targets_(targets) {
  if (!kernel.has_columns_for(training)) {
    landmarks_ = kernel.graphs_by_column();
  }
  for (Index output = 0; output < targets.count(); ++output) {
    std::vector<int> graphs;
    std::ranges::copy_if(training, std::back_inserter(graphs),
                         [&](int graph) { return targets.is_known(graph, output); });
    const auto same = std::ranges::find(batches_, graphs, &Batch::graphs);
    (same != batches_.end() ? *same : batches_.emplace_back(Batch{graphs}))
        .outputs.push_back(output);
  }
  for (Batch& batch : landmarks_.empty() ? std::span<Batch>() : batches_) {
    add_products(batch);
  }
}

void Ridge::add_products(Batch& batch) const {
  constexpr std::size_t kRowsAtOnce = 128;
  SymmetricSystem& products = batch.products.emplace(values_.columns());
  for (std::span<const int> rest = batch.graphs; !rest.empty();) {
    throw_if_interrupted();
    Matrix rows(static_cast<Index>(std::min(rest.size(), kRowsAtOnce)), values_.columns());
    for (Index i = 0; i < rows.rows(); ++i) {
      const double root = std::sqrt(targets_.weight(rest[i]));
      std::ranges::transform(values_.row(rest[i]), rows.row(i).begin(),
                             [&](double value) { return root * value; });
    }
    products.add_products(rows);
    rest = rest.subspan(rows.rows());
  }
}

SymmetricSystem Ridge::system_for(const Batch& batch, double penalty, double jitter) const {
  SymmetricSystem system =
      batch.products ? *batch.products : system_between(values_, column_of_, batch.graphs);
  for (Index i = 0; i < system.size(); ++i) {
    if (batch.products) {
      for (Index j = i; j < system.size(); ++j) {
        system.at(i, j) += penalty * values_(landmarks_[i], j);
      }
    } else {
      system.at(i, i) += penalty / targets_.weight(batch.graphs[i]);
    }
    system.at(i, i) += jitter * (std::abs(system.at(i, i)) + penalty);
  }
  return system;
}

SymmetricSystem Ridge::factorized(const Batch& batch, double penalty) const {
  // Copies among the landmarks make the system singular, and rounding then makes it indefinite.
  double jitter = batch.products ? 1e-12 : 1e-15;
  SymmetricSystem system = system_for(batch, penalty, jitter);
  while (!system.factorize()) {
    if ((jitter *= 100) > 1e4) {
      throw InputError(
          "ridge regression fails on this kernel, which is far from definite; use neighbors");
    }
    system = system_for(batch, penalty, jitter);
  }
  return system;
}

Machine Ridge::fit(double penalty) const {
  Machine machine{.gives_classes = targets_.are_classes,
                  .weights = Matrix(targets_.count(), values_.columns()),
                  .offsets = std::vector<double>(targets_.count()),
                  .outputs = targets_.count()};
  for (const Batch& batch : batches_) {
    const SymmetricSystem system = factorized(batch, penalty);
    for (const Index output : batch.outputs) {
      double total = 0;
      double& mean = machine.offsets[output];
      for (const int graph : batch.graphs) {
        total += targets_.weight(graph);
        mean += (targets_.values(graph, output) - mean) * targets_.weight(graph) / total;
      }
      std::vector<double> solution(system.size());
      for (std::size_t i = 0; i < batch.graphs.size(); ++i) {
        const int graph = batch.graphs[i];
        const double centered = targets_.values(graph, output) - mean;
        if (!batch.products) {
          solution[i] = centered;
        }
        for (Index j = 0; j < std::ssize(landmarks_); ++j) {
          solution[j] += targets_.weight(graph) * centered * values_(graph, j);
        }
      }
      system.solve(solution);
      for (Index i = 0; i < system.size(); ++i) {
        machine.weights(output, batch.products ? i : column_of_[batch.graphs[i]]) = solution[i];
      }
    }
  }
  return machine;
}

bool is_nearly_definite(const View& kernel, std::span<const int> training, double margin) {
  SymmetricSystem system =
      system_between(kernel.representation->values, kernel.column_of, training);
  for (Index i = 0; i < system.size(); ++i) {
    system.at(i, i) += margin;
  }
  return system.factorize();
}

Matrix negative_directions(const View& kernel, std::span<const int> training) {
  std::vector<int> columns(training.size());
  std::ranges::transform(training, columns.begin(),
                         [&](int graph) { return kernel.column_of[graph]; });
  const Eigensystem eigen =
      symmetric_eigen(submatrix(kernel.representation->values, training, columns));
  const auto negative = std::ranges::count_if(eigen.values, [](double value) { return value < 0; });
  Matrix directions(negative, kernel.representation->values.columns());
  for (Index k = 0; k < negative; ++k) {
    for (Index i = 0; i < eigen.vectors.rows(); ++i) {
      directions(k, columns[i]) = eigen.vectors(i, eigen.vectors.columns() - 1 - k);
    }
  }
  return directions;
}

void remove_directions(const Matrix& directions, Matrix& rows) {
  for (Index i = 0; i < rows.rows(); ++i) {
    const auto row = rows.row(i);
    for (Index k = 0; k < directions.rows(); ++k) {
      const double along =
          std::inner_product(row.begin(), row.end(), directions.row(k).begin(), 0.0);
      std::ranges::transform(row, directions.row(k), row.begin(),
                             [&](double value, double way) { return value - along * way; });
    }
  }
}

}  // namespace gromlet::predict
