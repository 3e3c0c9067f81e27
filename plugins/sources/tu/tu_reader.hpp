#pragma once

#include <gromlet/formats/files.hpp>
#include <gromlet/formats/part_keys.hpp>
#include <gromlet/interfaces/source.hpp>

namespace gromlet::tu {

/// Columns count from 1; 0 is none.
struct Settings {
  /// Of the edge attributes. Empty: the only one, if there is only one.
  std::optional<int> weight;
  int mass = 0;  ///< Of the node attributes.
  /// Of their files. Empty: all.
  std::vector<int> labels;
  std::vector<int> attributes;
  std::string decimal = "auto";
  std::string class_file;   ///< A path, in place of the graph labels; or empty.
  formats::PartKeys parts;  ///< Their fields are numbers of columns.
};

/// "folder/name_", in lower case, for each of the least deeply nested data sets.
std::vector<std::string> prefixes_in(const std::vector<formats::DataFile>& files);

/// Reads the files PREFIXA.txt, PREFIXgraph_indicator.txt and so on.
std::vector<Graph> read_files(const std::vector<formats::DataFile>& files,
                              const std::string& prefix, const Settings& settings, GraphSink& sink);

}  // namespace gromlet::tu
