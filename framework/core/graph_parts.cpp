#include <array>
#include <gromlet/graph_parts.hpp>

namespace gromlet {
namespace {

constexpr std::array kGraphParts = {std::pair(&GraphParts::edge_labels, "edge labels"),
                                    std::pair(&GraphParts::edge_attributes, "edge attributes"),
                                    std::pair(&GraphParts::arcs, "directions"),
                                    std::pair(&GraphParts::loops, "loops"),
                                    std::pair(&GraphParts::structure, "own structure"),
                                    std::pair(&GraphParts::responses, "responses")};

}  // namespace

GraphParts GraphParts::without(const GraphParts& other) const {
  GraphParts rest;
  for (const auto& [part, name] : kGraphParts) {
    rest.*part = this->*part && !(other.*part);
  }
  return rest;
}

GraphParts GraphParts::operator&(const GraphParts& other) const { return without(without(other)); }

GraphParts GraphParts::operator|(const GraphParts& other) const {
  return all().without(all().without(*this).without(other));
}

std::vector<std::string> GraphParts::names() const {
  std::vector<std::string> found;
  for (const auto& [part, name] : kGraphParts) {
    if (this->*part) {
      found.emplace_back(name);
    }
  }
  return found;
}

}  // namespace gromlet
