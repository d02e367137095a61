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

    /// Other block sizes, other orders, and the text as it was saved where it has been edited.
    static std::vector<Alternative> of(const Workbench& workbench);
};

}  // namespace warplens
