// The component reference, as Markdown.

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <gromlet/text.hpp>

#include "core/yaml.hpp"
#include "generated.hpp"
#include "host/plugins/description.hpp"

namespace gromlet::cli {
namespace {

std::string markdown_text(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    if (std::string_view("\\|*<`").find(letter) != std::string_view::npos) {
      escaped += '\\';
    }
    escaped += letter == '\n' ? ' ' : letter;
  }
  return escaped;
}

std::string default_cell(const Value& parameter) {
  if (parameter.at("required").boolean()) {
    return "required";
  }
  std::string cell = "`";
  for (const char letter : to_flow_yaml(parameter.at("default"))) {
    cell += letter == '|' ? "\\|" : std::string(1, letter);
  }
  return cell + "`";
}

std::string reference_section(const host::Registered& component) {
  std::string text =
      fmt::format("\n### {}\n\n{}\n", component.name, markdown_text(component.summary));
  const Value parameters = host::describe(component).at("parameters");
  if (!parameters.items().empty()) {
    text += "\n| parameter | default | takes | meaning |\n|---|---|---|---|\n";
  }
  for (const Value& parameter : parameters.items()) {
    text += fmt::format("| `{}` | {} | {} | {} |\n", parameter.at("name").text(),
                        default_cell(parameter), markdown_text(parameter.at("accepts").text()),
                        markdown_text(parameter.at("help").text()));
  }
  return text;
}

}  // namespace

std::string component_reference(const host::Registry& registry) {
  std::string index;
  std::string sections;
  for (const std::string& interface : host::interface_names()) {
    std::string title = host::spoken(interface) + "s";
    title = title.ends_with("ys") ? title.substr(0, title.size() - 2) + "ies" : title;
    std::string anchor = title;
    std::ranges::replace(anchor, ' ', '-');
    title.front() = static_cast<char>(std::toupper(title.front()));
    index +=
        fmt::format("| [{}](#{}) | {} |\n", title, anchor, join(registry.names({{interface}})));
    sections += fmt::format("\n## {}\n", title);
    for (const host::Registered& component : registry.of(interface)) {
      sections += reference_section(component);
    }
  }
  return "# Components\n\n"
         "`gromlet reference` writes this page from the components' own declarations.\n\n"
         "| interface | components |\n|---|---|\n" +
         index + sections;
}

}  // namespace gromlet::cli
