// The tests on one access's index from which the cause of a mistake is named.
#pragma once

#include "engine/checks/index_causes.h"

namespace warplens::causes {

/// Along each coordinate, the innermost first.
struct Box {
    std::vector<int64_t> threads;
    std::vector<int64_t> elements;
    std::vector<size_t> axes;
};

/// One access, its array and its launch, with all steps in elements.
class Evidence {
public:
    Evidence(const LaunchContext& context, uint32_t site, const Array& touched)
        : launch(context), array(touched), access(site), form(context.facts->indexAt(site)),
          size(touched.type.size), length(static_cast<int64_t>(touched.length())) {}

    /// The block's term is not as long as a block.
    [[nodiscard]] Cause wrongTerms() const;
    [[nodiscard]] Cause missingBlock() const;
    /// For `row * S + column` in an array that holds exactly rows × columns.
    [[nodiscard]] Cause wrongStride() const;
    /// A loop over the whole array that steps by less than the grid's threads.
    [[nodiscard]] Cause wrongLoopStep() const;
    /// Rows as many bytes apart as the index has elements between them.
    [[nodiscard]] Cause pitchAsElements() const;
    /// Exactly half the room that elements of 8 bytes need.
    [[nodiscard]] Cause wrongSizeof() const;
    [[nodiscard]] Cause gridIndexInShared(const Touch& touch) const;
    /// An index that is negative because a product has wrapped around for this very thread.
    [[nodiscard]] Cause overflow(const Touch& touch) const;
    /// A tree over a block's elements, in which some have no partner.
    [[nodiscard]] Cause missingPartner(const Touch& touch) const;
    /// An index of two or three coordinates with no guard, whose threads cover more than the array.
    [[nodiscard]] std::optional<Box> oversizedBox() const;
    /// A number that the kernel takes for the length is the array's size in bytes.
    [[nodiscard]] Cause bytesOrElements() const;
    [[nodiscard]] Cause wrongGuard(const Touch& touch) const;
    [[nodiscard]] Cause shortGrid(int64_t gap) const;

private:
    /// An index of the form `row * stride + column`. A loop's axis is past the third.
    struct Matrix {
        IndexPart rows;
        IndexPart columns;
        size_t rowAxis;
        size_t columnAxis;
        int64_t stride;

        [[nodiscard]] bool isPlanar() const { return rowAxis < 3 && columnAxis < 3; }
    };

    static int64_t along(Dim3 extent, size_t axis);
    /// The element comes from one that is indexed the other way round.
    [[nodiscard]] bool transposes() const;
    /// How many different values the coordinate takes.
    [[nodiscard]] int64_t reach(size_t axis) const;
    /// With their axes.
    [[nodiscard]] std::vector<std::pair<IndexPart, size_t>> parts() const;
    /// Where the index is the thread's number along x: how many threads there are. Else 0.
    [[nodiscard]] int64_t threadsInLine() const;
    [[nodiscard]] std::optional<Matrix> asMatrix() const;
    [[nodiscard]] Cause tooFewBlocks(size_t axis, int64_t wanted, std::string_view what) const;
    [[nodiscard]] Remedy atAccess(Remedy::Kind kind, std::vector<size_t> axes = {},
                                  std::vector<int64_t> extents = {}) const;
    [[nodiscard]] Remedy inHostCode(Remedy::Kind kind, Place place,
                                    std::vector<size_t> axes = {}) const;
    /// The one argument that has this value, or else the number.
    [[nodiscard]] std::string nameOf(int64_t value) const;
    /// "width = 8", or "8".
    [[nodiscard]] std::string named(int64_t value) const;

    const LaunchContext& launch;
    const Array& array;
    uint32_t access;
    IndexForm form;
    int64_t size;
    int64_t length;
};

}  // namespace warplens::causes
