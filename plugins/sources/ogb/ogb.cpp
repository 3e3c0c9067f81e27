// The raw CSV files of the Open Graph Benchmark (Hu and others, 2020).

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <gromlet/formats/record_source.hpp>
#include <gromlet/formats/row_file.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/table.hpp>
#include <gromlet/text.hpp>
#include <numeric>

namespace gromlet::formats {
namespace {

constexpr const char* kBondOrder = "bond_order";

bool is_node_counts(const DataFile& file) { return lowercase(file.stem()) == "num-node-list"; }

std::vector<long> read_counts(const DataFile& source) {
  RowFile file(source);
  std::vector<long> counts;
  for (long count = 0; file.next_integers({&count, 1}, "one count");) {
    if (count < 0 || count > kMostItems) {
      file.fail(fmt::format("expected a count from 0 to {}", kMostItems));
    }
    counts.push_back(count);
  }
  return counts;
}

/// The benchmark codes discrete features as whole numbers.
Hint hint_for(const DataFile& features) {
  return features.text().find_first_of(".eEnN") == std::string::npos ? Hint::kLabel
                                                                     : Hint::kAttribute;
}

void set_numbered(const RowFile& file, FieldTable& table, Hint hint) {
  for (std::size_t column = 0; column < file.fields().size(); ++column) {
    table.set(std::to_string(column + 1), file.fields()[column], hint);
  }
}

class OgbReader {
 public:
  OgbReader(const DataFile& counts, const std::vector<DataFile>& files, Records& records)
      : files_(files),
        records_(records),
        counts_(counts),
        raw_(counts.folder()),
        root_(raw_.substr(0, raw_.size() - (raw_.ends_with("raw/") ? 4 : 0))),
        nodes_(read_counts(counts)),
        edges_(read_counts(required("num-edge-list"))),
        edge_path_(required("edge").path()),
        edge_file_(required("edge")) {
    if (edges_.size() != nodes_.size()) {
      throw InputError(
          {required("num-edge-list").path(), std::min(std::ssize(edges_), std::ssize(nodes_)) + 1},
          fmt::format("the file has {} counts, but there are {} graphs", edges_.size(),
                      nodes_.size()));
    }
    node_total_ = std::accumulate(nodes_.begin(), nodes_.end(), 0L);
    edge_total_ = std::accumulate(edges_.begin(), edges_.end(), 0L);
    if (const auto file = part("node-feat")) {
      node_features_.emplace(*file);
      node_path_ = file->path();
      node_hint_ = hint_for(*file);
    }
    if (const auto file = part("edge-feat")) {
      edge_features_.emplace(*file);
      edge_hint_ = hint_for(*file);
    }
    if (const auto file = part("graph-label")) {
      classes_.emplace(*file);
    }
  }

  void read(const std::string& split, GraphSink& sink) {
    const std::vector<std::string> splits = read_split(split, sink);
    const std::vector<std::string> ids = read_ids();
    for (std::size_t graph = 0; graph < nodes_.size(); ++graph) {
      records_.enter(counts_.path());
      records_.add_graph(graph + 1L);
      records_.graphs.set("id", ids[graph]);
      records_.graphs.set("split", splits[graph]);
      add_class();
      add_nodes(graph);
      add_edges(graph);
    }
    edge_file_.require_end(edge_total_, "edges");
    if (node_features_) {
      node_features_->require_end(node_total_, "nodes");
    }
    if (edge_features_) {
      edge_features_->require_end(edge_total_, "edges");
    }
    if (classes_) {
      classes_->require_end(std::ssize(nodes_), "graphs");
    }
  }

 private:
  std::optional<DataFile> part(const std::string& name) const {
    return find_file(files_, raw_ + name + ".csv");
  }

  DataFile required(const std::string& name) const {
    auto file = part(name);
    if (!file) {
      throw InputError({counts_.path()}, "there is no " + name + ".csv.gz beside this file");
    }
    return *file;
  }

  /// Molecules have their ids in a table of their own. Other graphs count from 0.
  std::vector<std::string> read_ids() const {
    std::vector<std::string> ids(nodes_.size());
    std::ranges::generate(ids, [next = 0]() mutable { return std::to_string(next++); });
    if (const auto file = find_file(files_, root_ + "mapping/mol.csv")) {
      const Table table(file->text(), file->path(),
                        [](auto& keys) { return std::ranges::count(keys, "molid") > 0; });
      const auto column = table.find({"molid"});
      if (column && table.size() == ids.size()) {
        for (std::size_t row = 0; row < ids.size(); ++row) {
          ids[row] = table.cell(row, *column).empty() ? ids[row] : table.cell(row, *column);
        }
      }
    }
    return ids;
  }

  std::string choose_split(const std::string& wanted) const {
    const std::string prefix = root_ + "split/";
    std::vector<std::string> names;
    for (const DataFile& file : files_) {
      const std::string folder = file.folder();
      if (folder.starts_with(prefix) && folder != prefix && file.stem() == "train") {
        names.push_back(folder.substr(prefix.size(), folder.size() - prefix.size() - 1));
      }
    }
    if (wanted == "auto" ? names.size() > 1
                         : wanted != "none" && std::ranges::count(names, wanted) == 0) {
      throw InputError({counts_.path()},
                       "set 'split' to none, or to one of the data's splits: " + join(names));
    }
    return wanted != "auto" ? wanted : names.empty() ? "none" : names.front();
  }

