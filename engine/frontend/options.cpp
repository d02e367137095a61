#include "engine/frontend/options.h"

#include "engine/frontend/tokens.h"
#include "engine/frontend/toolkit.h"

#include <algorithm>
#include <array>

namespace warplens {

namespace {

constexpr auto architectures = std::to_array<std::string_view>(
    {"sm_50", "sm_52", "sm_53", "sm_60", "sm_61", "sm_62", "sm_70", "sm_72", "sm_75", "sm_80",
     "sm_86", "sm_87", "sm_89", "sm_90", "sm_90a", "sm_100", "sm_103", "sm_120", "sm_121"});

bool isMacroDefinition(std::string_view define) {
    const std::string_view name = define.substr(0, define.find_first_of("=("));
    return !name.empty() && std::ranges::all_of(name, isWordCharacter) &&
           (name[0] < '0' || name[0] > '9');
}

void append(std::vector<std::string>& arguments, std::initializer_list<std::string> more) {
    arguments.insert(arguments.end(), more);
}

void appendCuda(std::vector<std::string>& arguments, const Request& request, Side side) {
    // The driver would look for a whole installation; the prelude includes what it would.
    append(arguments, {"-x", "cuda", "-nocudainc", "-nocudalib", "--cuda-path=/dev/null",
                       "--rocm-path=/dev/null", "-fuse-cuid=none",
                       "--cuda-gpu-arch=" + (request.arch.empty() ? "sm_80" : request.arch)});
    // The version selects today's launch calls, __cudaPushCallConfiguration and cudaLaunchKernel.
    append(arguments, {"-Xclang", "-target-sdk-version=12.9"});
    if (side == Side::Device) {
        append(arguments,
               {"--cuda-device-only", "--cuda-feature=+ptx88", "-g", "--cuda-noopt-device-debug"});
    } else {
        // Kernels and variables are registered only where there is a binary, however empty.
        append(arguments,
               {"--cuda-host-only", "-Xclang", "-fcuda-include-gpubinary", "-Xclang", "/dev/null"});
    }
}

}  // namespace

Language languageOf(const SourceFile& source) {
    const std::string ending = std::filesystem::path(source.path).extension();
    if (ending != ".c" && ending != ".cpp" && ending != ".cc" && ending != ".cxx") {
        return Language::Cuda;
    }
    const bool usesCuda = std::ranges::any_of(codeTokens(source.text), [&](const Token& token) {
        return !token.inDirective &&
               (token.text == "__global__" || source.text.compare(token.offset, 3, "<<<") == 0);
    });
    if (usesCuda) {
        return Language::Cuda;
    }
    return ending == ".c" ? Language::C : Language::Cpp;
}

std::optional<std::string> optionProblem(const Request& request) {
    if (request.sources.empty()) {
        return "No source file was given";
    }
    if (std::ranges::any_of(request.sources, &std::string::empty, &SourceFile::path)) {
        return "A source file has no name";
    }
    if (!request.standard.empty() && request.standard != "c++17" && request.standard != "c++20") {
        return "The standard '" + request.standard + "' is not supported; use c++17 or c++20";
    }
    if (!request.arch.empty() && std::ranges::count(architectures, request.arch) == 0) {
        std::string known;
        for (const std::string_view architecture : architectures) {
            known.append(known.empty() ? "" : ", ").append(architecture);
        }
        return "The architecture '" + request.arch + "' is unknown; use one of " + known;
    }
    for (const std::string& define : request.defines) {
        if (!isMacroDefinition(define)) {
            return "'-D " + define + "' does not define a macro; write -D NAME or -D NAME=VALUE";
        }
    }
    if (toolkitFolder().empty()) {
        return "CUDA's headers were not found. Run 'warplens-check --get-headers' to fetch them, "
               "or set CUDA_PATH to a CUDA Toolkit 12 or 13";
    }
    if (std::error_code ignored; !std::filesystem::exists(dataFolder() / "clang", ignored)) {
        return "The installation is incomplete: " + dataFolder().string() + " is missing";
    }
    return std::nullopt;
}

std::vector<std::string> clangArguments(const Request& request, Side side, Language language) {
    std::vector<std::string> arguments{"/usr/bin/clang", "--no-default-config", "-fsyntax-only"};
    if (language == Language::Cuda) {
        appendCuda(arguments, request, side);
    } else {
        append(arguments, {"-x", language == Language::C ? "c" : "c++"});
    }
    if (language != Language::C) {
        arguments.emplace_back(request.standard == "c++20" ? "-std=gnu++20" : "-std=gnu++17");
    }
    if (side == Side::Host) {
        // DWARF 5 would take a checksum of every header.
        append(arguments, {"-fPIC", "-gdwarf-4", "-gline-tables-only"});
    }
    // -O0 would forbid later optimisation. No pass runs here, and none later may assume that
    // the program is free of the mistakes that are looked for.
    append(arguments, {"-O1", "-fno-strict-return", "-fno-strict-aliasing", "-fno-finite-loops",
                       "-fno-discard-value-names"});
    // From the root, debug information names every file just as it was given.
    arguments.emplace_back("-fdebug-compilation-dir=/");
    // This also silences the warnings that Clang makes errors and nvcc does not, such as
    // narrowing in braces. Passing a std::string to printf would compile to a trap.
    append(arguments, {"-Wno-everything", "-Werror=non-pod-varargs", "-ferror-limit=100"});
    // These are where slips.h finds its notes.
    append(arguments, {"-Wformat", "-Wempty-body", "-Wunused-value", "-Wparentheses"});

    if (const std::filesystem::path system = bundledHeaders(); !system.empty()) {
        // The system's folder stays, last, for the headers of other libraries.
        append(arguments, {"-nostdlibinc", "-stdlib++-isystem", system / "c++", "-idirafter",
                           system / "c", "-idirafter", "/usr/include"});
    }
    const std::filesystem::path toolkit = toolkitFolder() / "include";
    append(arguments, {"-resource-dir", dataFolder() / "clang", "-isystem", toolkit, "-isystem",
                       toolkit / "cccl", "-idirafter", dataFolder() / "include"});
    for (const std::string& folder : request.includeDirs) {
        append(arguments, {"-I", folder});
    }
    for (const std::string& define : request.defines) {
        append(arguments, {"-D", define});
    }
    return arguments;
}

}  // namespace warplens
