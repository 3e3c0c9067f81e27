#include "machine.hpp"

#include <algorithm>
#include <gromlet/toolkit/graph_archive.hpp>
#include <gromlet/toolkit/representation.hpp>
#include <numeric>

namespace gromlet::predict {
namespace {

/// Each output's mean over the nearest columns that have it. Returns the output with the most
/// votes.
int poll_neighbors(const Machine& machine, std::span<const double> nearness,
                   std::span<double> scores) {
  // By class: minus its votes, then its nearest graph, which settles a draw.
  std::vector<std::pair<double, double>> standings(machine.outputs);
  std::vector<double> known(nearness.size());
  for (Index output = 0; output < machine.outputs; ++output) {
    const auto values = machine.weights.row(output);
    std::ranges::transform(nearness, values, known.begin(), [](double near, double value) {
      return std::abs(value) <= Graph::kLargestValue ? near : HUGE_VAL;
    });
    // All that are as near as the last neighbour vote, or the order of the file would decide.
    const double reach = known[smallest_positions(known, machine.neighbors).back()];
    double total = 0;
    auto& [against, nearest] = standings[output] = {0, reach};
    for (std::size_t i = 0; i < known.size(); ++i) {
      if (known[i] <= reach && known[i] < HUGE_VAL) {
        total += machine.votes[i];
        against -= machine.votes[i] * values[i];
        nearest = values[i] > 0 ? std::min(nearest, known[i]) : nearest;
      }
    }
    scores[output] = total > 0 ? -against / total : 0;
  }
  return static_cast<int>(std::ranges::min_element(standings) - standings.begin());
}

}  // namespace

int settle_duels(const Matrix& duels, std::span<const double> margins, std::span<double> scores) {
  constexpr double kUnseenClass = -3;
  std::ranges::fill(scores, HUGE_VAL);
  std::vector<int> wins(scores.size());
  for (Index duel = 0; duel < duels.rows(); ++duel) {
    const auto first = static_cast<Index>(duels(duel, 0));
    const auto second = static_cast<Index>(duels(duel, 1));
    scores[second] = std::min(scores[second], -margins[duel]);
    scores[first] = std::min(scores[first], margins[duel]);
    ++wins[margins[duel] > 0 ? first : second];
  }
  std::ranges::replace(scores, HUGE_VAL, kUnseenClass);
  return static_cast<int>(std::ranges::max_element(wins) - wins.begin());
}

void Machine::add_guess(std::span<const double> row, std::span<const double> nearness,
                        Guesses& guesses) const {
  std::vector<double> scores(outputs);
  int winner = 0;
  if (neighbors > 0) {
    winner = poll_neighbors(*this, nearness, scores);
  } else {
    std::vector<double> values = offsets;
    for (Index output = 0; output < weights.rows(); ++output) {
      values[output] =
          std::inner_product(row.begin(), row.end(), weights.row(output).begin(), values[output]);
    }
    if (duels.empty()) {
      scores = values;
      winner = static_cast<int>(std::ranges::max_element(scores) - scores.begin());
    } else {
      winner = settle_duels(duels, values, scores);
    }
  }
  guesses.scores.append_row(scores);
  if (gives_classes) {
    guesses.classes.push_back(winner);
  }
}

Archive Machine::save() const {
  Archive saved;
  saved.put_matrix("weights", weights);
  saved.put_vector("offsets", offsets);
  saved.put_matrix("duels", duels);
  saved.put_value("neighbors", neighbors);
  saved.put_vector("votes", votes);
  return saved;
}

Machine Machine::load(const Archive& saved, Index columns, Index outputs, bool gives_classes) {
  Machine machine{
      .gives_classes = gives_classes, .duels = saved.matrix("duels"), .outputs = outputs};
  machine.neighbors =
      static_cast<int>(stored_index(saved.value("neighbors").real(), Index{1} << 31));
  machine.weights =
      saved.matrix("weights", machine.duels.empty() ? outputs : machine.duels.rows(), columns);
  machine.offsets = saved.vector("offsets", machine.neighbors > 0 ? 0 : machine.weights.rows());
  machine.votes = saved.vector("votes", machine.neighbors > 0 ? columns : 0);
  Archive::require(
      machine.duels.empty() || (machine.duels.columns() == 2 && machine.neighbors == 0),
      "its pairs of classes are none");
  for (const double number : machine.duels.values()) {
    stored_index(number, outputs);
  }
  return machine;
}

}  // namespace gromlet::predict
