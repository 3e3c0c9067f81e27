#include "temporal.hpp"

#include <fmt/core.h>

#include <gromlet/formats/row_file.hpp>
#include <gromlet/text.hpp>
#include <set>

namespace gromlet::tu {
namespace {

bool is_history(const std::vector<std::string_view>& fields) {
  double earlier = 0;
  for (std::size_t at = 0; at < fields.size(); at += 2) {
    const double time = parse_real(fields[at]).value_or(-1);
    if (!(time >= earlier) || (at == 0 && time != 0)) {
      return false;
    }
    earlier = time;
  }
  return fields.size() % 2 == 0;
}

}  // namespace

bool has_label_histories(const formats::DataFile& node_labels, bool has_info) {
  // Most sets have one column, and need not be read twice.
  const std::string head = node_labels.head();
  if (Lines(trim(head)).next().value_or("").find(',') == std::string_view::npos) {
    return false;
  }
  std::set<std::size_t> widths;
  formats::RowFile file(node_labels);
  while (file.next()) {
    if (!is_history(file.fields())) {
      return false;
    }
    widths.insert(file.fields().size());
  }
  return has_info || widths.size() > 1;
}

formats::DataFile first_and_last_labels(const formats::DataFile& node_labels) {
  std::string text;
  formats::RowFile file(node_labels);
  while (file.next_or_blank()) {
    const auto& fields = file.fields();
    text += fields.size() < 2 ? "\n" : fmt::format("{},{}\n", fields[1], fields.back());
  }
  return {node_labels.path(), node_labels.name(), [text](std::size_t /*most*/) { return text; }};
}

}  // namespace gromlet::tu
