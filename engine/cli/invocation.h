// The command line, as a request.
#pragma once

#include "engine/cli/grading/plan.h"
#include "engine/model/model.h"

#include <optional>
#include <span>

namespace warplens {

struct Invocation {
    Request request;
    std::string jsonPath;
    bool serves = false;
    bool wantsDoctor = false;
    bool wantsHeaders = false;
    GradingPlan grading;
    std::string savePath;
    /// Where the files that the program writes are copied to.
    std::string keepFolder;
    bool wantsTrial = false;
    /// What is wrong with the command line, or with a file that it names.
    std::optional<std::string> problem;
};

/// Empty where it has printed the help or the version, and there is nothing more to do.
std::optional<Invocation> readInvocation(std::span<char*> words);

}  // namespace warplens
