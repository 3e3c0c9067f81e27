// Damaged input must be read or refused, and never crash. tests/fuzz searches more deeply.

#include <gromlet/random.hpp>

#include "core/yaml.hpp"
#include "host/store/model_file.hpp"
#include "io/zip.hpp"
#include "plugins/sources/samples.hpp"

namespace gromlet::testing {
namespace {

std::string mutated(std::string bytes, Random& random) {
  const std::vector<std::string> tokens = {"\n",
                                           "\"",
                                           ",",
                                           ";",
                                           " ",
                                           "[",
                                           "]",
                                           "{",
                                           "<",
                                           "-1",
                                           "0",
                                           "nan",
                                           "99999999999",
                                           "-9223372036854775808",
                                           "1e999",
                                           "\xFF",
                                           std::string(1, '\0')};
  for (Index edits = 1 + random.below(3); edits > 0 && !bytes.empty(); --edits) {
    const Index at = random.below(std::ssize(bytes));
    switch (random.below(5)) {
      case 0:
        bytes.erase(at, 1 + random.below(20));
        break;
      case 1:
        bytes.resize(at);
        break;
      case 2:
        bytes.insert(at, bytes.substr(random.below(std::ssize(bytes)), 30));
        break;
      default:
        bytes.replace(at, random.below(2), tokens[random.below(std::ssize(tokens))]);
    }
  }
  return bytes;
}

/// Any exception but InputError fails the test. Both outcomes must occur, or the edits miss.
void check_mutants(int count, const std::function<void(Random&)>& read_mutant) {
  int refused = 0;
  for (int seed = 0; seed < count; ++seed) {
    INFO("seed ", seed);
    Random random(seed);
    refused += input_error_of([&] { read_mutant(random); }).empty() ? 0 : 1;
  }
  CHECK(refused > 0);
  CHECK(refused < count);
}

template <class Map>
void mutate_one(Map& files, Random& random) {
  std::string& bytes = std::next(files.begin(), random.below(std::ssize(files)))->second;
  bytes = mutated(bytes, random);
}

TEST_CASE("mutated data is read or refused") {
  for (const Sample& sample : samples()) {
    INFO(sample.format);
    check_mutants(60, [&](Random& random) {
      Files files = sample.files;
      mutate_one(files, random);
      read_files(files, "", "use: " + sample.format);
    });
  }
}

TEST_CASE("mutated pipelines and models are read or refused") {
  check_mutants(200, [](Random& random) {
    parse_yaml(mutated("a: &x {b: [1, 2.5, 'c']}\nd:\n  <<: *x\n  e: {sweep: [0, 1]}\n", random),
               "p");
  });

  host::ModelFile model{Value::map({{"use", "some"}}), Value::list(), 7, {}, {}};
  model.model.put_matrix("atoms", Matrix(2, 3, 0.5));
  const ZipEntries whole = read_zip(host::to_npz(model), "model");
  const Sandbox sandbox;
  check_mutants(300, [&](Random& random) {
    // Packed again, so that the damage gets past the checksums.
    ZipEntries entries = whole;
    mutate_one(entries, random);
    host::read_model_file(sandbox.write("model.npz", to_zip(entries)));
  });
}

}  // namespace
}  // namespace gromlet::testing
