// Watches one launch, and draws up what the window shows of it.
#pragma once

#include "engine/picture/array_reader.h"
#include "engine/picture/tile_origins.h"

#include <set>

namespace warplens {

class PictureRecorder : public Observer {
public:
    PictureRecorder(const Request& asked, bool usesShared) : request(asked), hasTiles(usesShared) {}

    void began(const LaunchContext& context) override;
    [[nodiscard]] bool watches(uint64_t block) const override { return placeOfBlock(block) >= 0; }
    [[nodiscard]] std::vector<uint64_t> watchedBlocks() const override { return picture.blocks; }
    [[nodiscard]] bool letsBlocksRunAhead() const override { return true; }
    void missedSome() override { picture.accessesCut = true; }
    void touched(const Touch& touch, const uint8_t* value) override;
    bool passesOver(const Array& array, uint32_t site, ThreadRef first, uint32_t lanes) override;
    void faulted(const Touch& touch) override { picture.faultingThreads = {touch.thread}; }
    void flagged(const Touch& touch, Mark mark) override;
    void blockEnded(uint64_t block, std::span<const Array* const> sharedArrays,
                    int32_t floor) override;
    void ended(std::span<const Array* const> arrays, int32_t floor) override;

    /// Once, after the launch; it need not have run.
    Picture take(uint32_t number, const Launch& summary);

private:
    /// What is known of an array before its end.
    struct Draft {
        uint32_t number = 0;
        int64_t lowestDrawn = INT64_MAX;
        bool read = false;
        bool written = false;
        uint8_t touchedFields = 0;
        std::set<uint32_t> sites;
        Flags flags;
        std::optional<ArrayPicture> picture;
    };

    [[nodiscard]] int placeOfBlock(uint64_t block) const;
    /// Among all drawn threads.
    [[nodiscard]] uint32_t numberOf(ThreadRef thread) const;
    Draft& draftOf(const Array& array, uint64_t block);
    void capture(const Array& array, uint64_t block, int32_t floor);
    void gatherArrays();
    [[nodiscard]] std::vector<int64_t> uncoveredIndices(uint32_t place) const;

    const Request& request;
    bool hasTiles;
    const LaunchContext* launch = nullptr;
    Picture picture;
    std::map<std::pair<uint32_t, uint64_t>, Draft> drafts;
    TileOrigins origins;
    /// By site and drawn thread: how many accesses are kept, inside the array and outside.
    std::vector<std::vector<uint16_t>> kept;
    uint16_t mostPerSite = 0;
};

}  // namespace warplens
