#include "gui/performance/profile_page.h"

#include "gui/theme/widgets.h"

namespace warplens {

ProfilePage::ProfilePage(Workbench& bench, const QString& name)
    : workbench(bench), headline(named(makeParagraph({}), name + ".headline")),
      column(makeColumn(this, {10, 4, 10, 4}, 6)) {
    setObjectName(name);
    column->addWidget(headline);
}

QString ProfilePage::figure(double number) {
    return QString::number(number, 'f', 1).remove(".0");
}

double ProfilePage::ratio(uint64_t part, uint64_t whole) {
    return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

}  // namespace warplens
