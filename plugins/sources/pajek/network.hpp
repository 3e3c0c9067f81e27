#pragma once

#include <gromlet/formats/records.hpp>

namespace gromlet::formats {

/// One network of a Pajek file. Its vertices may come in any order, and get more fields later on.
struct Network {
  using Fields = std::vector<std::tuple<std::string_view, std::string_view, Hint>>;
  struct Link {
    long from;  ///< From 1.
    long to;
    bool is_arc;
    long line;
    Fields fields;
  };

  long line = 0;
  std::string_view name = {};
  long vertices = -1;
  long first_mode = 0;  ///< In a two-mode network, how many vertices are of the first kind.
  std::map<long, Fields> described = {};
  std::vector<Link> links = {};
};

/// The views point into `text`. `records` only reports the faults.
std::vector<Network> parse_pajek(std::string_view text, const Records& records);

}  // namespace gromlet::formats
