// The expected values are scikit-learn 1.9.1's, from the functions named beside them.

#include <gromlet/numerics/isomorphism.hpp>
#include <gromlet/toolkit/scores.hpp>

#include "support/components.hpp"
#include "support/graphs.hpp"

namespace gromlet::testing {
namespace {

const std::vector<int> kTruth = {1, 2, 0, 2, 0, 0, 2, 0, 1, 0, 1, 1,
                                 0, 1, 0, 0, 0, 0, 0, 0, 1, 0, 0, 2};

doctest::Approx closely(double value) { return doctest::Approx(value).epsilon(1e-12); }

void check_clusters(const std::vector<int>& truth, const std::vector<int>& found, double rand_index,
                    double ari, double nmi) {
  const ClusterScores scores = cluster_scores(contingency(truth, 3, found, 4));
  CHECK(scores.rand_index == closely(rand_index));  // rand_score
  CHECK(scores.ari == closely(ari));                // adjusted_rand_score
  CHECK(scores.nmi == closely(nmi));                // normalized_mutual_info_score
}

TEST_CASE("classification scores are scikit-learn's") {
  const std::vector predicted = {0, 0, 0, 2, 0, 2, 2, 0, 2, 0, 1, 2,
                                 0, 1, 0, 0, 0, 2, 0, 0, 2, 0, 0, 1};
  const Matrix confusion = contingency(kTruth, 3, predicted, 3);
  CHECK(confusion == matrix_of({{12, 0, 2}, {1, 2, 3}, {1, 1, 2}}));   // confusion_matrix
  CHECK(accuracy(confusion) == closely(0.6666666666666666));           // accuracy_score
  CHECK(balanced_accuracy(confusion) == closely(0.5634920634920635));  // balanced_accuracy_score
  CHECK(majority_share(confusion) == closely(14.0 / 24));
  // A class that is predicted but never true.
  CHECK(balanced_accuracy(contingency(std::vector{0, 0, 0, 2}, 3, std::vector{0, 1, 0, 2}, 3)) ==
        closely(0.8333333333333333));
}

TEST_CASE("clustering scores are scikit-learn's") {
  check_clusters(kTruth, {2, 3, 1, 0, 3, 1, 3, 0, 0, 1, 2, 2, 0, 2, 1, 1, 2, 1, 2, 0, 2, 1, 2, 3},
                 0.6485507246376812, 0.21929312959290798, 0.38725449934364176);
  check_clusters({0, 0, 1, 1}, {0, 0, 0, 0}, 1.0 / 3, 0, 0);
  check_clusters({0, 0, 0}, {0, 0, 0}, 1, 1, 1);
  check_clusters({0, 1, 2}, {2, 0, 1}, 1, 1, 1);
  check_clusters({0, 0, 1, 1}, {0, 1, 0, 1}, 1.0 / 3, -0.5, 0);
}

TEST_CASE("the Rand index's chance level is what random clusters score") {
  constexpr int kDraws = 1000;
  Random random(3);
  double mean = 0;
  std::vector<int> found(kTruth.size());
  for (int draw = 0; draw < kDraws; ++draw) {
    for (int& cluster : found) {
      cluster = static_cast<int>(random.below(4));
    }
    mean += cluster_scores(contingency(kTruth, 3, found, 4)).rand_index / kDraws;
  }
  CHECK(std::abs(cluster_scores(contingency(kTruth, 3, found, 4)).rand_index_chance - mean) <
        0.003);
}

TEST_CASE("the area under the ROC curve is scikit-learn's, with ties") {
  CHECK(area_under_roc(std::vector{.9, .4, .4, .1, .7}, {.4, .2, .1, .8, 0, .4, -1}) ==
        closely(0.7285714285714286));  // roc_auc_score
}

TEST_CASE("renumbered copies are found, and a changed label, attribute or weight makes no copy") {
  Random random(5);
  const Graph graph = random_graph(
      9, {.density = 0.5, .labels = 2, .attributes = 1, .weighted = true, .masses = true}, random);
  std::vector<Graph> graphs = {graph, shuffled(graph, random), graph, graph, graph};
  graphs[1].graph_class = "another";
  graphs[2].labels[0][0] = "another";
  graphs[3].attributes(0, 0) += 1;
  std::vector<Edge> edges = graph.adjacency.edges();
  edges[0].weight += 1;
  graphs[4].adjacency = Adjacency(9, edges);
  // Colour refinement cannot tell two triangles from a hexagon.
  graphs.push_back(graph_of(6, {{0, 1}, {1, 2}, {2, 0}, {3, 4}, {4, 5}, {5, 3}}));
  graphs.push_back(graph_of(6, {{0, 1}, {1, 2}, {2, 3}, {3, 4}, {4, 5}, {5, 0}}));
  graphs.push_back(shuffled(graphs.back(), random));
  CHECK(first_isomorphic_copies(graphs, context()) == std::vector{0, 0, 2, 3, 4, 5, 6, 6});
}

}  // namespace
}  // namespace gromlet::testing
