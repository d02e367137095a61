#include "engine/passes/host_probes.h"

#include "engine/memory/windows.h"
#include "engine/passes/host_holders.h"
#include "engine/passes/markers.h"
#include "engine/passes/user_files.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Regex.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace warplens {
namespace {

using namespace llvm;

/// A local variable of this size is blamed for a stack that overflows.
constexpr uint64_t largeLocal = uint64_t{2} << 20;

/// Keeping it in a variable that nothing reads does not count.
bool usesResult(const Instruction& instruction) {
    return any_of(instruction.users(), [](const User* user) {
        const auto* store = dyn_cast<StoreInst>(user);
        const Value* variable = store != nullptr ? store->getPointerOperand() : nullptr;
        return !isa_and_present<AllocaInst>(variable) ||
               !all_of(variable->users(), IsaPred<StoreInst, LifetimeIntrinsic>);
    });
}

/// No pointer can lead to it.
bool isPrivate(const Value& variable) {
    if (const auto* local = dyn_cast<AllocaInst>(&variable)) {
        return isAllocaPromotable(local);
    }
    const auto* global = dyn_cast<GlobalVariable>(&variable);
    return global != nullptr &&
           (global->isDeclaration() || all_of(global->users(), [&](const User* user) {
                return getLoadStorePointerOperand(user) == global &&
                       !cast<Instruction>(user)->isVolatile();
            }));
}

/// The load's only purpose is a store to an element or a field.
bool isCopied(const Value* value) {
    const auto* store = value->hasOneUse() ? dyn_cast<StoreInst>(value->user_back()) : nullptr;
    return isa<LoadInst>(value) && store != nullptr && store->getValueOperand() == value &&
           !isa<AllocaInst, GlobalVariable>(store->getPointerOperand());
}

/// The arguments that a format prints as strings.
SmallVector<unsigned> printedStrings(const CallBase& call) {
    unsigned argument = call.getFunctionType()->getNumParams();
    StringRef format;
    SmallVector<unsigned> strings;
    getConstantStringInfo(call.getArgOperand(argument - 1), format);
    while ((format = format.substr(format.find('%'))).consume_front("%")) {
        const StringRef options = format.take_front(format.find_first_not_of("-+ #.*0123456789"));
        format = format.drop_front(options.size());
        argument += options.count('*');
        if (format.starts_with("s") && argument < call.arg_size() && !options.contains('.')) {
            strings.push_back(argument);
        }
        argument += format.consume_front("%") ? 0 : 1;
    }
    return strings;
}

/// The start of a vector's elements for one of them, so that any index counts as the vector's.
Value* arrayOf(Value* element) {
    static const Regex indexesVector("^_ZNK?St6vectorI.*ixEm$");
    auto* call = dyn_cast<CallInst>(element);
    if (call == nullptr || call->getCalledFunction() == nullptr ||
        !indexesVector.match(call->getCalledFunction()->getName())) {
        return element;
    }
    return IRBuilder<>(call).CreateLoad(call->getType(), call->getArgOperand(0));
}

/// The last blocks of the loops whose rounds change nothing, and look at nothing volatile.
SmallVector<Instruction*> idleLatches(Function& function) {
    const DominatorTree dominators(function);
    const LoopInfo loops(dominators);
    SmallVector<Instruction*> latches;
    for (const Loop* loop : loops.getLoopsInPreorder()) {
        const bool acts = any_of(loop->blocks(), [](const BasicBlock* block) {
            return any_of(*block, [](const Instruction& step) {
                return step.mayHaveSideEffects() || isa<CallBase>(step);
            });
        });
        const BasicBlock* latch = loop->getLoopLatch();
        if (!acts && latch != nullptr && latch->getSingleSuccessor() != nullptr &&
            loop->getHeader()->phis().empty()) {
            latches.push_back(loop->getLoopLatch()->getTerminator());
        }
    }
    return latches;
}

/// Where the variable's declaration is run; its allocation has no place.
Instruction* declarationOf(AllocaInst& local) {
    const auto start = find_if(local.users(), [](const User* user) {
        const auto* marker = dyn_cast<LifetimeIntrinsic>(user);
        return marker != nullptr && marker->getIntrinsicID() == Intrinsic::lifetime_start;
    });
    return start != local.user_end() ? cast<Instruction>(*start) : &local;
}

class Prober {
public:
    Prober(Module& probed, const Request& request, Translation& result)
        : module(probed), layout(probed.getDataLayout()), builder(probed.getContext()),
          names(request), userFiles(result.userFiles), sites(result.hostSites),
          handlers(memoryHandlers(probed, userFiles)) {
        sites.emplace_back();
    }

