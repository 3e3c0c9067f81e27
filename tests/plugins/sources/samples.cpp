#include "plugins/sources/samples.hpp"

#include <algorithm>
#include <filesystem>
#include <gromlet/text.hpp>

namespace gromlet::testing {
namespace {

std::vector<Sample> load_samples() {
  const std::string molecules =
      "première=toxic | a:C(0.5) b:O(-1.25) ç:C(1000) | a-b:2.5 b-ç\n"
      "second=safe | a:N(3) z:N(4) |";
  std::vector<Sample> all = {
      {"graphml", molecules},
      {"gml", molecules},
      {"node-link", molecules},
      {"edge-table", molecules},
      {"tu", "1=toxic | 1:C(0.5) 2:O(-1.25) 3:C(1000) | 1-2:2.5 2-3\n2=safe | 4:N(3) 5:N(4) |"},
      // The three examples in McKay's description of the formats.
      {"graph6",
       "1 | 0 1 2 3 4 | 0-2 0-4 1-3 3-4\n2 | 0 1 2 3 4 5 6 | 0-1 0-2 1-2 5-6\n"
       "3 | 0 1 2 3 4 | 0-2 0-4 1-3 3-4"},
      {"sdf", "acid=active | 1:C 2:O 3:O | 1-2 1-3\nsalt=inactive | 4:Na 9:Cl | 4-9"},
      {"gin", "1=-1 | 0:7(0.5) 1:8(1.5) 2:7(2) | 0-1 1-2\n2=1 | 0:7(3) |"},
      {"ogb", "0=0 test | 0:5:0 1:6:1 2:5:0 | 0-1 1-2\n1=1 train | 0:7:2 1:5:0 | 0-1"},
      {"smiles",
       "éthanol=safe | 0:C:1:3:0:0:0 1:C:2:2:0:0:0 2:O:1:1:0:0:0 | 0-1 1-2\n"
       "furan, dry=toxic | 0:O:2:0:0:1:1 1:C:2:1:0:1:1 2:C:2:1:0:1:1 3:C:2:1:0:1:1 4:C:2:1:0:1:1 "
       "| 0-1 0-4 1-2 2-3 3-4"},
      {"matrix", "data | a b ç | a-b:2.5 b-ç"},
      {"points", "près | 0:soma 1:axon | 0-1\nloin | 0:soma 1:soma | 0-1"},
      {"gexf", "première | a:C(0.5) b:O(-1.25) ç:C(1000) | a-b:2.5 b-ç"},
      {"pajek", "première | a b c ç | a b-c:2.5 c-ç\nsecond | x y z | x-y x-z"},
      {"gspan", "0 | 0:C 1:Ö 2:C | 0-1 1-2\n1 | 0:N 1:N | 0-1"},
  };
  for (Sample& sample : all) {
    const std::string folder = source_path("tests/data/samples/" + sample.format);
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
      if (entry.is_regular_file()) {
        sample.files[entry.path().lexically_relative(folder)] = read_bytes(entry.path());
      }
    }
  }
  return all;
}

}  // namespace

const std::vector<Sample>& samples() {
  static const std::vector<Sample> kSamples = load_samples();
  return kSamples;
}

const Sample& sample_of(const std::string& format) {
  return *std::ranges::find(samples(), format, &Sample::format);
}

}  // namespace gromlet::testing
