#pragma once

#include <gromlet/component.hpp>
#include <gromlet/context.hpp>
#include <gromlet/graph.hpp>

namespace gromlet {

/// Takes graphs from a source, one at a time.
class GraphSink {
 public:
  virtual ~GraphSink();
  /// False once no more graphs are wanted.
  virtual bool add(Graph graph) = 0;
  /// For `inspect`: a choice that was made, such as ("weight", "column 1") or ("ignored", ...).
  virtual void record(const std::string& role, const std::string& choice) = 0;
  virtual void warn(const std::string& message) = 0;

  /// Warns of dropped loops and conflicting weights.
  void report(const EdgeRepairs& repairs, const std::string& file);

  /// Notes which fields a `parameter` came to stand for, so that a model can remember them.
  virtual void settle(const std::string& parameter, const Value& fields);
  /// What settle() was told when the model that is being applied was fitted; or null. The source
  /// follows it where the data has those fields.
  virtual const Value* remembered(const std::string& parameter) const;
  /// The parts that something will use. A source need not read the others.
  virtual GraphParts wanted_parts() const { return GraphParts::all(); }
  /// Whether a model's reading is followed and graphs are not kept. A source may then read a large
  /// file piece by piece, and need not check the pieces against each other.
  virtual bool takes_pieces() const { return false; }
};

/// Reads or generates graphs. One that reads files declares a parameter `path`.
class Source : public Component {
 public:
  static constexpr const char* kInterface = "source";
  ~Source() override;

  /// May be called again, and must then give the same graphs.
  virtual void read(GraphSink& sink, Context& context) const = 0;

  /// A claim for a reading that is as likely as another. If the surest source has no more than a
  /// plain table's evidence against it, the host shows both readings and lets the user choose.
  static constexpr int kPlausible = 7;

  /// How sure it is that `path` is in its format: 0 for no, 100 for certain. The surest reads it.
  /// Called with the parameters at their defaults.
  virtual int claims(const std::string& path) const;
  /// Whether it finds `data: {name: ...}`, through a parameter `name`.
  virtual bool finds_by_name() const { return false; }
  /// Whether reading again is so cheap that graphs need not be kept in memory.
  virtual bool streams() const { return false; }
};

}  // namespace gromlet
