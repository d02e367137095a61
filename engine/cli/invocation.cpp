#include "engine/cli/invocation.h"

#include "engine/cli/lone_options.h"
#include "engine/cli/sandbox_options.h"
#include "engine/cli/source_reader.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace warplens {
namespace {

using llvm::StringRef;

template <typename Number> Number numberOf(StringRef text, const std::string& complaint) {
    Number number = 0;
    if (text.trim().getAsInteger(10, number)) {
        throw CLI::ValidationError(complaint);
    }
    return number;
}

Dim3 extentOf(const char* option, StringRef text) {
    const std::string complaint = fmt::format(
        "{} takes up to three whole numbers, as in 16,16, not '{}'", option, text.str());
    llvm::SmallVector<StringRef> parts;
    text.split(parts, ',', 2);
    parts.resize(3, "1");
    return {numberOf<uint32_t>(parts[0], complaint), numberOf<uint32_t>(parts[1], complaint),
            numberOf<uint32_t>(parts[2], complaint)};
}

SourceFile sourceOf(const std::string& path) {
    ReadSource read = readSource(path);
    if (read.problem) {
        throw CLI::ValidationError(*read.problem);
    }
    return {{}, path, std::move(read.text)};
}

void describeOptions(CLI::App& app, Invocation& invocation) {
    Request& request = invocation.request;
    const auto each = [&](const char* name, const char* value, const char* help,
                          const std::function<void(const std::string&)>& take) {
        return app.add_option(name)
            ->description(help)
            ->type_name(value)
            ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
            ->each(take);
    };
    each("files", "FILE", "The program's .cu and .cpp files",
         [&](const std::string& path) { request.sources.push_back({{}, path}); })
        ->expected(1, -1)
        ->allow_extra_args();
    each("-I", "DIR", "Look for headers here too",
         [&](const std::string& folder) { request.includeDirs.push_back(folder); });
    each("-D", "NAME[=VALUE]", "Define a macro",
         [&](const std::string& macro) { request.defines.push_back(macro); });
    app.add_option("--std", request.standard, "c++17 (the default) or c++20; also -std=");
    app.add_option("--arch", request.arch, "sm_NN; default sm_80, or the GPU's own");
    each("--device", "emulator|gpu", "Where kernels run; default emulator",
         [&](const std::string& device) { request.onGpu = device == "gpu"; })
        ->transform(CLI::IsMember({"emulator", "gpu"}).description(""));
    app.add_option("--gpus", request.gpus, "How many GPUs the program sees; default 1, at most 8")
        ->type_name("N")
        ->check(CLI::Range(1, 8).description(""));
    app.add_option("--kernel", request.kernel,
                   "Run this kernel alone ('k<16>' for a template); the default with no main")
        ->type_name("NAME");
    each("--grid", "X[,Y[,Z]]", "Blocks in the grid", [&](const std::string& text) {
        request.shape.grid = extentOf("--grid", text);
        request.gridSet = true;
    });
    each("--block", "X[,Y[,Z]]", "Threads in a block", [&](const std::string& text) {
        request.shape.block = extentOf("--block", text);
        request.blockSet = true;
    });
    each("--shared", "BYTES", "Dynamic shared memory", [&](const std::string& text) {
        request.shape.sharedBytes = numberOf<uint64_t>(text, "--shared takes a number of bytes");
        request.sharedSet = true;
    });
    each("--launch", "N", "In a whole program, the launch to resize, repeat or save; default 1",
         [&](const std::string& text) {
             request.overriddenLaunch = request.viewedLaunch =
                 numberOf<uint32_t>(text, "--launch takes a number") - 1;
         })
        ->transform(CLI::Range(1, INT32_MAX).description(""));
    describeLoneOptions(app, request);
    static const std::map<std::string, Order> orders{{"lockstep", Order::Lockstep},
                                                     {"reverse", Order::Reverse},
                                                     {"threads", Order::Threads},
                                                     {"random", Order::Random}};
    each("--order", "ORDER", "lockstep (the default), reverse, threads or random",
         [&](const std::string& name) { request.order = orders.at(name); })
        ->transform(CLI::IsMember(orders).description(""));
    app.add_option("--seed", request.seed, "For the random order")->type_name("N");
    app.add_option("--timeout", request.timeoutSeconds,
                   "Running time, without compilation; default 60")
        ->type_name("SECONDS")
        ->check(CLI::Range(0.001, 1e9).description(""));
    app.add_option("--json")
        ->description("Write the report here, whatever the outcome")
        ->type_name("PATH");
    app.add_option("--repeat", request.repeats,
                   "Also run the launch unchecked on the GPU, N times a build")
        ->type_name("N")
        ->transform(CLI::Range(1, 100'000).description(""))
        ->each([&](const std::string&) { invocation.wantsTrial = true; });
    app.add_option("--save", invocation.savePath, "Write the run here, for the window to open")
        ->type_name("PATH");
    app.add_option("--ptx", request.ptxFolder, "Write each kernel's PTX into this folder")
        ->type_name("DIR")
        ->check(CLI::Validator(CLI::ExistingDirectory).description(""));
    app.add_flag("--serve", invocation.serves, "Answer the window on stdin and stdout");
    app.set_version_flag("--version", "warplens-check " WARPLENS_VERSION);
}

bool isSourceOrHeader(const std::filesystem::path& path) {
    return isNamedAsSource(path) ||
           std::ranges::count(std::array{".cuh", ".h", ".hpp"}, path.extension()) != 0;
}

}  // namespace

std::optional<Invocation> readInvocation(std::span<char*> words) {
    Invocation invocation;
    const auto dashes = std::ranges::find(words, std::string_view("--"));
    if (dashes != words.end()) {
        invocation.request.programArguments.assign(dashes + 1, words.end());
        // Naming a file for the program is leave to read it.
        std::ranges::copy_if(invocation.request.programArguments,
                             std::back_inserter(invocation.request.readable),
                             [](const std::string& word) {
                                 std::error_code ignored;
                                 return std::filesystem::is_regular_file(word, ignored);
                             });
    }
    // CLI11 takes them last first.
    std::vector<std::string> own;
    for (const StringRef word : std::span(words.begin() + 1, dashes)) {
        // The report is due even where the parser stops before it comes to this option.
        if ((!own.empty() && own.front() == "--json") || word.starts_with("--json=")) {
            invocation.jsonPath = word.starts_with("--json=") ? word.split('=').second : word;
        }
        const bool isNvccs = word.starts_with("-std") || word.starts_with("-arch");
        own.insert(own.begin(), (isNvccs ? "-" : "") + word.str());
    }

    CLI::App app("Runs CUDA source with no GPU, and names its mistakes.", "warplens-check");
    app.footer(
        "Words after -- go to the program.\n"
        "Exit status: 0 no error; 1 an error was found; 2 bad usage or it does not compile;\n"
        "3 no error was found, but the run is incomplete.\n");
    app.get_formatter()->column_width(34);
    describeOptions(app, invocation);
    describeSandboxOptions(app, invocation);
    describeGradingOptions(app, invocation.grading);
    try {
        app.parse(own);
        for (const std::string& path :
             {invocation.jsonPath, invocation.savePath, invocation.grading.csvPath}) {
            if (isSourceOrHeader(path)) {
                throw CLI::ValidationError("no results are written over the source " + path +
                                           "; is a file's name missing after an option?");
            }
        }
        if (invocation.grading.isWanted) {
            settleGrading(invocation);
            return invocation;
        }
        // Only now, since the value of a misspelt option looks like a file.
        for (SourceFile& source : invocation.request.sources) {
            source = sourceOf(source.path);
        }
        const bool needsNone =
            invocation.serves || invocation.wantsDoctor || invocation.wantsHeaders;
        if (invocation.request.sources.empty() && !needsNone) {
            invocation.problem = "no source file is named; try --help";
        }
    } catch (const CLI::Success& done) {
        app.exit(done);
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        invocation.problem = error.what();
        if (isSourceOrHeader(invocation.jsonPath)) {
            invocation.jsonPath.clear();
        }
    }
    return invocation;
}

}  // namespace warplens
