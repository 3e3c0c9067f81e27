#include <filesystem>
#include <gromlet/numerics/isomorphism.hpp>
#include <gromlet/text.hpp>

#include "host/data/dataset.hpp"
#include "host/store/folder.hpp"
#include "repeats.hpp"
#include "samples.hpp"
#include "written.hpp"

namespace gromlet::conformance {
namespace {

/// Graphs that have one thing more than edges.
struct WriterCase {
  std::string name;
  std::vector<Graph> graphs;
};

std::vector<WriterCase> writer_cases() {
  const auto graphs = [](const Extras& extras) { return sample_graphs({3, 2, 5, 12}, extras); };
  std::vector<Graph> worded = graphs({.labels = true, .classes = true});
  worded[0].labels[0] = {"a, \"b\"", "<c> & 'd'", "é\\字"};
  worded[0].graph_class = "x; y";
  std::vector<Graph> named = graphs({});
  std::vector<Graph> split = graphs({});
  for (std::size_t i = 0; i < named.size(); ++i) {
    named[i].id = fmt::format("g{}", 10 * i);
    split[i].split = i == 0 ? "test" : "train";
  }
  return {{"edges", graphs({})},
          {"isolated nodes", graphs({.isolated_nodes = true})},
          {"weights", graphs({.weights = true})},
          {"labels", graphs({.labels = true})},
          {"attributes", graphs({.attributes = true})},
          {"masses", graphs({.masses = true})},
          {"classes", graphs({.classes = true})},
          {"awkward text", worded},
          {"ids", named},
          {"splits", split}};
}

std::vector<Graph> read_back(const Subject& subject, const Written& written) {
  expect(std::filesystem::exists(written.path), "a file or folder with the name that it was given",
         written.names.empty() ? "no file" : join(written.names));
  host::Mistakes mistakes;
  const host::DataPlan plan =
      host::plan_data(Value::map({{"path", written.path}}), {subject.registry, mistakes});
  const auto refusal = refusal_of([&] { mistakes.throw_if_any(); });
  expect(!refusal, "a source that claims the output; add yours with --plugins FOLDER",
         refusal.value_or(""));
  const host::Dataset data(plan, subject.context);
  return {data.all().begin(), data.all().end()};
}

/// A format may number the nodes in its own way, and fill in what the graphs did not have.
void expect_same_graph(Graph got, const Graph& expected, bool with_id, Context& context) {
  got.labels.resize(std::min(got.labels.size(), expected.labels.size()));
  got.attributes = expected.attributes.empty() ? Matrix() : got.attributes;
  if (first_isomorphic_copies(std::vector{expected, got}, context)[1] != 0) {
    const auto in_full = [](const Graph& graph) {
      return fmt::format("{}\nattributes {}, masses {}", shown(graph), shown(graph.attributes),
                         shown(graph.mass));
    };
    throw Violation{"to the last digit, " + in_full(expected), in_full(got)};
  }
  const auto expect_text = [](const char* what, const std::string& back, const std::string& text) {
    expect(text.empty() || back == text, fmt::format("the {} {}", what, in_quotes(text)),
           in_quotes(back));
  };
  expect_text("class", got.graph_class.value_or(""), expected.graph_class.value_or(""));
  expect_text("split", got.split, expected.split);
  expect_text("id", got.id, with_id ? expected.id : "");
}

/// A writer may refuse or warn of anything but plain edges.
void expect_round_trip(const Subject& subject, const WriterCase& input, bool is_optional) {
  Silent silent;
  std::optional<Written> written;
  if (const auto refusal = refusal_of(
          [&] { written.emplace(subject.as<Writer>(), input.graphs, silent.context); })) {
    expect(is_optional, "it to write plain graphs", *refusal);
    throw Skip{"it refuses them: " + *refusal};
  }
  try {
    const std::vector<Graph> back = read_back(subject, *written);
    expect_count("graphs", std::ssize(back), std::ssize(input.graphs));
    for (std::size_t i = 0; i < back.size(); ++i) {
      expect_same_graph(back[i], input.graphs[i], input.name == "ids", subject.context);
    }
  } catch (Violation& violation) {
    if (is_optional && !silent.console.warnings().empty()) {
      throw Skip{"it warns: " + join(silent.console.warnings(), "; ")};
    }
    violation.expected += is_optional ? "\nor else a warning of what the format cannot hold" : "";
    violation.input = "four graphs with " + input.name;
    throw;
  }
}

}  // namespace

Written::Written(const Writer& writer, std::span<const Graph> graphs, Context& context) {
  const std::string name = "sample" + writer.extension();
  host::Folder folder(scratch.path());
  writer.write(GraphSpan(graphs), name, folder, context);
  path = scratch.path() + "/" + name;
  names = folder.names();
}

void check_writer(const Subject& subject) {
  const auto& writer = subject.as<Writer>();
  Checks& checks = subject.checks;
  const std::vector<WriterCase> cases = writer_cases();

  checks.run("extension", [&] {
    const std::string extension = writer.extension();
    expect(extension.empty() || extension.starts_with('.'), "an extension with its dot",
           in_quotes(extension));
    const Written written(writer, cases[0].graphs, subject.context);
    written.scratch.read(written.names);
    expect(std::filesystem::is_directory(written.path) == extension.empty(),
           extension.empty() ? "a folder, as extension() is empty" : "one file",
           join(written.names));
  });
  std::vector<WriterCase> held;
  for (const WriterCase& input : cases) {
    const bool is_optional = &input != cases.data();
    if (checks.run("reads back " + input.name,
                   [&] { expect_round_trip(subject, input, is_optional); }) ||
        !is_optional) {
      held.push_back(input);
    }
  }
  check_repeats_and_schedules(subject,
                              calls_for(held, [&](const WriterCase& input, Context& context) {
                                const Written written(writer, input.graphs, context);
                                return written.scratch.read(written.names);
                              }));
}

}  // namespace gromlet::conformance
