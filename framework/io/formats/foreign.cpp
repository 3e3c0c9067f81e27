#include <fmt/core.h>

#include <algorithm>
#include <gromlet/formats/foreign.hpp>
#include <gromlet/formats/numbers.hpp>
#include <gromlet/rows.hpp>
#include <gromlet/text.hpp>
#include <set>

namespace gromlet::formats {
namespace {

using Words = std::vector<std::string_view>;

/// The start of a file, as text and as the words of each line that has any.
struct Start {
  explicit Start(std::string_view head) : text(head) {
    constexpr std::size_t kMostLines = 200;
    Lines all(head);
    for (auto line = all.next(); line && lines.size() < kMostLines; line = all.next()) {
      if (Words words = words_of(*line); !words.empty()) {
        lines.push_back(std::move(words));
      }
    }
  }

  template <class Test>
  bool any_line(const Test& test) const {
    return std::ranges::any_of(lines, test);
  }

  std::string_view text;
  std::vector<Words> lines;
};

bool is_dot(const Start& start) {
  return start.text.find('{') != std::string_view::npos && start.any_line([](const Words& words) {
    const std::string first = lowercase(words[words[0] == "strict" && words.size() > 1 ? 1 : 0]);
    const std::string keyword = first.substr(0, first.find('{'));
    return keyword == "digraph" ||
           (keyword == "graph" && (words.size() == 1 || words.back().ends_with('{') ||
                                   std::ranges::count(words, "--") > 0));
  });
}

/// A line "# hub", then a line for each of its neighbours, with or without a weight.
bool is_lgl(const Start& start) {
  std::set<std::string_view> hubs;
  std::set<std::string_view> neighbors;
  bool has_no_edge = false;
  for (const Words& words : start.lines) {
    if (words[0] == "#" && words.size() == 2) {
      hubs.insert(words[1]);
    } else if (hubs.empty() || words.size() > 2 || !(words.size() == 1 || parse_real(words[1])) ||
               words[0].find_first_of(",;|") != std::string_view::npos) {
      return false;
    } else {
      neighbors.insert(words[0]);
      has_no_edge = has_no_edge || words.size() == 1 || is_fraction(words[1]);
    }
  }
  const auto is_named_neighbor = [&](std::string_view hub) {
    return !parse_integer(hub) && neighbors.contains(hub);
  };
  return hubs.size() > 1 && (has_no_edge || std::ranges::any_of(hubs, is_named_neighbor));
}

/// A node, a kind of interaction, and one or more nodes.
bool is_sif(const Start& start) {
  std::set<std::string_view> firsts;
  std::set<std::string_view> kinds;
  std::set<std::string_view> thirds;
  for (const Words& words : start.lines) {
    if (words.size() == 2 || (words.size() > 2 && looks_numeric(words[1]))) {
      return false;
    }
    firsts.insert(words[0]);
    if (words.size() > 2) {
      kinds.insert(words[1]);
      thirds.insert(words.begin() + 2, words.end());
    }
  }
  const auto is_first = [&](std::string_view word) { return firsts.contains(word); };
  return kinds.size() < firsts.size() && std::ranges::any_of(thirds, is_first) &&
         std::ranges::none_of(kinds, is_first);
}

bool is_dimacs(const Start& start) {
  return start.any_line([](const Words& words) {
    return words.size() == 4 && words[0] == "p" && !looks_numeric(words[1]) &&
           parse_integer(words[2]) && parse_integer(words[3]);
  }) && std::ranges::all_of(start.lines, [](const Words& words) { return words[0].size() == 1; });
}

/// Seven columns, of which the last is the parent, and the first point has none.
bool is_swc(const Start& start) {
  const auto row =
      std::ranges::find_if(start.lines, [](auto& words) { return !words[0].starts_with('#'); });
  return row != start.lines.end() && row->size() == 7 && row->front() == "1" &&
         row->back() == "-1" && start.lines.end() - row != 7;
}

bool is_pdb(const Start& start) {
  return start.text.starts_with("HEADER    ") || start.any_line([](const Words& words) {
    return words.size() > 7 && (words[0] == "ATOM" || words[0].starts_with("HETATM"));
  });
}

/// networkx follows "node degree" with lines "neighbour {fields}".
bool is_multiline_adjacency_list(const Start& start) {
  return start.any_line([](auto& words) {
    return words.size() > 1 && words[1].starts_with('{') && words.back().ends_with('}');
  }) && start.any_line([](auto& words) { return words.size() == 2 && parse_integer(words[1]); });
}

struct Foreign {
  const char* name;
  const char* extensions;  ///< Each between blanks.
  const char* mark;        ///< Text that its start holds, or null.
  bool (*test)(const Start&);
  const char* conversion;
};

constexpr const char* kByOpenBabel = "convert it with Open Babel: obabel FILE -O out.sdf";
constexpr const char* kByNumPy = "load it in Python, and save each matrix with numpy.save";
constexpr const char* kByPandas = "load it in Python, and save it with pandas' to_csv";

constexpr Foreign kForeign[] = {
    {"MATLAB's format", " .mat ", "MAT-file", nullptr,
     "use writematrix in MATLAB, or scipy.io.loadmat and numpy.save in Python"},
    {"Excel's format", " .xls .xlsx .xlsb ", "office:spreadsheet", nullptr,
     "save the sheet as CSV"},
    {"ChemDraw's format", " .cdx ", "VjCD0100", nullptr, kByOpenBabel},
    {"ChemDraw's XML", " .cdxml ", "<CDXML", nullptr, kByOpenBabel},
    {"MOL2", " .mol2 ", "@<TRIPOS>", nullptr, kByOpenBabel},
    {"GXL", " .gxl ", "<gxl", nullptr, "convert it with Graphviz: gxl2gv FILE | gv2gml > out.gml"},
    {"HDF5", " .h5 .hdf5 ", "HDF\r\n", nullptr, kByNumPy},
    {"Parquet", " .parquet ", nullptr, nullptr, kByPandas},
    {"a Python pickle", " .pkl .pickle .gpickle .pt ", nullptr, nullptr,
     "load it in Python, and pass the graphs to the package gromlet"},
    {"PDB", " .pdb .ent .cif ", nullptr, is_pdb,
     "convert it with Open Babel: obabel FILE -O out.sdf for bonds, or out.xyz for points"},
    {"SWC", " .swc ", nullptr, is_swc,
     "for its tree, set 'source: 1' and 'target: 7'; for its points, 'coordinates: [3, 4, 5]'"},
    {"DIMACS", " .col .clq .dimacs ", nullptr, is_dimacs,
     "keep its edges: awk '/^[ea] / {print $2, $3, $4}' FILE > edges.txt"},
    {"DOT", " .dot .gv ", nullptr, is_dot, "convert it with Graphviz: gv2gml FILE > out.gml"},
    {"LGL", " .lgl ", nullptr, is_lgl,
     "convert it with igraph: Graph.Read_Lgl(FILE).write_graphml('out.graphml')"},
    {"a multiline adjacency list", " .multiline_adjlist ", nullptr, is_multiline_adjacency_list,
     "convert it with networkx: write_graphml(read_multiline_adjlist(FILE), 'out.graphml')"},
    {"an adjacency list", " .adjlist ", nullptr, nullptr,
     "convert it with networkx: write_graphml(read_adjlist(FILE), 'out.graphml')"},
    {"SIF", " .sif ", nullptr, is_sif,
     "export GraphML from Cytoscape; or, if each line has one edge, set 'source: 1' and 'target: "
     "3'"},
};

}  // namespace

std::optional<std::string> foreign_format_advice(const DataFile& file, std::string_view head) {
  const Start start(head);
  const std::string extension = " " + file.extension() + " ";
  const auto* found = std::ranges::find_if(kForeign, [&](const Foreign& format) {
    return std::string_view(format.extensions).find(extension) != std::string_view::npos ||
           (format.mark != nullptr && head.find(format.mark) != std::string_view::npos);
  });
  if (found == std::end(kForeign)) {
    found = std::ranges::find_if(kForeign, [&](const Foreign& format) {
      return format.test != nullptr && format.test(start);
    });
  }
  if (found == std::end(kForeign)) {
    return std::nullopt;
  }
  return fmt::format("this looks like {}, which is not read; {}", found->name, found->conversion);
}

}  // namespace gromlet::formats
