#include "gui/sync/barrier_menu.h"

#include "gui/state/workbench.h"
#include "gui/theme/widgets.h"
#include "gui/theme/words.h"

#include <QMenu>

namespace warplens {

void fillBarrierMenu(QMenu& menu, Workbench& workbench, const std::vector<size_t>& places) {
    menu.clear();
    const auto outline = workbench.syncEdits().outline();
    for (const size_t place : places) {
        menu.addAction(plainCaption(Words::barrierPlace(outline->barrierSlots[place])), &workbench,
                       [&workbench, outline, place] {
                           // A compilation may have ended while the menu was open.
                           if (workbench.syncEdits().outline() == outline) {
                               workbench.addBarrier(place);
                           }
                       });
    }
}

}  // namespace warplens
