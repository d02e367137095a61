#include "gui/performance/traffic_page.h"

#include "engine/model/request_cost.h"
#include "gui/performance/bar_chart.h"
#include "gui/state/workbench.h"
#include "gui/theme/widgets.h"
#include "gui/theme/words.h"

#include <QLocale>
#include <map>

namespace warplens {
namespace {

struct Traffic {
    uint32_t line = 0;
    /// By the lanes, each counted by itself.
    uint64_t asked = 0;
    uint64_t used = 0;
    uint64_t moved = 0;

    void add(const AccessProfile& access) {
        line = line == 0 ? access.line : line;
        asked += access.lanes * access.bytes;
        used += access.usedBytes;
        moved += access.space == Space::Shared ? access.usedBytes : access.cost * sectorBytes;
    }
};

QString bytesText(uint64_t bytes) {
    return QLocale(QLocale::English)
        .formattedDataSize(static_cast<qint64>(bytes), 1, QLocale::DataSizeIecFormat);
}

}  // namespace

TrafficPage::TrafficPage(Workbench& bench)
    : ProfilePage(bench, "traffic"), chart(new BarChart("traffic.arrays", tr("Bytes by array"))),
      intensity(named(makeParagraph({}), "intensity")) {
    column->addWidget(intensity);
    column->addWidget(chart, 1);
    connect(chart, &BarChart::picked, this,
            [this](size_t row) { workbench.selection().pointAtLine(lines.at(row)); });
}

void TrafficPage::present(const std::shared_ptr<const Profile>& profile) {
    std::map<std::tuple<bool, std::string, AccessKind>, Traffic> byArray;
    Traffic global;
    Traffic shared;
    for (const AccessProfile& access : profile->accesses) {
        const bool isShared = access.space == Space::Shared;
        byArray[{isShared, access.name, access.kind}].add(access);
        (isShared ? shared : global).add(access);
    }
    std::vector<BarChart::Row> rows;
    std::optional<size_t> lit;
    lines.clear();
    for (const auto& [key, traffic] : byArray) {
        const auto& [isShared, name, kind] = key;
        lit = !lit && traffic.line == workbench.focus().line ? rows.size() : lit;
        lines.push_back(traffic.line);
        rows.push_back({(isShared ? tr("%1 shared %2") : tr("%1 global %2"))
                            .arg(Words::verb(kind), QString::fromStdString(name)),
                        static_cast<double>(traffic.used),
                        static_cast<double>(traffic.moved - traffic.used),
                        traffic.moved == traffic.used
                            ? bytesText(traffic.moved)
                            : tr("%1, of which %2 used")
                                  .arg(bytesText(traffic.moved), bytesText(traffic.used))});
    }
    chart->setRows(std::move(rows), lit);
    headline->setText(
        tr("Warps move %1 of global memory and %2 of shared memory, before any cache.")
            .arg(bytesText(global.moved), bytesText(shared.moved)));
    const auto perByte = [&](uint64_t bytes) {
        return QString::number(ratio(profile->floatOperations, bytes), 'g', 3);
    };
    intensity->setText(
        profile->floatOperations == 0 || global.moved == 0
            ? tr("There is no floating-point arithmetic to set against global memory.")
            : tr("%1: %2 for each byte that threads ask of global memory, and %3 for each byte "
                 "that moves.")
                  .arg(Words::counted(profile->floatOperations, tr("floating-point operation"),
                                      tr("floating-point operations")),
                       perByte(global.asked), perByte(global.moved)));
}

}  // namespace warplens