    void run() {
        for (GlobalVariable& variable : module.globals()) {
            if (isPrivate(variable)) {
                privateVariables.insert(&variable);
            }
        }
        for (Function& function : module) {
            // A kernel's stub stands at the kernel, but its place is the launch that calls it.
            if (!function.isDeclaration() && !function.getName().contains("__device_stub__") &&
                !function.getName().starts_with("__cuda_")) {
                probe(function);
            }
        }
        builder.SetInsertPoint(&module.getFunction(hooks::constructors)->front().front());
        for (GlobalVariable& variable : module.globals()) {
            if (!privateVariables.contains(&variable) && !variable.isThreadLocal()) {
                declare(hooks::declareGlobal, variable, builder.getInt64(fixedSize(variable)));
            }
        }
    }

private:
    CallInst* hook(StringRef name, Type* result, ArrayRef<Value*> arguments) {
        const auto types = map_to_vector(arguments, [](Value* value) { return value->getType(); });
        FunctionCallee callee =
            module.getOrInsertFunction(name, FunctionType::get(result, types, false));
        cast<Function>(callee.getCallee())->setDoesNotThrow();
        return builder.CreateCall(callee, arguments);
    }

    Value* add(HostSite site, const Instruction* instruction) {
        const DILocation* location =
            instruction != nullptr ? instruction->getDebugLoc().get() : nullptr;
        if (location != nullptr && location->getLine() != 0) {
            site.file = userFiles.indexOf(location->getFilename());
            site.line = location->getLine();
            site.column = location->getColumn();
        }
        sites.push_back(std::move(site));
        return builder.getInt32(sites.size() - 1);
    }

    [[nodiscard]] uint64_t fixedSize(const Value& variable) const {
        if (const auto* local = dyn_cast<AllocaInst>(&variable)) {
            return local->getAllocationSize(layout).value_or(TypeSize::getZero());
        }
        const auto* global = dyn_cast<GlobalVariable>(&variable);
        return global != nullptr ? layout.getTypeAllocSize(global->getValueType()) : 0;
    }

    [[nodiscard]] HostSite naming(ArrayRef<Value*> pointers) const {
        HostSite site;
        for (const Value* pointer : inUsersCode ? pointers : ArrayRef<Value*>()) {
            site.names.push_back(pointer->getType()->isPointerTy() ? names.of(pointer) : "");
        }
        return site;
    }

    /// A library's own variables are taken to be in order.
    [[nodiscard]] bool needsNoCheck(const Value* root) const {
        const auto* global = dyn_cast<GlobalVariable>(root);
        return privateVariables.contains(root) ||
               (isa<AllocaInst>(root) && (!inUsersCode || root->getName().contains(".tmp"))) ||
               (global != nullptr && global->isConstant() && !inUsersCode);
    }

    /// False where the variable has no name.
    bool declare(StringRef how, Value& variable, Value* bytes) {
        HostSite site;
        site.names = {names.of(&variable)};
        if (site.names[0].empty()) {
            return false;
        }
        hook(how, builder.getVoidTy(), {&variable, bytes, add(site, nullptr)});
        return true;
    }

