#include "gui/fixes/fix_box.h"

#include "gui/compare/diff_view.h"
#include "gui/fixes/fix_finder.h"
#include "gui/state/workbench.h"
#include "gui/theme/widgets.h"

namespace warplens {

FixBox::FixBox(Workbench& bench, const FixFinder& fixes, size_t finding)
    : workbench(bench), finder(fixes), place(finding),
      apply(makeButton(tr("Apply the fix"), "applyFix", "offer")),
      label(named(makeParagraph({}, "body"), "fixLabel")), details(new QWidget),
      diff(named(new DiffView, "fixDiff")), proof(named(makeParagraph({}, "hint"), "fixProof")) {
    QHBoxLayout* row = makeRow({apply});
    row->addWidget(label, 1);
    QVBoxLayout* inner = makeColumn(details, {}, 3);
    inner->addWidget(diff);
    inner->addWidget(proof);
    QVBoxLayout* column = makeColumn(this, {}, 2);
    column->addLayout(row);
    column->addWidget(details);
    hide();
    connect(apply, &QPushButton::clicked, this, &FixBox::applyFix);
    connect(&finder, &FixFinder::changed, this, &FixBox::refresh);
    connect(&workbench, &Workbench::changed, this, &FixBox::refresh);
    // Once it has a parent; before that, it would open as a window.
    QMetaObject::invokeMethod(this, &FixBox::refresh, Qt::QueuedConnection);
}

void FixBox::refresh() {
    const Fix* fix = finder.fixFor(place);
    setVisible(fix != nullptr || finder.isTrying(place));
    apply->setVisible(fix != nullptr);
    details->setVisible(fix != nullptr && workbench.focus().finding == place);
    label->setText(fix != nullptr ? fix->labels.join(". ") : tr("Trying a fix…"));
    if (fix != nullptr && std::exchange(shownText, fix->text) != fix->text) {
        diff->showDiff(diffLines(workbench.result().source, fix->text));
        proof->setText(fix->sizes == 1
                           ? tr("Tried: this finding goes, and no new one comes.")
                           : tr("Tried at %1 sizes: this finding goes, and no new one comes.")
                                 .arg(fix->sizes));
    }
}

void FixBox::applyFix() {
    if (const Fix* fix = finder.fixFor(place)) {
        const auto length = static_cast<uint32_t>(workbench.result().source.size());
        workbench.accept({.edits = {{{}, 0, length, fix->text}}});
    }
}

}  // namespace warplens
