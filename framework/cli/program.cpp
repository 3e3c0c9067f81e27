#include "program.hpp"

#include <sys/time.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <csignal>
#include <gromlet/error.hpp>
#include <iostream>
#include <system_error>

#include "commands.hpp"
#include "core/failure.hpp"
#include "host/exec/runtime.hpp"
#include "host/exec/watcher.hpp"

namespace gromlet::cli {
namespace {

enum ExitStatus { kDone = 0, kFailed = 1, kWrongInput = 2, kInterrupted = 130 };

extern "C" void exit_interrupted(int /*signal*/) { _exit(kInterrupted); }

extern "C" void exit_unless_reporting(int signal) {
  if (!host::LastWords::are_being_written()) {
    exit_interrupted(signal);
  }
}

/// Work stops at its next check. Where that is far off, as inside a library, the process just ends
/// once the report is written, which loses nothing: files and checkpoints are whole at every
/// moment.
extern "C" void on_interrupt(int signal) {
  host::set_interrupted(true);
  static_cast<void>(std::signal(signal, exit_interrupted));
  static_cast<void>(std::signal(SIGALRM, exit_unless_reporting));
  const itimerval patience = {{0, 100'000}, {0, 700'000}};
  setitimer(ITIMER_REAL, &patience, nullptr);
}

class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", "gromlet " GROMLET_VERSION
                                       " (plugin ABI " GROMLET_QUOTE(GROMLET_ABI_VERSION) ")");
    app_.require_subcommand(1);

    CLI::App* command = add("run", "Run a pipeline", run);
    add_pipeline(command);
    command->add_option("--out", arguments_.out, "The run folder (default: runs/PIPELINE)");
    add_run_options(command);

    command = add("learn", "Score and train a predictor of a field of the graphs", learn);
    add_data(command);
    add_repeatable(command, "--predict", arguments_.fields, "FIELD",
                   "The class or response to predict");
    command->add_option("--out", arguments_.out, "The run folder (default: runs/learn)");
    add_run_options(command);

    command = add("compare", "Print a table of methods by data sets, from finished runs", compare);
    command->add_option("RUN", arguments_.runs, "Run folders")->required();
    command->add_option("--format", arguments_.format, "text, csv, markdown or latex")
        ->check(CLI::IsMember({"text", "csv", "markdown", "latex"}));
    command->add_option("--task", arguments_.task,
                        "Whose scores to show (default: each run's first)");
    command->add_option("--metric", arguments_.metric, "Which score (default: the task's first)");

    command = add("check", "List every mistake in a pipeline; compute nothing", check);
    add_pipeline(command);
    command->add_flag("--data", arguments_.reads_data,
                      "Also read the data, and list what it makes impossible");

    command = add("inspect", "Show what is read from a data set", inspect);
    add_data(command);
    add_json(command);
    command->add_flag("--no-copies", arguments_.no_copies, "Do not look for isomorphic copies");

    command = add("convert", "Write a data set in another format", convert);
    add_data(command);
    command
        ->add_option("--to", arguments_.format,
                     "A writer, or {use: WRITER, KEY: VALUE}; 'gromlet plugins' lists them")
        ->type_name("FORMAT")
        ->required();
    command->add_option("--out", arguments_.out, "The file or folder to write")->required();
    command->add_flag("--overwrite", arguments_.overwrite, "Replace what is there");

    command = add("apply", "Predict for new graphs, or embed them, with a saved model", apply);
    command
        ->add_option("MODEL", arguments_.model, "A predictor.npz, or a model.npz from the task fit")
        ->required();
    add_data(command);
    command->add_option("--out", arguments_.out, "The folder to write into")->required();
    command->add_flag("--csv", arguments_.csv, "Also write CSV, with the graphs' own ids");
    command->add_flag("--libsvm", arguments_.libsvm, "Also write kernel rows in LIBSVM's format");
    command->add_flag("--no-node-embeddings", arguments_.no_node_embeddings,
                      "Leave out node_embeddings.npy");
    add_work_options(command);

    command = add("plugins", "List the components that pipelines can use", list_plugins);
    add_json(command);
    add_plugin_folders(command);

    command = add("describe", "Show a component's parameters", describe);
    command->add_option("COMPONENT", arguments_.component, "Its name")->required();
    add_plugin_folders(command);

    command = add("new-plugin", "Write a folder with a working plugin to start from", new_plugin);
    command->add_option("KIND", arguments_.kind, "An interface, such as generation-kernel")
        ->required();
    command->add_option("NAME", arguments_.component, "Of the component and its folder")
        ->required();

    add_plugin_folders(
        add("reference", "Print every component's parameters as Markdown", print_reference));
    add_plugin_folders(
        add("schema", "Print a JSON Schema of pipelines, for editors", print_schema));

