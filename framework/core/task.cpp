#include <gromlet/interfaces/task.hpp>

namespace gromlet {

Candidate::~Candidate() = default;

std::vector<std::string> Task::tunable_parameters() const { return {}; }

void Task::check_job(const Component& /*method*/, const DataOutline& /*data*/) const {}

Index Task::best_candidate(Job& /*job*/) const {
  throw std::logic_error("a task that ranks candidates must override best_candidate()");
}

std::vector<DeclaredScore> Task::declared_scores(const Value& metrics) const {
  return scores_implied_by_names(metrics);
}

}  // namespace gromlet
