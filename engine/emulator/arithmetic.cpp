#include "engine/emulator/arithmetic.h"

#include "engine/emulator/arithmetic_table.h"

#include <cfenv>

namespace warplens {
namespace {

template <typename Index>
[[gnu::always_inline]] inline const Op* indexed(Warp& warp, const Op* op) {
    using Wide = std::conditional_t<std::is_signed_v<Index>, int64_t, uint64_t>;
    const uint64_t* base = lanesAt<uint64_t>(warp.registers, op->in[0]);
    const Index* index = lanesAt<Index>(warp.registers, op->in[1]);
    const Wide scale = static_cast<Index>(op->immediate);
    const int64_t constant = op->immediate >> 32;
    return produce(warp, op, [&](uint32_t lane) -> uint64_t {
        return base[lane] + Wide{index[lane]} * scale + constant;
    });
}

}  // namespace

Handler arithmetic(std::string_view name) {
    static const ArithmeticTable table = [] {
        ArithmeticTable all;
        addIntegerOperations(all);
        addFloatOperations(all);
        return all;
    }();
    return table.find(name);
}

Handler indexHandler(bool isSigned) {
    return isSigned ? fastest<indexed<int32_t>>() : fastest<indexed<uint32_t>>();
}

const Op* setRounding(Warp& /*warp*/, const Op* op) {
    std::fesetround(static_cast<int>(op->immediate));
    return op + 1;
}

}  // namespace warplens
