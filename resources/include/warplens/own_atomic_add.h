// Makes room for a source's own atomicAdd. Programs from before sm_60 define one for double.
#pragma once

template <typename Element, typename Value>
__device__ __attribute__((always_inline, nodebug)) inline Element
atomicAddOfSource(Element* address, Value value) {
    return atomicAdd(address, static_cast<Element>(value));
}

#define atomicAdd atomicAddOfSource
