#pragma once

#include <gromlet/formats/files.hpp>
#include <gromlet/formats/part_keys.hpp>
#include <gromlet/formats/records.hpp>
#include <gromlet/interfaces/source.hpp>

namespace gromlet::formats {

/// Which field plays which role. Each is a name, "auto" or "none".
struct Roles {
  std::string graph_class = "auto";
  std::string id = "auto";
  std::vector<std::string> labels = {"auto"};
  std::vector<std::string> attributes = {"auto"};
  std::string weight = "auto";
  std::string mass = "auto";
  std::string decimal = "auto";
  std::string class_file;  ///< A path, or empty.
  PartKeys parts = {};
  std::string group = "none";
};

/// The base of a source that reads files. It brings folders, zip and gzip, the choice of fields and
/// class files, and leaves two questions to the format.
class RecordSource : public Source {
 public:
  /// The score for a file that has only the format's extension: enough to get the format's error.
  static constexpr int kByExtension = 5;
  /// For plain tables, which several sources could read, from the weakest evidence up: the rows
  /// have the right shape; their values are telling; columns have the right names.
  static constexpr int kByRows = 20;
  static constexpr int kByValues = 24;
  static constexpr int kByColumns = 28;
  /// For lines that start with the format's own words.
  static constexpr int kByKeywords = 35;

  ~RecordSource() override;
  void declare(Schema& schema) override;
  GraphParts parts_used() const override { return roles_.parts.asked(); }
  int claims(const std::string& path) const override;
  void read(GraphSink& sink, Context& context) const final;

 protected:
  /// Like claims(), for one file whose text starts with `head`.
  virtual int recognizes(const DataFile& file, std::string_view head) const = 0;
  /// Adds the file's graphs. `others` are the files around it.
  virtual void parse(const DataFile& file, const std::vector<DataFile>& others, Records& records,
                     GraphSink& sink) const = 0;
  /// Whether parse() reads this file along with another one.
  virtual bool is_companion(const DataFile& file, const std::vector<DataFile>& others) const;
  /// A warning if the edge field that was chosen as the weight holds codes; otherwise empty.
  virtual std::string doubt_about_weight(const Field& weight, const Records& records) const;
  /// Called once all files are parsed, and before their fields get roles.
  virtual void finish(const std::vector<DataFile>& others, Records& records, GraphSink& sink) const;
  /// For a format that one file of a folder may fit by chance: most of them must then fit.
  virtual bool claims_by_majority() const { return false; }
  /// Whether each graph is one line, after header_lines(). A large file can then be read in pieces.
  virtual bool has_graph_lines() const { return false; }
  virtual long header_lines(const DataFile& /*file*/) const { return 0; }

  const std::string& data_path() const { return path_; }
  const Roles& field_roles() const { return roles_; }

 private:
  std::vector<DataFile> graph_files(const std::vector<DataFile>& files, GraphSink& sink) const;
  /// Settles `roles.id` if it has `graphs_before`, which it adds its graphs to.
  std::vector<Graph> graphs_in(const std::vector<DataFile>& chosen,
                               const std::vector<DataFile>& files,
                               const std::vector<DataFile>& others, Roles& roles,
                               Index* graphs_before, GraphSink& sink, Context& context) const;

  std::string path_;
  Roles roles_;
};

/// Replaces the graphs' classes with those of a list in their order, or of a table of id and class.
void read_class_file(const DataFile& file, std::span<Graph> graphs, GraphSink& sink);

/// Joins the classes that are one class in two spellings, such as 1 and 1.0.
void unify_classes(std::span<Graph> graphs, const std::string& file, GraphSink& sink);

/// Adds the graphs for as long as the sink wants them.
void hand_over(std::vector<Graph> graphs, GraphSink& sink);

}  // namespace gromlet::formats
