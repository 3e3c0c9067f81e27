#include "matrix_graph.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <gromlet/memory.hpp>
#include <gromlet/text.hpp>

namespace gromlet::formats {
namespace {

constexpr double kRounding = 1e-6;

bool is_on_diagonal(const Entry& entry) { return entry.row == entry.column; }

[[noreturn]] void refuse_entry(const Square& square, const Entry& entry,
                               const std::string& reason) {
  const auto name = [&](int node) {
    return square.names.empty() ? std::to_string(node + 1) : in_quotes(square.names[node]);
  };
  throw InputError(square.where, fmt::format("row {}, column {}: {} {}", name(entry.row),
                                             name(entry.column), entry.value, reason));
}

/// Fisher's z, and many tools, leave the diagonal infinite or NaN.
void require_finite(Square& square) {
  const auto is_unusable = [](const Entry& entry) { return !std::isfinite(entry.value); };
  std::erase_if(square.entries,
                [&](const Entry& entry) { return is_on_diagonal(entry) && is_unusable(entry); });
  if (const auto found = std::ranges::find_if(square.entries, is_unusable);
      found != square.entries.end()) {
    refuse_entry(square, *found, "is not finite; write 0 for no edge");
  }
}

std::string kind_of(const Square& square) {
  if (square.holds_distances) {
    return "distance";
  }
  const auto magnitude = [](const Entry& entry) { return std::abs(entry.value); };
  const bool is_correlation =
      square.has_diagonal_of(1) &&
      magnitude(std::ranges::max(square.entries, {}, magnitude)) < 1 + kRounding &&
      std::ranges::any_of(square.entries,
                          [](const Entry& entry) { return entry.value < 1 - kRounding; });
  return is_correlation ? "correlation" : "adjacency";
}

Matrix distances_in(const Square& square, bool is_undirected) {
  require_memory(64.0 * square.size * square.size, square.where.file + ": its distances",
                 "set 'kind: adjacency'");
  Matrix distances(square.size, square.size);
  for (const Entry& entry : square.entries) {
    const double mirror = square.at(entry.column, entry.row);
    if (entry.value < 0 || (!is_undirected && entry.value != mirror)) {
      refuse_entry(square, entry,
                   "is no distance, for those are symmetric and not negative; check 'kind'");
    }
    distances(entry.row, entry.column) = distances(entry.column, entry.row) =
        std::max(entry.value, mirror);
  }
  return distances;
}

/// An edge stays if it is among the `count` strongest of its start, or of either end if it has no
/// direction. Ties all stay, so that the nodes' order does not matter.
void keep_strongest(std::vector<Entry>& edges, Index nodes, int count, bool is_undirected,
                    double sign) {
  std::vector<std::vector<double>> strengths(nodes);
  for (const Entry& edge : edges) {
    if (!is_on_diagonal(edge)) {
      strengths[edge.row].push_back(sign * edge.value);
      if (is_undirected) {
        strengths[edge.column].push_back(sign * edge.value);
      }
    }
  }
  std::vector<double> least(nodes, -HUGE_VAL);
  for (Index node = 0; node < nodes; ++node) {
    if (std::vector<double>& own = strengths[node]; std::ssize(own) > count) {
      std::ranges::nth_element(own, own.begin() + count - 1, std::greater());
      least[node] = own[count - 1];
    }
  }
  std::erase_if(edges, [&](const Entry& edge) {
    const double bar =
        is_undirected ? std::min(least[edge.row], least[edge.column]) : least[edge.row];
    return !is_on_diagonal(edge) && sign * edge.value < bar;
  });
}

}  // namespace

double Square::at(int row, int column) const {
  const auto place = [](const Entry& entry) { return std::pair(entry.row, entry.column); };
  const auto found = std::ranges::lower_bound(entries, std::pair(row, column), {}, place);
  return found != entries.end() && place(*found) == std::pair(row, column) ? found->value : 0;
}

bool Square::is_symmetric() const {
  return std::ranges::none_of(entries, [&](const Entry& entry) {
    return std::abs(entry.value - at(entry.column, entry.row)) > kRounding * std::abs(entry.value);
  });
}

bool Square::is_triangular() const {
  return std::ranges::all_of(entries,
                             [](const Entry& entry) { return entry.row <= entry.column; }) ||
         std::ranges::all_of(entries, [](const Entry& entry) { return entry.row >= entry.column; });
}

bool Square::has_diagonal_of(double value) const {
  for (int node = 0; node < size; ++node) {
    if (std::abs(at(node, node) - value) > kRounding) {
      return false;
    }
  }
  return size > 0;
}

void add_matrix_edges(Square square, const MatrixSettings& settings, Records& records,
                      GraphSink& sink) {
  require_finite(square);
  const std::string kind = settings.kind == "auto" ? kind_of(square) : settings.kind;
  sink.record("kind", kind);
  if (kind != "adjacency") {
    std::erase_if(square.entries, is_on_diagonal);
  }
  for (Entry& entry : square.entries) {
    entry.value = settings.magnitudes ? std::abs(entry.value) : entry.value;
  }
  const bool is_symmetric = square.is_symmetric();
  const bool is_distance = kind == "distance";
  const bool keeps_arcs = records.keeps_directions && !is_distance;
  const bool is_undirected = !keeps_arcs && (is_symmetric || square.is_triangular());

  std::vector<Entry> edges;
  if (is_distance) {
    const Matrix& distances = records.shapes.back().structure = distances_in(square, is_undirected);
    for (int row = 0; row < square.size; ++row) {
      for (int column = row + 1; column < square.size; ++column) {
        edges.push_back({row, column, distances(row, column)});
      }
    }
  } else {
    edges = std::move(square.entries);
    std::erase_if(edges, [&](const Entry& edge) {
      return is_undirected && is_symmetric && edge.row > edge.column;
    });
  }
  const double sign = is_distance ? -1 : 1;
  if (const auto threshold = settings.threshold) {
    std::erase_if(edges, [&](const Entry& edge) { return sign * edge.value < sign * *threshold; });
  }
  if (settings.strongest > 0) {
    keep_strongest(edges, square.size, settings.strongest, is_undirected, sign);
  }
  if (!is_undirected) {
    records.mark_directed();
  }
  for (const auto& [from, to, weight] : edges) {
    records.add_weighted_edge({from, to, weight}, square.where.line);
    if (is_undirected) {
      records.mark_two_way();
    }
  }
}

}  // namespace gromlet::formats
