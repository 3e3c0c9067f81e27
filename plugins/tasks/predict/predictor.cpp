#include "predictor.hpp"

#include <algorithm>
#include <gromlet/toolkit/as_kernel.hpp>
#include <gromlet/toolkit/row_blocks.hpp>

#include "calibration.hpp"

namespace gromlet::predict {
namespace {

class Predictor final : public Model {
 public:
  Predictor(const Component& method, Archive saved)
      : method_(method),
        kernel_(load_as_kernel(method, saved.part("kernel"))),
        are_classes_(saved.value("are_classes").boolean()),
        names_(saved.texts("names")),
        ids_(saved.texts("ids")),
        machine_(Machine::load(saved.part("machine"), kernel_->training_size(), std::ssize(names_),
                               are_classes_)),
        power_(saved.vector("power", 1)[0]),
        calibration_(saved.vector("calibration", std::ssize(names_) + (are_classes_ ? 1 : 0))),
        class_weights_(saved.vector("class_weights", are_classes_ ? std::ssize(names_) : 0)),
        diagonal_(saved.vector("diagonal", kernel_->training_size())),
        gaps_(saved.vector("gaps")),
        saved_(std::move(saved)) {
    Archive::require(!names_.empty() && !gaps_.empty() && ids_.size() == diagonal_.size(),
                     "it lacks its targets or its graphs");
  }

  Archive save() const override { return saved_; }

  Value metrics() const override {
    return Value::map({{are_classes_ ? "classes" : "responses", names_},
                       {"columns", columns()},
                       {"training_ids", ids_}});
  }

  Representation representation_of(std::span<const Graph> graphs, Context& context) const override {
    constexpr Index kTile = 64;
    const auto fill = [&](Index first, Matrix& block) {
      const auto tile = graphs.subspan(first, block.rows());
      Matrix rows = kernel_->rows(tile, context);
      const std::vector<double> own =
          self_values_under(method_, *kernel_, tile, diagonal_, context);
      for (Index i = 0; i < block.rows(); ++i) {
        std::ranges::copy(prediction(rows.row(i), own[i]), block.row(i).begin());
      }
    };
    return {Representation::Kind::kEmbedding,
            compute_row_blocks("predictions", std::ssize(graphs), std::ssize(columns()), kTile,
                               fill, context)};
  }

  Value apply(const GraphStream& graphs, const ApplyOptions& /*options*/, Outputs& outputs,
              Context& context) const override {
    constexpr double kNovel = 0.95;
    std::vector<std::string> header = columns();
    header.insert(header.begin(), "graph");
    CsvWriter file(outputs, "predictions.csv", header);
    const auto progress = context.progress("predictions", graphs.size());
    Index novel = 0;
    graphs.for_each_batch(GraphStream::kDefaultBatch, [&](std::span<const Graph> batch) {
      const Matrix rows = representation_of(batch, context).values;
      for (Index i = 0; i < rows.rows(); ++i) {
        std::span<const double> row = rows.row(i);
        file.text(batch[i].id);
        if (are_classes_) {
          file.text(names_[static_cast<Index>(row[0])]);
          row = row.subspan(1);
        }
        file.numbers(row.first(row.size() - 2))
            .text(ids_[static_cast<Index>(row[row.size() - 2])])
            .number(row.back())
            .end_row();
        novel += row.back() > kNovel ? 1 : 0;
      }
      progress->advance(rows.rows());
    });
    file.commit();
    return Value::map({{"graphs", graphs.size()}, {"novel", novel}});
  }

 private:
  std::vector<std::string> columns() const {
    std::vector<std::string> all(are_classes_ ? 1 : 0, "predicted");
    for (const std::string& name : names_) {
      const std::string ending = names_.size() > 1 ? "_" + name : "";
      if (are_classes_) {
        all.push_back("probability_" + name);
      } else {
        all.insert(all.end(), {"predicted" + ending, "lower" + ending, "upper" + ending});
      }
    }
    all.insert(all.end(), {"nearest", "novelty"});
    return all;
  }

  std::vector<double> prediction(std::span<double> row, double own) const {
    std::vector<double> nearness(row.size());
    for (std::size_t j = 0; j < row.size(); ++j) {
      nearness[j] = diagonal_[j] - 2 * row[j];
      row[j] = power_ > 0 ? std::pow(row[j], power_) : row[j];
    }
    Guesses guess;
    machine_.add_guess(row, nearness, guess);
    const std::span<double> scores = guess.scores.row(0);
    std::vector<double> numbers;
    if (are_classes_) {
      to_probabilities(calibration_, scores);
      std::vector<double> stakes(scores.size());
      std::ranges::transform(scores, class_weights_, stakes.begin(), std::multiplies());
      numbers.push_back(static_cast<double>(std::ranges::max_element(stakes) - stakes.begin()));
      numbers.insert(numbers.end(), scores.begin(), scores.end());
    }
    for (std::size_t at = 0; !are_classes_ && at < scores.size(); ++at) {
      numbers.insert(numbers.end(),
                     {scores[at], scores[at] - calibration_[at], scores[at] + calibration_[at]});
    }
    const auto nearest = std::ranges::min_element(nearness);
    const double gap =
        own + *nearest - 1e-9 * std::abs(own);  // Rounding must not put a copy above 0.
    numbers.push_back(static_cast<double>(nearest - nearness.begin()));
    numbers.push_back(1.0 * (std::ranges::lower_bound(gaps_, gap) - gaps_.begin()) / gaps_.size());
    return numbers;
  }

  const Component& method_;
  std::unique_ptr<KernelModel> kernel_;
  bool are_classes_;
  std::vector<std::string> names_;
  std::vector<std::string> ids_;
  Machine machine_;
  double power_;
  std::vector<double> calibration_;
  std::vector<double> class_weights_;
  std::vector<double> diagonal_;
  std::vector<double> gaps_;  // Each training graph's squared distance to its nearest, sorted.
  Archive saved_;
};

}  // namespace

Archive save_predictor(const Verdict& verdict, const Machine& machine, const Targets& targets,
                       std::span<const Graph> graphs) {
  const Matrix& values = verdict.view.representation->values;
  const std::vector<int> basis = verdict.view.graphs_by_column();
  std::vector<std::string> ids;
  std::vector<double> diagonal;
  for (const int graph : basis) {
    ids.push_back(graphs[graph].id);
    diagonal.push_back(values(graph, std::ssize(diagonal)));
  }
  std::vector<double> gaps(basis.size(), Graph::kLargestValue);
  for (Index i = 0; i < std::ssize(basis); ++i) {
    for (Index j = 0; j < std::ssize(basis); ++j) {
      gaps[i] = j == i
                    ? gaps[i]
                    : std::min(gaps[i],
                               std::max(0.0, diagonal[i] + diagonal[j] - 2 * values(basis[i], j)));
    }
  }
  std::ranges::sort(gaps);

  Archive saved;
  saved.put_part("kernel", verdict.view.model->save());
  saved.put_part("machine", machine.save());
  saved.put_value("are_classes", targets.are_classes);
  saved.put_value("names", targets.names);
  saved.put_texts("ids", std::move(ids));
  saved.put_vector("power", {&verdict.setting.gamma, 1});
  saved.put_vector("calibration", verdict.calibration);
  saved.put_vector("class_weights", targets.class_weights);
  saved.put_vector("diagonal", diagonal);
  saved.put_vector("gaps", gaps);
  return saved;
}

std::unique_ptr<Model> open_predictor(const Component& method, const Archive& saved) {
  return std::make_unique<Predictor>(method, saved);
}

}  // namespace gromlet::predict