    void probe(Function& function) {
        inUsersCode = userFiles.defines(function);
        const auto original = to_vector(make_pointer_range(instructions(function)));
        if (inUsersCode) {
            for (Instruction* latch : idleLatches(function)) {
                builder.SetInsertPoint(latch);
                announce(*latch, {});
                hook(hooks::idleRound, builder.getVoidTy(), {});
            }
        }
        SmallVector<AllocaInst*> locals;
        for (Instruction* instruction : original) {
            if (auto* local = dyn_cast<AllocaInst>(instruction); local != nullptr) {
                prepareLocal(*local);
                if (isPrivate(*local)) {
                    privateVariables.insert(local);
                } else if (inUsersCode) {
                    locals.push_back(local);
                }
            }
        }
        if (handlers.contains(&function)) {
            watchHolders(function);
        }
        // Probes hide where a pointer comes from, so they are put in only once all are known.
        SmallVector<std::pair<Use*, Value*>> redirections;
        SmallVector<Instruction*> replaced;
        for (Instruction* instruction : original) {
            builder.SetInsertPoint(instruction);
            if (auto* bulk = dyn_cast<MemIntrinsic>(instruction)) {
                if (probeBulk(*bulk)) {
                    replaced.push_back(bulk);
                }
            } else if (isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(instruction)) {
                Use& pointer = instruction->getOperandUse(isa<StoreInst>(instruction) ? 1 : 0);
                redirections.emplace_back(&pointer, probeAccess(*instruction, pointer));
            } else if (instruction->isIntDivRem() && !isa<Constant>(instruction->getOperand(1))) {
                announce(*instruction, {});
            } else if (auto* call = dyn_cast<CallBase>(instruction);
                       call != nullptr && !isa<IntrinsicInst>(call)) {
                probeCall(*call);
            }
        }
        for (const auto& [use, checked] : redirections) {
            use->set(checked);
        }
        for (Instruction* instruction : replaced) {
            instruction->eraseFromParent();
        }
        declareLocals(function, locals);
        if (inUsersCode) {
            markEndlessLoops(function);
        }
    }

    void watchHolders(Function& function) {
        SmallPtrSet<AllocaInst*, 8> watched;
        for (const auto& [after, address, name] : holderUpdates(function, names)) {
            auto* local = dyn_cast<AllocaInst>(getUnderlyingObject(address, 0));
            // Any other holder is read only where the runtime knows its memory.
            const bool isOwn = local == address && local->isStaticAlloca();
            HostSite site;
            site.names = {name, isa<GlobalVariable>(getUnderlyingObject(address, 0))
                                    ? ""
                                    : function.getSubprogram()->getName().str()};
            site.variableBytes = isOwn || isa<GlobalVariable>(address) ? sizeof(void*) : 0;
            builder.SetInsertPoint(after->getNextNode());
            hook(hooks::point, builder.getVoidTy(), {address, add(site, after)});
            for (Instruction* end : local != nullptr && watched.insert(local).second
                                        ? endsOf(*local)
                                        : SmallVector<Instruction*>()) {
                builder.SetInsertPoint(end);
                hook(hooks::unpoint, builder.getVoidTy(),
                     {local, builder.getInt64(fixedSize(*local))});
            }
        }
    }

    /// Makes a pointer start as unset, and gives a large array a site.
    void prepareLocal(AllocaInst& local) {
        if (!inUsersCode || names.of(&local).empty()) {
            return;
        }
        Instruction* declaration = declarationOf(local);
        if (local.getAllocatedType()->isPointerTy() && local.isStaticAlloca() &&
            !local.getName().contains(".addr")) {
            builder.SetInsertPoint(declaration != &local
                                       ? declaration->getNextNode()->getIterator()
                                       : local.getParent()->getFirstNonPHIOrDbgOrAlloca());
            builder.CreateStore(
                builder.CreateIntToPtr(builder.getInt64(windows::unsetPointer), builder.getPtrTy()),
                &local);
        } else if (fixedSize(local) >= largeLocal && !local.use_empty()) {
            HostSite site = naming(&local);
            site.variableBytes = fixedSize(local);
            add(site, declaration != &local ? declaration : local.user_back());
        }
    }

