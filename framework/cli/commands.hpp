#pragma once

// The program's commands. Results go to standard output, everything else to the console.

#include <string>
#include <vector>

namespace gromlet::cli {

/// Everything that a command line can say. Each command reads its own part.
struct Arguments {
  std::string program;  ///< As it was typed.
  std::string pipeline;
  std::string model;
  std::string data;
  std::string component;
  std::string kind;
  std::string shell;
  std::string library;
  std::string format;
  std::string out;
  std::string task;
  std::string metric;
  std::vector<std::string> runs;
  std::vector<std::string> fields;
  std::vector<std::string> settings;
  std::vector<std::string> plugin_folders;
  int threads = 0;
  bool quiet = false;
  bool overwrite = false;
  bool resume = false;
  bool reads_data = false;
  bool json = false;
  bool no_copies = false;
  bool csv = false;
  bool libsvm = false;
  bool no_node_embeddings = false;
};

/// An option or a positional argument, for shell completion.
struct ArgumentOutline {
  std::string option;  ///< Such as "--out"; empty for a positional argument.
  std::string value;   ///< What it takes, such as "FOLDER"; empty for a flag.
  std::string help;
  bool repeats = false;
};

struct CommandOutline {
  std::string name;
  std::string help;
  std::vector<ArgumentOutline> arguments;
};

void run(const Arguments& arguments);
void learn(const Arguments& arguments);
void compare(const Arguments& arguments);
void check(const Arguments& arguments);
void apply(const Arguments& arguments);
void inspect(const Arguments& arguments);
void convert(const Arguments& arguments);
void list_plugins(const Arguments& arguments);
void describe(const Arguments& arguments);
void new_plugin(const Arguments& arguments);
void print_reference(const Arguments& arguments);
void print_schema(const Arguments& arguments);
void print_completion(const Arguments& arguments, const std::vector<CommandOutline>& commands);
void verify_plugin(const Arguments& arguments);

}  // namespace gromlet::cli
