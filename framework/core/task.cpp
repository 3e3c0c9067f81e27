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

std::unique_ptr<Model> Task::load_predictor(const Component& /*method*/,
                                            const Archive& /*learned*/) const {
  throw InputError("the model is damaged: " + title() + " makes no predictors");
}

std::unique_ptr<Candidate> Candidate::for_part(const MethodPart& /*part*/) const {
  throw std::logic_error("this candidate has no parts");
}

std::vector<Graph> Job::read_more(const std::string& /*path*/) {
  throw std::logic_error("this job reads no more data");
}

void Job::save_predictor(const std::string& /*name*/, const Candidate& /*candidate*/,
                         std::span<const Graph> /*training*/, const Archive& /*learned*/) {
  throw std::logic_error("this job saves no predictors");
}

}  // namespace gromlet
