#include <algorithm>
#include <cmath>
#include <gromlet/numerics/symmetric_eigen.hpp>
#include <gromlet/toolkit/distance_kernel.hpp>
#include <gromlet/toolkit/representation.hpp>
#include <gromlet/toolkit/row_blocks.hpp>
#include <numeric>

#include "toolkit/kept_graphs.hpp"

namespace gromlet {
namespace {

/// 1 if it is 0, so that identical graphs get a finite kernel.
double mean_off_diagonal(const Matrix& distances) {
  double sum = 0;
  for (Index i = 0; i < distances.rows(); ++i) {
    sum = std::accumulate(distances.row(i).begin(), distances.row(i).begin() + i, sum);
  }
  return sum > 0 ? 2 * sum / (distances.rows() * (distances.rows() - 1)) : 1;
}

/// A row for each eigenvector whose eigenvalue is negative by more than rounding.
Matrix negative_directions(const Matrix& kernel) {
  const Eigensystem eigen = symmetric_eigen(kernel);
  const Matrix vectors = eigen.vectors.transposed();
  Matrix directions(0, kernel.rows());
  for (Index k = 0; k < kernel.rows(); ++k) {
    if (eigen.values[k] < -1e-14 * eigen.values[0]) {
      directions.append_row(vectors.row(k));
    }
  }
  return directions;
}

/// Turns a graph's distances to the training graphs into its row of the kernel.
struct Conversion {
  /// `distances` are between the training graphs; they are read only without a scale, or to repair.
  static Conversion fit(const Matrix& distances, const DistanceKernelSettings& settings) {
    Conversion fitted{settings.scale ? *settings.scale : mean_off_diagonal(distances),
                      Matrix(0, distances.columns())};
    if (settings.repair) {
      fitted.removed = negative_directions(fitted.rows(distances));
    }
    return fitted;
  }

  /// On the training rows, the removal sets the negative eigenvalues to 0.
  void convert(std::span<double> row) const {
    std::ranges::transform(row, row.begin(), [&](double d) { return std::exp(-d / scale); });
    for (Index k = 0; k < removed.rows(); ++k) {
      const auto direction = removed.row(k);
      const double along = std::inner_product(row.begin(), row.end(), direction.begin(), 0.0);
      for (Index j = 0; j < std::ssize(row); ++j) {
        row[j] -= along * direction[j];
      }
    }
  }

  Matrix rows(Matrix distances) const {
    for (Index i = 0; i < distances.rows(); ++i) {
      convert(distances.row(i));
    }
    return distances;
  }

  double scale = 1;
  Matrix removed;  ///< A row per direction.
};

class DistanceModel final : public KernelModel {
 public:
  DistanceModel(const Distance& distance, std::span<const Graph> graphs,
                const DistanceKernelSettings& settings, Context& context)
      : KernelModel(TrainingSet(graphs)),
        kept_(distance, graphs,
              !settings.scale || settings.repair || training_size() <= KeptGraphs::kMostHeld,
              context),
        conversion_(Conversion::fit(kept_.matrix(), settings)) {}

  DistanceModel(const Distance& distance, const Archive& saved)
      : KernelModel(TrainingSet(saved)),
        kept_(distance, saved, training_size()),
        conversion_{saved.vector("scale", 1)[0],
                    saved.matrix("removed_directions", Archive::kAnySize, training_size())} {
    Archive::require(conversion_.scale > 0, "its scale is not above 0");
  }

  Matrix rows(std::span<const Graph> graphs, Context& context) const override {
    const auto fill = [&](Index i, std::span<double> row) {
      kept_.fill_row(graphs[i], row, context);
      conversion_.convert(row);
    };
    return compute_rows("kernel rows", std::ssize(graphs), training_size(), fill, context);
  }

  std::vector<double> self_values(std::span<const Graph> graphs,
                                  Context& /*context*/) const override {
    std::vector<double> ones(conversion_.removed.rows() == 0 ? graphs.size() : 0, 1);
    return ones;
  }

  Archive save() const override {
    Archive saved = training().save();
    kept_.save(saved);
    saved.put_vector("scale", {&conversion_.scale, 1});
    saved.put_matrix("removed_directions", conversion_.removed);
    return saved;
  }

  Value chosen() const override { return Value::map({{"scale", conversion_.scale}}); }
  Value metrics() const override {
    return Value::map({{"removed_eigenvalues", conversion_.removed.rows()}});
  }

 private:
  KeptGraphs kept_;
  Conversion conversion_;
};

}  // namespace

std::unique_ptr<KernelModel> fit_distance_kernel(const Distance& distance,
                                                 std::span<const Graph> graphs,
                                                 const DistanceKernelSettings& settings,
                                                 Context& context) {
  return std::make_unique<DistanceModel>(distance, graphs, settings, context);
}

std::unique_ptr<KernelModel> load_distance_kernel(const Distance& distance, const Archive& saved) {
  return std::make_unique<DistanceModel>(distance, saved);
}

Matrix distance_kernel_rows(const Matrix& distances, std::span<const int> training,
                            const DistanceKernelSettings& settings) {
  Matrix columns = symmetric_columns(distances, training);
  const Conversion conversion =
      Conversion::fit(submatrix(columns, training, first_positions(columns.columns())), settings);
  return conversion.rows(std::move(columns));
}

}  // namespace gromlet
