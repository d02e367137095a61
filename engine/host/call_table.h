// The functions that a program's code can call, by their symbols.
#pragma once

#include <string>
#include <unordered_map>

namespace warplens {

/// The program calls plain C functions, so what they work on has to be a global.
template <typename Context> class CallTable {
public:
    static inline Context* context = nullptr;

    /// `Function` is a lambda with no captures. Its first parameter is the context, and the
    /// others are the program's arguments.
    template <typename Function> void add(std::string_view name, Function /*function*/) {
        addresses[name] = addressOf<Function>(&Function::operator());
    }

    /// Null where there is none.
    [[nodiscard]] void* find(std::string_view name) const {
        const auto found = addresses.find(name);
        return found == addresses.end() ? nullptr : found->second;
    }

private:
    template <typename Function, typename Result, typename... Arguments>
    static void* addressOf(Result (Function::* /*signature*/)(Context&, Arguments...) const) {
        return reinterpret_cast<void*>(
            +[](Arguments... arguments) -> Result { return Function{}(*context, arguments...); });
    }

    std::unordered_map<std::string_view, void*> addresses;
};

}  // namespace warplens
