#include "engine/gpu/mirror.h"

namespace warplens::gpu {

using Home = Storage::Home;

Mirror& Mirror::of(Allocation& allocation) {
    Storage& storage = allocation.storage;
    if (storage.remote == nullptr) {
        storage.remote = std::make_unique<Mirror>();
    }
    auto& mirror = static_cast<Mirror&>(*storage.remote);
    mirror.skew = allocation.address % 256;
    mirror.dataBuffer.reserve(mirror.skew + allocation.size + 1);
    // The host changes memory that it shares with kernels without a word.
    const Home home = allocation.hostCanTouch() ? Home::Here : storage.home;
    if (home == Home::Untouched) {
        clear(mirror.data(), allocation.size);
    } else if (home == Home::Here) {
        upload(mirror.data(), storage.data(), allocation.size);
    } else {
        return mirror;
    }
    mirror.sentFrom = home;
    storage.home = Home::Both;
    return mirror;
}

uint64_t Mirror::states(Storage& storage) {
    const Home from = std::exchange(sentFrom, Home::Both);
    if (from == Home::Here) {
        storage.home = Home::Here;
        storage.settle();
        storage.home = Home::Both;
    }
    if (!storage.hasStates()) {
        return 0;
    }
    const uint64_t address = stateBuffer.reserve(skew + storage.size() + 1) + skew;
    if (from == Home::Untouched) {
        clear(address, storage.size());
    } else if (from == Home::Here) {
        upload(address, storage.states(), storage.size());
        storage.home = Home::Both;
    }
    return address;
}

void Mirror::fetch(uint8_t* toData, uint8_t* toStates, uint64_t bytes) {
    download(toData, data(), bytes);
    if (toStates != nullptr) {
        download(toStates, stateBuffer.address() + skew, bytes);
    }
}

}  // namespace warplens::gpu