  std::vector<std::string> read_split(const std::string& wanted, GraphSink& sink) const {
    std::vector<std::string> splits(nodes_.size());
    const std::string name = choose_split(wanted);
    // Data with one graph splits its nodes or edges.
    if (name == "none" || nodes_.size() == 1) {
      return splits;
    }
    for (const char* role : {"train", "valid", "test"}) {
      const auto source = find_file(files_, fmt::format("{}split/{}/{}.csv", root_, name, role));
      if (!source) {
        continue;
      }
      RowFile file(*source);
      for (long graph = 0; file.next_integers({&graph, 1}, "one graph's number");) {
        if (graph < 0 || graph >= std::ssize(splits) || !splits[graph].empty()) {
          file.fail(fmt::format("graph {} is not among 0 to {}, or is listed twice", graph,
                                std::ssize(splits) - 1));
        }
        splits[graph] = role;
      }
    }
    sink.record("split folder", name);
    return splits;
  }

  void add_class() {
    if (!classes_) {
      return;
    }
    if (!classes_->next_or_blank()) {
      classes_->fail_short(std::ssize(nodes_), "graphs");
    }
    if (classes_->text().find_first_of(",;\t") != std::string_view::npos) {
      set_numbered(*classes_, records_.graphs, Hint::kOnRequest);
    } else if (!classes_->fields().empty()) {
      records_.graphs.set("label", classes_->fields().front());
    }
  }

  void add_nodes(std::size_t graph) {
    if (!node_features_) {
      records_.add_numbered_nodes(nodes_[graph], 0, graph + 1L);
      return;
    }
    records_.enter(node_path_);
    for (long node = 0; node < nodes_[graph]; ++node) {
      node_features_->require_row(node_total_, "nodes");
      records_.add_numbered_nodes(1, 0, node_features_->line());
      set_numbered(*node_features_, records_.nodes, node_hint_);
    }
  }

  void add_edges(std::size_t graph) {
    records_.enter(edge_path_);
    for (long edge = 0; edge < edges_[graph]; ++edge) {
      std::array<long, 2> ends{};
      if (!edge_file_.next_integers(ends, "two node numbers")) {
        edge_file_.fail_short(edge_total_, "edges");
      }
      records_.add_edge(ends[0], ends[1], edge_file_.line());
      if (edge_features_) {
        edge_features_->require_row(edge_total_, "edges");
        set_numbered(*edge_features_, records_.edges, edge_hint_);
        add_bond_order();
      }
    }
  }

  /// The benchmark's molecules have 9 features for an atom, and 3 for a bond, its type first.
  void add_bond_order() {
    constexpr std::array kOrders = {"1", "2", "3", "1.5"};
    const bool is_molecule = node_features_ && node_features_->fields().size() == 9 &&
                             node_hint_ == Hint::kLabel && edge_features_->fields().size() == 3;
    const long type = is_molecule ? parse_integer(edge_features_->fields()[0]).value_or(-1) : -1;
    if (type >= 0 && type < std::ssize(kOrders)) {
      records_.edges.set(kBondOrder, kOrders[type], Hint::kOnRequest);
    }
  }

  const std::vector<DataFile>& files_;
  Records& records_;
  const DataFile& counts_;
  std::string raw_;
  std::string root_;
  std::vector<long> nodes_;
  std::vector<long> edges_;
  long node_total_ = 0;
  long edge_total_ = 0;
  std::string edge_path_;
  std::string node_path_;
  RowFile edge_file_;
  std::optional<RowFile> node_features_;
  std::optional<RowFile> edge_features_;
  std::optional<RowFile> classes_;
  Hint node_hint_ = Hint::kNone;
  Hint edge_hint_ = Hint::kNone;
};

class Ogb final : public RecordSource {
  void declare(Schema& schema) override {
    RecordSource::declare(schema);
    schema.parameter("split", split_,
                     "The folder under split/ to use; auto takes the only one; or none.");
  }

  int claims(const std::string& path) const override {
    return std::ranges::any_of(files_at(path), is_node_counts) ? 100 : 0;
  }

  int recognizes(const DataFile& file, std::string_view /*head*/) const override {
    return is_node_counts(file) ? 100 : 0;
  }

  bool is_companion(const DataFile& file, const std::vector<DataFile>& /*others*/) const override {
    return !is_node_counts(file);
  }

  void parse(const DataFile& file, const std::vector<DataFile>& others, Records& records,
             GraphSink& sink) const override {
    OgbReader(file, others, records).read(split_, sink);
  }

  std::string doubt_about_weight(const Field& weight, const Records& records) const override {
    const auto zeros = std::ranges::count(weight.values, "0");
    const bool has_bonds = std::ranges::count(records.edges.fields(), kBondOrder, &Field::name) > 0;
    if (has_bonds && weight.name != kBondOrder) {
      return fmt::format(
          "the edge feature {} is a code from 0, which gives {} the weight 0, as if absent; set "
          "'weight: {}' for true orders, with 1.5 for aromatic",
          weight.name, counted(zeros, "bond"), kBondOrder);
    }
    return zeros == 0 ? ""
                      : fmt::format(
                            "the edge feature {} gives {} the weight 0, so they count as absent; "
                            "if it is a code, set 'weight: none'",
                            weight.name, counted(zeros, "edge"));
  }

  std::string split_ = "auto";
};

GROMLET_COMPONENT(Ogb, "ogb", "Reads a graph-level data set of the Open Graph Benchmark.");

}  // namespace
}  // namespace gromlet::formats
