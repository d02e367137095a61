#include "engine/cli/lone_options.h"

#include "engine/cli/source_reader.h"

#include <llvm/ADT/StringRef.h>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace warplens {
namespace {

/// Several options may speak of one array.
ArrayChoice& arrayNamed(Request& request, const std::string& name) {
    const auto known = std::ranges::find(request.arrays, name, &ArrayChoice::name);
    return known != request.arrays.end() ? *known
                                         : request.arrays.emplace_back(ArrayChoice{{}, name});
}

/// False where the text is no COUNT[:FILL].
bool readArray(llvm::StringRef text, ArrayChoice& array) {
    const std::map<llvm::StringRef, Fill> fills{{"iota", Fill::Iota},
                                                {"zeros", Fill::Zeros},
                                                {"ones", Fill::Ones},
                                                {"random", Fill::Random},
                                                {"unset", Fill::Unset}};
    const auto [count, fill] = text.rsplit(':');
    array.length = count.trim();
    if (const auto known = fills.find(fill); known != fills.end()) {
        array.fill = known->second;
    }
    return (fill.empty() || fills.contains(fill)) && !count.starts_with("-");
}

/// The numbers themselves, or those of the file that follows an @.
std::string numbersOf(const std::string& text) {
    ReadSource read = text.starts_with('@') ? readSource(text.substr(1)) : ReadSource();
    if (read.problem) {
        throw CLI::ValidationError(*read.problem);
    }
    return text.starts_with('@') ? read.text : text;
}

}  // namespace

void describeLoneOptions(CLI::App& app, Request& request) {
    using Text = const std::string&;
    const auto each = [&](const char* option, const char* form, const char* help,
                          const std::function<bool(Text, Text)>& take) {
        app.add_option(option)
            ->description(help)
            ->type_name(form)
            ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
            ->each([=](Text text) {
                const auto [name, value] = llvm::StringRef(text).split('=');
                if (name.empty() || value.empty() || !take(name.str(), value.str())) {
                    throw CLI::ValidationError(
                        fmt::format("{} takes {}, not '{}'", option, form, text));
                }
            });
    };
    const auto setting = [&](const char* option, const char* form, const char* help,
                             const std::function<void(ArrayChoice&, Text)>& set) {
        each(option, form, help, [&request, set](Text name, Text value) {
            set(arrayNamed(request, name), value);
            return true;
        });
    };
    const auto into = [](std::vector<ScalarChoice>& choices) {
        return [&choices](Text name, Text value) {
            std::erase_if(choices, [&](const ScalarChoice& choice) { return choice.name == name; });
            choices.push_back({{}, name, value});
            return true;
        };
    };
    each("--arg", "NAME=VALUE", "A scalar parameter or struct field (A.width=8)",
         into(request.scalars));
    each(
        "--array", "NAME=COUNT[:FILL]",
        "A pointer parameter; COUNT may be a formula (M*K); FILL: iota, zeros, ones, random, unset",
        [&](Text name, Text value) { return readArray(value, arrayNamed(request, name)); });
    setting("--fill", "NAME=FORMULA", "What element i holds at the start (i % 4)",
            [](ArrayChoice& array, Text formula) {
                array.fill = Fill::Formula;
                array.contents = formula;
            });
    setting("--values", "NAME=1,2,3|@FILE", "The same as numbers",
            [](ArrayChoice& array, Text numbers) {
                array.fill = Fill::Values;
                array.contents = numbersOf(numbers);
            });
    setting("--expect", "NAME=FORMULA", "What element i should hold at the end (a[i] + b[i])",
            [](ArrayChoice& array, Text formula) { array.expected = formula; });
    setting("--expect-values", "NAME=1,2,3|@FILE", "The same as numbers",
            [](ArrayChoice& array, Text numbers) { array.expectedValues = numbersOf(numbers); });
    app.add_option("--reference", request.referenceKernel,
                   "Expect what this kernel makes of the same inputs")
        ->type_name("KERNEL");
    app.add_option("--tolerance", request.tolerance,
                   "The relative error that a float may have; default 0.0001")
        ->type_name("X")
        ->check(CLI::Range(0.0, 1.0).description(""));
    each("--const", "NAME=VALUE",
         "A size constant, a template parameter, or a name that is not defined",
         into(request.constants));
    app.add_flag("--small", request.wantsSmall, "Make large size constants small");
}

}  // namespace warplens
