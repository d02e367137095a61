// Checks what host code does with memory.
#pragma once

#include "engine/frontend/compiler.h"
#include "engine/host/heap.h"
#include "engine/host/unset_bytes.h"
#include "engine/runtime/timeline.h"

#include <algorithm>
#include <set>

namespace warplens {

class HostRecorder;

/// The places and names of host code, by site.
class HostSites {
public:
    explicit HostSites(const Translation& host) : source(host) {}

    const HostSite& operator[](uint32_t site) const { return source.hostSites[site]; }

    [[nodiscard]] Place placeOf(uint32_t site) const {
        const HostSite& own = (*this)[site];
        return own.file < 0 ? Place{} : Place{source.userFiles[own.file], own.line, own.column};
    }

    [[nodiscard]] std::string nameOf(uint32_t site, size_t pointer) const {
        const std::vector<std::string>& names = (*this)[site].names;
        return pointer < names.size() ? names[pointer] : std::string();
    }

    /// The declaration of the largest local variable; site 0 where none is large.
    [[nodiscard]] uint32_t largestLocal() const {
        const auto largest =
            std::ranges::max_element(source.hostSites, {}, [](const HostSite& site) {
                return site.bytes == 0 ? site.variableBytes : 0;
            });
        return largest - source.hostSites.begin();
    }

private:
    const Translation& source;
};

class HostMemory {
public:
    HostMemory(const HostSites& hostSites, Threads& hostThreads, Timeline& streams,
               Allocations& shared, Findings& sink)
        : sites(hostSites), threads(hostThreads), timeline(streams), allocations(shared),
          findings(sink) {}

    /// One access, through a pointer computed from `root`. Gives the address to use for it.
    template <bool Writes> uint64_t access(uint64_t address, uint64_t root, uint32_t site) {
        const HostSite& details = sites[site];
        if (details.file >= 0) {
            threads.site = site;
        }
        HeapBlock* block = heap.near(root);
        const bool isPlain = block != nullptr ? block->holds(address, details.bytes) &&
                                                    !block->isFreed && block->allocation == nullptr
                                              : (details.variableBytes == 0 ||
                                                 (address - root < details.variableBytes)) &&
                                                    address - specialStart >= specialBytes;
        if (!isPlain || details.polls || unset.mayHave(address, details.bytes) || carried)
            [[unlikely]] {
            return inspect(address, root, site, Writes);
        }
        if (Writes && block != nullptr) {
            block->markSet(address, details.bytes);
        }
        return address;
    }

    /// Lets later accesses like this one go unchecked, as far as that is safe.
    void clear(uint64_t address, uint64_t root, uint32_t site, bool writes, Clearance& clearance);

    void copy(uint64_t to, uint64_t from, uint64_t bytes, uint32_t site);
    void fill(uint64_t to, int value, uint64_t bytes, uint32_t site);
    /// A library reads these bytes, or a string where there are 0.
    void lend(uint64_t start, uint64_t bytes, uint32_t site);
    /// A library may write anywhere in what this points to.
    void escape(uint64_t address);

    void declareGlobal(const HostVariable& variable) { globals[variable.start] = variable; }
    /// For a variable that stands for device memory, or is shared with kernels.
    void declareSpecial(uint64_t start, uint64_t bytes, bool isSymbol);
    void leave(uint64_t firstLocal);

    /// For free, delete and delete[]. False where the pointer is the system allocator's.
    bool release(uint64_t address, HeapBlock::Family family);
    /// The call that frees it, or empty.
    [[nodiscard]] std::string_view wayToFree(const Buffer& buffer) const;

    /// What an address belongs to; `name` is what the source calls it here.
    [[nodiscard]] Buffer locate(uint64_t address, std::string name = {}) const;
    /// Copies bytes between any two buffers, and with them whether they are set.
    void move(const Buffer& target, uint64_t to, const Buffer& source, uint64_t from,
              uint64_t bytes, Place place);
    void markSet(const Buffer& buffer, uint64_t address, uint64_t bytes);
    /// Where the bytes at an address really are.
    static uint8_t* bytesOf(const Buffer& buffer, uint64_t address);

    Heap heap;
    /// Null where no story is recorded.
    HostRecorder* recorder = nullptr;

private:
    /// Whether such accesses to memory that kernels share can go unchecked for now.
    bool isQuiet(const HeapBlock& block, bool writes);
    uint64_t inspect(uint64_t address, uint64_t root, uint32_t site, bool writes);
    /// Gives how many of the bytes may be touched.
    uint64_t admit(const HostTouch& touch, bool isPolling = false);
    HostTouch stretch(uint64_t address, uint64_t bytes, bool writes, uint32_t site, size_t pointer);
    void checkValue(const HostTouch& touch, uint64_t run);
    /// Of ordinary host memory: a 0 for each unset byte. May be empty where there is none.
    [[nodiscard]] std::vector<uint8_t> statesOf(const Buffer& source, uint64_t from,
                                                uint64_t bytes) const;
    /// Notes what a copy from the device leaves to go wrong later.
    void watchDownload(const Buffer& target, uint64_t to, const Buffer& source, uint64_t bytes,
                       Place place);
    /// Lets the recorder know of an access that may have brought a finding.
    void tell(const HostTouch& touch) const;
    Finding& report(std::string_view kind, const std::function<Words()>& words);
    [[nodiscard]] const HostVariable* variableAt(uint64_t address) const;

    const HostSites& sites;
    Threads& threads;
    Timeline& timeline;
    Allocations& allocations;
    Findings& findings;

    UnsetBytes unset{heap.clearances};
    /// From a load of unset bytes to the store that is its only use.
    UnsetBytes::Origin carried;
    std::set<std::pair<uint64_t, Place>> told;
    std::map<uint64_t, HostVariable> globals;
    std::set<uint64_t> symbols;
    /// Covers all special variables.
    uint64_t specialStart = 0;
    uint64_t specialBytes = 0;
    /// What threads that signal through atomic or volatile variables know.
    Clock signalled;
    uint64_t polls = 0;
    /// Takes the accesses that miss their array.
    alignas(64) std::array<uint8_t, 256> scratch{};
};

}  // namespace warplens
