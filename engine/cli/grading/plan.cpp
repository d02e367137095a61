#include "engine/cli/grading/plan.h"

#include "engine/cli/invocation.h"
#include "engine/cli/limits.h"
#include "engine/cli/source_reader.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace warplens {

namespace fs = std::filesystem;

namespace {

/// A harness that has this word includes the submission. Any other is linked with it.
constexpr std::string_view placeholder = "WARPLENS_SUBMISSION";

/// Each submission's process reads it anew, which a pipe would not allow.
std::string plainFileProblem(const std::string& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored) ? "" : path + " is no plain file";
}

fs::path realPath(const fs::path& path) {
    std::error_code ignored;
    return fs::canonical(path, ignored);
}

fs::path folderOf(const fs::path& path) {
    return realPath(path).parent_path();
}

std::vector<std::string> sourcesOf(const std::string& submission) {
    std::error_code ignored;
    if (!fs::is_directory(submission, ignored)) {
        return {submission};
    }
    std::vector<std::string> sources;
    for (const fs::directory_entry& entry : fs::directory_iterator(submission, ignored)) {
        // A link could lead to another's work. Archives from a Mac have a "._" twin of each file.
        if (!entry.is_symlink(ignored) && !entry.path().filename().string().starts_with('.') &&
            isNamedAsSource(entry.path())) {
            sources.push_back(entry.path());
        }
    }
    std::ranges::sort(sources);
    return sources;
}

/// The other submissions, with their folders where this one has no need of those, and the answers.
std::vector<std::string> hiddenFrom(const Invocation& invocation, const std::string& own) {
    const GradingPlan& plan = invocation.grading;
    std::set<fs::path> needed{realPath(own), folderOf(own), folderOf(plan.harness)};
    for (const auto* folders : {&invocation.request.includeDirs, &invocation.request.readable}) {
        std::ranges::transform(*folders, std::inserter(needed, needed.end()), realPath);
    }
    std::set<fs::path> hidden{plan.expectedOutput, plan.csvPath, plan.reportFolder,
                              invocation.jsonPath, invocation.keepFolder};
    for (const std::string& other : plan.submissions) {
        const fs::path real = realPath(other);
        hidden.insert({real, real.parent_path()});
    }
    std::erase_if(hidden, [&](const fs::path& path) { return needed.contains(realPath(path)); });
    return {hidden.begin(), hidden.end()};
}

void addHarness(Request& request, SourceFile harness) {
    const size_t place = harness.text.find(placeholder);
    if (place == std::string::npos) {
        request.sources.push_back(std::move(harness));
        return;
    }
    const fs::path included = realPath(request.sources.front().path);
    const std::string name = '"' + included.string() + '"';
    for (size_t at = place; at != std::string::npos;
         at = harness.text.find(placeholder, at + name.size())) {
        harness.text.replace(at, placeholder.size(), name);
    }
    request.includeDirs.push_back(included.parent_path());
    request.sources.front() = std::move(harness);
}

}  // namespace

void describeGradingOptions(CLI::App& app, GradingPlan& plan) {
    const std::string group = "Grading";
    CLI::Option* each =
        app.add_flag("--each", plan.isWanted, "Check each file or folder alone, and sum up")
            ->group(group);
    const auto option = [&](const char* name, const char* value, auto& target, const char* help) {
        return app.add_option(name, target, help)->type_name(value)->group(group)->needs(each);
    };
    option("--harness", "FILE", plan.harness, "A source that is compiled with each")
        ->check(plainFileProblem);
    option("--expect-output", "FILE", plan.expectedOutput, "What each should print")
        ->check(plainFileProblem);
    option("--csv", "PATH", plan.csvPath, "Write the summary here; default stdout");
    option("--reports", "DIR", plan.reportFolder, "Write each one's output and findings here");
    option("--jobs", "N", plan.jobs, "How many at once; default one a processor")
        ->check(CLI::Range(1, 256).description(""));
    option("--only", "N", plan.only, "")->group("");
    each->excludes("--save", "--ptx", "--repeat", "--serve");
}

void settleGrading(Invocation& invocation) {
    GradingPlan& plan = invocation.grading;
    Request& request = invocation.request;
    for (const SourceFile& source : std::exchange(request.sources, {})) {
        // A pattern such as *.cu takes in the harness too.
        if (plan.harness.empty() || realPath(source.path) != realPath(plan.harness)) {
            plan.submissions.push_back(source.path);
        }
    }
    if (plan.submissions.empty()) {
        throw CLI::ValidationError("--each needs the submissions' files or folders");
    }
    if (plan.jobs == 0) {
        plan.jobs = request.onGpu ? 1 : availableProcessors();
    }
    plan.jobs = std::min<size_t>(plan.jobs, plan.submissions.size());
    if (request.memoryMegabytes == 0) {
        constexpr uint64_t least = 512;
        request.memoryMegabytes = std::max((limits::runBytes(request) >> 20) / plan.jobs, least);
    }
}

Invocation submissionCheck(Invocation invocation) {
    const GradingPlan& plan = invocation.grading;
    const size_t number = plan.only.value_or(0);
    const std::string& own = plan.submissions.at(number);
    Request& request = invocation.request;
    request.hidden = hiddenFrom(invocation, own);
    invocation.jsonPath = fmt::format("/dev/fd/{}", Child::messageDescriptor);
    if (!invocation.keepFolder.empty()) {
        invocation.keepFolder += "/" + fileNameOf(plan, number);
    }
    const auto read = [&](const std::string& path) {
        const std::string unfit = plainFileProblem(path);
        ReadSource source = unfit.empty() ? readSource(path) : ReadSource{.problem = unfit};
        invocation.problem = source.problem ? source.problem : invocation.problem;
        return SourceFile{{}, path, std::move(source.text)};
    };
    std::ranges::transform(sourcesOf(own), std::back_inserter(request.sources), read);
    if (request.sources.empty()) {
        invocation.problem = own + " holds no source file";
    } else if (!plan.harness.empty()) {
        addHarness(request, read(plan.harness));
    }
    return invocation;
}

std::string fileNameOf(const GradingPlan& plan, size_t submission) {
    const auto flattened = [](const std::string& path) {
        std::string name = fs::path(path).lexically_normal();
        name.erase(name.find_last_not_of('/') + 1).erase(0, name.find_first_not_of("./"));
        std::ranges::replace(name, '/', '_');
        constexpr size_t longest = 200;
        return name.substr(name.size() - std::min(name.size(), longest));
    };
    const std::string name = flattened(plan.submissions[submission]);
    const bool isUnique =
        !name.empty() && std::ranges::count(plan.submissions, name, flattened) == 1;
    return isUnique ? name : fmt::format("{}-{}", name, submission + 1);
}

}  // namespace warplens
