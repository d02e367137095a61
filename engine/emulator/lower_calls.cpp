#include "engine/emulator/control_ops.h"
#include "engine/emulator/exchanges.h"
#include "engine/emulator/library_ops.h"
#include "engine/emulator/lowering.h"
#include "engine/emulator/memory_ops.h"
#include "engine/emulator/source_types.h"
#include "engine/passes/markers.h"
#include "engine/passes/ptx/lifting.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/IntrinsicInst.h>

namespace warplens {

using namespace llvm;

namespace {

template <typename Meaning> using Table = std::initializer_list<std::pair<StringRef, Meaning>>;

template <typename Meaning> std::optional<Meaning> byPrefix(StringRef name, Table<Meaning> table) {
    for (const auto& [prefix, meaning] : table) {
        if (name.starts_with(prefix)) {
            return meaning;
        }
    }
    return std::nullopt;
}

std::optional<Exchange> exchangeFor(StringRef name) {
    return byPrefix<Exchange>(name, {{"bar.warp.sync", Exchange::Sync},
                                     {"shfl.sync.idx", Exchange::ShuffleIndex},
                                     {"shfl.sync.up", Exchange::ShuffleUp},
                                     {"shfl.sync.down", Exchange::ShuffleDown},
                                     {"shfl.sync.bfly", Exchange::ShuffleXor},
                                     {"vote.all.sync", Exchange::All},
                                     {"vote.any.sync", Exchange::Any},
                                     {"vote.uni.sync", Exchange::Uniform},
                                     {"vote.ballot.sync", Exchange::Ballot},
                                     {"match.", Exchange::MatchAny},
                                     {"redux.sync.add", Exchange::Add},
                                     {"redux.sync.min", Exchange::Min},
                                     {"redux.sync.max", Exchange::Max},
                                     {"redux.sync.umin", Exchange::UnsignedMin},
                                     {"redux.sync.umax", Exchange::UnsignedMax},
                                     {"redux.sync.and", Exchange::And},
                                     {"redux.sync.or", Exchange::Or},
                                     {"redux.sync.xor", Exchange::Xor}});
}

std::optional<BarrierVote> barrierFor(StringRef name) {
    return byPrefix<BarrierVote>(name.ends_with(".all") ? name : "",
                                 {{"barrier.cta.sync", BarrierVote::None},
                                  {"barrier.cta.red.popc", BarrierVote::Count},
                                  {"barrier.cta.red.and", BarrierVote::All},
                                  {"barrier.cta.red.or", BarrierVote::Any}});
}

Handler libraryFunction(StringRef name) {
    return StringSwitch<Handler>(name)
        .Case("vprintf", ops::print)
        .Case("__assertfail", ops::failAssertion)
        .Case("malloc", ops::allocate)
        .Case("free", ops::release)
        .Cases({"llvm.trap", "__cxa_pure_virtual"}, ops::trap)
        .Default(nullptr);
}

bool isInGridGroup(const DILocation* location) {
    for (; location != nullptr; location = location->getInlinedAt()) {
        if (location->getSubprogramLinkageName().contains("10grid_group")) {
            return true;
        }
    }
    return false;
}

}  // namespace

Registers Lowering::argumentsOf(const CallInst& call) {
    Registers all;
    for (const Value* argument : call.args()) {
        append_range(all, registersOf(argument));
    }
    return all;
}

Registers Lowering::perform(const CallInst& call, Handler run, Registers operands,
                            int64_t immediate) {
    Assembler::Step step{run, std::move(operands), immediate, addSite(call)};
    if (call.getType()->isVoidTy()) {
        code.act(step);
        return {};
    }
    return {code.act(step, isWide(call.getType()))};
}

Registers Lowering::lowerCall(const CallInst& call) {
    if (call.isInlineAsm()) {
        // What the passes could not lift.
        throw Missing{"inline PTX (" +
                      call.getFnAttr(ptx::obstacleAttribute).getValueAsString().str() + ")"};
    }
    const Function* callee = call.getCalledFunction();
    if (callee == nullptr || !callee->isDeclaration()) {
        routine.makesCalls = true;
        const Register target = registerOf(call.getCalledOperand());
        const Registers arguments = argumentsOf(call);
        Registers results = variablesFor(call.getType());
        code.act({ops::call, {target}, code.addList(arguments), addSite(call)});
        code.addList(results);
        return results;
    }
    StringRef name = callee->getName();
    if (name == "llvm.trap" && isInGridGroup(call.getDebugLoc())) {
        code.act(
            {ops::trap,
             {},
             0,
             addSite(call,
                     {.name = "this_grid().is_valid(), which needs cudaLaunchCooperativeKernel"})});
        return {};
    }
    if (const Handler run = libraryFunction(name)) {
        return perform(call, run, argumentsOf(call));
    }
    if (name.starts_with("warplens.")) {
        return lowerMarker(call, name);
    }
    if (name.consume_front("llvm.nvvm.")) {
        return lowerNvvm(call, name);
    }
    if (name.consume_front("llvm.")) {
        return lowerIntrinsic(call, name);
    }
    throw Missing{name == "__warplens_device_launch"
                      ? "a launch from device code (dynamic parallelism)"
                      : "the device function " + demangle(name)};
}

Registers Lowering::lowerMarker(const CallInst& call, StringRef name) {
    const Value* operand = call.getArgOperand(0);
    const Register held = registerOf(operand);
    const DILocalVariable* variable = variableOf(call);
    if (name.starts_with(markers::divisor)) {
        const Register isUsable = apply("icmp.ne" + suffixOf(operand->getType()), false,
                                        {held, code.constant(0, held.wide)});
        code.act({ops::checkDivisor, {isUsable}, 0, addSite(call)});
    } else if (name == StringRef(markers::progress)) {
        code.act({ops::checkProgress(), {held}, 0, addSite(call)});
    } else if (variable != nullptr) {
        const bool isUse = name == StringRef(markers::used);
        if (isUse || program.tracesVariables) {
            code.act({isUse ? ops::checkUsed : ops::assigned,
                      {held},
                      0,
                      addSite(call, {.scalar = scalarOf(variable->getType()),
                                     .name = variable->getName().str(),
                                     .variableScope = variable->getScope()})});
        }
    }
    return {held};
}

Registers Lowering::lowerIntrinsic(const CallInst& call, StringRef name) {
    if (isa<MemIntrinsic>(call)) {
        lowerBulk(call);
        return {};
    }
    if (name.starts_with("lifetime.start") && localNumbers.contains(call.getArgOperand(0))) {
        code.act({ops::forget, {}, localNumbers[call.getArgOperand(0)]});
    }
    if (name.starts_with("expect")) {
        return registersOf(call.getArgOperand(0));
    }
    if (name.starts_with("is.constant") || name.starts_with("objectsize")) {
        return {narrowed(
            code.constant(name.starts_with("is") ? 0 : ~uint64_t{}, isWide(call.getType())),
            call.getType())};
    }
    if (cast<IntrinsicInst>(call).isAssumeLikeIntrinsic()) {
        return variablesFor(call.getType());
    }
    if (isa<WithOverflowInst>(call)) {
        return lowerOverflow(call, name);
    }
    if (name.starts_with("is.fpclass")) {
        return {apply(name.str(), false, argumentsOf(call))};
    }
    const StringRef operation = StringSwitch<StringRef>(name.rsplit('.').first)
                                    .Case("fmuladd", "fma")
                                    .Cases({"nearbyint", "roundeven"}, "rint")
                                    .Case("minimumnum", "minnum")
                                    .Case("maximumnum", "maxnum")
                                    .Default(name.rsplit('.').first);
    SmallVector<const Value*> operands;
    for (const Value* argument : call.args()) {
        // The others are flags that allow poison.
        if (argument->getType() == call.getType()) {
            operands.push_back(argument);
        }
    }
    return {lowerOperation(operation.str(), call.getType(), operands)};
}

Register Lowering::readSpecial(StringRef name, Type* type) {
    const ops::SpecialRegister special = ops::specialRegister(name);
    if (special.read == nullptr) {
        throw Missing{"the special register %" + name.str()};
    }
    return special.sameInEveryBlock ? code.compute({special.read}, isWide(type))
                                    : code.look({special.read}, isWide(type));
}

Registers Lowering::lowerNvvm(const CallInst& call, StringRef name) {
    if (name.consume_front("read.ptx.sreg.") || name == "activemask") {
        return {readSpecial(name, call.getType())};
    }
    // Launches never overlap here, so none has to wait for the one before.
    if (name == "nanosleep" || name.starts_with("griddepcontrol")) {
        return {};
    }
    if (const std::optional<BarrierVote> vote = barrierFor(name)) {
        return perform(call, ops::barrier, {argumentsOf(call).back()}, static_cast<int64_t>(*vote));
    }
    if (const std::optional<Exchange> kind = exchangeFor(name)) {
        return lowerExchange(call, name, *kind);
    }
    return {lowerRounded(call, name)};
}

Registers Lowering::lowerExchange(const CallInst& call, StringRef name, Exchange kind) {
    Registers operands = argumentsOf(call);
    const auto exchange = [&](Exchange which, Registers given) {
        return code.act(
            {ops::exchange, std::move(given), static_cast<int64_t>(which), addSite(call)}, false);
    };
    if (name.starts_with("redux")) {
        std::swap(operands[0], operands[1]);
    }
    if (name.starts_with("shfl") && name.ends_with("p")) {
        return {exchange(kind, operands),
                code.compute({ops::shuffleIsInRange, operands, static_cast<int64_t>(kind)}, false)};
    }
    if (kind != Exchange::MatchAny) {
        return perform(call, ops::exchange, operands, static_cast<int64_t>(kind));
    }
    const Register mask = operands[0];
    const Register value = operands[1];
    Register equals = exchange(kind, {mask, value.wide ? apply("trunc", false, {value}) : value});
    if (value.wide) {
        const Register high = apply("nvvm.d2i.hi", false, {value});
        equals = apply("and.i32", false, {equals, exchange(kind, {mask, high})});
    }
    if (name.starts_with("match.any")) {
        return {equals};
    }
    const Register members = exchange(Exchange::Ballot, {mask, code.constant(1, false)});
    const Register allAgree = apply("icmp.eq.i32", false, {equals, members});
    return {apply("select.i32", false, {allAgree, members, code.constant(0, false)}), allAgree};
}

}  // namespace warplens
