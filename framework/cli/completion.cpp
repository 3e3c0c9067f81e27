// Completion scripts. The commands and options come from the command line's own declaration, and
// the names of components and parameters from the registry.

#include <fmt/core.h>

#include <algorithm>
#include <gromlet/interfaces/source.hpp>
#include <gromlet/interfaces/writer.hpp>
#include <gromlet/text.hpp>
#include <set>

#include "generated.hpp"
#include "host/plugins/description.hpp"

namespace gromlet::cli {
namespace {

using Words = std::vector<std::string>;

/// What may be typed for an argument. Neither files nor words means that it is free text.
struct Offer {
  bool files = false;
  Words words = {};
};

/// A shell would split, expand or run anything else.
bool is_shell_word(const std::string& word) {
  return std::ranges::all_of(word, [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("-_.=").find(letter) != std::string_view::npos;
  });
}

Words source_keys(const host::Registry& registry) {
  Words keys = {"limit="};
  for (const host::Registered& source : registry.of(Source::kInterface)) {
    const Value description = host::describe(source);
    for (const Value& parameter : description.at("parameters").items()) {
      keys.push_back(parameter.at("name").text() + "=");
    }
  }
  return keys;
}

Offer offer_for(const CommandOutline& command, const ArgumentOutline& argument,
                const host::Registry& registry) {
  const auto words = [](const Words& all) {
    std::set<std::string> distinct;
    std::ranges::copy_if(all, std::inserter(distinct, distinct.end()), is_shell_word);
    return Offer{false, {distinct.begin(), distinct.end()}};
  };
  const std::string& type = argument.value;
  if (type == "COMPONENT") {
    return words(registry.names(host::interface_names()));
  }
  if (type == "KIND") {
    return words(host::interface_names());
  }
  if (type == "SHELL") {
    return words({"bash", "fish", "zsh"});
  }
  if (type == "FORMAT") {
    return words(registry.names({{Writer::kInterface}}));
  }
  if (argument.option == "--set" &&
      std::ranges::count(command.arguments, "DATA", &ArgumentOutline::value) > 0) {
    return words(source_keys(registry));
  }
  return {.files = type != "NAME" && !type.starts_with("INT") && !type.ends_with("=VALUE")};
}

/// With `escape` before each of the `special` letters.
std::string escaped(std::string_view text, std::string_view special, std::string_view escape) {
  std::string result;
  for (const char letter : text) {
    result += special.find(letter) != std::string_view::npos ? escape : "";
    result += letter;
  }
  return result;
}

constexpr const char* kBashScript = R"script(# Written by 'gromlet completion bash'.
_gromlet() {{
  local line=${{COMP_LINE:0:COMP_POINT}} typed words= files= options= valued= position=0 i
  # COMP_WORDS is split at each '=', which --set has inside its values.
  read -a typed <<<"$line"
  [[ $line == *[^\\][[:space:]] ]] && typed+=("")
  local current=${{typed[-1]}} command=${{typed[1]}} place
  case $command in
{options}  esac
  for ((i = 2; i < ${{#typed[@]}} - 1; i++)); do
    if [[ " $valued " == *" ${{typed[i]}} "* ]]; then
      ((++i == ${{#typed[@]}} - 1)) && place=${{typed[i - 1]}}
    elif [[ ${{typed[i]}} != -* ]]; then
      ((++position))
    fi
  done
  if ((${{#typed[@]}} <= 2)); then
    words='{commands} --help --version'
  elif [[ -z $place && $current == -* ]]; then
    words="$options $valued"
  else
    case "$command ${{place:-$position}}" in
{values}    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
  if [[ $current == *=* ]]; then
    COMPREPLY=()
  elif [[ $files ]]; then
    compopt -o filenames 2>/dev/null
    mapfile -t COMPREPLY < <(compgen -f -- "$current")
  elif [[ ${{COMPREPLY[0]}} == *= ]]; then
    compopt -o nospace 2>/dev/null
  fi
  return 0
}}
complete -F _gromlet gromlet
)script";

std::string bash_script(const std::vector<CommandOutline>& commands,
                        const host::Registry& registry) {
  Words names;
  std::string options;
  std::string values;
  for (const CommandOutline& command : commands) {
    names.push_back(command.name);
    Words flags;
    Words valued;
    int position = 0;
    for (const ArgumentOutline& argument : command.arguments) {
      if (!argument.option.empty()) {
        (argument.value.empty() ? flags : valued).push_back(argument.option);
      }
      const std::string place =
          argument.option.empty() ? std::to_string(position++) : argument.option;
      const Offer offer = argument.value.empty() ? Offer() : offer_for(command, argument, registry);
      if (offer.files || !offer.words.empty()) {
        values += fmt::format("      '{} {}') {} ;;\n", command.name, place,
                              offer.files ? "files=1" : "words='" + join(offer.words, " ") + "'");
      }
    }
    options += fmt::format("    {}) options='{}' valued='{}' ;;\n", command.name, join(flags, " "),
                           join(valued, " "));
  }
  return fmt::format(fmt::runtime(kBashScript), fmt::arg("commands", join(names, " ")),
                     fmt::arg("options", options), fmt::arg("values", values));
}

std::string fish_script(const std::vector<CommandOutline>& commands,
                        const host::Registry& registry) {
  std::string script = "# Written by 'gromlet completion fish'.\ncomplete -c gromlet -f\n";
  for (const CommandOutline& command : commands) {
    script += fmt::format("\ncomplete -c gromlet -n __fish_use_subcommand -a {} -d '{}'\n",
                          command.name, escaped(command.help, "'\\", "\\"));
    for (const ArgumentOutline& argument : command.arguments) {
      std::string line;
      if (!argument.option.empty()) {
        line =
            fmt::format(" -l {} -d '{}'{}", argument.option.substr(2),
                        escaped(argument.help, "'\\", "\\"), argument.value.empty() ? "" : " -r");
      }
      if (!argument.value.empty()) {
        const Offer offer = offer_for(command, argument, registry);
        line += offer.files ? " -F" : " -f";
        line += offer.words.empty() ? "" : " -a '" + join(offer.words, " ") + "'";
      }
      script += fmt::format("complete -c gromlet -n 'contains -- (commandline -opc)[2] {}'{}\n",
                            command.name, line);
    }
  }
  return script;
}

std::string zsh_argument(const CommandOutline& command, const ArgumentOutline& argument,
                         const host::Registry& registry) {
  std::string text;
  if (!argument.option.empty()) {
    text = fmt::format("{}{}[{}]", argument.repeats ? "*" : "", argument.option,
                       escaped(argument.help, "[]:\\", "\\"));
  }
  if (!argument.value.empty()) {
    const Offer offer = offer_for(command, argument, registry);
    const std::string words = join(offer.words, " ");
    const std::string action =
        words.ends_with('=') ? "{compadd -S \"\" " + words + "}" : "(" + words + ")";
    text += fmt::format(":{}:{}", escaped(argument.value, ":", "\\"),
                        offer.files     ? "_files"
                        : words.empty() ? " "
                                        : action);
  }
  return text;
}

std::string zsh_script(const std::vector<CommandOutline>& commands,
                       const host::Registry& registry) {
  const auto quoted = [](const std::string& text) {
    return "'" + escaped(text, "'", "'\\'") + "'";
  };
  std::string names;
  std::string cases;
  for (const CommandOutline& command : commands) {
    names += fmt::format("  {}\n", quoted(command.name + ":" + command.help));
    cases += fmt::format("  {}) _arguments", command.name);
    for (const ArgumentOutline& argument : command.arguments) {
      cases += " \\\n    " + quoted(zsh_argument(command, argument, registry));
    }
    cases += " ;;\n";
  }
  return fmt::format(
      "#compdef gromlet\n# Written by 'gromlet completion zsh'.\nlocal -a subcommands=(\n{})\n"
      "if ((CURRENT == 2)); then\n  _describe command subcommands\n  return\nfi\n"
      "shift words\n((CURRENT--))\ncase $words[1] in\n{}esac\n",
      names, cases);
}

}  // namespace

std::string completion_script(const std::string& shell, const std::vector<CommandOutline>& commands,
                              const host::Registry& registry) {
  if (shell == "bash") {
    return bash_script(commands, registry);
  }
  if (shell == "fish") {
    return fish_script(commands, registry);
  }
  if (shell == "zsh") {
    return zsh_script(commands, registry);
  }
  throw InputError("there is no completion for the shell " + in_quotes(shell) +
                   "; choose from bash, fish, zsh");
}

}  // namespace gromlet::cli
