#include "gui/findings/finding_card.h"

#include "gui/theme/theme.h"
#include "gui/theme/widgets.h"
#include "gui/theme/words.h"

#include <QFileInfo>
#include <QKeyEvent>

namespace warplens {

FindingCard::FindingCard(const Finding& finding, bool inDocument)
    : severity(finding.severity), explanation(new QWidget) {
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

    QVBoxLayout* text = makeColumn(nullptr, {}, 1);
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
    if (!finding.guess.empty()) {
        text->addWidget(
            named(makeParagraph(QString::fromStdString(finding.guess), "caution"), "guess"));
    }
    // Above the explanation, where a short panel does not hide them.
    for (const Offer& offer : finding.offers) {
        const bool changesGuess = !finding.guess.empty() && !offer.setting.empty();
        QPushButton* button = makeButton(plainCaption(QString::fromStdString(offer.label)), "offer",
                                         changesGuess ? "link" : "offer");
        connect(button, &QPushButton::clicked, this, [this, offer] { emit offerTaken(offer); });
        text->addWidget(button, 0, Qt::AlignLeft);
    }

    QVBoxLayout* paragraphs = makeColumn(explanation, {}, 6);
    for (const QString& paragraph :
         QString::fromStdString(finding.explanation).split("\n\n", Qt::SkipEmptyParts)) {
        paragraphs->addWidget(makeParagraph(paragraph, "body"));
    }

    auto* sign = new QLabel;
    theme::follow(sign, [this, sign] {
        sign->setPixmap(severityBadge(severity, theme::px(17), devicePixelRatio()));
    });
    QHBoxLayout* row = makeRow({});
    row->addWidget(sign, 0, Qt::AlignTop);
    row->addLayout(text, 1);
    QVBoxLayout* column = makeColumn(this, {10, 8, 10, 8}, 5);
    column->addLayout(row);
    column->addWidget(explanation);
    setSelected(false);
}

void FindingCard::addButtons(QWidget* buttons) {
    buttonRow = buttons;
    static_cast<QBoxLayout*>(layout())->insertWidget(1, buttons);
    buttons->hide();
}

void FindingCard::addFix(QWidget* fix) {
    static_cast<QBoxLayout*>(layout())->insertWidget(layout()->indexOf(explanation), fix);
}

void FindingCard::setSelected(bool selected) {
    static constexpr std::array tones{"note", "warning", "error"};
    setTone(this, selected ? tones.at(static_cast<size_t>(severity)) : "");
    explanation->setVisible(selected && explanation->layout()->count() > 0);
    if (buttonRow != nullptr) {
        buttonRow->setVisible(selected);
    }
}

void FindingCard::enableOffers(bool enabled) {
    for (QPushButton* button : findChildren<QPushButton*>()) {
        button->setEnabled(enabled);
    }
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
