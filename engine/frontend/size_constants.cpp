#include "engine/frontend/size_constants.h"

#include "engine/frontend/tokens.h"
#include "engine/model/expression.h"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <ranges>
#include <set>

namespace warplens {
namespace {

constexpr size_t mostConstants = 24;
constexpr long double largestSize = 0x1p40L;

/// Whether anything but its one declaration assigns to the name.
bool isAssignedAgain(const std::vector<Token>& tokens, size_t declared) {
    for (size_t i = 0; i < tokens.size(); ++i) {
        const std::string_view next = textAt(tokens, i + 1);
        const std::string_view then = textAt(tokens, i + 2);
        const bool isUpdate = next.size() == 1 && std::strchr("+-*/%", next[0]) != nullptr &&
                              (then == "=" || then == next);
        if (i != declared && tokens[i].text == tokens[declared].text &&
            textAt(tokens, i - 1) != "." &&
            ((next == "=" && then != "=") || isUpdate ||
             (next == then && textAt(tokens, i + 3) == "="))) {
            return true;
        }
    }
    return false;
}

int64_t valueOf(const NamedConstant& constant) {
    return std::stoll(constant.value);
}

}  // namespace

SizeConstants::SizeConstants(std::string_view text, const Request& request) {
    const std::vector<Token> tokens = codeTokens(text);
    size_t statement = 0;
    for (size_t i = 0; i + 2 < tokens.size(); ++i) {
        const bool isMacro = tokens[i].inDirective && textAt(tokens, i - 1) == "define" &&
                             tokens[i + 1].offset > tokens[i].end();
        if (tokens[i].inDirective || tokens[i].text == ";" || tokens[i].text == "{" ||
            tokens[i].text == "}") {
            statement = i + 1;
        }
        if (tokens[i].kind != TokenKind::Word ||
            (!isMacro && (tokens[i].inDirective || tokens[i + 1].text != "="))) {
            continue;
        }
        const size_t first = isMacro ? i + 1 : i + 2;
        size_t end = first;
        while (end < tokens.size() &&
               (isMacro ? tokens[end].inDirective && !tokens[end].opensDirective
                        : tokens[end].text != ";" && tokens[end].text != ",")) {
            ++end;
        }
        bool isConstant = isMacro;
        bool isInteger = isMacro;
        for (size_t word = statement; word < i && !isMacro; ++word) {
            isConstant |= tokens[word].text == "const" || tokens[word].text == "constexpr";
            isInteger |= isNamed(tokens[word].text, "u?int([0-9]+_t)?|unsigned|long|size_t|auto");
        }
        const bool isNested =
            !isMacro && std::any_of(&tokens[statement], &tokens[i], [](const Token& token) {
                return token.text == "(" || token.text == "template";
            });
        if (end > first && isInteger && !isNested && (isConstant || !isAssignedAgain(tokens, i))) {
            add(text, tokens[i].text,
                {static_cast<uint32_t>(tokens[first].offset),
                 static_cast<uint32_t>(tokens[end - 1].end())},
                !isConstant);
        }
    }
    if (request.wantsSmall) {
        makeSmall(text);
    }
    takeChoices(request);
}

void SizeConstants::takeChoices(const Request& request) {
    for (NamedConstant& constant : constants) {
        const auto define = std::ranges::find_if(request.defines, [&](const std::string& macro) {
            return macro.starts_with(constant.name + "=");
        });
        const auto choice =
            std::ranges::find(request.constants, constant.name, &ScalarChoice::name);
        const bool isChosen = choice != request.constants.end();
        if (!isChosen && define == request.defines.end()) {
            continue;
        }
        const std::optional<Number> number =
            plainValue(isChosen ? choice->value : define->substr(constant.name.size() + 1));
        if (number && number->isWhole && number->value >= 0 && number->value <= largestSize) {
            constant.value = std::to_string(static_cast<int64_t>(number->value));
            constant.written = isChosen ? constant.written : constant.value;
        } else if (isChosen) {
            problem = constant.name + " takes a whole number, not '" + choice->value + "'";
        }
    }
}

void SizeConstants::add(std::string_view text, std::string_view name, Span value, bool isVariable) {
    const std::string_view written = text.substr(value.offset, value.length());
    const Number number = plainValue(written).value_or(Number());
    const int least = isNamed(name, ".*(radius|halo|order).*") ? 1 : 2;
    if (!number.isWhole || number.value < (isVariable ? 16 : least) || number.value > largestSize ||
        written.starts_with("0")) {
        return;
    }
    const std::string decimal = std::to_string(static_cast<int64_t>(number.value));
    const size_t place =
        std::ranges::find(constants, name, &NamedConstant::name) - constants.begin();
    if (place == constants.size() && place < mostConstants) {
        constants.push_back({{},
                             std::string(name),
                             ConstantOrigin::Size,
                             ConstantKind::Number,
                             decimal,
                             decimal,
                             false,
                             lineOf(text, value.offset)});
    }
    if (place < constants.size() && constants[place].written == decimal) {
        values.emplace_back(value, place);
    }
}

/// A size keeps its remainder by the largest tile, so that the same threads are to spare, and sizes
/// that differed still do.
void SizeConstants::makeSmall(std::string_view text) {
    const bool isPlanar = text.find("Idx.y") != std::string_view::npos;
    const auto isTile = [](const NamedConstant& constant) {
        return isNamed(constant.name, ".*(block|thread|tile|warp|tpb).*|b[mnk]");
    };
    int64_t tile = isPlanar ? 32 : 1024;
    std::set<int64_t> sizes;
    for (const NamedConstant& constant : constants) {
        if (isTile(constant) && valueOf(constant) <= 1024) {
            tile = valueOf(constant) * valueOf(constant) > 1 << 14 && isPlanar
                       ? tile
                       : std::lcm(tile, valueOf(constant));
        } else if (valueOf(constant) > 256) {
            sizes.insert(valueOf(constant));
        }
    }
    for (NamedConstant& constant : constants) {
        const int64_t size = valueOf(constant);
        if (isNamed(constant.name, ".*(iter|rep|step|run|loop|trial).*")) {
            constant.value = std::to_string(std::min<int64_t>(size, 2));
        } else if (sizes.contains(size) && !isTile(constant) &&
                   !isNamed(constant.name, ".*(seed|bin|max|inf).*")) {
            constant.value = std::to_string(std::min(
                size, (2 + std::distance(sizes.begin(), sizes.find(size))) * tile + size % tile));
        }
    }
}

std::string SizeConstants::applyTo(std::string text) const {
    for (const auto& [span, place] : values | std::views::reverse) {
        if (constants[place].value != constants[place].written) {
            text.replace(span.offset, span.length(), constants[place].value);
        }
    }
    return text;
}

void SizeConstants::restore(std::vector<TextEdit>& edits) const {
    for (TextEdit& edit : edits) {
        for (const auto& [span, place] : values) {
            if (constants[place].value != constants[place].written && edit.offset > span.offset) {
                edit.offset = edit.offset + span.length() - constants[place].value.size();
            }
        }
    }
}

}  // namespace warplens
