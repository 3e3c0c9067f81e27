#pragma once

#include <gromlet/formats/record_source.hpp>

namespace gromlet::formats {

/// The fields that play each role, or null.
struct Choice {
  const Field* graph_class = nullptr;
  const Field* id = nullptr;
  const Field* group = nullptr;
  const Field* split = nullptr;
  const Field* node_name = nullptr;
  std::vector<const Field*> labels;
  std::vector<const Field*> attributes;
  const Field* mass = nullptr;
  const Field* weight = nullptr;
  std::vector<const Field*> edge_labels;
  std::vector<const Field*> edge_attributes;
  std::vector<const Field*> responses;
  const Field* structure_row = nullptr;
  const Field* coordinates = nullptr;
};

/// Follows `roles`, settles what they leave to auto, and tells `sink` what it took and ignored.
Choice choose_fields(const Records& records, const Roles& roles, const std::string& path,
                     GraphSink& sink);

/// Of those that are not null.
std::vector<std::string> names_of(std::span<const Field* const> fields);

/// "train", "valid" or "test" for their usual spellings, and else empty.
std::string split_named(std::string_view value);

}  // namespace gromlet::formats
