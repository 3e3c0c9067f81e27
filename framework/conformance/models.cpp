#include "models.hpp"

#include <algorithm>
#include <gromlet/text.hpp>

#include "host/store/folder.hpp"
#include "repeats.hpp"
#include "scratch.hpp"

namespace gromlet::conformance {
namespace {

std::vector<Graph> without_classes(std::vector<Graph> graphs) {
  for (Graph& graph : graphs) {
    graph.graph_class.reset();
  }
  return graphs;
}

/// The files and metrics of apply().
Archive applied(const Model& model, const std::vector<Graph>& graphs, Context& context) {
  const Scratch scratch;
  host::Folder folder(scratch.path());
  const Value metrics = model.apply(GraphSpan(graphs), {.csv = true}, folder, context);
  for (const Value& map : {metrics, model.metrics(), model.chosen()}) {
    expect(map.is_map(), "maps from apply(), metrics() and chosen()", map.brief());
  }
  Archive result = scratch.read(folder.names());
  result.put_value("metrics", metrics);
  return result;
}

/// Copies of `saved` that each lack one thing, or have one array cut short.
std::vector<std::pair<std::string, Archive>> damaged_copies(const Archive& saved) {
  std::vector<std::pair<std::string, Archive>> copies;
  for (const auto& [name, array] : saved.arrays) {
    copies.emplace_back("without " + in_quotes(name), saved).second.arrays.erase(name);
    if (!array.values.empty() && !array.shape.empty()) {
      Archive::Array& cut =
          copies.emplace_back("a row short in " + in_quotes(name), saved).second.arrays[name];
      cut.values.resize(cut.values.size() - cut.values.size() / cut.shape[0]);
      --cut.shape[0];
    }
  }
  for (const Value::Member& member : saved.values.members()) {
    copies.emplace_back("without " + in_quotes(member.key), saved).second.values.take(member.key);
  }
  return copies;
}

}  // namespace

std::unique_ptr<Model> fit_on(const Subject& subject, std::span<const Graph> graphs) {
  auto model = subject.as<Trainable>().fit(GraphSpan(graphs), subject.context);
  expect(model != nullptr, "a model from fit()", "null");
  return model;
}

std::vector<Graph> queries_of(const GraphSet& set) {
  std::vector<Graph> queries = set.others;
  queries.push_back(set.graphs[3]);
  return queries;
}

std::vector<Graph> all_shuffled(std::vector<Graph> graphs) {
  std::ranges::transform(graphs, graphs.begin(), shuffled);
  return graphs;
}

std::vector<Fitted> fitted_sets(const Subject& subject, const RowsOf& rows_of) {
  const std::vector<GraphSet> sets = accepted_sets(subject, [&](const GraphSet& set) {
    const Matrix rows = rows_of(*fit_on(subject, set.graphs), set.others, subject.context);
    expect_count("rows", rows.rows(), std::ssize(set.others));
    expect_finite("the rows", rows.values());
  });
  std::vector<Fitted> fitted;
  fitted.reserve(sets.size());
  for (const GraphSet& set : sets) {
    fitted.push_back({set, nullptr});
    fitted.back().model = fit_on(subject, fitted.back().graphs);
  }
  return fitted;
}

void check_models(const Subject& subject, const std::vector<Fitted>& sets, const RowsOf& rows_of) {
  const auto& method = subject.as<Trainable>();
  Checks& checks = subject.checks;
  Context& context = subject.context;
  const auto expect_rows = [&](const char* what, const Model& model, const Fitted& set) {
    expect_near(what, rows_of(model, queries_of(set), context),
                rows_of(*set.model, queries_of(set), context));
  };

  checks.run("rows of one graph alone", each(sets, [&](const Fitted& set) {
               const std::vector<Graph> queries = queries_of(set);
               Matrix apart;
               for (const Graph& graph : queries) {
                 const Matrix row = rows_of(*set.model, {&graph, 1}, context);
                 expect_count("row", row.rows(), 1);
                 apart.append_row(row.row(0));
               }
               expect_near("the rows, computed one at a time,", apart,
                           rows_of(*set.model, queries, context));
             }));
  checks.run("blind to a new graph's class", each(sets, [&](const Fitted& set) {
               expect_near("the rows of graphs without classes",
                           rows_of(*set.model, without_classes(set.others), context),
                           rows_of(*set.model, set.others, context));
             }));
  checks.run_if(!method.supervised(), "supervised() is true", "blind to the training classes",
                each(sets, [&](const Fitted& set) {
                  // The classes stay as many and as large, since a default may count them.
                  std::vector<Graph> graphs = set.graphs;
                  std::swap(graphs[0].graph_class, graphs[3].graph_class);
                  std::swap(graphs[1].graph_class, graphs[4].graph_class);
                  expect_rows("the rows after training with other classes",
                              *fit_on(subject, graphs), set);
                }));
  checks.run("keeps no reference", each(sets, [&](const Fitted& set) {
               std::vector<Graph> graphs = set.graphs;
               const auto model = fit_on(subject, graphs);
               std::ranges::for_each(graphs, deface);
               expect_rows("the rows after the training graphs have changed", *model, set);
             }));
  checks.run("save and load", each(sets, [&](const Fitted& set) {
               const host::Built fresh = host::build_component(subject.registry, subject.spec,
                                                               {subject.registered.interface});
               const auto loaded =
                   fresh.as<Trainable>().load(through_model_file(set.model->save()));
               expect(loaded != nullptr, "a model from load()", "null");
               expect_rows("the loaded model's rows", *loaded, set);
               expect_same(applied(*loaded, queries_of(set), context),
                           applied(*set.model, queries_of(set), context), "as before saving");
             }));
  checks.run("damaged models", [&] {
    const Fitted& set = sets.front();
    for (const auto& copy : damaged_copies(set.model->save())) {
      on(fmt::format("the model of {}, {}, where only InputError may be thrown", set.name,
                     copy.first),
         [&] { refusal_of([&] { rows_of(*method.load(copy.second), set.others, context); }); });
    }
  });

  std::vector<Call> calls = calls_for(sets, [&](const Fitted& set, Context& given) {
    Archive result;
    result.put_matrix("rows", rows_of(*set.model, queries_of(set), given));
    return result;
  });
  calls.push_back({"a fit on " + sets.back().name, [&](Context& given) {
                     return method.fit(GraphSpan(sets.back().graphs), given)->save();
                   }});
  check_repeats_and_schedules(subject, calls);
}

}  // namespace gromlet::conformance
