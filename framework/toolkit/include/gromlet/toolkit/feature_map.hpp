#pragma once

// A kernel for which you write only what is counted in a graph.

#include <gromlet/interfaces/graph_kernel.hpp>
#include <unordered_map>

namespace gromlet {

/// How much a graph has of each feature. Amounts of one feature add up.
class FeatureCounts {
 public:
  struct Count {
    std::uint64_t key = 0;
    double amount = 0;
  };
  using Names = std::unordered_map<std::uint64_t, std::string>;

  /// It notes the features' names in `names`, if that is given.
  explicit FeatureCounts(Names* names = nullptr) : names_(names) {}

  /// By a number or a hash, which must mean the same in every graph.
  void add(std::uint64_t key, double amount = 1);
  void add(std::string_view name, double amount = 1);
  /// A vector, whose features are named by their positions.
  void add_vector(std::span<const double> amounts);

  /// Sorted by key.
  std::vector<Count> take() &&;

 private:
  void grow();
  /// The place of the key in slots_, or the free one that it would take.
  std::size_t slot_of(std::uint64_t key) const;

  std::vector<Count> counts_;
  std::vector<int> slots_;  // A hash table of positions in counts_, from 1.
  Names* names_;
};

/// It declares `normalize`, `similarity`, `output` and `columns`.
class FeatureMap : public GraphKernel {
 public:
  ~FeatureMap() override;

  /// Called for many graphs at once.
  virtual void count(const Graph& graph, FeatureCounts& counts) const = 0;

  void declare(Schema& schema) override;
  bool pairwise() const override { return settings_.output == "kernel"; }
  MethodAbilities abilities() const override;
  std::unique_ptr<Model> fit(const GraphStream& graphs, Context& context) const override;
  std::unique_ptr<Model> load(const Archive& saved) const override;
  void review_fit(const Model& model, const GraphStream& graphs, Context& context) const override;

  struct Settings {
    bool normalize = true;
    std::string similarity = "dot";
    std::string output = "kernel";
    int columns = 0;
  };
  const Settings& settings() const { return settings_; }

 protected:
  Settings settings_;  ///< A constructor may change the defaults.
};

}  // namespace gromlet
