// The same threads in blocks of other sizes: the time each size takes, beside its occupancy.
#pragma once

#include "engine/model/model.h"

#include <QCoreApplication>
#include <QWidget>

namespace warplens {

class SweepPlot : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(SweepPlot)
public:
    /// The trial's sweep must not be empty.
    explicit SweepPlot(const Trial& trial);
};

}  // namespace warplens
