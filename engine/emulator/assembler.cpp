#include "engine/emulator/assembler.h"

#include "engine/emulator/arithmetic.h"
#include "engine/emulator/control_ops.h"

#include <algorithm>

namespace warplens {

Register Assembler::fresh(bool wide, Life life) {
    values.push_back({wide, life, 0, block});
    return {static_cast<uint32_t>(values.size() - 1), wide};
}

Register Assembler::constant(uint64_t bits, bool wide) {
    Register& known = constants[{bits, wide}];
    if (known.at == 0) {
        known = compute({ops::constant(wide), {}, static_cast<int64_t>(bits)}, wide);
    }
    return known;
}

Register Assembler::compute(Step step, bool wide) {
    if (!std::ranges::all_of(step.in,
                             [&](Register in) { return values[in.at].life == Life::Invariant; })) {
        return look(std::move(step), wide);
    }
    step.out = fresh(wide, Life::Invariant);
    return prologue.emplace_back(Placed{std::move(step), block, true}).out;
}

Register Assembler::append(Step step, bool wide, bool droppable) {
    step.out = fresh(wide, Life::Passing);
    return body.emplace_back(Placed{std::move(step), block, droppable}).out;
}

void Assembler::move(Register to, Register from) {
    if (to != from) {
        body.push_back(
            {{arithmetic(to.wide ? "move.i64" : "move.i32"), {from}, 0, 0, to}, block, true, true});
    }
}

int64_t Assembler::addList(const Registers& list) {
    for (const Register member : list) {
        Value& value = values[member.at];
        ++value.readers;
        value.life = std::max(value.life, Life::Lasting);
    }
    lists.push_back(list);
    return static_cast<int64_t>(lists.size() - 1);
}

void Assembler::dropUnused(std::vector<Placed>& steps) {
    for (size_t place = steps.size(); place-- > 0;) {
        if (Placed& step = steps[place]; step.droppable && values[step.out.at].readers == 0) {
            step.run = nullptr;
            for (const Register in : step.in) {
                --values[in.at].readers;
            }
        }
    }
    std::erase_if(steps, [](const Placed& step) { return step.run == nullptr; });
}

/// Lets `next = i + 1` write straight to `i`, where nothing in between needs the old one.
void Assembler::mergeMoves() {
    for (size_t place = 0; place < body.size(); ++place) {
        Placed& move = body[place];
        if (!move.isMove || values[move.in[0].at].life != Life::Passing ||
            values[move.in[0].at].readers != 1) {
            continue;
        }
        for (size_t after = place; after > 0 && body[after - 1].block == move.block; --after) {
            Placed& step = body[after - 1];
            if (step.out == move.in[0]) {
                step.out = move.out;
                move = {{}, move.block};
                break;
            }
            const bool mayReadList = step.run == ops::call;
            if (mayReadList || step.out == move.out || std::ranges::count(step.in, move.out) != 0) {
                break;
            }
        }
    }
    std::erase_if(body, [](const Placed& step) { return step.run == nullptr; });
}

uint32_t Assembler::packRegisters() {
    uint32_t size = 0;
    const auto extend = [&](bool wide) {
        return std::exchange(size, size + lanesPerWarp * (wide ? 8 : 4));
    };
    extend(true);
    for (const Placed& step : body) {
        for (const Register in : step.in) {
            if (Value& value = values[in.at];
                value.life == Life::Passing && value.block != step.block) {
                value.life = Life::Lasting;
            }
        }
    }
    for (Value& value : values) {
        if (value.life != Life::Passing && value.readers != 0) {
            value.at = extend(value.wide);
        }
    }
    std::array<std::vector<uint32_t>, 2> spare;
    for (const Placed& step : body) {
        for (const Register in : step.in) {
            if (Value& value = values[in.at]; value.life == Life::Passing && --value.readers == 0) {
                spare[static_cast<size_t>(value.wide)].push_back(value.at);
            }
        }
        // A result that nothing reads goes to register 0.
        if (Value& value = values[step.out.at]; value.life == Life::Passing && value.readers != 0) {
            std::vector<uint32_t>& ofItsWidth = spare[static_cast<size_t>(value.wide)];
            if (ofItsWidth.empty()) {
                ofItsWidth.push_back(extend(value.wide));
            }
            value.at = ofItsWidth.back();
            ofItsWidth.pop_back();
        }
    }
    return size;
}

std::vector<Op> Assembler::encode(std::span<const Placed> steps) const {
    std::vector<Op> ops(steps.size());
    std::vector<const Op*> starts(block + 1);
    for (size_t place = steps.size(); place-- > 0;) {
        starts[std::max(steps[place].block, 0)] = &ops[place];
    }
    for (size_t place = 0; place < steps.size(); ++place) {
        const Placed& step = steps[place];
        const auto start = [&](int32_t target) { return target < 0 ? nullptr : starts[target]; };
        ops[place] = {step.run,
                      values[step.out.at].at,
                      {},
                      step.site,
                      step.immediate,
                      start(step.targets[0]),
                      start(step.targets[1])};
        std::ranges::transform(step.in, ops[place].in.begin(),
                               [&](Register in) { return values[in.at].at; });
    }
    return ops;
}

void Assembler::finish(Routine& routine) {
    for (const auto* steps : {&prologue, &body}) {
        for (const Placed& step : *steps) {
            for (const Register in : step.in) {
                ++values[in.at].readers;
            }
        }
    }
    dropUnused(body);
    dropUnused(prologue);
    mergeMoves();
    routine.registerBytes = packRegisters();
    routine.prologue = encode(prologue);
    routine.body = encode(body);
    routine.lists = std::move(lists);
    for (Registers& list : routine.lists) {
        for (Register& member : list) {
            member.at = values[member.at].at;
        }
    }
}

}  // namespace warplens
