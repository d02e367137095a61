#include "gui/findings/finding_card.h"

#include "gui/theme/widgets.h"
#include "gui/theme/words.h"

#include <QFileInfo>
#include <QKeyEvent>

namespace warplens {

FindingCard::FindingCard(const Finding& finding, bool inDocument)
    : severity(finding.severity),
      explanation(makeParagraph(QString::fromStdString(finding.explanation), "body")) {
    setObjectName(QString::fromStdString(finding.kind));
    setAccessibleName(QString::fromStdString(finding.message));
    withRole(this, "card");
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::TabFocus);

    QStringList facts;
    if (finding.line != 0) {
        facts << (inDocument ? tr("line %1").arg(finding.line)
                             : tr("%1, line %2")
                                   .arg(QFileInfo(QString::fromStdString(finding.file)).fileName(),
                                        QString::number(finding.line)));
    }
    facts << QString::fromStdString(finding.kind);
    if (finding.count > 1) {
        facts << tr("%1 times").arg(Words::number(finding.count));
    }

    QVBoxLayout* text = makeColumn(nullptr, {}, 3);
    text->addWidget(
        makeParagraph(Words::capitalised(QString::fromStdString(finding.message)), "strong"));
    text->addWidget(makeParagraph(facts.join(" · "), "hint"));
    if (finding.causedByOverride) {
        text->addWidget(
            named(makeParagraph(
                      tr("Only with the sizes you set. The program's own sizes do not cause this."),
                      "caution"),
                  "causedByOverride"));
    }
    text->addWidget(explanation);

    auto* sign = new QLabel;
    sign->setPixmap(severityBadge(severity, 17, devicePixelRatio()));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 8, 10, 8);
    row->setSpacing(8);
    row->addWidget(sign, 0, Qt::AlignTop);
    row->addLayout(text, 1);
    setSelected(false);
}

void FindingCard::setSelected(bool selected) {
    static constexpr std::array tones{"note", "warning", "error"};
    setTone(this, selected ? tones.at(static_cast<size_t>(severity)) : "");
    explanation->setVisible(selected && !explanation->text().isEmpty());
}

void FindingCard::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) {
        emit chosen();
    }
}

void FindingCard::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Space || event->key() == Qt::Key_Return) {
        emit chosen();
    } else {
        QFrame::keyPressEvent(event);
    }
}

}  // namespace warplens