    Value* probeAccess(Instruction& access, Value* pointer) {
        Value* root = getUnderlyingObject(pointer, 0);
        const bool isPlain = isa<LoadInst, StoreInst>(access);
        Type* type = isPlain ? getLoadStoreType(&access) : access.getOperand(1)->getType();
        // In a library, pointers are the insides of containers and iterators.
        if (needsNoCheck(root) || (!inUsersCode && type->isPointerTy())) {
            return pointer;
        }
        HostSite site = naming(root);
        site.bytes = site.elementBytes = layout.getTypeStoreSize(type);
        for (const auto* step = dyn_cast<GEPOperator>(pointer); step != nullptr;
             step = dyn_cast<GEPOperator>(step->getPointerOperand())) {
            if (step->getSourceElementType()->isStructTy()) {
                site.elementBytes = layout.getTypeAllocSize(step->getSourceElementType());
            }
        }
        site.variableBytes = fixedSize(*root);
        site.polls = access.isVolatile() || access.isAtomic();
        site.copies = isCopied(isa<StoreInst>(access) ? access.getOperand(0) : &access);
        return hook(isa<LoadInst>(access) ? hooks::read : hooks::write, builder.getPtrTy(),
                    {pointer, arrayOf(root), add(site, &access)});
    }

    bool probeBulk(MemIntrinsic& bulk) {
        const auto* transfer = dyn_cast<MemTransferInst>(&bulk);
        Value* to = bulk.getRawDest();
        Value* from = transfer != nullptr ? transfer->getRawSource() : to;
        if (needsNoCheck(getUnderlyingObject(to, 0)) &&
            needsNoCheck(getUnderlyingObject(from, 0))) {
            return false;
        }
        Value* site = add(naming({to, from}), &bulk);
        Value* source = transfer != nullptr
                            ? from
                            : builder.CreateZExt(bulk.getArgOperand(1), builder.getInt32Ty());
        hook(transfer != nullptr ? hooks::copy : hooks::fill, builder.getVoidTy(),
             {to, source, builder.CreateZExt(bulk.getLength(), builder.getInt64Ty()), site});
        return true;
    }

    void announce(const Instruction& instruction, HostSite site) {
        if (inUsersCode) {
            site.usesResult = usesResult(instruction);
            builder.CreateStore(add(std::move(site), &instruction),
                                module.getOrInsertGlobal(hooks::site, builder.getInt32Ty()), true);
        }
    }

    void probeCall(CallBase& call) {
        const Function* callee = call.getCalledFunction();
        const StringRef name = callee != nullptr ? callee->getName() : "";
        const bool isCudas = name.contains("cuda");
        const SmallVector<Value*> arguments(call.args());
        const bool namesArguments = isCudas || name == "free" || name.starts_with("_Zd") ||
                                    name.contains("__device_stub__");
        announce(call, namesArguments ? naming(arguments) : HostSite());
        const auto lend = [&](Value* start, Value* bytes) {
            if (!isa<Constant>(start) && start->getType()->isPointerTy()) {
                hook(hooks::lend, builder.getVoidTy(), {start, bytes, add(naming(start), &call)});
            }
        };
        static const Regex readsText("^(f?puts|strlen|strcmp|ato[ifl]|_ZStls.*PKc)$");
        static const Regex keepsNothing("^(free|realloc|_Zd[al]Pv.*|_ZNSols.*|__cxa_.*)$");
        if (callee == nullptr || isCudas) {
            return;
        }
        if (readsText.match(name)) {
            lend(arguments[name.starts_with("_Z") ? 1 : 0], builder.getInt64(0));
        } else if (!callee->isDeclaration()) {
            return;
        } else if (name == "printf" || name == "fprintf") {
            for (const unsigned place : printedStrings(call)) {
                lend(arguments[place], builder.getInt64(0));
            }
        } else if (name == "fwrite") {
            lend(arguments[0], builder.CreateMul(arguments[1], arguments[2]));
        } else if (name == "_ZNSo5writeEPKcl") {
            lend(arguments[1], arguments[2]);
        } else if (name == "memcmp") {
            lend(arguments[0], arguments[2]);
            lend(arguments[1], arguments[2]);
        } else if (!keepsNothing.match(name)) {
            for (Value* argument : arguments) {
                const Value* root = getUnderlyingObject(argument, 0);
                if (argument->getType()->isPointerTy() && !needsNoCheck(root) &&
                    !isa<ConstantData, Function>(root)) {
                    hook(hooks::escape, builder.getVoidTy(), argument);
                }
            }
        }
    }

