#include "gui/host/host_words.h"

#include "gui/theme/words.h"

#include <QLocale>
#include <algorithm>

namespace warplens {
namespace {

/// A kernel comes to it through a pointer that lies in one of its arrays.
bool isIndirect(const HostEvent& event, const BufferUse& use) {
    return event.deed == HostDeed::Launch && use.parameter.empty();
}

}  // namespace

QString HostWords::event(const HostStory& story, const HostEvent& told, bool isBrief) {
    const QString name = QString::fromStdString(told.name);
    QStringList given;
    for (const BufferUse& each : told.uses) {
        if (!isIndirect(told, each)) {
            given << use(story, each);
        }
    }
    switch (told.deed) {
    case HostDeed::Copy:
        std::ranges::reverse(given);
        return ((isBrief ? tr("copy") : name) + ' ' + given.mid(0, 2).join(" → ")).trimmed();
    case HostDeed::Launch:
        return name + '(' + given.join(", ") + ')';
    case HostDeed::ChooseDevice:
        return told.error.empty() ? QString("%1(%2)").arg(name).arg(told.device) : name;
    case HostDeed::Point: {
        given.clear();
        for (const PointerChange& change : told.changes) {
            if (change.aim != Aim::Gone && change.aim != Aim::Unset) {
                given << QString::fromStdString(story.pointers[change.pointer].name);
            }
        }
        return tr("sets %1").arg(given.join(", "));
    }
    case HostDeed::Touch: {
        const BufferUse& touch = told.uses.front();
        const QString other = touch.reads ? tr("reads %1") : tr("uses %1");
        return (touch.writes ? tr("writes %1") : other).arg(given.first());
    }
    case HostDeed::End:
        return tr("end of the run");
    default:
        const QString verb = told.deed == HostDeed::Free ? tr("frees") : tr("allocates");
        return ((name.isEmpty() ? verb : name) + ' ' + given.join(", ")).trimmed();
    }
}

QString HostWords::sentence(const HostStory& story, const HostEvent& told) {
    if (told.deed == HostDeed::End) {
        return tr("At the end of the run");
    }
    QStringList where{tr("Line %1").arg(told.line)};
    if (std::ranges::any_of(story.events, &HostEvent::thread)) {
        where << (told.thread == 0 ? tr("main thread") : tr("thread %1").arg(told.thread));
    }
    if (std::ranges::any_of(story.events, &HostEvent::device)) {
        where << tr("%1 chosen").arg(gpu(told.device));
    }
    const QString text = where.join(", ") + ": " + event(story, told);
    return told.error.empty() ? text
                              : tr("%1 fails: %2").arg(text, QString::fromStdString(told.error));
}

QString HostWords::use(const HostStory& story, const BufferUse& given) {
    const std::string& own =
        given.aim == Aim::Buffer ? story.buffers[given.buffer].name : given.name;
    const bool isVague = given.name.empty() || given.name.ends_with("[…]");
    for (const std::string* name : {isVague ? &own : &given.name, &given.name, &given.parameter}) {
        if (!name->empty()) {
            return QString::fromStdString(*name);
        }
    }
    return "…";
}

QString HostWords::misuse(const HostStory& story, const HostEvent& told, const BufferUse& given) {
    const HostBuffer buffer = given.aim == Aim::Buffer ? story.buffers[given.buffer] : HostBuffer();
    switch (given.misuse) {
    case Misuse::Fine:
        return {};
    case Misuse::NoMemory:
        return tr("%1 is %2").arg(use(story, given), aim(given.aim));
    case Misuse::Freed:
        return buffer.freedLine != 0 ? tr("freed on line %1").arg(buffer.freedLine) : tr("freed");
    case Misuse::OnHost:
        if (isIndirect(told, given)) {
            return tr("left on the host");
        }
        return told.deed == HostDeed::Free ? tr("not for %1").arg(QString::fromStdString(told.name))
                                           : tr("not on the GPU");
    case Misuse::OnGpu:
        return tr("not on the host");
    case Misuse::OtherGpu:
        return tr("not on %1").arg(gpu(told.device));
    case Misuse::TooShort:
        return given.bytes != 0 && given.offset >= 0
                   ? tr("%1 needed").arg(bytes(given.offset + given.bytes))
                   : tr("overrun");
    case Misuse::InUse:
        return tr("still in use");
    case Misuse::Blank:
        return buffer.filledAt < 0 ? tr("never filled") : tr("values missing");
    case Misuse::Leaked:
        return tr("never freed");
    case Misuse::Other:
        break;
    }
    return tr("pitch too small");
}

QString HostWords::state(const HostBuffer& buffer, int32_t moment, bool isLost) {
    if (buffer.freedAt >= 0 && buffer.freedAt <= moment) {
        return buffer.freedLine != 0 ? tr("freed on line %1").arg(buffer.freedLine) : tr("gone");
    }
    QStringList facts{buffer.line != 0 ? tr("line %1").arg(buffer.line) : tr("a variable")};
    if (isLost) {
        facts << tr("no pointer");
    } else if (buffer.filledAt < 0 || buffer.filledAt > moment) {
        facts << tr("empty");
    } else if (buffer.kind == BufferKind::Pinned) {
        facts << tr("pinned");
    }
    return facts.join(" · ");
}

QString HostWords::bytes(uint64_t count) {
    constexpr uint64_t readable = 1'000'000;
    return count < readable ? Words::counted(count, tr("byte"), tr("bytes"))
                            : QLocale().formattedDataSize(static_cast<qint64>(count), 1);
}

QString HostWords::thread(uint32_t number) {
    return number == 0 ? tr("main") : QString::number(number);
}

QString HostWords::gpu(uint32_t number) {
    return tr("GPU %1").arg(number);
}

QString HostWords::aim(Aim target) {
    switch (target) {
    case Aim::Unset:
        return tr("not set");
    case Aim::Null:
        return tr("null");
    case Aim::Elsewhere:
        return tr("elsewhere");
    default:
        return {};
    }
}

}  // namespace warplens
