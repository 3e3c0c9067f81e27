#include <fmt/core.h>

#include <algorithm>
#include <gromlet/formats/records.hpp>
#include <gromlet/text.hpp>

namespace gromlet::formats {
namespace {

void set_nested(const Tree& tree, const std::string& name, FieldTable& table) {
  if (tree.kind != Tree::Kind::kMap) {
    table.set(name, tree.spelled());
    return;
  }
  for (const Tree& child : tree.children) {
    set_nested(child, name + "." + child.key, table);
  }
}

void require_room_for_field(const FieldTable& table) {
  if (std::ssize(table.fields()) == kMostFields) {
    throw InputError(table.where(table.size() - 1),
                     fmt::format("the data has more than the limit of {} different fields; put "
                                 "many numbers in one list, and drop the rest",
                                 kMostFields));
  }
}

}  // namespace

std::string too_deep() {
  return fmt::format("nested deeper than the limit of {}; is the file damaged?", kDeepestNesting);
}

std::string_view Field::at(Index row) const {
  if (row < std::ssize(rows) && rows[row] == row) {
    return values[row];
  }
  const auto found = std::ranges::lower_bound(rows, row);
  return found != rows.end() && *found == row ? values[found - rows.begin()] : std::string_view();
}

void FieldTable::add_rows(Index count, const std::string& file, long line) {
  if (size_ + count > kMostItems) {
    throw InputError({file, line}, fmt::format("the data has more than the limit of {} nodes or "
                                               "edges; split it",
                                               kMostItems));
  }
  if (files_.empty() || files_.back() != file) {
    files_.push_back(file);
  }
  const int file_number = static_cast<int>(files_.size()) - 1;
  if (runs_.empty() || runs_.back().line != line || runs_.back().file != file_number) {
    runs_.push_back({static_cast<int>(size_), file_number, line});
  }
  size_ += count;
}

Location FieldTable::where(Index row) const {
  const Run& run = *(std::ranges::upper_bound(runs_, row, {}, &Run::first_row) - 1);
  return {files_[run.file], run.line};
}

void FieldTable::set(std::string_view name, std::string_view value, Hint hint) {
  if (value.empty()) {
    return;
  }
  auto position = positions_.find(name);
  if (position == positions_.end()) {
    require_room_for_field(*this);
    position = positions_.emplace(name, fields_.size()).first;
    fields_.push_back({std::string(name), hint});
  }
  Field& field = fields_[position->second];
  if (field.rows.empty() || field.rows.back() != size_ - 1) {
    field.rows.push_back(static_cast<int>(size_ - 1));
    field.values.emplace_back(value);
    return;
  }
  std::string& list = field.values.back();
  if (list.starts_with('[') && list.ends_with(']')) {
    list.pop_back();
  } else {
    list.insert(0, "[");
  }
  list.append(", ").append(value).append("]");
}

void FieldTable::put(Field field) {
  if (field.values.empty()) {
    return;
  }
  const auto [position, is_new] = positions_.try_emplace(field.name, fields_.size());
  if (is_new) {
    require_room_for_field(*this);
  }
  (is_new ? fields_.emplace_back() : fields_[position->second]) = std::move(field);
}

std::optional<Field> FieldTable::take(std::string_view name) {
  const auto position = positions_.find(name);
  if (position == positions_.end()) {
    return std::nullopt;
  }
  const std::size_t index = position->second;
  Field field = std::move(fields_[index]);
  fields_.erase(fields_.begin() + index);
  positions_.erase(position);
  for (auto& [other, place] : positions_) {
    place -= place > index ? 1 : 0;
  }
  return field;
}

bool FieldTable::is_set(std::string_view name) const {
  const auto position = positions_.find(name);
  return position != positions_.end() && fields_[position->second].rows.back() == size_ - 1;
}

void Records::fail(long line, const std::string& message) const {
  throw InputError({file_, line}, message);
}

void Records::add_graph(long line) {
  graphs.add_rows(1, file_, line);
  graphs.set(kFileField, origin.first, Hint::kOnRequest);
  graphs.set(kFolderField, origin.second, Hint::kOnRequest);
  shapes.push_back({.first_node = nodes.size(), .first_edge = edges.size()});
  positions_ = decltype(positions_)();  // clear() would visit the buckets of the largest graph.
}

void Records::add_numbered_nodes(Index count, long first_id, long line) {
  if (count < 0 || count > kMostNodesPerGraph - shapes.back().nodes) {
    fail(line, fmt::format("a graph may have 1 to {} nodes, and this one does not; is the file "
                           "damaged?",
                           kMostNodesPerGraph));
  }
  nodes.add_rows(count, file_, line);
  shapes.back().nodes += count;
  shapes.back().first_node_id = first_id;
}

void Records::mark_two_way() {
  if (keeps_directions) {
    shapes.back().two_way_edges.push_back(static_cast<int>(shapes.back().edges.size()) - 1);
  }
}

int Records::add_node(std::string_view id, long line) {
  const int position = static_cast<int>(shapes.back().nodes);
  if (id.empty()) {
    fail(line, "the node has no id; give it one");
  }
  if (!positions_.emplace(id, position).second) {
    fail(line, "the graph already has a node " + in_quotes(id) + "; give each its own id");
  }
  add_numbered_nodes(1, 0, line);
  shapes.back().node_ids.emplace_back(id);
  return position;
}

std::optional<int> Records::find_node(std::string_view id) const {
  const auto found = positions_.find(std::string(id));
  return found == positions_.end() ? std::nullopt : std::optional(found->second);
}

void Records::add_edge(Index from, Index to, long line) {
  Shape& shape = shapes.back();
  for (const Index end : {from, to}) {
    if (end < 0 || end >= shape.nodes) {
      fail(line, fmt::format("the edge names node {}, but its graph has the nodes {} to {}",
                             std::min(end, kMostItems) + shape.first_node_id, shape.first_node_id,
                             shape.first_node_id + shape.nodes - 1));
    }
  }
  edges.add_rows(1, file_, line);
  shape.edges.push_back({static_cast<int>(from), static_cast<int>(to)});
}

void Records::add_edge(std::string_view from, std::string_view to, long line) {
  const auto position = [&](std::string_view id) {
    const auto found = find_node(id);
    if (!found) {
      fail(line, id.empty() ? "the edge needs both a source and a target"
                            : "the edge names the node " + in_quotes(id) +
                                  ", which its graph does not have; add it, or check the spelling");
    }
    return *found;
  };
  const int first = position(from);
  add_edge(first, position(to), line);
}

void Records::add_weighted_edge(const Edge& edge, long line) {
  add_edge(edge.from, edge.to, line);
  shapes.back().edges.back().weight = edge.weight;
}

const Tree* Tree::find(std::string_view child) const {
  const auto found = std::ranges::find(children, child, &Tree::key);
  return found == children.end() ? nullptr : &*found;
}

std::string Tree::spelled() const {
  if (kind == Kind::kScalar) {
    return text;
  }
  std::vector<std::string> items;
  for (const Tree& child : children) {
    items.push_back(child.spelled());
  }
  return "[" + join(items) + "]";
}

std::string Tree::spelled(std::string_view child) const {
  const Tree* found = find(child);
  return found == nullptr ? "" : found->spelled();
}

void set_fields(const Tree& map, FieldTable& table,
                std::initializer_list<std::string_view> except) {
  for (const Tree& child : map.children) {
    if (std::ranges::find(except, child.key) == except.end()) {
      set_nested(child, child.key, table);
    }
  }
}

}  // namespace gromlet::formats
