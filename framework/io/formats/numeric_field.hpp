#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <gromlet/formats/numbers.hpp>
#include <gromlet/formats/records.hpp>
#include <gromlet/text.hpp>

#include "missing.hpp"

namespace gromlet::formats {

inline std::string edge_name(const Graph& graph, const Edge& edge) {
  return fmt::format("graph {}, edge from node {} to {}", in_quotes(graph.id),
                     in_quotes(graph.node_id(edge.from)), in_quotes(graph.node_id(edge.to)));
}

/// A field whose values are numbers, or lists of numbers that all have one length.
class NumericField {
 public:
  NumericField(const Field& field, const FieldTable& table, const char* setting,
               const std::string& decimal)
      : field_(field), table_(table), setting_(setting), numbers_(decimal) {
    for (const std::string& value : field.values) {
      numbers_.observe(value);
    }
  }

  /// For lists whose length may differ from graph to graph.
  void forget_width() { width_ = 0; }
  bool has(Index row) const { return !is_missing(field_.at(row)); }

  /// `owner` names the graph and node for a message.
  void append(Index row, std::vector<double>& values, const std::function<std::string()>& owner) {
    const auto fail = [&](const std::string& reason) {
      throw InputError(table_.where(row),
                       fmt::format("{}, field {}: {}", owner(), in_quotes(field_.name), reason));
    };
    const std::string_view text = field_.at(row);
    if (is_missing(text)) {
      fail(fmt::format("there is no value; fill it in, or set '{}' to other fields or none",
                       setting_));
    }
    const std::size_t before = values.size();
    if (const auto number = numbers_.parse(text)) {
      values.push_back(*number);
    } else if (text == "true" || text == "false") {
      values.push_back(text == "true" ? 1 : 0);
    } else if (looks_numeric(text) || !append_list(text, values)) {
      fail(numbers_.complaint(text));
    }
    const std::span added = std::span(values).subspan(before);
    if (!std::ranges::all_of(added, [](double value) { return std::isfinite(value); })) {
      fail(in_quotes(text) + " is not finite; replace it with a number");
    }
    width_ = width_ == 0 ? added.size() : width_;
    if (added.size() != width_) {
      fail(fmt::format("expected {}, found {}", counted(width_, "number"), in_quotes(text)));
    }
  }

  double single(Index row, const std::function<std::string()>& owner) {
    width_ = 1;
    scratch_.clear();
    append(row, scratch_, owner);
    return scratch_.front();
  }

 private:
  static bool append_list(std::string_view text, std::vector<double>& values) {
    constexpr std::string_view kBetween = "[](), ;\t\r\n";
    const std::size_t before = values.size();
    for (auto start = text.find_first_not_of(kBetween); start != std::string_view::npos;) {
      const std::size_t end = text.find_first_of(kBetween, start);
      const auto number = parse_real(text.substr(start, end - start));
      if (!number) {
        return false;
      }
      values.push_back(*number);
      start = text.find_first_not_of(kBetween, end);
    }
    // Accountants write (2) for -2.
    return values.size() > before + (text.starts_with('(') && !text.ends_with(",)") ? 1 : 0);
  }

  const Field& field_;
  const FieldTable& table_;
  const char* setting_;
  Numbers numbers_;
  std::size_t width_ = 0;
  std::vector<double> scratch_;
};

}  // namespace gromlet::formats
