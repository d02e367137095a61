#include "gui/launch/setting_field.h"

#include "gui/state/workbench.h"
#include "gui/theme/widgets.h"

#include <QSpinBox>

namespace warplens {

void showGuess(QWidget* control, const std::string& reason, const QString& about) {
    QStringList lines{about};
    if (!reason.empty()) {
        lines << SettingField::tr("A guess. %1").arg(QString::fromStdString(reason));
    }
    lines.removeAll(QString());
    setTone(control, reason.empty() ? "" : "guess");
    control->setToolTip(lines.isEmpty() ? QString() : plainToolTip(lines.join('\n')));
    control->setAccessibleDescription(lines.join(' '));
}

void revealOnRequest(QWidget* panel, const Workbench& bench) {
    const auto reveal = [panel](const QString& name) {
        // Rows that were replaced come first, and wait for their deletion.
        const QList<QWidget*> matches = panel->findChildren<QWidget*>(name);
        if (matches.isEmpty()) {
            return;
        }
        auto* box = matches.last()->findChild<QSpinBox*>();
        QWidget* control = box != nullptr ? box : matches.last();
        for (QWidget* outer = control; !outer->isWindow(); outer = outer->parentWidget()) {
            outer->show();
            if (auto* area = qobject_cast<QScrollArea*>(outer)) {
                QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
                area->ensureWidgetVisible(control);
            }
        }
        control->setFocus(Qt::TabFocusReason);
    };
    QObject::connect(&bench, &Workbench::viewWanted, panel, reveal);
}

SettingField::SettingField(const QString& name) {
    setObjectName(name);
    connect(this, &QLineEdit::editingFinished, this, [this] {
        if (isModified()) {
            setModified(false);
            emit entered(text().trimmed().toStdString());
        }
    });
}

void SettingField::showSetting(const std::string& value) {
    if (const QString wanted = QString::fromStdString(value); !isModified() && wanted != text()) {
        setText(wanted);
        setCursorPosition(0);
    }
}

}  // namespace warplens
