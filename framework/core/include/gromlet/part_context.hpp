#pragma once

#include <gromlet/checkpoint.hpp>
#include <gromlet/context.hpp>

namespace gromlet {

/// For fitting one part of a method. It drops warnings of flaws, since a part need not serve alone,
/// and the whole is judged.
class PartContext final : public Context {
 public:
  explicit PartContext(Context& whole) : whole_(whole) {}

  void warn_of_flaw(const std::string& /*flaw*/, const std::string& /*details*/) override {}

  std::uint64_t seed() const override { return whole_.seed(); }
  void run(const Blocks& blocks) override { whole_.run(blocks); }
  void parallel_for(Index count, const std::function<void(Index)>& work) override {
    whole_.parallel_for(count, work);
  }
  int processes() const override { return whole_.processes(); }
  std::unique_ptr<Checkpoint> checkpoint() override { return whole_.checkpoint(); }
  std::unique_ptr<Progress> progress(const std::string& label, Index steps) override {
    return whole_.progress(label, steps);
  }
  void note(const std::string& message) override { whole_.note(message); }
  void warn(const std::string& message) override { whole_.warn(message); }
  void check_interrupt() const override { whole_.check_interrupt(); }

 private:
  Context& whole_;
};

}  // namespace gromlet
