#include "engine/cli/sandbox_options.h"

#include "engine/cli/source_reader.h"

#include <CLI/CLI.hpp>

namespace warplens {

void describeSandboxOptions(CLI::App& app, Invocation& invocation) {
    Request& request = invocation.request;
    const auto option = [&](const char* name, const char* value, const char* help) {
        return app.add_option(name)->description(help)->type_name(value)->group(
            "Sandbox and limits");
    };
    option("--allow-read", "PATH", "Let the program read this file or folder too")
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
        ->check(CLI::Validator(CLI::ExistingPath).description(""))
        ->each([&](const std::string& path) { request.readable.push_back(path); });
    option("--keep", "DIR", "Copy the files that the program writes into this folder")
        ->each([&](const std::string& folder) { invocation.keepFolder = folder; });
    option("--env", "NAME[=VALUE]", "Give the program this environment variable")
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
        ->each([&](const std::string& entry) {
            if (entry.find('=') != std::string::npos) {
                request.environment.push_back(entry);
            } else if (const char* value = std::getenv(entry.c_str())) {
                request.environment.push_back(entry + "=" + value);
            }
        });
    app.add_option("--stdin")
        ->description("What the program reads from its stdin")
        ->type_name("FILE")
        ->each([&](const std::string& path) {
            ReadSource read = readSource(path);
            if (read.problem) {
                throw CLI::ValidationError(*read.problem);
            }
            request.input = std::move(read.text);
        });
    const auto megabytes = [&](const char* name, uint32_t& value, const char* help) {
        app.add_option(name, value, help)
            ->type_name("MB")
            ->check(CLI::Range(1, INT32_MAX).description(""))
            ->group("Sandbox and limits");
    };
    megabytes("--max-memory", request.memoryMegabytes, "Default: 3/4 of the computer's memory");
    megabytes("--max-output", request.outputMegabytes, "Of stdout and stderr; default 16");
    app.add_flag("--no-sandbox", request.unconfined, "Compile and run with all your rights")
        ->envname("WARPLENS_NO_SANDBOX")
        ->group("Sandbox and limits");
    app.add_flag("--doctor", invocation.wantsDoctor, "Say what was found, and what is missing")
        ->group("Installation");
    app.add_flag("--get-headers", invocation.wantsHeaders, "Fetch CUDA's headers, with pip")
        ->group("Installation");
}

}  // namespace warplens
