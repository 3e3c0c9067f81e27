#include <algorithm>
#include <filesystem>
#include <gromlet/interfaces/source.hpp>
#include <gromlet/text.hpp>

#include "repeats.hpp"
#include "samples.hpp"
#include "scratch.hpp"

namespace gromlet::conformance {
namespace {

namespace fs = std::filesystem;

/// A sample may be a whole collection, and a generator may have no end.
constexpr Index kMostGraphsRead = 50;

class KeepingSink final : public GraphSink {
 public:
  explicit KeepingSink(Index wanted) : wanted_(wanted) {}

  bool add(Graph graph) override {
    // Throwing is the only way to stop a source that does not listen.
    expect(std::ssize(graphs) < wanted_, "no more graphs once add() has returned false",
           "another call of add()");
    graphs.push_back(std::move(graph));
    return std::ssize(graphs) < wanted_;
  }
  void record(const std::string& /*role*/, const std::string& /*choice*/) override {}
  void warn(const std::string& /*message*/) override {}

  std::vector<Graph> graphs;

 private:
  Index wanted_;
};

std::vector<Graph> graphs_from(const Source& source, Index wanted, Context& context) {
  KeepingSink sink(wanted);
  source.read(sink, context);
  return sink.graphs;
}

void expect_usable(std::vector<Graph> graphs) {
  expect(!graphs.empty(), "at least one graph", "none");
  for (Graph& graph : graphs) {
    on(fmt::format("graph number {}", &graph - graphs.data() + 1), [&] {
      normalize(graph);
      expect_count("label columns, as the first graph has", std::ssize(graph.labels),
                   std::ssize(graphs[0].labels));
      expect_count("attribute columns, as the first graph has", graph.attributes.columns(),
                   graphs[0].attributes.columns());
    });
  }
}

/// The sample's files, named from the folder that holds it.
std::vector<std::string> files_of(const fs::path& sample) {
  if (!fs::is_directory(sample)) {
    return {sample.filename()};
  }
  std::vector<std::string> names;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(sample)) {
    if (entry.is_regular_file()) {
      names.push_back(entry.path().lexically_relative(sample.parent_path()));
    }
  }
  std::ranges::sort(names);
  return names;
}

/// Reads copies of the sample in which one file is damaged.
void expect_calm_on_damage(const Subject& subject, const fs::path& sample) {
  constexpr std::size_t kMostFilesDamaged = 8;
  const Scratch scratch;
  const std::vector<std::string> names = files_of(sample);
  for (const std::string& name : names) {
    scratch.write(name, read_bytes(sample.parent_path() / name));
  }
  const std::string copy = scratch.path() / sample.filename();
  Value spec = subject.spec;
  spec.set("path", copy);
  const auto plain = std::dynamic_pointer_cast<Source>(subject.registered.create());
  for (const std::string& name :
       std::span(names).first(std::min(names.size(), kMostFilesDamaged))) {
    const std::string whole = read_bytes(sample.parent_path() / name);
    std::string lettered = whole;
    std::ranges::replace(lettered, '1', 'x');
    std::string raised = whole;
    std::ranges::replace(raised, '1', '9');
    for (const auto& [damage, bytes] : {std::pair("empty", std::string()),
                                        {"cut in half", whole.substr(0, whole.size() / 2)},
                                        {"with 'x' for '1'", lettered},
                                        {"with '9' for '1'", raised}}) {
      scratch.write(name, bytes);
      on(fmt::format("{} {}, where only InputError may be thrown", name, damage), [&] {
        refusal_of([&] { plain->claims(copy); });
        refusal_of([&] {
          const auto built = host::build_component(subject.registry, spec, {Source::kInterface});
          graphs_from(built.as<Source>(), kMostGraphsRead, subject.context);
        });
      });
    }
    scratch.write(name, whole);
  }
}

void expect_modest_claims(const Subject& subject, const std::string& sample) {
  const auto plain = std::dynamic_pointer_cast<Source>(subject.registered.create());
  const int own = plain->claims(sample);
  expect(own >= 0 && own <= 100, "claims() from 0 to 100", std::to_string(own));
  const Scratch scratch;
  const int foreign = plain->claims(scratch.write("noise.unknown", "\x01\x02\x03\x7f"));
  expect(foreign == 0 || foreign < own,
         fmt::format("a claim on four bytes of noise below that on the sample, {}", own),
         std::to_string(foreign));
  if (own == 0) {
    throw Skip{"it does not claim the sample, so pipelines must name it with 'use'"};
  }
}

}  // namespace

void check_source(const Subject& subject) {
  const auto& source = subject.as<Source>();
  Checks& checks = subject.checks;
  const Value* path = subject.built.resolved.find("path");
  const bool has_sample = path != nullptr && path->is_text() && fs::exists(path->text());
  const char* no_sample = path == nullptr ? "it has no 'path'" : "it needs --set path=SAMPLE";
  const std::string input = has_sample ? path->text() : subject.built.resolved.brief();

  checks.run("usable graphs", [&] {
    on(input, [&] { expect_usable(graphs_from(source, kMostGraphsRead, subject.context)); });
  });
  checks.run("stops when told", [&] {
    on(input, [&] {
      if (graphs_from(source, 2, subject.context).size() < 2) {
        throw Skip{"it needs a sample of two graphs or more"};
      }
      graphs_from(source, 1, subject.context);
    });
  });
  checks.run_if(has_sample, no_sample, "claims", [&] { expect_modest_claims(subject, input); });
  checks.run_if(has_sample, no_sample, "damaged files",
                [&] { expect_calm_on_damage(subject, fs::canonical(input)); });
  checks.run_if(source.finds_by_name(), "finds_by_name() is false", "has a name", [&] {
    expect(subject.built.resolved.find("name") != nullptr, "a parameter 'name'", "none");
  });
  check_repeats_and_schedules(
      subject, {{input, [&](Context& context) {
                   Archive all;
                   Index number = 0;
                   for (const Graph& graph : graphs_from(source, kMostGraphsRead, context)) {
                     all.put_part(fmt::format("graph {}", ++number), contents_of(graph));
                   }
                   return all;
                 }}});
}

}  // namespace gromlet::conformance
