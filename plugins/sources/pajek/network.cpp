#include "network.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <gromlet/formats/numbers.hpp>
#include <gromlet/rows.hpp>
#include <gromlet/text.hpp>

namespace gromlet::formats {
namespace {

using Words = std::span<const std::string_view>;

std::string_view unquoted(std::string_view word) {
  return word.size() > 1 && word.starts_with('"') && word.ends_with('"')
             ? word.substr(1, word.size() - 2)
             : word;
}

/// Pairs of key and value. Pajek's own keys say how to draw, and networkx adds any others.
void add_pairs(Words words, Network::Fields& fields) {
  static const std::vector<std::string_view> kOfDrawing = words_of(
      "a a1 a2 ap bc bw c font fos h1 h2 ic k1 k2 la lc lp lphi lr p phi q r s s_size w x_fact "
      "y_fact");
  for (; words.size() > 1; words = words.subspan(2)) {
    const std::string_view key = unquoted(words[0]);
    fields.emplace_back(key == "l" ? "label" : key, unquoted(words[1]),
                        std::ranges::count(kOfDrawing, key) > 0 ? Hint::kOnRequest : Hint::kNone);
  }
}

class PajekParser {
 public:
  PajekParser(std::string_view text, const Records& records) : lines_(text), records_(records) {}

  std::vector<Network> parse() {
    while (const auto line = lines_.next()) {
      const std::vector<std::string_view> words = words_of(*line);
      if (words.empty() || words[0].starts_with('%') || words[0].starts_with("/*")) {
        continue;
      }
      if (words[0].starts_with('*')) {
        begin_section(lowercase(words[0].substr(1)), words, *line);
      } else {
        read_row(words);
      }
    }
    require_whole_section();
    return std::move(networks_);
  }

 private:
  [[noreturn]] void fail(const std::string& message) const {
    records_.fail(lines_.number(), message);
  }
  Network& network() { return networks_.back(); }
  bool is_in_column() const { return section_ == "partition" || section_ == "vector"; }

  long vertex(std::string_view word) {
    const long number = parse_integer(word).value_or(0);
    if (number < 1 || number > network().vertices) {
      fail(fmt::format("expected a vertex from 1 to {}, found {}", network().vertices,
                       in_quotes(word)));
    }
    return number;
  }

  void require_whole_section() {
    const bool is_short =
        !networks_.empty() && (is_in_column() || section_ == "matrix") && items_ < expected_items();
    if (is_short) {
      fail(fmt::format("*{} has {} of its {} values; is the file cut short?", section_, items_,
                       expected_items()));
    }
  }

  long matrix_columns() { return network().vertices - network().first_mode; }
  long expected_items() {
    if (section_ != "matrix") {
      return network().vertices;
    }
    return matrix_columns() *
           (network().first_mode > 0 ? network().first_mode : network().vertices);
  }

  void begin_vertices(Words words) {
    const long count = words.size() > 1 ? parse_integer(words[1]).value_or(-1) : -1;
    const long first_mode = words.size() > 2 ? parse_integer(words[2]).value_or(0) : 0;
    if (count < 0 || count > kMostNodesPerGraph || first_mode < 0 || first_mode > count) {
      fail(fmt::format("*Vertices must be followed by their number, at most {}",
                       kMostNodesPerGraph));
    }
    if (networks_.empty() || network().vertices >= 0) {
      networks_.push_back({lines_.number()});
    }
    network().vertices = count;
    network().first_mode = first_mode;
  }

  void begin_section(const std::string& name, Words words, std::string_view line) {
    if (name == "vertices" && is_in_column() && items_ == 0) {
      return;  // A partition or vector repeats the count.
    }
    require_whole_section();
    const std::string_view title = unquoted(trim(trim(line).substr(words[0].size())));
    if (name == "network") {
      networks_.push_back({lines_.number(), title});
    } else if (name == "vertices") {
      begin_vertices(words);
    } else if (std::ranges::count(words_of("arcs edges arcslist edgeslist matrix partition vector"),
                                  name) == 0) {
      fail("the section " + in_quotes(words[0]) + " is not read; remove it");
    } else if (networks_.empty() || network().vertices < 0) {
      fail("*Vertices must come before " + in_quotes(words[0]));
    }
    section_ = name;
    items_ = 0;
    // *Arcs :2 "likes" names a relation.
    const bool is_relation = words.size() > 1 && words[1].starts_with(':');
    title_ = is_relation ? unquoted(words.back()) : is_in_column() ? title : "";
  }

  void describe_vertex(Words words) {
    const auto [entry, is_new] = network().described.try_emplace(vertex(words[0]));
    if (!is_new) {
      fail("vertex " + in_quotes(words[0]) + " is listed twice; keep one line");
    }
    Network::Fields& fields = entry->second;
    if (words.size() > 1) {
      fields.emplace_back("label", unquoted(words[1]), Hint::kName);
    }
    words = words.subspan(std::min<std::size_t>(words.size(), 2));
    for (const char* axis : {"x", "y", "z"}) {
      if (!words.empty() && looks_numeric(words[0])) {
        fields.emplace_back(axis, words[0], Hint::kOnRequest);
        words = words.subspan(1);
      }
    }
    add_pairs(words.subspan(words.size() % 2), fields);  // A word without a value is the shape.
  }

  Network::Fields& add_link(long from, long to, std::string_view weight) {
    const bool is_arc =
        section_.starts_with("arcs") || (section_ == "matrix" && network().first_mode == 0);
    network().links.push_back(
        {from,
         to,
         is_arc,
         lines_.number(),
         {{"weight", weight, Hint::kNone}, {"relation", title_, Hint::kLabel}}});
    return network().links.back().fields;
  }

  void add_item(std::string_view value) {
    if (items_ == expected_items()) {
      fail(fmt::format("*{} goes on after its {} values", section_, items_));
    }
    if (is_in_column()) {
      network().described[items_ + 1].emplace_back(title_.empty() ? "partition" : title_, value,
                                                   Hint::kNone);
    } else if (parse_real(value) != 0.0) {
      add_link(items_ / matrix_columns() + 1, network().first_mode + items_ % matrix_columns() + 1,
               value);
    }
    ++items_;
  }

  void read_row(Words words) {
    if (section_ == "vertices") {
      describe_vertex(words);
    } else if ((section_ == "arcs" || section_ == "edges") && words.size() > 1) {
      const bool has_weight = words.size() > 2 && (looks_numeric(words[2]) || words.size() == 3);
      const long from = vertex(words[0]);
      add_pairs(words.subspan(has_weight ? 3 : 2),
                add_link(from, vertex(words[1]), has_weight ? words[2] : "1"));
    } else if (section_.ends_with("list")) {
      for (const std::string_view to : words.subspan(1)) {
        add_link(vertex(words[0]), vertex(to), "1");
      }
    } else if (section_ == "matrix" || is_in_column()) {
      std::ranges::for_each(words, [&](std::string_view value) { add_item(value); });
    } else {
      fail(section_.empty() || section_ == "network" ? "expected *Vertices and their number"
                                                     : "a link needs two vertices");
    }
  }

  Lines lines_;
  const Records& records_;
  std::vector<Network> networks_;
  std::string section_;
  std::string_view title_;  // Of a relation, partition or vector.
  long items_ = 0;          // Of a matrix, partition or vector, so far.
};

}  // namespace

std::vector<Network> parse_pajek(std::string_view text, const Records& records) {
  return PajekParser(text, records).parse();
}

}  // namespace gromlet::formats
