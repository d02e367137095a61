// Which kernel runs alone, where one is named or there is no main.
#pragma once

#include "engine/frontend/survey.h"

#include <string>
#include <vector>

namespace warplens {

/// The runnable kernel that `name` stands for, or the first where it is empty. Spaces, namespaces
/// and template arguments may be left out. Null where there is none.
const SurveyedKernel* findKernel(const std::vector<SurveyedKernel>& kernels,
                                 const std::string& name);

/// Likewise for a template, whether or not anything instantiates it.
const SurveyedKernel* findTemplate(const std::vector<SurveyedKernel>& kernels,
                                   const std::string& name);

/// Gives the template's parameters the request's values, and guesses for those that have none. The
/// result is the name with these arguments; it is empty where the kernel runs as it is.
std::string chooseArguments(SurveyedKernel& kernel, const Request& request, std::string_view text);

/// For a name with template arguments, text to append to the source that instantiates the
/// template. Empty where none of the kernels is that template.
std::string instantiationText(const std::vector<SurveyedKernel>& kernels, const std::string& name);

/// Says why `name` gives no kernel to run, and which there are.
Finding missingKernel(const std::vector<SurveyedKernel>& kernels, const std::string& name);

Finding usageError(std::string message, std::string explanation = {});

}  // namespace warplens
