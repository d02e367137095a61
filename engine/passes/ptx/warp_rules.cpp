// What threads do together: shuffles, votes and barriers. Each has an intrinsic of nvvm's.
#include "engine/passes/ptx/step.h"

namespace warplens::ptx {
namespace {

using namespace llvm;

Value* word(Step& step, size_t place) {
    return step.in(place, step.ir.getInt32Ty());
}

/// The last operand, or with no .sync the lanes that are there.
Value* mask(Step& step) {
    return step.take("sync") ? word(step, step.operandCount() - 1) : step.nvvm("activemask");
}

void giveBoth(Step& step, Value* pair) {
    step.out(step.ir.CreateExtractValue(pair, 0), step.ir.CreateExtractValue(pair, 1));
}

void shuffle(Step& step) {
    const bool givesPredicate = step.operand(0).terms.size() == 2;
    Value* result = step.nvvm("shfl.sync." + step.takeOneOf({"up", "down", "bfly", "idx"}) +
                                  (givesPredicate ? ".i32p" : ".i32"),
                              {mask(step), word(step, 1), word(step, 2), word(step, 3)});
    givesPredicate ? giveBoth(step, result) : step.out(result);
}

void vote(Step& step) {
    step.out(step.nvvm("vote." + step.takeOneOf({"all", "any", "uni", "ballot"}) + ".sync",
                       {mask(step), step.in(1, step.ir.getInt1Ty())}));
}

void match(Step& step) {
    const std::string type = ".sync.i" + std::to_string(step.format().bits());
    if (step.takeOneOf({"any", "all"}) == "all") {
        giveBoth(step, step.nvvm("match.all" + type + "p", {mask(step), step.in(1)}));
    } else {
        step.out(step.nvvm("match.any" + type, {mask(step), step.in(1)}));
    }
}

void reduce(Step& step) {
    const StringRef operation = step.takeOneOf({"add", "min", "max", "and", "or", "xor"});
    const bool isUnsigned = operation.starts_with("m") && !step.format().isSigned();
    step.out(step.nvvm(Twine("redux.sync.") + (isUnsigned ? "u" : "") + operation,
                       {step.in(1), mask(step)}));
}

void barrier(Step& step) {
    if (step.take("warp")) {
        step.nvvm("bar.warp.sync", mask(step));
        return;
    }
    step.take("cta");
    const bool isAligned = step.take("aligned") || step.opcode == "bar";
    const StringRef action = step.takeOneOf({"sync", "arrive", "red"});
    const size_t votes = action == "red" ? 1 : 0;
    SmallVector<Value*> arguments{word(step, votes)};
    const bool countsThreads = step.operandCount() > 1 + 2 * votes;
    if (countsThreads) {
        arguments.push_back(word(step, votes + 1));
    }
    std::string name = "barrier.cta." + action.str();
    if (votes != 0) {
        name += "." + step.takeOneOf({"popc", "and", "or"}).str();
        arguments.push_back(step.in(step.operandCount() - 1, step.ir.getInt1Ty()));
    }
    Value* result = step.nvvm(
        name + (isAligned ? ".aligned" : "") + (countsThreads ? ".count" : ".all"), arguments);
    if (votes != 0) {
        step.out(result);
    }
}

}  // namespace

void addWarpRules(Rules& rules) {
    StringMap<Rule>& all = rules.general;
    all["shfl"] = shuffle;
    all["vote"] = vote;
    all["match"] = match;
    all["redux"] = reduce;
    all["bar"] = all["barrier"] = barrier;
    all["activemask"] = [](Step& s) { s.out(s.nvvm("activemask")); };
    all["nanosleep"] = [](Step& s) { s.nvvm("nanosleep", word(s, 0)); };
    all["griddepcontrol"] = [](Step& s) {
        s.nvvm(s.takeOneOf({"wait", "launch_dependents"}) == "wait"
                   ? "griddepcontrol.wait"
                   : "griddepcontrol.launch.dependents");
    };
    all["exit"] = [](Step& s) { s.nvvm("exit"); };
    all["trap"] = [](Step& s) { s.ir.CreateIntrinsic(Intrinsic::trap, {}); };
}

}  // namespace warplens::ptx
