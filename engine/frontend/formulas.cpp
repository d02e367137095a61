#include "engine/frontend/formulas.h"

#include <map>
#include <tuple>

namespace warplens {

namespace {

void merge(Formula& kept, const Formula& other) {
    for (size_t i = 0; i < std::min(kept.terms.size(), other.terms.size()); ++i) {
        if (kept.terms[i].value != other.terms[i].value) {
            kept.terms[i].kind = TermKind::Text;
            kept.terms[i].value.clear();
        }
    }
}

void merge(AccessFormula& kept, const AccessFormula& other) {
    for (size_t i = 0; i < std::min(kept.indices.size(), other.indices.size()); ++i) {
        merge(kept.indices[i], other.indices[i]);
    }
}

void merge(VariableFormula& kept, const VariableFormula& other) {
    merge(*kept.formula, *other.formula);
}

auto keyOf(const AccessFormula& access) {
    return std::tuple(access.file, access.line, access.column, access.kind, access.expression);
}

auto keyOf(const VariableFormula& variable) {
    return std::tuple(variable.file, variable.line, variable.column, variable.name);
}

template <typename Entry> void mergeAll(std::vector<Entry>& entries) {
    std::map<decltype(keyOf(entries.front())), size_t> places;
    std::vector<Entry> merged;
    for (Entry& entry : entries) {
        const auto [place, isNew] = places.try_emplace(keyOf(entry), merged.size());
        if (isNew) {
            merged.push_back(std::move(entry));
        } else {
            merge(merged[place->second], entry);
        }
    }
    entries = std::move(merged);
}

}  // namespace

void mergeFormulas(Translation& translation) {
    mergeAll(translation.accesses);
    mergeAll(translation.variables);
}

}  // namespace warplens
