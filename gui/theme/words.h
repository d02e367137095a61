// How the window names threads, blocks, elements and values, the same in every panel.
#pragma once

#include "gui/state/scene.h"

#include <QCoreApplication>

namespace warplens {

class Words {
    Q_DECLARE_TR_FUNCTIONS(Words)
public:
    /// "1 block", "4,096 blocks".
    static QString counted(uint64_t count, const QString& one, const QString& many);
    static QString number(uint64_t count);
    /// "4 blocks × 8 threads = 32".
    static QString shape(const Shape& sizes);
    /// "<<<4, (8, 8)>>>".
    static QString brackets(const Shape& sizes);
    /// Leaves a sentence alone that opens with a name from the source, such as "out[3]".
    static QString capitalised(QString sentence);
    /// "7", or "(3, 1)".
    static QString position(Dim3 size, uint64_t linear);
    /// "block (3, 1)".
    static QString block(Dim3 grid, uint64_t linear);
    /// "warp 2", for any of its threads.
    static QString warp(uint32_t thread);
    /// "thread 3 of block 4".
    static QString thread(const Shape& sizes, ThreadRef ref);
    /// Leaves the block out where all threads that are spoken of are in one.
    static QString threadAmong(const Shape& sizes, ThreadRef ref, bool sameBlock);
    /// "thread 3 goes first".
    static QString hold(const Shape& sizes, const Hold& turn);
    /// "warp 0, lane 3".
    static QString lane(ThreadRef ref);
    static QString element(const ArrayPicture& array, int64_t index);
    /// "out[8] = 36", or why it has no value.
    static QString elementWithValue(const ArrayPicture& array, int64_t index);
    /// "int[16] · global · read".
    static QString arrayFacts(const Scene& scene, const ArrayPicture& array, bool allCopies);
    /// At most `room` characters, rounding where it must; empty where even that is too long.
    static QString shortValue(const ElementType& type, const uint8_t* bytes, int room);
    /// The same for a value that is text already.
    static QString shortText(const std::string& value, int room);
    static QString verb(AccessKind kind);
    /// "reads 18".
    static QString deed(const ElementAccess& access);
    /// "Below line 24, inside the loop of line 21".
    static QString barrierPlace(const BarrierSlot& slot);
};

}  // namespace warplens
