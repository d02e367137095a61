// Where everything lies in the diagram of one event: pointer variables on the left, buffers in the
// memory that holds them, and on the right what the event does to them.
#pragma once

#include "engine/model/model.h"

#include <QCoreApplication>
#include <QRectF>
#include <map>
#include <optional>

namespace warplens {

class MemoryLayout {
    Q_DECLARE_TR_FUNCTIONS(MemoryLayout)
public:
    /// The host's memory, managed memory, or a GPU's.
    struct Region {
        QString name;
        std::optional<uint32_t> device;
        QRectF rect;
    };
    struct Box {
        QRectF rect;
        size_t region = 0;
        QString title;
        QString state;
        bool isFreed = false;
        bool isFilled = false;
        bool isUsed = false;
        bool isMisused = false;
    };
    struct Variable {
        QString name;
        /// Its function or thread, where the name alone would not tell it from another.
        QString owner;
        QRectF rect;
        PointerChange aim;
        /// The buffer that it has left since the event before.
        std::optional<uint32_t> left;
        bool hasChanged = false;
        bool isMisused = false;
    };
    /// The kernel or the host code that acts.
    struct Actor {
        QString name;
        size_t event = 0;
        /// It is earlier work that may still be going on.
        bool isEarlier = false;
        QRectF rect;
        size_t region = 0;
        /// What it is given that is no buffer.
        QStringList strays;
    };

    MemoryLayout() = default;
    MemoryLayout(const HostStory& story, size_t event, qreal width);

    std::vector<Region> regions;
    /// By their places in the story.
    std::map<uint32_t, Box> boxes;
    std::vector<Variable> variables;
    /// The event's own comes first.
    std::vector<Actor> actors;
    size_t buffersLeftOut = 0;
    qreal height = 0;

private:
    void findVariables(const HostStory& story, size_t event);
    [[nodiscard]] bool isPointedAt(uint32_t buffer) const;
    [[nodiscard]] std::vector<uint32_t> chooseBuffers(const HostStory& story, size_t event);
    void placeBuffers(const HostStory& story, size_t event, qreal width);
    void describeBuffers(const HostStory& story, size_t event);
    void placeVariables(const HostStory& story, qreal width);
    void addActor(const HostStory& story, size_t event, bool isEarlier);
    void placeActors(const HostStory& story, size_t event);
};

}  // namespace warplens
