#include "engine/model/model.h"

namespace flatbuffers {

namespace wire = warplens::wire;

wire::Shape PackShape(const warplens::Shape& shape) {
    const auto pack = [](warplens::Dim3 d) { return wire::Dim3(d.x, d.y, d.z); };
    return {pack(shape.grid), pack(shape.block), shape.sharedBytes};
}

warplens::Shape UnPackShape(const wire::Shape& shape) {
    const auto unpack = [](const wire::Dim3& d) { return warplens::Dim3{d.x(), d.y(), d.z()}; };
    return {unpack(shape.grid()), unpack(shape.block()), shape.sharedBytes()};
}

wire::ThreadRef PackThreadRef(const warplens::ThreadRef& ref) {
    return {ref.block, ref.thread};
}

warplens::ThreadRef UnPackThreadRef(const wire::ThreadRef& ref) {
    return {ref.block(), ref.thread()};
}

wire::ElementRef PackElementRef(const warplens::ElementRef& ref) {
    return {ref.array, ref.block, ref.index};
}

warplens::ElementRef UnPackElementRef(const wire::ElementRef& ref) {
    return {ref.array(), ref.block(), ref.index()};
}

}  // namespace flatbuffers
