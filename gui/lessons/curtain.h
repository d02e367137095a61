// Stands in a panel's place while what the panel would tell is hidden.
#pragma once

#include "gui/state/concealment.h"

#include <QCoreApplication>

class QWidget;

namespace warplens {

class Workbench;

class Curtain {
    Q_DECLARE_TR_FUNCTIONS(Curtain)
public:
    /// Gives a widget that holds `panel`, and covers it from the level `from` on.
    static QWidget* around(QWidget* panel, const Workbench& workbench, Hidden from);
};

}  // namespace warplens
