// Turns functions of one lane's values into handlers, by name.
#pragma once

#include "engine/emulator/lanes.h"

#include <unordered_map>

namespace warplens {

class ArithmeticTable {
public:
    /// `Function` is a lambda with no captures, of numbers that have 32 or 64 bits.
    template <typename Function> void add(std::string name, Function /*function*/) {
        handlers.emplace(std::move(name), handlerFor<Function>(&Function::operator()));
    }
    [[nodiscard]] Handler find(std::string_view name) const {
        const auto found = handlers.find(std::string(name));
        return found == handlers.end() ? nullptr : found->second;
    }

private:
    template <typename Function, typename Result, typename... Operands>
    [[gnu::always_inline]] static const Op* apply(Warp& warp, const Op* op) {
        return [&]<size_t... Place>(std::index_sequence<Place...>) __attribute__((always_inline)) {
            const std::tuple operands{lanesAt<Operands>(warp.registers, op->in[Place])...};
            return produce(warp, op, [&](uint32_t lane) __attribute__((always_inline)) {
                using Stored = std::conditional_t<std::is_same_v<Result, bool>, uint32_t, Result>;
                return static_cast<Stored>(Function{}(std::get<Place>(operands)[lane]...));
            });
        }(std::index_sequence_for<Operands...>());
    }
    template <typename Function, typename Result, typename... Operands>
    static Handler handlerFor(Result (Function::* /*signature*/)(Operands...) const) {
        return fastest<apply<Function, Result, Operands...>>();
    }

    std::unordered_map<std::string, Handler> handlers;
};

void addIntegerOperations(ArithmeticTable& table);
void addFloatOperations(ArithmeticTable& table);

}  // namespace warplens
