// The text format of the TUDataset collection (Morris and others, 2020).

#include <gromlet/formats/numbers.hpp>
#include <gromlet/formats/record_source.hpp>
#include <gromlet/plugin.hpp>

#include "collection.hpp"
#include "tu_reader.hpp"

namespace gromlet::tu {
namespace {

class Tu final : public Source {
 public:
  void declare(Schema& schema) override {
    schema.parameter("path", path_, "The folder or zip with NAME_A.txt and its sister files.")
        .path();
    schema.parameter("name", name_,
                     "Instead of a path: a data set in GROMLET_DATA, the cache or the collection.");
    schema.parameter("url", server_.url,
                     "Where NAME.zip is downloaded from. Overrides GROMLET_DATA_URL.");
    schema.parameter("timeout", server_.timeout, "Seconds to wait for a silent server.")
        .at_least(1);
    schema
        .parameter("classes", settings_.class_file,
                   "A file of classes, in place of NAME_graph_labels.txt.")
        .path();
    schema
        .parameter("labels", settings_.labels,
                   "The node label columns to keep, from 1; 0 for none; [] for all.")
        .at_least(0);
    schema
        .parameter("attributes", settings_.attributes,
                   "The node attributes to keep, from 1; 0 for none; [] for all.")
        .at_least(0);
    schema
        .parameter(
            "weight", settings_.weight,
            "The edge attribute that is the weight, from 1; 0 for none. auto takes a lone one.")
        .at_least(0);
    schema
        .parameter("mass", settings_.mass,
                   "The node attribute that is the mass, from 1; 0 for none.")
        .at_least(0);
    settings_.parts.declare(schema);
    formats::Numbers::declare(schema, settings_.decimal);
  }

  void validate(std::vector<Objection>& objections) const override {
    if (path_.empty() == name_.empty()) {
      objections.push_back({"name", "give either 'path' or 'name'"});
    }
  }

  int claims(const std::string& path) const override {
    return prefixes_in(formats::files_at(path)).empty() ? 0 : 100;
  }
  GraphParts parts_used() const override { return settings_.parts.asked(); }

  bool finds_by_name() const override { return true; }

  void read(GraphSink& sink, Context& context) const override {
    const std::string path = path_.empty() ? locate(name_, server_, context) : path_;
    const std::vector<formats::DataFile> files = formats::files_at(path);
    const std::vector<std::string> prefixes = prefixes_in(files);
    if (prefixes.size() != 1) {
      throw InputError({path}, prefixes.empty()
                                   ? "not a TU data set: it has no NAME_A.txt"
                                   : "holds several TU data sets; give the path of one NAME_A.txt");
    }
    formats::hand_over(
        read_files(formats::is_single_file(path) ? formats::files_beside(path) : files,
                   prefixes.front(), settings_, sink),
        sink);
  }

 private:
  std::string path_;
  std::string name_;
  Server server_;
  Settings settings_;
};

GROMLET_COMPONENT(Tu, "tu", "Reads the TU collection's text format, and downloads its data sets.");

}  // namespace
}  // namespace gromlet::tu
