#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <gromlet/blame.hpp>
#include <gromlet/interfaces/writer.hpp>
#include <gromlet/numerics/isomorphism.hpp>
#include <gromlet/text.hpp>

#include "core/yaml.hpp"
#include "environment.hpp"
#include "host/data/inspection.hpp"
#include "host/exec/runtime.hpp"
#include "host/store/folder.hpp"
#include "io/json.hpp"
#include "io/read_log.hpp"

namespace gromlet::cli {
namespace {

namespace fs = std::filesystem;

host::DataPlan plan_of(const Arguments& arguments, const host::Registry& registry,
                       host::Console& console) {
  warn_of_problems(registry, console);
  host::Mistakes mistakes;
  host::DataPlan plan = host::plan_data(data_of(arguments), {registry, mistakes});
  mistakes.throw_if_any();
  plan.extra_parts = GraphParts::all();
  return plan;
}

/// Here and not in the host, which knows no algorithm.
void add_copies(std::span<const Graph> graphs, Context& context, Value& facts) {
  const std::vector<int> firsts = first_isomorphic_copies(graphs, GraphParts::all(), context);
  Index copies = 0;
  Index conflicts = 0;
  std::string example;
  for (Index index = 0; index < std::ssize(graphs); ++index) {
    const Graph& copy = graphs[index];
    const Graph& first = graphs[firsts[index]];
    if (&copy != &first && copies++ == 0) {
      example = in_quotes(copy.id) + " of " + in_quotes(first.id);
    }
    conflicts +=
        copy.graph_class && first.graph_class && copy.graph_class != first.graph_class ? 1 : 0;
  }
  facts.set("copies", copies);
  facts.set("conflicting_copies", conflicts);
  if (copies > 0) {
    facts.find("oddities")
        ->append(fmt::format(
            "isomorphic copies of an earlier graph: {}, such as {}; {} in another class", copies,
            example, conflicts));
  }
}

void print_facts(const Value& facts) {
  for (auto [name, value, where] : facts.members()) {
    std::vector<std::string> lines;
    if (name == "fields" || name == "oddities") {
      for (const Value::Member& member : value.members()) {
        lines.push_back(member.key + ": " + member.value.text());
      }
      for (const Value& item : value.items()) {
        lines.push_back(item.text());
      }
    } else {
      lines.push_back(to_flow_yaml(value));
    }
    std::ranges::replace(name, '_', ' ');
    fmt::print("{:<21}{}\n", name,
               lines.empty() ? "none" : join(lines, fmt::format("\n{:21}", "")));
  }
}

[[noreturn]] void refuse_own_input(const std::string& path) {
  throw InputError({path}, "is the data that is being converted; choose another --out");
}

/// A folder in which nothing that was read can be written over.
class GuardedFolder final : public Outputs {
 public:
  GuardedFolder(const fs::path& path, const ReadLog& inputs) : folder_(path), inputs_(inputs) {}
  std::unique_ptr<OutputFile> open(const std::string& name) override {
    if (const fs::path target = fs::path(folder_.path()) / name; inputs_.has(target)) {
      refuse_own_input(target);
    }
    return folder_.open(name);
  }
  const std::vector<std::string>& names() const { return folder_.names(); }

 private:
  host::Folder folder_;
  const ReadLog& inputs_;
};

/// The absolute path of --out, if the writer may write there.
fs::path checked_target(const Arguments& arguments, const host::DataPlan& plan,
                        bool writes_folder) {
  fs::path out = fs::absolute(arguments.out).lexically_normal();
  out = out.has_filename() ? out : out.parent_path();
  const Value* input = plan.source.resolved.find("path");
  if (std::error_code absent; input != nullptr && fs::equivalent(input->text(), out, absent)) {
    refuse_own_input(arguments.out);
  }
  if (fs::exists(out) && fs::is_directory(out) != writes_folder) {
    throw InputError({arguments.out},
                     fmt::format("{} writes a {}, and this is none; choose another --out",
                                 arguments.format, writes_folder ? "folder" : "file"));
  }
  if (!arguments.overwrite && !host::is_vacant(out)) {
    throw InputError({arguments.out},
                     "is already there; choose another --out, or pass --overwrite");
  }
  return out;
}

/// An older file that is named like the written ones might be read along with them. It might also
/// be the user's own, so it is renamed and not removed.
void set_older_files_aside(const fs::path& out, const std::vector<std::string>& written,
                           const ReadLog& inputs, host::Console& console) {
  std::error_code not_a_folder;
  const std::vector<fs::path> present(fs::directory_iterator(out, not_a_folder), {});
  for (const fs::path& file : present) {
    const std::string name = out.filename() / file.filename();
    const bool is_alike = file.filename().string().starts_with(out.filename().string() + "_") &&
                          std::ranges::any_of(written, [&](const fs::path& each) {
                            return each.extension() == file.extension();
                          });
    if (is_alike && std::ranges::count(written, name) == 0 && !inputs.has(file)) {
      fs::path aside = file;
      while (fs::exists(aside)) {
        aside += ".old";
      }
      fs::rename(file, aside);
      console.warn(fmt::format("{} is no part of the new data; renamed to {}", name,
                               aside.filename().string()));
    }
  }
}

}  // namespace

void inspect(const Arguments& arguments) {
  host::Console console = make_console(arguments);
  const host::Registry registry = make_registry(arguments);
  const host::DataPlan plan = plan_of(arguments, registry, console);
  host::Runtime runtime(console, arguments.no_copies ? 1 : 0, 0);
  const host::Dataset data(plan, runtime);

  Value facts = host::inspect(data);
  facts.members().insert(facts.members().begin(), {"format", plan.source.name});
  if (!arguments.no_copies) {
    add_copies(data.all(), runtime, facts);
  }
  for (const char* last : {"fields", "oddities"}) {
    facts.set(last, facts.take(last));
  }
  if (arguments.json) {
    facts.set("warnings", console.warnings());
    fmt::print("{}\n", to_json(facts));
  } else {
    print_facts(facts);
  }
}

void convert(const Arguments& arguments) {
  host::Console console = make_console(arguments);
  const host::Registry registry = make_registry(arguments);
  const host::DataPlan plan = plan_of(arguments, registry, console);
  const host::Built built =
      host::build_component(registry, parse_yaml(arguments.format, "--to"), {Writer::kInterface});
  const auto& writer = built.as<Writer>();
  const fs::path out = checked_target(arguments, plan, writer.extension().empty());

  host::Runtime runtime(console, 1, 0);
  const ReadLog inputs;
  const host::Dataset data(plan, runtime);
  console.note("read " + data.summary());
  for (const auto& [role, choice, where] : data.choices().members()) {
    if (role.starts_with("ignored") || choice.text().starts_with("ignored")) {
      console.warn(fmt::format("not converted: {}: {}", role, choice.text()));
    }
  }
  GuardedFolder folder(out.parent_path(), inputs);
  blaming(writer, [&] { return writer.write(data, out.filename(), folder, runtime); });
  set_older_files_aside(out, folder.names(), inputs, console);
  fmt::print("Wrote {} to {}\n", counted(data.size(), "graph"), arguments.out);
}

}  // namespace gromlet::cli
