#include "gui/performance/request_page.h"

#include "gui/performance/bar_chart.h"
#include "gui/performance/request_picture.h"
#include "gui/state/workbench.h"
#include "gui/theme/widgets.h"
#include "gui/theme/words.h"

#include <QSpinBox>

namespace warplens {
namespace {

constexpr size_t rowsOnShow = 5;

double waste(const AccessProfile* access) {
    return static_cast<double>(access->cost) / static_cast<double>(access->leastCost);
}

int costliestSample(const AccessProfile& access) {
    return static_cast<int>(std::ranges::max_element(access.samples, {}, &WarpRequest::cost) -
                            access.samples.begin());
}

}  // namespace

RequestPage::RequestPage(Workbench& bench, const QString& name, Space shownSpace)
    : ProfilePage(bench, name), space(shownSpace),
      chart(new BarChart(name + ".accesses", tr("What each access costs"))), chooser(new QWidget),
      sample(makeSpinBox("sample", 1, 1)), caption(named(makeParagraph({}, "hint"), "requestText")),
      picture(new RequestPicture) {
    sample->setAccessibleName(tr("Request"));
    sample->setToolTip(tr("The first requests of this access, and last its costliest"));
    QHBoxLayout* row = makeRow({makeLabel(tr("Request"), "hint"), sample});
    row->addWidget(caption, 1);
    chooser->setLayout(row);
    column->addWidget(chart);
    column->addWidget(chooser);
    column->addWidget(picture, 1);
    connect(chart, &BarChart::picked, this, [this](size_t place) {
        chosen = place;
        showValue(sample, 1);
        select(UINT32_MAX);
    });
    connect(sample, &QSpinBox::valueChanged, this, [this] { select(UINT32_MAX); });
    connect(picture, &RequestPicture::lanesPicked, this, &RequestPage::select);
}

QString RequestPage::costs(double amount) const {
    if (space == Space::Shared) {
        return (amount == 1 ? tr("%1 pass") : tr("%1 passes")).arg(figure(amount));
    }
    return (amount == 1 ? tr("%1 sector") : tr("%1 sectors")).arg(figure(amount));
}

QString RequestPage::labelOf(const AccessProfile& access) const {
    const auto alike = std::ranges::count_if(accesses, [&](const AccessProfile* other) {
        return other->line == access.line && other->kind == access.kind &&
               other->array == access.array;
    });
    const QString label = tr("line %1 %2 %3")
                              .arg(QString::number(access.line), Words::verb(access.kind),
                                   QString::fromStdString(access.name));
    return alike > 1 ? tr("%1, column %2").arg(label, QString::number(access.column)) : label;
}

const WarpRequest& RequestPage::request() const {
    const std::vector<WarpRequest>& samples = accesses[chosen]->samples;
    return samples[std::min<size_t>(sample->value(), samples.size()) - 1];
}

void RequestPage::present(const std::shared_ptr<const Profile>& shown) {
    const bool isNew = std::exchange(profile, shown) != shown;
    if (isNew) {
        accesses.clear();
        for (const AccessProfile& access : profile->accesses) {
            if (access.space == space && !access.samples.empty()) {
                accesses.push_back(&access);
            }
        }
        chosen = std::ranges::max_element(accesses, {}, waste) - accesses.begin();
    }
    chart->setVisible(!accesses.empty());
    chooser->setVisible(!accesses.empty());
    if (accesses.empty()) {
        headline->setText(space == Space::Shared ? tr("This launch uses no shared memory.")
                                                 : tr("This launch uses no global memory."));
        picture->setRequest({}, {}, 0);
        return;
    }
    followLine();
    {
        const QSignalBlocker quiet(sample);
        sample->setMaximum(clampToInt(accesses[chosen]->samples.size()));
    }
    if (isNew) {
        showValue(sample, costliestSample(*accesses[chosen]) + 1);
    }
    headline->setText(space == Space::Shared
                          ? tr("Passes through the 32 banks for each request of a warp. A bank "
                               "gives one word in a pass.")
                          : tr("Sectors of 32 bytes for each request of a warp. A sector moves "
                               "whole, however little of it is used."));
    std::vector<BarChart::Row> rows;
    for (const AccessProfile* access : accesses) {
        const double least = ratio(access->leastCost, access->requests);
        const double cost = ratio(access->cost, access->requests);
        rows.push_back({labelOf(*access), least, cost - least,
                        figure(cost) == figure(least)
                            ? costs(cost)
                            : tr("%1, where %2 would do").arg(costs(cost), figure(least))});
    }
    chart->setRows(std::move(rows), chosen);
    chart->setFixedHeight(chart->fullHeight() / clampToInt(accesses.size()) *
                          clampToInt(std::min(accesses.size(), rowsOnShow)));
    showRequest();
}

void RequestPage::followLine() {
    const Focus& focus = workbench.focus();
    if (std::exchange(followedClick, focus.click) == focus.click) {
        return;
    }
    const auto fit = [&](const AccessProfile* access) {
        const bool isOnLine = access->line == focus.line;
        return std::pair(isOnLine, isOnLine && !focus.elements.empty() &&
                                       focus.elements.front().array == access->array);
    };
    const auto best = std::ranges::max_element(accesses, {}, fit);
    if (fit(*best) > fit(accesses[chosen])) {
        chosen = best - accesses.begin();
    }
}

void RequestPage::showRequest() {
    const AccessProfile& access = *accesses[chosen];
    const WarpRequest& shown = request();
    uint32_t lit = 0;
    for (const ThreadRef& thread : workbench.focus().threads) {
        const bool isInWarp =
            thread.block == shown.block && thread.thread / lanesPerWarp == shown.warp;
        lit |= isInWarp ? 1U << thread.thread % lanesPerWarp : 0;
    }
    picture->setRequest(access, shown, lit == shown.lanes || workbench.focus().finding ? 0 : lit);
    const QString warp = tr("%1 of %2")
                             .arg(Words::capitalised(Words::warp(shown.warp * lanesPerWarp)),
                                  Words::block(profile->shape.grid, shown.block));
    caption->setText(
        space == Space::Shared
            ? tr("%1 takes %2. Numbers are lanes.").arg(warp, costs(shown.cost))
            : tr("%1 uses %2 of the %3 bytes that it moves. Numbers are lanes.")
                  .arg(warp, Words::number(usedBytes({shown.lanes, shown.offsets, access.bytes})),
                       Words::number(uint64_t{shown.cost} * sectorBytes)));
}

void RequestPage::select(uint32_t lanes) {
    if (chosen >= accesses.size()) {
        return;
    }
    const AccessProfile& access = *accesses[chosen];
    const WarpRequest& shown = request();
    std::vector<ThreadRef> threads;
    std::vector<ElementRef> elements;
    for (uint32_t lane = 0; lane < lanesPerWarp; ++lane) {
        if (((shown.lanes & lanes) >> lane & 1) != 0) {
            threads.push_back({shown.block, shown.warp * lanesPerWarp + lane});
            elements.push_back({access.array, space == Space::Shared ? shown.block : 0,
                                shown.offsets[lane] / access.elementBytes});
        }
    }
    workbench.selection().select(std::move(threads), std::move(elements), access.line);
}

}  // namespace warplens
