#include <fmt/core.h>

#include <algorithm>
#include <gromlet/formats/numbers.hpp>
#include <gromlet/formats/record_source.hpp>
#include <gromlet/text.hpp>

namespace gromlet::formats {
namespace {

/// Case means something in letters, elements and genes: 'a', 'Co' and 'Sox2' are left alone.
bool is_plain_word(std::string_view name) {
  return name.size() > 2 && name.find_first_of("0123456789") == std::string_view::npos;
}

}  // namespace

void unify_classes(std::span<Graph> graphs, const std::string& file, GraphSink& sink) {
  WholeNumbers whole;
  std::map<std::string, std::string> unified;
  for (const Graph& graph : graphs) {
    if (graph.graph_class && unified.emplace(*graph.graph_class, "").second) {
      whole.observe(*graph.graph_class);
    }
  }
  std::map<std::string, std::string> first_spellings;
  for (auto& [name, result] : unified) {
    result = whole.plain(name);
    const std::string& first = first_spellings.emplace(lowercase(result), result).first->second;
    if (first != result) {
      const std::string twins =
          fmt::format("{} and {} differ only in case, and count as {}", in_quotes(first),
                      in_quotes(result), is_plain_word(first) ? "one" : "two");
      result = is_plain_word(first) ? first : result;
      sink.warn(fmt::format("{}: the classes {}; respell one if that is wrong", file, twins));
    }
  }
  for (Graph& graph : graphs) {
    if (graph.graph_class) {
      graph.graph_class = unified[*graph.graph_class];
    }
  }
}

}  // namespace gromlet::formats
