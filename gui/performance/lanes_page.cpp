#include "gui/performance/lanes_page.h"

#include "gui/performance/bar_chart.h"
#include "gui/state/workbench.h"
#include "gui/theme/widgets.h"
#include "gui/theme/words.h"

namespace warplens {

LanesPage::LanesPage(Workbench& bench)
    : ProfilePage(bench, "lanes"), chart(new BarChart("lanes.lines", tr("Active lanes by line"))) {
    column->addWidget(chart, 1);
    connect(chart, &BarChart::picked, this,
            [this](size_t row) { workbench.selection().pointAtLine(profile->lines.at(row).line); });
}

void LanesPage::present(const std::shared_ptr<const Profile>& shown) {
    profile = shown;
    const QStringList source = QString::fromStdString(workbench.result().source).split('\n');
    std::vector<BarChart::Row> rows;
    std::optional<size_t> lit;
    uint64_t visits = 0;
    uint64_t lanes = 0;
    for (const LineProfile& line : profile->lines) {
        const double active = ratio(line.lanes, line.visits);
        lit = line.line == workbench.focus().line ? rows.size() : lit;
        rows.push_back(
            {QString("%1 ").arg(line.line, 3) + source.value(line.line - 1).simplified(), active,
             lanesPerWarp - active,
             tr("%1 of 32, %2")
                 .arg(figure(active), Words::counted(line.visits, tr("time"), tr("times")))});
        visits += line.visits;
        lanes += line.lanes;
    }
    chart->setRows(std::move(rows), lit);
    headline->setText(tr("A warp takes as long over a line with one lane as with all 32. Here %1 "
                         "of them work, on average.")
                          .arg(figure(ratio(lanes, visits))));
}

}  // namespace warplens
