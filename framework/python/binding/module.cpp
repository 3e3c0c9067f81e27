// gromlet._core, which _core.pyi describes. Only this file, functions.cpp and casters.hpp know of
// Python.

#include <gromlet/words.hpp>
#include <set>

#include "casters.hpp"
#include "cli/program.hpp"
#include "core/failure.hpp"
#include "distances.hpp"
#include "fitted.hpp"
#include "functions.hpp"
#include "host/plan/pipeline.hpp"
#include "host/plan/settings.hpp"
#include "host/store/run_folder.hpp"
#include "matrix_solver.hpp"
#include "pipelines.hpp"
#include "report/comparison.hpp"
#include "schemas.hpp"

namespace gromlet::python {
namespace {

using WithoutGil = py::call_guard<py::gil_scoped_release>;
using Texts = std::vector<std::string>;
using namespace pybind11::literals;

// NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 fixes the signature.
void translate(std::exception_ptr thrown) {
  try {
    std::rethrow_exception(std::move(thrown));
  } catch (const InputError& error) {
    PyErr_SetObject(PyExc_ValueError, python_text(error.what(), "replace").ptr());
  } catch (const ComponentFailure& failure) {
    PyErr_SetObject(PyExc_RuntimeError, python_text(failure.what(), "replace").ptr());
  }
}

void bind_session(py::module_& core) {
  py::class_<host::Registry, std::shared_ptr<host::Registry>>(core, "Registry")
      .def(py::init<>())
      .def("add_folder", &host::Registry::add_folder, "folder"_a)
      .def("add_function", &add_function, "plugin"_a)
      .def("copy", [](const host::Registry& registry) { return registry; })
      .def("schema", &schema_of, "name"_a, "interfaces"_a);

  py::class_<Session>(core, "Session")
      .def(py::init<std::shared_ptr<host::Registry>, int, bool>(), "registry"_a, "threads"_a,
           "verbose"_a)
      .def_property_readonly("registry", &Session::registry)
      .def("interrupt", [](Session& session) { session.console().interrupt(); })
      .def("warnings", [](Session& session) { return Value(session.console().warnings()); })
      .def("take_text", [](Session& session) { return Value(session.take_text()); });
}

using Responses = std::vector<std::pair<std::string, double>>;

/// Gives the details of a graph that has none too.
const GraphDetails& details_of(const Graph& graph) {
  static const GraphDetails kNone;
  return graph.details ? *graph.details : kNone;
}

/// `asked` names the parts that the user asked for, as GraphParts does.
void add_graph(GraphList& list, Index nodes, const Matrix& edges, bool directed, Matrix attributes,
               std::vector<Texts> labels, std::vector<double> mass,
               std::optional<std::string> graph_class, std::string id, std::string split,
               Texts node_ids, std::vector<Texts> edge_labels, Matrix edge_attributes,
               const Matrix& structure, const Matrix& coordinates, const Responses& responses,
               const std::set<std::string>& asked, std::string group, double importance) {
  Graph graph;
  graph.attributes = attributes.empty() ? Matrix() : std::move(attributes);
  graph.labels = std::move(labels);
  graph.mass = std::move(mass);
  graph.graph_class = std::move(graph_class);
  graph.id = std::move(id);
  graph.split = std::move(split);
  graph.node_ids = std::move(node_ids);
  if (!structure.empty() || !coordinates.empty() || !responses.empty() || !group.empty() ||
      importance != 1) {
    GraphDetails& details = graph.edit_details();
    details.structure = structure.empty() ? Matrix() : structure;
    details.coordinates = coordinates.empty() ? Matrix() : coordinates;
    details.group = std::move(group);
    details.importance = importance;
    for (const auto& [name, value] : responses) {
      details.responses.push_back({name, value});
    }
  }
  const GraphParts parts{.edge_labels = asked.contains("edge_labels"),
                         .edge_attributes = asked.contains("edge_attributes"),
                         .arcs = asked.contains("arcs"),
                         .loops = asked.contains("loops")};
  EdgeTable table{edges_in(edges, nodes), parts.arcs, std::move(edge_labels),
                  std::move(edge_attributes)};
  const auto covers_edges = [&](const Texts& column) {
    return column.size() == table.edges.size();
  };
  if (!std::ranges::all_of(table.labels, covers_edges) ||
      (table.attributes.columns() > 0 && table.attributes.rows() != edges.rows())) {
    throw InputError("graph " + in_quotes(graph.id) +
                     ": edge labels and attributes need a row for each edge");
  }
  list.add({std::move(graph), nodes, std::move(table), directed, parts});
}

void bind_graphs(py::module_& core) {
  py::class_<GraphList>(core, "GraphList")
      .def(py::init<Value>(), "reading"_a)
      .def("add", &add_graph, "nodes"_a, "edges"_a, "directed"_a, "attributes"_a, "labels"_a,
           "mass"_a, "graph_class"_a, "id"_a, "split"_a, "node_ids"_a, "edge_labels"_a,
           "edge_attributes"_a, "structure"_a, "coordinates"_a, "responses"_a, "asked"_a, "group"_a,
           "importance"_a);

  py::class_<Graph>(core, "Graph")
      .def_property_readonly("nodes", &Graph::nodes)
      .def_property_readonly("edge_table",
                             [](const Graph& graph) {
                               const EdgeTable table = graph.edge_table();
                               return std::tuple(edge_rows(table.edges), table.directed,
                                                 table.labels, table.attributes);
                             })
      .def_property_readonly("structure",
                             [](const Graph& graph) { return details_of(graph).structure; })
      .def_property_readonly("coordinates",
                             [](const Graph& graph) { return details_of(graph).coordinates; })
      .def_property_readonly("responses",
                             [](const Graph& graph) {
                               Responses responses;
                               for (const auto& [name, value] : details_of(graph).responses) {
                                 responses.emplace_back(name, value);
                               }
                               return responses;
                             })
      .def_property_readonly("group", [](const Graph& graph) { return details_of(graph).group; })
      .def_property_readonly("features", &written_out_features)
      .def_readonly("attributes", &Graph::attributes)
      .def_readonly("labels", &Graph::labels)
      .def_readonly("mass", &Graph::mass)
      .def_readonly("graph_class", &Graph::graph_class)
      .def_readonly("id", &Graph::id)
      .def_readonly("split", &Graph::split)
      .def_readonly("node_ids", &Graph::node_ids)
      .def_readonly("first_node_id", &Graph::first_node_id);

  core.def(
      "simple_edges",
      [](Index nodes, const Matrix& edges) {
        return edge_rows(Adjacency(nodes, edges_in(edges, nodes)).edges());
      },
      "nodes"_a, "edges"_a);
  core.def("read", &read_graphs, "session"_a, "data"_a, WithoutGil());
  core.def("data_argument", &host::data_argument, "argument"_a);
}

py::dict dictionary_parts(const Fitted& fitted) {
  const DictionaryModel& model = fitted.dictionary();
  py::list atoms;
  for (const Atom& atom : model.atoms()) {
    atoms.append(py::make_tuple(atom.structure, atom.features, atom.mass, atom.bonds));
  }
  py::list trace;
  for (const auto& [iteration, log_likelihood, objective, posterior_change] : model.trace()) {
    trace.append(py::make_tuple(iteration, log_likelihood, objective, posterior_change));
  }
  return py::dict("atoms"_a = atoms, "priors"_a = model.priors(), "trace"_a = trace);
}

void bind_models(py::module_& core) {
  py::class_<Fitted>(core, "Fitted")
      .def_static("fit", &Fitted::fit, "session"_a, "method"_a, "graphs"_a, "seed"_a, WithoutGil())
      .def_static("load", &Fitted::load, "session"_a, "npz"_a, "name"_a, WithoutGil())
      .def("resumed", &Fitted::resumed, "session"_a, "changes"_a, "graphs"_a, WithoutGil())
      .def(
          "to_npz",
          [](const Fitted& fitted, const std::string& class_type) {
            return py::bytes(fitted.to_npz(class_type));
          },
          "class_type"_a)
      .def("facts", &Fitted::facts)
      .def("dictionary_parts", &dictionary_parts)
      .def("encode", &Fitted::encode, "session"_a, "graphs"_a, WithoutGil())
      .def("column_names", [](const Fitted& fitted) { return Value(fitted.column_names()); })
      .def("rows", &Fitted::rows, "session"_a, "graphs"_a, WithoutGil())
      .def("node_embeddings", &Fitted::node_embeddings, "session"_a, "graphs"_a, WithoutGil())
      .def("draw", &Fitted::draw, "session"_a, "graphs"_a, WithoutGil());

  py::class_<PlannedDistance>(core, "PlannedDistance")
      .def(py::init<const host::Registry&, const Value&>(), "registry"_a, "method"_a)
      .def("couple", &PlannedDistance::couple, "session"_a, "pair"_a, WithoutGil())
      .def("distances", &PlannedDistance::distances, "session"_a, "rows"_a, "columns"_a, "seed"_a,
           WithoutGil());
}

using Numbers = py::array_t<double, py::array::c_style | py::array::forcecast>;

MatrixSolver::Masses masses_in(const Numbers& numbers) {
  if (numbers.ndim() != 1) {
    throw InputError("masses must have one axis");
  }
  return {numbers.data(), numbers.data() + numbers.size()};
}

template <class Solve>
py::tuple solved_without_gil(const Solve& solve) {
  auto [solution, coupling] = [&] {
    const py::gil_scoped_release released;
    return solve();
  }();
  return py::make_tuple(solution.value, std::move(coupling), solution.summary.iterations,
                        solution.summary.stop != Stop::kIterationLimit);
}

void bind_matrix_solver(py::module_& core) {
  py::class_<MatrixSolver>(core, "MatrixSolver")
      .def(py::init<const host::Registry&, const Value&>(), "registry"_a, "component"_a)
      .def(
          "couple",
          [](const MatrixSolver& solver, Session& session, const Matrix& first,
             const Matrix& second, const Numbers& first_mass, const Numbers& second_mass,
             const Matrix& cost, const Matrix& start, bool keeps_start) {
            return solved_without_gil(
                [&, rows = masses_in(first_mass), columns = masses_in(second_mass)] {
                  return solver.couple(session,
                                       {first, second, rows, columns, cost, start, keeps_start});
                });
          },
          "session"_a, "first"_a, "second"_a, "first_mass"_a, "second_mass"_a, "cost"_a, "start"_a,
          "keeps_start"_a)
      .def("couple_all", &MatrixSolver::couple_all, "session"_a, "rows"_a, "columns"_a,
           WithoutGil())
      .def(
          "transport",
          [](const MatrixSolver& solver, Session& session, const Matrix& cost, const Numbers& rows,
             const Numbers& columns) {
            return solved_without_gil([&, first = masses_in(rows), second = masses_in(columns)] {
              return solver.transport(session, cost, first, second);
            });
          },
          "session"_a, "cost"_a, "rows"_a, "columns"_a);
  core.def("potentials_of", &potentials_of, "cost"_a, "plan"_a, WithoutGil());
}

/// Stays in C++, so that its values keep their places in the file.
struct Written {
  Value tree;
};

void bind_pipelines(py::module_& core) {
  py::class_<Written>(core, "Written")
      .def(py::init<Value>(), "tree"_a)
      .def_static(
          "read", [](const std::string& path) { return Written{host::read_pipeline(path, {})}; },
          "path"_a)
      .def(
          "apply",
          [](Written& written, const std::string& setting) {
            host::apply_setting(written.tree, setting);
          },
          "setting"_a)
      .def(
          "run",
          [](const Written& written, Session& session, const GraphList* graphs,
             const std::string& out, bool overwrite,
             bool resume) { return run(session, written.tree, graphs, out, overwrite, resume); },
          "session"_a, "graphs"_a, "out"_a, "overwrite"_a, "resume"_a, WithoutGil());

  core.def(
      "default_run_folder",
      [](const std::string& pipeline, bool resume) {
        return Value(host::default_run_folder(
            pipeline, resume ? host::Earlier::kResume : host::Earlier::kRefuse));
      },
      "pipeline"_a, "resume"_a);
  core.def(
      "run_in_memory",
      [](Session& session, const Value& method, const Value& task, const GraphList& graphs,
         long seed, const GraphList* more) {
        const auto [metrics, files] = [&] {
          const py::gil_scoped_release release;
          return run_in_memory(session, method, task, graphs, seed, more);
        }();
        py::dict contents;
        for (const auto& [name, bytes] : files) {
          contents[python_text(name)] = py::bytes(bytes);
        }
        return py::make_tuple(metrics, contents);
      },
      "session"_a, "method"_a, "task"_a, "graphs"_a, "seed"_a, "more"_a = nullptr);
  core.def(
      "run_program",
      [](Texts words) {
        std::vector<char*> pointers(words.size());
        std::ranges::transform(words, pointers.begin(),
                               [](std::string& word) { return word.data(); });
        return cli::run_program(static_cast<int>(pointers.size()), pointers.data());
      },
      "words"_a, WithoutGil());
  core.def("tables", &report::terminal_tables, "results"_a, "width"_a);
}

}  // namespace
}  // namespace gromlet::python

PYBIND11_MODULE(_core, core) {
  using namespace gromlet::python;
  core.attr("version") = GROMLET_VERSION;
  py::register_local_exception_translator(&translate);
  gromlet::host::Registry::load_scripts_with(&load_script);
  bind_session(core);
  bind_graphs(core);
  bind_models(core);
  bind_matrix_solver(core);
  bind_pipelines(core);
}
