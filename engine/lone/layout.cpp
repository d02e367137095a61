#include "engine/lone/layout.h"

#include "engine/lone/numbers.h"

#include <algorithm>
#include <numeric>
#include <ranges>

namespace warplens::lone {
namespace {

bool meets(const std::set<int>& one, const std::set<int>& other) {
    return std::ranges::any_of(one, [&](int member) { return other.contains(member); });
}

/// The factors of a term that are the same for all threads, without the launch's own sizes.
Product strideOf(const Reading& reading, Product term) {
    std::erase_if(term, [&](int symbol) {
        return reading.symbols[symbol].varies || !reading.has(Kind::Scalar, Polynomial::of(symbol));
    });
    return term;
}

}  // namespace

bool isNamedAsCount(const Input& input) {
    const Scalar scalar = input.type.fields.empty() ? Scalar::Opaque : input.type.fields[0].scalar;
    return !input.isPointer && scalar >= Scalar::I16 && scalar <= Scalar::U64 &&
           !isNamed(input.name, ".*(tile|block|iter|step|thread).*") &&
           (isNamed(input.name, lengthNames) || isNamed(input.name, rowNames) ||
            isNamed(input.name, targetNames) ||
            isNamed(input.name, "nx|nnz|c|.*channels|dim.?|n(um|_).*|.*width|(.{0,3}|.*_)w"));
}

Layout::Layout(Reading kernel, Dim3 block, std::span<const NamedConstant> sourceConstants)
    : reading(std::move(kernel)), start(reading), roles(start.scalars.size()),
      constants(sourceConstants) {
    start.shape = {{2, 2, 2}, block};
    findRoles();
    giveStartValues();
    findWindows();
    findStepsOfWindows();
    for (size_t place = 0; place < reading.uses.size(); ++place) {
        findRows(place);
    }
    std::ranges::sort(
        rows, {}, [&](const Row& row) { return std::pair(start.valueOf(row.stride), row.use); });
    giveStartValues();
    for (Row& row : rows) {
        correctRow(row);
        correctHeight(row);
    }
    implyLimits();
    giveStartValues();
}

const NamedConstant* Layout::nameOf(int64_t number) const {
    const NamedConstant* nearest = nullptr;
    int64_t gap = std::min<int64_t>(number / 4, 8) + 1;
    for (const NamedConstant& constant : constants) {
        if (const int64_t own = wholeOf(constant.value) - number; own >= 0 && own < gap) {
            nearest = &constant;
            gap = own;
        }
    }
    return nearest;
}

bool Layout::counts(const Limit& limit) const {
    if (const std::optional<int64_t> number = limit.bound.number()) {
        return *number > 8 || (*number > 3 && nameOf(*number) != nullptr) ||
               (*number > 0 && !reading.has(Kind::Block, limit.value));
    }
    return reading.has(Kind::Loaded, limit.bound) ||
           std::ranges::any_of(reading.all(Kind::Scalar, limit.bound), [&](int scalar) {
               return !isSmall(scalar) || !reading.has(Kind::Block, limit.value);
           });
}

std::set<int> Layout::boundsOf(const Polynomial& sum) const {
    std::set<int> variables = reading.symbolsIn(sum);
    const bool hasLead = reading.has(Kind::Block, sum) || reading.has(Kind::Round, sum);
    std::erase_if(variables, [&](int symbol) {
        return !reading.symbols[symbol].varies ||
               (hasLead && reading.symbols[symbol].kind == Kind::Thread);
    });
    std::set<int> scalars;
    for (const Limit& limit : reading.limits) {
        if (meets(reading.symbolsIn(limit.value), variables)) {
            scalars.merge(reading.all(Kind::Scalar, limit.bound));
        }
    }
    return scalars;
}

void Layout::findRoles() {
    std::set<int> added;
    std::set<int> subtracted;
    std::set<int> strides;
    std::set<int> extents;
    const auto look = [&](const Polynomial& sum, std::set<int>& plain) {
        for (const auto& [product, factor] : sum.terms) {
            const Polynomial term(1, product);
            if (reading.varies(term)) {
                strides.merge(reading.all(Kind::Scalar, Polynomial(1, strideOf(reading, product))));
            } else if (factor > 0) {
                plain.merge(reading.all(Kind::Scalar, term));
            } else if (product.size() == 1 && sum.factorOf(product[0]).number() &&
                       reading.symbols[product[0]].kind != Kind::Remainder) {
                subtracted.merge(reading.all(Kind::Scalar, term));
            }
        }
    };
    std::set<int> used;
    for (const Limit& limit : reading.limits) {
        look(limit.value, added);
        look(limit.bound, extents);
        used.merge(reading.symbolsIn(limit.value - limit.bound));
    }
    for (const Use& use : reading.uses) {
        look(use.index, added);
        used.merge(reading.symbolsIn(use.index));
    }
    for (const int number : used) {
        const Symbol& symbol = reading.symbols[number];
        for (const Polynomial& part : symbol.parts) {
            const bool divides = symbol.kind == Kind::Quotient || symbol.kind == Kind::Remainder;
            if (symbol.kind != Kind::Opaque && symbol.kind != Kind::Loaded) {
                look(part, symbol.varies && reading.varies(part) ? added : extents);
            }
            if (divides && !symbol.varies && &part == &symbol.parts[1]) {
                subtracted.merge(reading.all(Kind::Scalar, part));
            }
        }
    }
    const auto assign = [&](const std::set<int>& scalars, Role role) {
        for (const int scalar : scalars) {
            const Scalar type = reading.kernel->inputs[scalar].type.fields[0].scalar;
            roles[scalar] = type > Scalar::Bool && type <= Scalar::U64 ? role : Role::None;
        }
    };
    for (const int number : used) {
        const Symbol& symbol = reading.symbols[number];
        if (symbol.kind == Kind::Scalar && !added.contains(symbol.which) &&
            isNamedAsCount(reading.kernel->inputs[symbol.which]) &&
            !isNamed(reading.kernel->inputs[symbol.which].name, shortNames)) {
            extents.insert(symbol.which);
        }
    }
    assign(added, Role::Offset);
    assign(extents, Role::Extent);
    assign(subtracted, Role::Offset);
    assign(strides, Role::Extent);
}

void Layout::findWindows() {
    // Half of a start value may be nothing.
    Sizes roomy = start;
    for (double& scalar : roomy.scalars) {
        scalar = std::max(scalar, 2.0);
    }
    for (const Limit& limit : reading.limits) {
        const int round = start.leadOf(limit.value);
        if (round < 0 || reading.variablesOf(limit.value).size() != 1 ||
            reading.symbols[round].kind != Kind::Round || start.stepOf(limit.value, round) != 1) {
            continue;
        }
        // The counter moves an index as a step to another thread would.
        const auto slides = [&](const Polynomial& sum, bool mayStep) {
            const Polynomial step = sum.factorOf(round);
            return std::ranges::any_of(reading.variablesOf(sum), [&](int other) {
                const Polynomial own = sum.factorOf(other);
                return reading.has(Kind::Thread, Polynomial::of(other)) &&
                       (own == step || own == -step ||
                        (mayStep && step.number() == 1 &&
                         !meets(reading.all(Kind::Scalar, own),
                                reading.all(Kind::Scalar, limit.bound))));
            });
        };
        const bool isBothWays = roomy.valueOf(limit.value) < 0;
        if ((isBothWays &&
             reading.all(Kind::Scalar, limit.value) == reading.all(Kind::Scalar, limit.bound)) ||
            std::ranges::any_of(reading.uses,
                                [&](const Use& use) { return slides(use.index, false); }) ||
            std::ranges::any_of(reading.limits,
                                [&](const Limit& other) { return slides(other.value, true); })) {
            for (const int scalar : reading.all(Kind::Scalar, limit.bound)) {
                const bool isHalved = !limit.bound.terms.contains(
                    reading.add({Kind::Scalar, scalar}).terms.begin()->first);
                const bool isDoubled = limit.bound.constant() > 0;
                if (std::ranges::none_of(reading.limits, [&](const Limit& other) {
                        return reading.has(Kind::Block, other.value) &&
                               other.bound == limit.bound && roles[scalar] == Role::Extent;
                    })) {
                    roles[scalar] =
                        (isBothWays && !isHalved) || isDoubled ? Role::Radius : Role::Window;
                }
            }
        }
    }
}

/// As in (height + 2 * pad - width) / step.
void Layout::findStepsOfWindows() {
    for (const Symbol& symbol : reading.symbols) {
        if (symbol.kind != Kind::Quotient || symbol.varies ||
            std::ranges::none_of(reading.all(Kind::Scalar, symbol.parts[0]),
                                 [&](int scalar) { return roles[scalar] == Role::Window; })) {
            continue;
        }
        const Polynomial padding =
            symbol.parts[0].where([](const Product&, int64_t factor) { return factor == 2; });
        for (const int scalar : reading.all(Kind::Scalar, padding + symbol.parts[1])) {
            roles[scalar] = roles[scalar] == Role::Window ? Role::Window : Role::Radius;
        }
    }
}

void Layout::findRows(size_t place) {
    const Polynomial index = reading.varyingPart(reading.uses[place].index);
    // A stride may be a sum, as in row * (width + 2).
    std::vector<Polynomial> strides;
    Polynomial rest = index;
    for (const int variable : reading.variablesOf(index)) {
        const Polynomial step = rest.factorOf(variable);
        if (step.terms.size() > 1 && !reading.has(Kind::BlockDim, step) && !reading.varies(step) &&
            reading.has(Kind::Scalar, step)) {
            strides.push_back(step);
        }
    }
    for (const Polynomial& stride : strides) {
        rest = rest - rest.multiplesOf(stride) * stride;
    }
    std::map<Product, Polynomial> groups;
    for (const auto& [product, factor] : rest.terms) {
        Polynomial& group = groups[strideOf(reading, product)];
        group = group + Polynomial(factor, product);
    }
    // In (y * step + j) * width + x * step + i, both step and width multiply; only one is a row.
    for (const auto& [step, stepped] : groups) {
        for (const auto& [row, walked] : groups) {
            if (step.size() == 1 && row.size() == 1 &&
                reading.symbols[step[0]].kind == Kind::Scalar &&
                groups.contains({std::min(step[0], row[0]), std::max(step[0], row[0])}) &&
                reading.has(Kind::Thread, stepped) && !reading.has(Kind::Thread, walked) &&
                std::ranges::none_of(reading.limits, [&](const Limit& limit) {
                    return reading.has(Kind::Thread, limit.value) &&
                           reading.symbolsIn(limit.bound).contains(step[0]);
                })) {
                Role& role = roles[reading.symbols[step[0]].which];
                role = role == Role::Window ? role : Role::Radius;
            }
        }
    }
    for (const auto& [product, group] : groups) {
        int64_t common = 0;
        for (const auto& [term, factor] : group.terms) {
            common = std::gcd(common, factor % INT32_MAX);
        }
        if (std::ranges::any_of(reading.all(Kind::Scalar, Polynomial(1, product)),
                                [&](int scalar) { return !isSmall(scalar); })) {
            strides.emplace_back(common, product);
        }
    }
    for (const int variable : reading.variablesOf(index)) {
        const int64_t step = index.factorOf(variable).number().value_or(0);
        const Symbol& symbol = reading.symbols[variable];
        const bool isAcross = symbol.kind == Kind::Thread && symbol.which > 0;
        if (const NamedConstant* name = nameOf(step);
            step > 1 && reading.fixed(reading.uses[place].array) == nullptr &&
            (isAcross || (name != nullptr && name->value == std::to_string(step) &&
                          symbol.kind != Kind::Block &&
                          !reading.has(Kind::Thread, index.multiplesOf(Polynomial(step)) -
                                                         Polynomial::of(variable)) &&
                          !reading.has(Kind::Round, Polynomial::of(variable))))) {
            strides.emplace_back(step);
        }
    }
    for (const Polynomial& stride : strides) {
        const Polynomial outer = index.multiplesOf(stride);
        const Polynomial inner =
            (index - outer * stride).where([&](const Product& product, int64_t) {
                Product own = strideOf(reading, product);
                std::erase_if(own, [&](int symbol) {
                    return reading.symbols[symbol].kind == Kind::Scalar &&
                           isSmall(reading.symbols[symbol].which);
                });
                return std::ranges::any_of(stride.terms, [&](const auto& term) {
                    return std::ranges::includes(term.first, own);
                });
            });
        if (!inner.terms.empty()) {
            rows.push_back({place, outer, stride, inner, stride});
        }
    }
}

void Layout::giveStartValues() {
    // A window must have room to slide.
    const bool hasWindow = std::ranges::count(roles, Role::Window) != 0;
    const std::array different{5, 7, hasWindow ? 6 : 3, 9, 11, 13};
    size_t extents = 0;
    for (size_t place = 0; place < roles.size(); ++place) {
        constexpr std::array byRole{1, 0, 3, 2, 1};
        start.scalars[place] = roles[place] == Role::Extent
                                   ? different.at(extents++ % different.size())
                                   : byRole.at(static_cast<size_t>(roles[place]));
    }
}

void Layout::correctRow(Row& row) const {
    const std::set<int> own = reading.all(Kind::Scalar, row.stride);
    const int lead = start.leadOf(row.inner);
    // n for n - 1, which keeps a stencil off the border.
    const auto extentOf = [](const Limit& limit) {
        return limit.bound - Polynomial(std::min<int64_t>(limit.bound.constant(), 0));
    };
    const bool boundsAnother =
        own.size() == 1 && std::ranges::any_of(reading.limits, [&](const Limit& limit) {
            return extentOf(limit).terms.size() == 1 &&
                   reading.all(Kind::Scalar, limit.bound) == own;
        });
    if (!boundsAnother || lead < 0 || meets(boundsOf(row.inner), own)) {
        return;
    }
    for (const Limit& limit : reading.limits) {
        const auto scale = row.inner.factorOf(lead).over(limit.value.factorOf(lead));
        if (scale && start.leadOf(limit.value) == lead && extentOf(limit).terms.size() == 1 &&
            reading.has(Kind::Scalar, limit.bound) &&
            !isSmall(*reading.all(Kind::Scalar, limit.bound).begin())) {
            row.length = extentOf(limit) * *scale;
        }
    }
}

/// Rows that are kept below the width, while a height is passed and never used, number that height.
void Layout::correctHeight(const Row& row) {
    for (int place = 0; place < std::ssize(roles); ++place) {
        const Input& input = reading.kernel->inputs[place];
        if (roles[place] != Role::None || !isNamedAsCount(input) ||
            !isNamed(input.name, "h|[^.]*(height|rows)") ||
            std::ranges::any_of(reading.symbols, [&](const Symbol& symbol) {
                return symbol.kind == Kind::Scalar && symbol.which == place;
            })) {
            continue;
        }
        for (Limit& limit : reading.limits) {
            if (limit.bound == row.stride && limit.value == row.outer &&
                reading.has(Kind::Thread, row.outer) && reading.has(Kind::Thread, row.inner)) {
                roles[place] = Role::Extent;
                limit.bound = reading.add({Kind::Scalar, place});
            }
        }
    }
}

}  // namespace warplens::lone
