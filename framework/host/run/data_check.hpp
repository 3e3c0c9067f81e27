#pragma once

#include "host/data/dataset.hpp"
#include "host/exec/console.hpp"
#include "host/plan/pipeline.hpp"

namespace gromlet::host {

/// Runs `work`, and puts the job's task and method before the message of any failure.
Value as_job(const JobPlan& job, const Setup& setup, const std::function<Value()>& work);

/// Warns if the data has parts that the user asked for, and that are not among the `used` ones.
void warn_of_ignored_parts(const std::string& method, GraphParts used, const Dataset& data,
                           Context& context);

/// Throws InputError with all that the data makes impossible in the pipeline. It reads each of the
/// pipeline's data sets, but for the first setup's if that is given as `first`.
void check_data(const Pipeline& pipeline, const Dataset* first, int threads, Console& console);

/// Throws InputError if the data rules out the task, the method or its features.
void check_job(const Task& task, const MethodPlan& method, const Registry& registry,
               const Dataset& data);

}  // namespace gromlet::host
