// Pajek's networks (.net) and projects (.paj).

#include <algorithm>
#include <gromlet/formats/record_source.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/text.hpp>
#include <utility>

#include "network.hpp"

namespace gromlet::formats {
namespace {

void set_all(const Network::Fields& fields, FieldTable& table) {
  for (const auto& [name, value, hint] : fields) {
    table.set(name, value, hint);
  }
}

void add_network(const Network& network, Records& records) {
  records.add_graph(network.line);
  records.graphs.set("name", network.name);
  long added = 0;
  for (const auto& [vertex, fields] : network.described) {
    records.add_numbered_nodes(vertex - std::exchange(added, vertex), 1, network.line);
    set_all(fields, records.nodes);
  }
  records.add_numbered_nodes(std::max(network.vertices - added, 0L), 1, network.line);
  for (const Network::Link& link : network.links) {
    records.add_edge(link.from - 1, link.to - 1, link.line);
    set_all(link.fields, records.edges);
    if (link.is_arc) {
      records.mark_directed();
    } else {
      records.mark_two_way();
    }
  }
}

class Pajek final : public RecordSource {
  bool yields_its_name() const override { return true; }

  int recognizes(const DataFile& file, std::string_view head) const override {
    Lines lines(head);
    while (const auto line = lines.next()) {
      const std::string start = lowercase(trim(*line).substr(0, 9));
      if (start == "*vertices" || start.starts_with("*network")) {
        return kByKeywords;
      }
    }
    return file.extension() == ".net" || file.extension() == ".paj" ? kByExtension : 0;
  }

  void parse(const DataFile& file, const std::vector<DataFile>& /*others*/, Records& records,
             GraphSink& /*sink*/) const override {
    records.ids_are_handles = true;
    const std::string text = file.text();
    for (const Network& network : parse_pajek(text, records)) {
      add_network(network, records);
    }
  }
};

GROMLET_COMPONENT(Pajek, "pajek", "Reads Pajek's networks and projects.");

}  // namespace
}  // namespace gromlet::formats