    void declareLocals(Function& function, ArrayRef<AllocaInst*> locals) {
        const BasicBlock::iterator start = function.front().getFirstNonPHIOrDbgOrAlloca();
        AllocaInst* first = nullptr;
        for (AllocaInst* local : locals) {
            const bool isEarly = local->isStaticAlloca() && local->comesBefore(&*start);
            builder.SetInsertPoint(isEarly ? &*start : local->getNextNode());
            Value* bytes = builder.CreateMul(
                builder.CreateZExt(local->getArraySize(), builder.getInt64Ty()),
                builder.getInt64(layout.getTypeAllocSize(local->getAllocatedType())));
            if (first == nullptr) {
                // It marks where this call's variables begin.
                IRBuilder<>::InsertPointGuard guard(builder);
                first = IRBuilder<>(&function.front().front()).CreateAlloca(builder.getInt8Ty());
                builder.SetInsertPoint(start);
                hook(hooks::declareLocal, builder.getVoidTy(),
                     {first, builder.getInt64(0), builder.getInt32(0)});
            }
            declare(hooks::declareLocal, *local, bytes);
        }
        for (BasicBlock& block : function) {
            if (first != nullptr && isa<ReturnInst, ResumeInst>(block.getTerminator())) {
                builder.SetInsertPoint(block.getTerminator());
                hook(hooks::leave, builder.getVoidTy(), first);
            }
        }
    }

    void markEndlessLoops(Function& function) {
        df_iterator_default_set<const BasicBlock*> returning;
        for (const BasicBlock& block : function) {
            if (isa<ReturnInst>(block.getTerminator())) {
                to_vector(inverse_depth_first_ext(&block, returning));
            }
        }
        SmallVector<std::pair<const BasicBlock*, const BasicBlock*>> backEdges;
        FindFunctionBackedges(function, backEdges);
        for (const auto& [latch, head] : backEdges) {
            // A run that is stopped says where it was.
            builder.SetInsertPoint(const_cast<BasicBlock*>(latch)->getTerminator());
            announce(*latch->getTerminator(), {});
            // A loop with a condition may still end in exit().
            const auto* branch = dyn_cast<BranchInst>(head->getTerminator());
            const bool counts =
                head->getName().contains(".cond") && branch != nullptr && branch->isConditional();
            if (!returning.contains(head) && !counts) {
                hook(hooks::endlessRound, builder.getVoidTy(), {});
            }
        }
    }

    Module& module;
    const DataLayout& layout;
    IRBuilder<> builder;
    HostNames names;
    UserFiles userFiles;
    std::vector<HostSite>& sites;
    SmallPtrSet<const Function*, 16> handlers;
    SmallPtrSet<const Value*, 32> privateVariables;
    bool inUsersCode = false;
};

}  // namespace

void addProbes(Module& module, const Request& request, Translation& translation) {
    Prober(module, request, translation).run();
}

}  // namespace warplens
