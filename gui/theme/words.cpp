#include "gui/theme/words.h"

#include "engine/model/values.h"

#include <QLocale>
#include <QRegularExpression>

namespace warplens {
namespace {

QString tuple(Dim3 value, int dimensions) {
    const QStringList all{QString::number(value.x), QString::number(value.y),
                          QString::number(value.z)};
    return dimensions == 1 ? all.front() : '(' + all.first(dimensions).join(", ") + ')';
}

}  // namespace

QString Words::counted(uint64_t count, const QString& one, const QString& many) {
    return number(count) + ' ' + (count == 1 ? one : many);
}

QString Words::number(uint64_t count) {
    return QLocale(QLocale::English).toString(static_cast<qulonglong>(count));
}

QString Words::brackets(const Shape& sizes) {
    const QString bytes =
        sizes.sharedBytes != 0 ? QString(", %1").arg(sizes.sharedBytes) : QString();
    return "<<<" + tuple(sizes.grid, sizes.grid.dimensions()) + ", " +
           tuple(sizes.block, sizes.block.dimensions()) + bytes + ">>>";
}

QString Words::capitalised(QString sentence) {
    static const QRegularExpression plainOpening(
        "^(threads?|block|warp|two|the|a|an|no|use|expected|unknown|only|some) ");
    if (plainOpening.match(sentence).hasMatch()) {
        sentence.front() = sentence.front().toUpper();
    }
    return sentence;
}

QString Words::shape(const Shape& sizes) {
    return tr("%1 × %2 = %3")
        .arg(counted(sizes.grid.count(), tr("block"), tr("blocks")),
             counted(sizes.block.count(), tr("thread"), tr("threads")), number(sizes.threads()));
}

QString Words::position(Dim3 size, uint64_t linear) {
    if (size.dimensions() == 1 || size.count() == 0) {
        return QString::number(linear);
    }
    return tuple(size.position(linear), size.dimensions());
}

QString Words::block(Dim3 grid, uint64_t linear) {
    return tr("block %1").arg(position(grid, linear));
}

QString Words::warp(uint32_t thread) {
    return tr("warp %1").arg(thread / lanesPerWarp);
}

QString Words::thread(const Shape& sizes, ThreadRef ref) {
    return tr("thread %1 of block %2")
        .arg(position(sizes.block, ref.thread), position(sizes.grid, ref.block));
}

QString Words::threadAmong(const Shape& sizes, ThreadRef ref, bool sameBlock) {
    return sameBlock ? tr("thread %1").arg(position(sizes.block, ref.thread)) : thread(sizes, ref);
}

QString Words::hold(const Shape& sizes, const Hold& turn) {
    const bool sameBlock = turn.held.block == turn.other.block;
    const QString other = threadAmong(sizes, turn.other, sameBlock);
    return turn.onlyWrites ? tr("%1 gets in before %2 writes")
                                 .arg(other, threadAmong(sizes, turn.held, sameBlock))
                           : tr("%1 goes first").arg(other);
}

QString Words::lane(ThreadRef ref) {
    return tr("%1, lane %2").arg(warp(ref.thread)).arg(ref.thread % lanesPerWarp);
}

QString Words::element(const ArrayPicture& array, int64_t index) {
    const QString name = QString::fromStdString(array.name);
    const auto width = static_cast<int64_t>(array.rowLength);
    // A tile is declared with its rows; a global matrix is reached through one index.
    if (array.space == Space::Shared && width != 0 && array.sliceRows == 0) {
        return name + QString("[%1][%2]").arg(index / width).arg(index % width);
    }
    return name + '[' + QString::number(index) + ']';
}

QString Words::elementWithValue(const ArrayPicture& array, int64_t index) {
    const ElementState state = elementState(array, index);
    const QString name = element(array, index);
    if (state.outside) {
        return (index < 0 ? tr("%1 is before the start") : tr("%1 is past the end")).arg(name);
    }
    if (state.bytes == nullptr) {
        return state.neverWritten ? tr("%1 holds no value").arg(name) : name;
    }
    return name + " = " + QString::fromStdString(elementText(*array.type, state.bytes));
}

QString Words::arrayFacts(const Scene& scene, const ArrayPicture& array, bool allCopies) {
    const QStringList spaces{tr("global"),
                             allCopies
                                 ? tr("shared, one for each block")
                                 : tr("shared in %1").arg(block(scene.shape().grid, array.block)),
                             tr("constant"), tr("local")};
    const QStringList uses{tr("not touched"), tr("read"), tr("written"), tr("read and written")};
    return QString("%1[%2] · %3 · %4")
        .arg(QString::fromStdString(array.type->name), QString::number(array.length),
             spaces.value(static_cast<int>(array.space)),
             uses[(array.read ? 1 : 0) + (array.written ? 2 : 0)]);
}

QString Words::shortValue(const ElementType& type, const uint8_t* bytes, int room) {
    return shortText(elementText(type, bytes), room);
}

QString Words::shortText(const std::string& value, int room) {
    QString text = QString::fromStdString(value);
    bool isNumber = false;
    const double number = text.toDouble(&isNumber);
    // One digit alone would say too little of the value.
    for (int digits = room; isNumber && digits >= 2 && text.size() > room; --digits) {
        text = QString::number(number, 'g', digits);
        text.replace("e+0", "e").replace("e+", "e").replace("e-0", "e-");
    }
    return text.size() <= room ? text : QString();
}

QString Words::verb(AccessKind kind) {
    if (kind == AccessKind::Atomic) {
        return tr("updates");
    }
    return kind == AccessKind::Read ? tr("reads") : tr("writes");
}

QString Words::deed(const ElementAccess& access) {
    const QString opening =
        verb(access.kind) + ' ' +
        (access.field.empty() ? "" : QString::fromStdString(access.field) + ": ");
    if (access.value.empty()) {
        return opening + tr("outside");
    }
    if (access.kind == AccessKind::Atomic) {
        return opening + tr("to %1").arg(QString::fromStdString(access.value));
    }
    return opening + (access.unset ? tr("no value") : QString::fromStdString(access.value));
}

QString Words::barrierPlace(const BarrierSlot& slot) {
    const QString below = tr("Below line %1").arg(slot.afterLine);
    return slot.place.empty() ? below : below + ", " + QString::fromStdString(slot.place);
}

}  // namespace warplens
