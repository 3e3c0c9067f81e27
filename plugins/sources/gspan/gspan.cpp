// The input of gSpan and other subgraph miners: "t # id", then "v id label" and "e from to label".

#include <gromlet/formats/record_source.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/rows.hpp>
#include <gromlet/text.hpp>

namespace gromlet::formats {
namespace {

using Words = std::vector<std::string_view>;

/// The next line that is neither blank nor a comment; empty at the end.
Words next_statement(Lines& lines) {
  while (const auto line = lines.next()) {
    if (Words words = words_of(*line); !words.empty() && words[0][0] != '#' && words[0][0] != '%') {
      return words;
    }
  }
  return {};
}

/// "t # id class", or "t # id * support" for a mined pattern. Without the '#', it only counts.
void add_transaction(const Words& words, long line, Records& records) {
  records.add_graph(line);
  if (words.size() > 2 && words[1] == "#") {
    records.graphs.set("id", words[2]);
    if (words.size() > 4 && words[3] == "*") {
      records.graphs.set("support", words[4], Hint::kOnRequest);
    } else if (words.size() > 3) {
      records.graphs.set("class", words[3]);
    }
  }
}

/// The label is at `first`. What follows it has its column's number for a name.
void set_rest(const Words& words, std::size_t first, FieldTable& fields) {
  for (std::size_t at = first; at < words.size(); ++at) {
    fields.set(at == first ? "label" : std::to_string(at + 1), words[at],
               at == first ? Hint::kLabel : Hint::kOnRequest);
  }
}

class Gspan final : public RecordSource {
  bool yields_its_name() const override { return true; }

  int recognizes(const DataFile& file, std::string_view head) const override {
    Lines lines(head);
    const Words first = next_statement(lines);
    const Words second = next_statement(lines);
    if (first.size() > 1 && first[0] == "t" && (first[1] == "#" || parse_integer(first[1])) &&
        second.size() > 1 && second[0] == "v" && parse_integer(second[1])) {
      return kByKeywords;
    }
    return file.extension() == ".gspan" || file.extension() == ".lg" ? kByExtension : 0;
  }

  void parse(const DataFile& file, const std::vector<DataFile>& /*others*/, Records& records,
             GraphSink& /*sink*/) const override {
    const std::string text = file.text();
    Lines lines(text);
    bool is_in_graph = false;
    for (Words words = next_statement(lines); !words.empty(); words = next_statement(lines)) {
      const std::string_view kind = words[0];
      if (kind == "t") {
        is_in_graph = words != Words{"t", "#", "-1"};  // That line ends the file.
        if (is_in_graph) {
          add_transaction(words, lines.number(), records);
        }
      } else if (is_in_graph && kind == "v" && words.size() > 1) {
        records.add_node(words[1], lines.number());
        set_rest(words, 2, records.nodes);
      } else if (is_in_graph && (kind == "e" || kind == "u") && words.size() > 2) {
        records.add_edge(words[1], words[2], lines.number());
        set_rest(words, 3, records.edges);
      } else if (kind != "x" && kind != "x:") {  // Miners list a pattern's graphs after an x.
        records.fail(lines.number(),
                     "expected 't # id' and then 'v id label' or 'e from to label', found " +
                         in_quotes(kind));
      }
    }
  }
};

GROMLET_COMPONENT(Gspan, "gspan", "Reads the text format of gSpan and other subgraph miners.");

}  // namespace
}  // namespace gromlet::formats
