// k = exp(−d / scale), over any distance.

#include <algorithm>
#include <cmath>
#include <gromlet/blame.hpp>
#include <gromlet/interfaces/graph_kernel.hpp>
#include <gromlet/numerics/graph_hashes.hpp>
#include <gromlet/numerics/symmetric_eigen.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/toolkit/graph_archive.hpp>
#include <gromlet/toolkit/pairwise.hpp>
#include <gromlet/toolkit/representation.hpp>
#include <gromlet/toolkit/row_blocks.hpp>
#include <numeric>

namespace gromlet {
namespace {

/// Above this many graphs, solving each pair twice is better than holding the matrix.
constexpr Index kMostGraphsHeld = 5000;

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

/// The mean of both directions, from every graph to the listed ones.
Matrix symmetric_columns(const Matrix& distances, std::span<const int> columns) {
  Matrix means(distances.rows(), std::ssize(columns));
  for (Index i = 0; i < means.rows(); ++i) {
    for (Index j = 0; j < means.columns(); ++j) {
      means(i, j) = (distances(i, columns[j]) + distances(columns[j], i)) / 2;
    }
  }
  return means;
}

/// Turns a graph's distances to the training graphs into its row of the kernel.
struct Conversion {
  /// `distances` are between the training graphs; they are read only without a scale, or to repair.
  static Conversion fit(const Matrix& distances, std::optional<double> scale, bool repair) {
    Conversion fitted{scale ? *scale : mean_off_diagonal(distances),
                      Matrix(0, distances.columns())};
    if (repair) {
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
                std::optional<double> scale, bool repair, Context& context)
      : KernelModel(TrainingSet(graphs)),
        distance_(distance),
        graphs_(graphs.begin(), graphs.end()),
        prepared_(distance.prepare_all(graphs, context)),
        held_(0, training_size()) {
    if (!scale || repair || training_size() <= kMostGraphsHeld) {
      held_ = pairwise_distances(distance_, prepared_, context).values;
      if (!distance.symmetric()) {
        held_ = symmetric_columns(held_, first_positions(training_size()));
      }
      known_ = KnownGraphs(graphs_);
    }
    conversion_ = Conversion::fit(held_, scale, repair);
  }

  DistanceModel(const Distance& distance, const Archive& saved)
      : KernelModel(TrainingSet(saved)),
        distance_(distance),
        graphs_(load_graphs(saved.part("graphs"))),
        conversion_{saved.vector("scale", 1)[0],
                    saved.matrix("removed_directions", Archive::kAnySize, training_size())} {
    Archive::require(std::ssize(graphs_) == training_size(),
                     "it has more or fewer ids than graphs");
    Archive::require(conversion_.scale > 0, "its scale is not above 0");
    for (const Graph& graph : graphs_) {
      prepared_.push_back(blaming(distance, [&] { return distance.prepare(graph); }));
    }
  }

  Matrix rows(std::span<const Graph> graphs, Context& context) const override {
    FeatureShape(graphs_[0].features).require(graphs);
    const auto fill = [&](Index i, std::span<double> row) {
      if (const auto known = known_.find(graphs[i])) {
        std::ranges::copy(held_.row(*known), row.begin());
      } else {
        solve_row(*blaming(distance_, [&] { return distance_.prepare(graphs[i]); }), row, context);
      }
      conversion_.convert(row);
    };
    return compute_rows("kernel rows", std::ssize(graphs), training_size(), fill, context);
  }

  Archive save() const override {
    Archive saved = training().save();
    saved.put_part("graphs", save_graphs(graphs_));
    saved.put_vector("scale", {&conversion_.scale, 1});
    saved.put_matrix("removed_directions", conversion_.removed);
    return saved;
  }

  Value chosen() const override { return Value::map({{"scale", conversion_.scale}}); }
  Value metrics() const override {
    return Value::map({{"removed_eigenvalues", conversion_.removed.rows()}});
  }

 private:
  void solve_row(const PreparedGraph& graph, std::span<double> row, Context& context) const {
    for (Index j = 0; j < training_size(); ++j) {
      row[j] = blaming(distance_, [&] {
                 return distance_.between(graph, *prepared_[j], nullptr, context);
               }).value;
      if (!distance_.symmetric()) {
        row[j] = (row[j] +
                  blaming(distance_,
                          [&] { return distance_.between(*prepared_[j], graph, nullptr, context); })
                      .value) /
                 2;
      }
    }
  }

  const Distance& distance_;
  std::vector<Graph> graphs_;
  std::vector<Prepared> prepared_;
  Conversion conversion_;
  KnownGraphs known_;
  Matrix held_;  ///< The distances between the known graphs.
};

class DistanceKernel final : public KernelOfDistance {
 public:
  void declare(Schema& schema) override {
    schema.slot(kSlot, distance_, "fgw",
                "The distance d. If it is not symmetric, the mean of both directions is used.");
    schema.parameter("scale", scale_, "s in exp(-d/s); auto is the mean training distance.")
        .above(0);
    schema.parameter(
        "repair", repair_,
        "Make the matrix positive semidefinite, by setting negative eigenvalues to 0.");
  }

  bool positive_semidefinite() const override { return repair_; }
  bool invariant() const override { return distance_->invariant(); }
  bool pairwise() const override { return scale_ && !repair_; }
  const Distance& distance() const override { return *distance_; }
  void check_data(const DataOutline& data) const override { distance_->check_data(data); }

  std::string cure(Flaw flaw) const override {
    if (flaw == Flaw::kIndefinite) {
      return "set 'repair: true'";
    }
    if (scale_) {
      return "set 'scale: auto'";
    }
    return flaw == Flaw::kNearlyAllOne
               ? "a few far graphs set the mean distance, or none differ; give a smaller 'scale'"
               : "give a larger 'scale'";
  }

  Matrix rows_from(const Matrix& distances, std::span<const int> training) const override {
    Matrix columns = symmetric_columns(distances, training);
    const Conversion conversion = Conversion::fit(
        submatrix(columns, training, first_positions(columns.columns())), scale_, repair_);
    return conversion.rows(std::move(columns));
  }

  std::unique_ptr<Model> fit(const GraphStream& graphs, Context& context) const override {
    return std::make_unique<DistanceModel>(*distance_, graphs.all(), scale_, repair_, context);
  }

  std::unique_ptr<Model> load(const Archive& saved) const override {
    return std::make_unique<DistanceModel>(*distance_, saved);
  }

 private:
  Slot<Distance> distance_;
  std::optional<double> scale_;
  bool repair_ = false;
};

GROMLET_COMPONENT(DistanceKernel, "distance-kernel",
                  "exp(-d/s), for any distance d between graphs.");

}  // namespace
}  // namespace gromlet
