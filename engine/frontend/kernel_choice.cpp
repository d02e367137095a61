#include "engine/frontend/kernel_choice.h"

#include "engine/frontend/missing_names.h"
#include "engine/frontend/tile_guess.h"

#include <algorithm>

namespace warplens {

namespace {

std::string withoutSpaces(std::string name) {
    std::erase(name, ' ');
    return name;
}

std::string withoutArguments(const std::string& name) {
    return name.substr(0, name.find('<'));
}

bool names(const std::string& given, const std::string& full) {
    return ("::" + withoutSpaces(full)).ends_with("::" + withoutSpaces(given));
}

}  // namespace

const SurveyedKernel* findTemplate(const std::vector<SurveyedKernel>& kernels,
                                   const std::string& name) {
    const auto found = std::ranges::find_if(kernels, [&](const SurveyedKernel& kernel) {
        const std::string& full = kernel.outline.name;
        return (kernel.outline.needsTemplateArguments || full.ends_with('>')) &&
               (name.empty() || names(withoutArguments(name), withoutArguments(full)));
    });
    return found == kernels.end() ? nullptr : &*found;
}

const SurveyedKernel* findKernel(const std::vector<SurveyedKernel>& kernels,
                                 const std::string& name) {
    const SurveyedKernel* best = nullptr;
    for (const SurveyedKernel& kernel : kernels) {
        const std::string& full = kernel.outline.name;
        if (kernel.symbol.empty()) {
            continue;
        }
        if (name.empty() || withoutSpaces(name) == withoutSpaces(full)) {
            return &kernel;
        }
        if (best == nullptr && (names(name, full) || names(name, withoutArguments(full)))) {
            best = &kernel;
        }
    }
    return best;
}

std::string instantiationText(const std::vector<SurveyedKernel>& kernels, const std::string& name) {
    const size_t arguments = name.find('<');
    const SurveyedKernel* pattern = findTemplate(kernels, name);
    if (arguments == std::string::npos || pattern == nullptr) {
        return {};
    }
    return "\n\nvoid* " + std::string(loneKernelVariable) + " = (void*)" +
           withoutArguments(pattern->outline.name) + name.substr(arguments) + ";\n";
}

std::string chooseArguments(SurveyedKernel& kernel, const Request& request, std::string_view text) {
    std::string arguments;
    std::string defaults;
    bool differs = kernel.symbol.empty();
    for (NamedConstant& parameter : kernel.parameters) {
        const auto choice =
            std::ranges::find(request.constants, parameter.name, &ScalarChoice::name);
        if (choice != request.constants.end()) {
            parameter.value = choice->value;
        } else if (parameter.written.empty()) {
            parameter.value = guessConstant(parameter, text);
            parameter.isGuess = true;
        }
    }
    fitTiles(kernel.parameters, text, request);
    for (const NamedConstant& parameter : kernel.parameters) {
        differs |= parameter.value != parameter.written;
        // A default may name earlier parameters, so the last ones are left to the compiler.
        defaults += (&parameter == kernel.parameters.data() ? "" : ", ") + parameter.value;
        if (!kernel.symbol.empty() || parameter.value != parameter.written) {
            arguments += std::exchange(defaults, {});
        }
    }
    return differs && !kernel.parameters.empty()
               ? withoutArguments(kernel.outline.name) + "<" + arguments + ">"
               : "";
}

Finding missingKernel(const std::vector<SurveyedKernel>& kernels, const std::string& name) {
    if (const SurveyedKernel* pattern = findTemplate(kernels, name)) {
        const std::string base = withoutArguments(pattern->outline.name);
        if (name.find('<') == std::string::npos) {
            return usageError("The kernel " + base + " is a template and needs its arguments",
                              "Give them with the kernel's name, as in " + base + "<float, 16>.");
        }
        return usageError("The template arguments of " + name + " do not fit the kernel " + base);
    }
    std::string known;
    for (const SurveyedKernel& kernel : kernels) {
        known += (known.empty() ? "" : ", ") + kernel.outline.name;
        known += kernel.outline.needsTemplateArguments ? "<...>" : "";
    }
    return usageError(
        "There is no kernel named " + name +
        (known.empty() ? "; the source has no kernels" : "; the source has " + known));
}

Finding usageError(std::string message, std::string explanation) {
    Finding error;
    error.kind = "usage";
    error.severity = Severity::Error;
    error.message = std::move(message);
    error.explanation = std::move(explanation);
    return error;
}

}  // namespace warplens
