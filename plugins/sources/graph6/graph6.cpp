// graph6, sparse6 and digraph6 (McKay): a graph on each line, six bits to a character.

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <gromlet/formats/record_source.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/text.hpp>

namespace gromlet::formats {
namespace {

constexpr char kZero = '?';

class Bits {
 public:
  explicit Bits(std::string_view text) : text_(text) {}
  Index left() const { return 6 * std::ssize(text_) - used_; }

  /// Zeros past the end, where left() turns negative.
  Index take(int count) {
    Index value = 0;
    for (; count > 0; --count, ++used_) {
      value = 2 * value + (left() > 0 ? ((text_[used_ / 6] - kZero) >> (5 - used_ % 6)) & 1 : 0);
    }
    return value;
  }

 private:
  std::string_view text_;
  Index used_ = 0;
};

/// One line, taken apart up to its edges.
struct Code {
  explicit Code(std::string_view line) : bits("") {
    for (const std::string_view header : {">>graph6<<", ">>sparse6<<", ">>digraph6<<"}) {
      line.remove_prefix(line.starts_with(header) ? header.size() : 0);
    }
    is_blank = line.empty();
    is_sparse = line.starts_with(':');
    is_directed = line.starts_with('&');
    line.remove_prefix(is_sparse || is_directed ? 1 : 0);
    if (!std::ranges::all_of(line, [](char letter) { return letter >= kZero && letter <= '~'; })) {
      return;
    }
    const int marks = line.starts_with("~~") ? 2 : line.starts_with('~') ? 1 : 0;
    bits = Bits(line.substr(marks));
    nodes = bits.take(marks == 0 ? 6 : 18 * marks);
    is_legible = bits.left() >= 0;
  }

  /// How many whole characters are missing (above 0) or too many (below).
  Index shortfall() const {
    const Index size = std::min(nodes, kMostNodesPerGraph);
    const Index pairs = is_directed ? size * size : size * (size - 1) / 2;
    return is_sparse ? 0 : (pairs + 5) / 6 - bits.left() / 6;
  }

  bool is_blank = false;
  bool is_sparse = false;
  bool is_directed = false;
  bool is_legible = false;
  Index nodes = 0;
  Bits bits;
};

void add_sparse_edges(Code& code, long line, Records& records) {
  const int width = std::max<int>(
      1, std::bit_width(static_cast<std::size_t>(std::max<Index>(code.nodes, 1) - 1)));
  for (Index current = 0; code.bits.left() > width;) {
    current += code.bits.take(1);
    const Index other = code.bits.take(width);
    if (std::max(current, other) >= code.nodes) {
      return;  // The padding.
    }
    if (other > current) {
      current = other;
    } else {
      records.add_edge(other, current, line);
      records.mark_two_way();
    }
  }
}

void add_dense_edges(Code& code, long line, Records& records) {
  for (Index node = 0; node < code.nodes; ++node) {
    for (Index other = 0; other < (code.is_directed ? code.nodes : node); ++other) {
      if (code.bits.take(1) == 1) {
        records.add_edge(node, other, line);
        if (!code.is_directed) {
          records.mark_two_way();
        }
      }
    }
  }
}

class Graph6 final : public RecordSource {
  int recognizes(const DataFile& file, std::string_view head) const override {
    const std::string extension = file.extension();
    if (extension == ".smi" || extension == ".smiles") {
      return 0;  // Ethane, CC, is valid graph6.
    }
    const std::string_view line = Lines(trim(head)).next().value_or("");
    const Code code(trim(line));
    const bool may_go_on = line.size() > DataFile::kHeadSize / 2;
    if (line.starts_with(">>") ? code.is_blank || code.is_legible
                               : code.is_legible && (may_go_on || code.shortfall() == 0)) {
      return 80;
    }
    return extension == ".g6" || extension == ".s6" || extension == ".d6" ? kByExtension : 0;
  }

  void parse(const DataFile& file, const std::vector<DataFile>& /*others*/, Records& records,
             GraphSink& /*sink*/) const override {
    const std::string text = file.text();
    for (Lines lines(text); const auto line = lines.next();) {
      Code code(trim(*line));
      if (code.is_blank) {
        continue;
      }
      if (!code.is_legible) {
        records.fail(lines.number(),
                     "expected graph6, sparse6 or digraph6, which have only the characters "
                     "from ? to ~, but found " +
                         in_quotes(*line));
      }
      records.add_graph(lines.number());
      records.add_numbered_nodes(code.nodes, 0, lines.number());
      if (const Index missing = code.shortfall(); missing != 0) {
        records.fail(
            lines.number(),
            fmt::format("the line has {} characters too {} for {} nodes; was it cut or wrapped?",
                        std::abs(missing), missing > 0 ? "few" : "many", code.nodes));
      }
      if (code.is_directed) {
        records.mark_directed();
      }
      (code.is_sparse ? add_sparse_edges : add_dense_edges)(code, lines.number(), records);
    }
  }
};

GROMLET_COMPONENT(Graph6, "graph6", "Reads graph6, sparse6 and digraph6, a graph on each line.");

}  // namespace
}  // namespace gromlet::formats
