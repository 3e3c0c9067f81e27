#pragma once

// What the kernels of Kondor and Pan, "The Multiscale Laplacian Graph Kernel" (2016), share. Each
// is the overlap |S1|^¼ |S2|^¼ / |½(S1 + S2)|^½ of two Gaussians with S = Xᵀ L⁻¹ X + γI.

#include <gromlet/interfaces/graph_kernel.hpp>
#include <gromlet/interfaces/node_kernel.hpp>
#include <gromlet/text.hpp>
#include <gromlet/toolkit/graph_archive.hpp>

namespace gromlet::laplacian {

struct Ridges {
  double eta = 0.01;    ///< η in L = D − A + ηI.
  double gamma = 0.01;  ///< γ.
};

class LaplacianKernel : public GraphKernel {
 public:
  void declare(Schema& schema) override;
  void check_data(const DataOutline& data) const override;
  std::string cure(Flaw flaw) const override;

 protected:
  Ridges ridges_;
};

class FeatureSpaceKernel : public LaplacianKernel {
 public:
  void declare(Schema& schema) override;

 protected:
  Slot<NodeKernel> node_kernel_;
};

class MultiscaleKernel : public FeatureSpaceKernel {
 public:
  void declare(Schema& schema) override;
  void validate(std::vector<Objection>& objections) const override;

 protected:
  std::vector<int> radii_ = {1, 2, 4};
};

/// Throws InputError for negative weights, and for a graph too large to factorise densely.
void require_laplacians(std::span<const Graph> graphs);
/// Also requires the graphs to have features, and of this shape.
void require_laplacians(std::span<const Graph> graphs, const FeatureShape& shape);

/// Runs `work`, and names `graph` in any InputError.
template <class Work>
auto about_graph(const Graph& graph, const Work& work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw InputError("graph " + in_quotes(graph.id) + ": " + error.what());
  }
}

}  // namespace gromlet::laplacian