    command = app_.add_subcommand("completion", "Print a shell's completion script");
    command->callback([this] { print_completion(arguments_, outline()); });
    command->add_option("SHELL", arguments_.shell, "bash, fish or zsh")->required();
    add_plugin_folders(command);

    command =
        add("verify-plugin", "Check that a plugin keeps its interfaces' promises", verify_plugin);
    command->add_option("LIBRARY", arguments_.library, "The plugin's .so or .py file")->required();
    command->add_option("--only", arguments_.component, "Check this component alone");
    add_repeatable(command, "--set", arguments_.settings, "KEY=VALUE",
                   "Set a parameter, such as a source's path");
    add_plugin_folders(command);
  }

  int execute(int count, char** words) {
    arguments_.program = count > 0 ? words[0] : "gromlet";
    try {
      app_.parse(count, words);
    } catch (const CLI::ParseError& error) {
      if (count == 1) {
        std::cerr << app_.help();
        return kWrongInput;
      }
      return app_.exit(error) == 0 ? kDone : kWrongInput;
    }
    return kDone;
  }

 private:
  CLI::App* add(const char* name, const char* help, void (*command)(const Arguments&)) {
    return app_.add_subcommand(name, help)->callback([this, command] { command(arguments_); });
  }

  std::vector<CommandOutline> outline() const {
    std::vector<CommandOutline> commands;
    for (const CLI::App* command : app_.get_subcommands(nullptr)) {
      commands.push_back({command->get_name(), command->get_description(), {}});
      for (const CLI::Option* option : command->get_options()) {
        const std::string type = option->get_expected_max() > 0 ? option->get_type_name() : "";
        commands.back().arguments.push_back(
            {option->get_positional() ? "" : option->get_name(),
             option->get_positional() ? option->get_name() : type.substr(0, type.find(':')),
             option->get_description(), option->get_expected_max() > 1});
      }
    }
    return commands;
  }

  static void add_repeatable(CLI::App* command, const char* name, std::vector<std::string>& values,
                             const char* type, const char* help) {
    command->add_option(name, values, help)->allow_extra_args(false)->type_name(type);
  }

  void add_pipeline(CLI::App* command) {
    command->add_option("PIPELINE", arguments_.pipeline, "A YAML file")->required();
    add_repeatable(command, "--set", arguments_.settings, "a.b.c=VALUE",
                   "Change a value of the pipeline");
  }

  void add_data(CLI::App* command) {
    command->add_option("DATA", arguments_.data, "A path, or a data set's name")->required();
    add_repeatable(command, "--set", arguments_.settings, "KEY=VALUE",
                   "Set a key of 'data', such as limit");
    add_plugin_folders(command);
  }

  void add_plugin_folders(CLI::App* command) {
    add_repeatable(command, "--plugins", arguments_.plugin_folders, "FOLDER",
                   "Also load these plugins");
  }

  void add_json(CLI::App* command) { command->add_flag("--json", arguments_.json, "Print JSON"); }

  void add_work_options(CLI::App* command) {
    command->add_flag("--overwrite", arguments_.overwrite,
                      "Replace earlier results in that folder");
    command
        ->add_option("--threads", arguments_.threads,
                     "The most threads to use (default: all cores)")
        ->check(CLI::Range(1, 4096));
    command->add_flag("--quiet", arguments_.quiet, "Show no progress");
  }

  void add_run_options(CLI::App* command) {
    add_work_options(command);
    command
        ->add_flag("--resume", arguments_.resume,
                   "Finish the run in that folder from its checkpoint")
        ->excludes("--overwrite");
  }

  CLI::App app_{"Compare, summarise and classify collections of graphs.", "gromlet"};
  Arguments arguments_;
};

/// Output is buffered, so a full disk may show only now.
void finish_output() {
  errno = 0;
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    throw std::system_error(errno != 0 ? errno : EIO, std::generic_category(),
                            "cannot write to standard output");
  }
}

int report(const char* message, ExitStatus status) {
  static_cast<void>(std::fflush(stdout));
  std::cerr << message << '\n';
  return status;
}

}  // namespace

int run_program(int count, char** words) {
  static_cast<void>(std::signal(SIGINT, on_interrupt));
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));  // A file size limit is then a write error.
  try {
    const int status = CommandLine().execute(count, words);
    finish_output();
    return status;
  } catch (const Interrupted& error) {
    return report(error.what(), kInterrupted);
  } catch (const InputError& error) {
    return report(error.what(), kWrongInput);
  } catch (...) {
    return report(current_message().c_str(), kFailed);
  }
}

}  // namespace gromlet::cli
