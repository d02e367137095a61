#include "engine/host/jit.h"

#include "engine/model/incomplete.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ExecutionEngine/JITLink/JITLinkMemoryManager.h>
#include <llvm/ExecutionEngine/Orc/AbsoluteSymbols.h>
#include <llvm/ExecutionEngine/Orc/EHFrameRegistrationPlugin.h>
#include <llvm/ExecutionEngine/Orc/ObjectLinkingLayer.h>
#include <llvm/ExecutionEngine/Orc/SelfExecutorProcessControl.h>

#include <dlfcn.h>

namespace warplens {
namespace {

using namespace llvm;

template <typename Value> Value orStop(Expected<Value> result) {
    if (!result) {
        throw Incomplete(Status::Unsupported,
                         "The host code cannot be loaded: " + toString(result.takeError()));
    }
    return std::move(*result);
}

class Resolver : public orc::DefinitionGenerator {
public:
    explicit Resolver(std::function<void*(const std::string&)> lookUp)
        : resolve(std::move(lookUp)) {}

    Error tryToGenerate(orc::LookupState& /*state*/, orc::LookupKind /*kind*/,
                        orc::JITDylib& library, orc::JITDylibLookupFlags /*flags*/,
                        const orc::SymbolLookupSet& names) override {
        orc::SymbolMap symbols;
        for (const auto& [name, flags] : names) {
            if (void* address = resolve((*name).str())) {
                symbols[name] = {orc::ExecutorAddr::fromPtr(address), JITSymbolFlags::Exported};
            }
        }
        return symbols.empty() ? Error::success()
                               : library.define(orc::absoluteSymbols(std::move(symbols)));
    }

private:
    std::function<void*(const std::string&)> resolve;
};

struct Linker {
    orc::ExecutionSession session{orStop(orc::SelfExecutorProcessControl::Create())};
    orc::ObjectLinkingLayer layer{session};
};

}  // namespace

void* systemSymbol(const std::string& name) {
    return dlsym(RTLD_DEFAULT, name.c_str());
}

std::vector<void*> linkObject(std::span<const uint8_t> object,
                              const std::function<void*(const std::string&)>& resolve,
                              std::span<const std::string_view> wanted) {
    // Never destroyed: the program's code runs until the process ends.
    Linker& linker = *std::make_unique<Linker>().release();
    linker.layer.addPlugin(orStop(orc::EHFrameRegistrationPlugin::Create(linker.session)));
    orc::JITDylib& library = linker.session.createBareJITDylib("program");
    library.addGenerator(std::make_unique<Resolver>(resolve));
    const StringRef bytes = toStringRef(ArrayRef(object.data(), object.size()));
    cantFail(linker.layer.add(library, MemoryBuffer::getMemBufferCopy(bytes)));
    std::vector<void*> addresses;
    for (const std::string_view name : wanted) {
        addresses.push_back(orStop(linker.session.lookup({&library}, name)).toPtr<void*>());
    }
    return addresses;
}

}  // namespace warplens
