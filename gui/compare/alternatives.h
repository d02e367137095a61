// The runs that one click sets beside the shown one.
#pragma once

#include "engine/model/model.h"

#include <QCoreApplication>

namespace warplens {

class Workbench;

struct Alternative {
    Q_DECLARE_TR_FUNCTIONS(Alternative)
public:
    QString title;
    Request request;

    /// The text before its edits, a lesson's other versions, other block sizes and other orders.
    static std::vector<Alternative> of(const Workbench& workbench);
};

}  // namespace warplens
